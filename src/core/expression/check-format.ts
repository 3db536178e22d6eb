/** `format(value, 'code')`. A code is fixed, so it is taken apart here, and the databases need not read it. */
import { dateFormat } from '../format/region.ts';
import { localeSpelling } from '../values/locale-spelling.ts';
import { call, equal, integerLiteral, literal, textLiteral } from './build.ts';
import { asSpelled, textOfLiteral } from './coerce.ts';
import type { Comparison, Expression } from './expression.ts';
import { fail } from './faults.ts';
import {
  isClockCode,
  readMomentFormat,
  readNumberFormat,
  type MomentPiece,
  type NumberSection,
} from './format-codes.ts';
import type { Operand, Scope } from './scope.ts';
import { BOOLEAN, describeType, TEXT } from './types.ts';

const EMPTY = literal(null, TEXT);

const either = (test: Expression, yes: Expression, no: Expression): Expression => ({
  kind: 'conditional',
  operands: [test, yes, no],
  type: TEXT,
});

const compared = (value: Expression, operator: Comparison, bound: number): Expression => ({
  kind: 'compare',
  operator,
  operands: [value, integerLiteral(bound)],
  type: BOOLEAN,
});

/** Halving keeps the tree shallow however many pieces there are. */
function joined(pieces: Expression[]): Expression {
  const half = pieces.length >> 1;
  return half === 0
    ? (pieces[0] ?? EMPTY)
    : call('concat', [joined(pieces.slice(0, half)), joined(pieces.slice(half))]);
}

const unlessEmpty = (value: Expression, text: Expression): Expression =>
  either(equal(value, literal(null, value.type), true), EMPTY, text);

/** 2001 began on a Monday. */
function nameOf(part: 'month' | 'weekday', code: string, date: Expression, locale: string): Expression {
  const format = dateFormat(locale, { [part]: code.length === 3 ? 'short' : 'long' });
  const names = Array.from({ length: part === 'month' ? 12 : 7 }, (_, index) =>
    format.format(part === 'month' ? Date.UTC(2001, index, 1) : Date.UTC(2001, 0, 1 + index)),
  );
  // English spreadsheets shorten September to three letters too.
  return call('nth_name', [textLiteral(names.join('|').replace('|Sept|', '|Sep|')), call(part, [date])]);
}

function momentText(value: Expression, pieces: MomentPiece[], locale: string): Expression {
  const isBoth = value.type.kind === 'datetime';
  const date = isBoth ? call('date_of', [value]) : value;
  const time = isBoth
    ? call('time_of', [value])
    : value.type.kind === 'time'
      ? value
      : literal('00:00:00', { kind: 'time' });
  const hasHalfDays = pieces.some((piece) => 'code' in piece && piece.code === 'am/pm');
  const cut = (text: Expression, start: number, count: number): Expression =>
    call('left', [call('from', [text, integerLiteral(start)]), integerLiteral(count)]);
  const plain = (number: Expression): Expression => call('number_text', [number, integerLiteral(0)]);
  const [day, clock, hour] = [call('date_text', [date]), call('time_text', [time]), call('hour', [time])];

  function textOf(code: string): Expression {
    const isShort = code.length === 1;
    switch (code.charAt(0)) {
      case 'y':
        return code.length > 2 ? cut(day, 1, 4) : cut(day, 3, 2);
      case 'm':
        if (code.length > 2) return nameOf('month', code, date, locale);
        return isShort ? plain(call('month', [date])) : cut(day, 6, 2);
      case 'd':
        if (code.length > 2) return nameOf('weekday', code, date, locale);
        return isShort ? plain(call('day', [date])) : cut(day, 9, 2);
      case 'h': {
        if (!hasHalfDays) return isShort ? plain(hour) : cut(clock, 1, 2);
        const hours = Array.from({ length: 24 }, (_, index) =>
          String(index % 12 || 12).padStart(code.length, '0'),
        );
        return call('nth_name', [textLiteral(hours.join('|')), call('add', [hour, integerLiteral(1)])]);
      }
      case 'n':
        return isShort ? plain(call('minute', [time])) : cut(clock, 4, 2);
      case 's':
        return isShort ? plain(call('second', [time])) : cut(clock, 7, 2);
      default:
        return either(compared(hour, '<', 12), textLiteral('AM'), textLiteral('PM'));
    }
  }
  const texts = pieces.map((piece) => ('text' in piece ? textLiteral(piece.text) : textOf(piece.code)));
  return unlessEmpty(value, joined(texts));
}

const markOf = (locale: string): string => (localeSpelling(locale).decimal === 'comma' ? ',' : '.');

function numberText(value: Expression, sections: NumberSection[], locale: string): Expression {
  const [positive, negative, zero] = sections as [NumberSection, NumberSection?, NumberSection?];
  function textOf({ before, after, digits, isPercent }: NumberSection, number: Expression): Expression {
    if (!digits) return unlessEmpty(value, textLiteral(before));
    return call('format_number', [
      isPercent ? call('multiply', [number, integerLiteral(100)]) : number,
      ...[digits.leastWhole, digits.leastPlaces, digits.mostPlaces].map(integerLiteral),
      ...[digits.isGrouped ? localeSpelling(locale).group : '', markOf(locale), before, after].map(
        textLiteral,
      ),
    ]);
  }
  const usual = textOf(positive, value);
  const notNegative = zero ? either(equal(value, integerLiteral(0)), textOf(zero, value), usual) : usual;
  return negative
    ? either(compared(value, '<', 0), textOf(negative, call('abs', [value], value.type)), notNegative)
    : usual;
}

/** The code of a value of that kind as the people of the locale type it. */
function usualCode(kind: string, locale: string): string {
  const codes: Record<string, string> = { day: 'dd', month: 'mm', year: 'yyyy' };
  const parts = dateFormat(locale, { day: '2-digit', month: '2-digit', year: 'numeric' }).formatToParts(0);
  const date = parts.map(({ type, value }) => codes[type] ?? `"${value}"`).join('');
  return kind === 'date' ? date : kind === 'time' ? 'hh:mm' : `${date} hh:mm`;
}

export function checkFormat([first, given]: [Operand, ...Operand[]], { app: { locale } }: Scope): Expression {
  const value = asSpelled(first);
  const { kind } = value.type;
  const code = given && (textOfLiteral(given) ?? fail('TYPE_MISMATCH', given, 'Write the format in quotes.'));
  const unknown = (example: string): never =>
    fail(
      'SYNTAX',
      given!,
      `"${code}" is no format for ${describeType(value.type)}.`,
      `For example: '${example}'`,
    );
  if (kind === 'null') return EMPTY;
  if (kind === 'number') {
    if (code) return numberText(value, readNumberFormat(code) ?? unknown('#,##0.00'), locale);
    const shortest = call('number_text', [value, integerLiteral(-1)]);
    return markOf(locale) === '.'
      ? shortest
      : call('replace', [shortest, textLiteral('.'), textLiteral(',')]);
  }
  if (kind !== 'date' && kind !== 'time' && kind !== 'datetime')
    return fail(
      'TYPE_MISMATCH',
      value,
      `Expected a number, a date or a time, but this is ${describeType(value.type)}.`,
    );
  const pieces = readMomentFormat(code ?? usualCode(kind, locale)) ?? unknown('dd mmm yyyy hh:mm');
  if (kind === 'time' && pieces.some((piece) => 'code' in piece && !isClockCode(piece.code)))
    unknown('hh:mm');
  return momentText(value, pieces, locale);
}
