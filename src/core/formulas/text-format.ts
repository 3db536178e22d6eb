/** `TEXT(value, "code")`. */
import { isClockCode, QUOTED, readMomentFormat, readNumberFormat } from '../expression/format-codes.ts';
import { asDate, asNumber, asText, asTime } from './conversions.ts';
import { fault } from './faults.ts';
import { asFraction, inUnits, SECONDS_PER_DAY } from './measures.ts';
import { hasDecimalComma } from './tokens.ts';
import { fill, treeOf } from './tree.ts';
import { made, requireArguments, wrongKind, type Implementation, type Value } from './values.ts';

const GERMAN: Record<string, string> = { t: 'd', j: 'y' };

/** A workbook keeps a code as it was typed, such as `TT.MM.JJJJ` or `#.##0,00`. */
function inEnglish(code: string, locale: string): string {
  const bare = code.replace(new RegExp(QUOTED, 'gsu'), '');
  const hasComma = hasDecimalComma(locale)
    ? /[#0]\.##0|0,0|0,#(?!#0)/.test(bare)
    : /#\.##0|0,00?(?!0)/.test(bare);
  return code.replace(new RegExp(`${QUOTED}|[tj.,]`, 'gisu'), (token) => {
    if (token === '.' || token === ',') return hasComma ? (token === '.' ? ',' : '.') : token;
    return GERMAN[token.toLowerCase()] ?? token;
  });
}

export const formatted: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given === 2 && call.args[1]!.kind === 'text');
  const value = translate(call.args[0]!, context);
  const typed = call.args[1]!;
  if (/^(general|standard|@)$/i.test(typed.value)) return asText(value, context);
  if (value.kind === 'text' && value.text === undefined) wrongKind(value, 'number');
  const code = inEnglish(typed.value, context.locale);
  const inFormat = ({ tree }: Value, used = code): Value =>
    made('text', fill('format(_1, _2)', tree, treeOf('text', used)), call, {
      mayBeEmpty: /;(;|$)|^[#,.]+$/.test(code),
      emptyIsText: true,
    });
  if (/[0#]/.test(code) && readNumberFormat(code)) return inFormat(asFraction(asNumber(value, context)));

  // Hours in brackets go on past a day.
  const [, hours, rest] = /^\[(hh?)\](:mm(?::ss)?)$/i.exec(code) ?? [];
  if (hours) {
    const number = asNumber(value, context);
    const seconds = inUnits(number.perDay ? number : asFraction(number), SECONDS_PER_DAY).tree;
    const clock = `format(time('00:00') + seconds(abs(_1)), 'hh${rest!.toLowerCase()}').mid(3)`;
    const whole = `format(floor(round(abs(_1)) / 3600), '${'0'.repeat(hours.length)}')`;
    return made('text', fill(`(_1 < 0 ? '-' : '') + ${whole} + ${clock}`, seconds), call);
  }
  const codes = (readMomentFormat(code) ?? []).flatMap((piece) => ('code' in piece ? [piece.code] : []));
  if (codes.length === 0) fault('format', typed, { name: typed.value });
  const isClock = codes.every(isClockCode) && value.kind !== 'date' && value.kind !== 'datetime';
  return inFormat(isClock ? asTime(value, context) : asDate(value, context, codes.some(isClockCode)));
};
