import Big from 'big.js';
import { suggest } from '../suggest.ts';
import { localeSpelling } from '../values/locale-spelling.ts';
import { asText, call, equal, FALSE, integerLiteral, literal, reduce, textLiteral, TRUE } from './build.ts';
import { CALENDARS_AND_TREES } from './check-calendars.ts';
import { checkFormat } from './check-format.ts';
import { requireName } from './check-names.ts';
import { asNumber, asWholeNumber, DURATION_NAMES, requireOrdered } from './check-operators.ts';
import { coerce, mix, textOfLiteral } from './coerce.ts';
import type { Expression } from './expression.ts';
import { collect, fail } from './faults.ts';
import type { SyntaxOf } from './parse.ts';
import type { Check, Operand, Scope, Signature } from './scope.ts';
import { PERIODS } from './time-functions.ts';
import { BOOLEAN, DATE, DATETIME, TEXT, TIME, widerScale, type Type } from './types.ts';

const MAX_ROUNDING_PLACES = 18;

const as = (type: Type, operand: Operand): Expression => coerce(operand, type, operand);
const asDate = (operand: Operand): Expression =>
  operand.type.kind === 'datetime' ? call('date_of', [operand]) : as(DATE, operand);
const asTime = (operand: Operand): Expression =>
  operand.type.kind === 'datetime' ? call('time_of', [operand]) : as(TIME, operand);

/** A number with as many places as it needs. */
const QUOTIENT: Type = { kind: 'number' };
const MONTHS_IN = { month: 1, quarter: 3, year: 12 };

function oneOfTexts(operand: Operand, what: string, options: string[]): string {
  const text = textOfLiteral(operand);
  if (text !== null && options.includes(text)) return text;
  const message = text === null ? `Name the ${what} in quotes.` : `There is no ${what} "${text}".`;
  return fail('UNKNOWN_NAME', operand, message, suggest(text ?? '', options));
}

type Rounding = 'round' | 'round_up' | 'round_down';

function checkRound(name: Rounding, [value, digits]: [Operand, ...Operand[]]): Expression {
  const written = digits ?? integerLiteral(0);
  const places = written.kind === 'literal' && written.value instanceof Big ? written.value.toNumber() : NaN;
  if (!Number.isInteger(places) || Math.abs(places) > MAX_ROUNDING_PLACES) {
    fail(
      'TYPE_MISMATCH',
      digits ?? value,
      `The digits must be a fixed whole number up to ${MAX_ROUNDING_PLACES}.`,
    );
  }
  return call(name, [asNumber(value), integerLiteral(places)], {
    kind: 'number',
    scale: Math.max(0, places),
  });
}

const rounding = (name: Rounding): Signature => ({
  usage: `${name}(x, digits)`,
  takes: [1, 2],
  check: (given) => checkRound(name, given),
});

/** A month or a day outside its range carries over, so the 0th of March is the last of February. */
function dateFromParts(given: Operand[]): Expression {
  const [year, month, day] = collect(given, asWholeNumber) as [Expression, Expression, Expression?];
  if (!day) fail('TYPE_MISMATCH', given[0]!, 'date() takes one value, or a year, a month and a day.');
  const plus = (number: Expression, more: number): Expression => call('add', [number, integerLiteral(more)]);
  const months = call('add', [call('multiply', [year, integerLiteral(12)]), plus(month, -13)]);
  return call('date_plus_days', [
    call('date_plus_months', [literal('0001-01-01', DATE), months]),
    plus(day, -1),
  ]);
}

/** A computed period that is none of the known ones gives null. */
function inPeriod(period: Operand, boundOf: (name: string) => Expression): Expression {
  if (textOfLiteral(period) !== null) return boundOf(oneOfTexts(period, 'period', PERIODS));
  const text = as(TEXT, period);
  const possible = period.type.kind === 'text' ? period.type.choices?.map(({ value }) => value) : undefined;
  const names = PERIODS.filter((name) => possible?.includes(name) ?? true);
  if (names.length === 0)
    fail(
      'TYPE_MISMATCH',
      period,
      'None of its values is a period.',
      `The periods are ${PERIODS.join(', ')}.`,
    );
  return names.reduceRight<Expression>(
    (otherwise, name) => ({
      kind: 'conditional',
      operands: [equal(text, textLiteral(name)), boundOf(name), otherwise],
      type: DATE,
    }),
    literal(null, DATE),
  );
}

const startOf = (date: Operand, period: string): Expression =>
  call('start_of', [asDate(date), textLiteral(period)]);

function endOf(date: Operand, period: string): Expression {
  const start = startOf(date, period);
  if (period === 'day' || period === 'week')
    return call('date_plus_days', [start, integerLiteral(period === 'day' ? 0 : 6)]);
  const next = call('date_plus_months', [start, integerLiteral(MONTHS_IN[period as keyof typeof MONTHS_IN])]);
  return call('date_plus_days', [next, integerLiteral(-1)]);
}

const between = (unit: 'minutes' | 'seconds', a: Operand, b: Operand): Expression =>
  a.type.kind === 'time' || b.type.kind === 'time'
    ? call(`${unit}_between_times`, [as(TIME, a), as(TIME, b)])
    : call(`${unit}_between`, [as(DATETIME, a), as(DATETIME, b)]);

function extreme(name: string, operation: 'min' | 'max'): Signature {
  return {
    usage: `${name}(a, b, …)`,
    takes: [2, Infinity],
    check(given) {
      const { type, operands } = mix(given, given[0]);
      requireOrdered(operands[0]!, given[0]);
      return reduce(operation, { kind: 'list', operands, type: { kind: 'list', of: type } });
    },
  };
}

const unary = (usage: string, check: (operand: Operand, scope: Scope) => Expression): Signature => ({
  usage,
  takes: [1, 1],
  check: ([operand], scope) => check(operand, scope),
});

const binary = (usage: string, check: (a: Operand, b: Operand) => Expression): Signature => ({
  usage,
  takes: [2, 2],
  check: ([a, b]) => check(a, b!),
});

const datePart = (name: 'year' | 'month' | 'day' | 'weekday' | 'week'): Signature =>
  unary(`${name}(a_date)`, (date) => call(name, [asDate(date)]));

const timePart = (name: 'hour' | 'minute' | 'second'): Signature =>
  unary(`${name}(a_time)`, (time) => call(name, [asTime(time)]));

const SIGNATURES = new Map(
  Object.entries<Signature>({
    ...CALENDARS_AND_TREES,
    round: rounding('round'),
    round_up: rounding('round_up'),
    round_down: rounding('round_down'),
    mod: binary('mod(a, b)', (a, b) =>
      call('modulo', collect([a, b], asNumber), { kind: 'number', scale: widerScale(a.type, b.type) }),
    ),
    power: binary('power(x, exponent)', (x, exponent) =>
      call('power', collect([x, exponent], asNumber), QUOTIENT),
    ),
    sqrt: unary('sqrt(x)', (x) => call('power', [asNumber(x), literal(new Big('0.5'), QUOTIENT)], QUOTIENT)),
    sign: unary('sign(x)', (x) => call('sign', [asNumber(x)])),
    number: unary('number(text)', (text, { app }) =>
      call(
        'number_of',
        [as(TEXT, text), localeSpelling(app.locale).decimal === 'comma' ? TRUE : FALSE],
        QUOTIENT,
      ),
    ),
    format: { usage: "format(x, 'yyyy-mm')", takes: [1, 2], check: checkFormat },
    floor: unary('floor(x)', (x) => call('floor', [asNumber(x)])),
    ceil: unary('ceil(x)', (x) => call('ceil', [asNumber(x)])),
    abs: unary('abs(x)', (x) => call('abs', [asNumber(x)], asNumber(x).type)),
    least: extreme('least', 'min'),
    greatest: extreme('greatest', 'max'),
    coalesce: {
      usage: 'coalesce(a, b, …)',
      takes: [2, Infinity],
      check: (given) => ({ kind: 'coalesce', ...mix(given, given[0]) }),
    },
    string: unary('string(x)', asText),
    size: unary('size(x)', (x) =>
      x.type.kind === 'list' ? reduce('size', x) : call('length', [as(TEXT, x)]),
    ),
    date: {
      usage: "date('2026-03-01') or date(year, month, day)",
      takes: [1, 3],
      check: (given) => (given.length === 1 ? asDate(given[0]) : dateFromParts(given)),
    },
    time: unary("time('09:00')", asTime),
    datetime: {
      usage: 'datetime(a_date, a_time)',
      takes: [1, 2],
      check: ([date, time]) =>
        time ? call('datetime_of', [as(DATE, date), as(TIME, time)]) : as(DATETIME, date),
    },
    year: datePart('year'),
    month: datePart('month'),
    day: datePart('day'),
    weekday: datePart('weekday'),
    week: datePart('week'),
    hour: timePart('hour'),
    minute: timePart('minute'),
    second: timePart('second'),
    start_of: binary("start_of(a_date, 'month')", (date, period) =>
      inPeriod(period, (name) => startOf(date, name)),
    ),
    end_of: binary("end_of(a_date, 'month')", (date, period) =>
      inPeriod(period, (name) => endOf(date, name)),
    ),
    days_between: binary('days_between(a, b)', (a, b) => call('days_between', collect([a, b], asDate))),
    months_between: binary('months_between(a, b)', (a, b) => call('months_between', collect([a, b], asDate))),
    years_between: binary('years_between(a, b)', (a, b) => {
      const years = call(
        'divide',
        [call('months_between', collect([a, b], asDate)), integerLiteral(12)],
        QUOTIENT,
      );
      return call('round_down', [years, integerLiteral(0)]);
    }),
    year_fraction: {
      usage: 'year_fraction(a, b, basis)',
      takes: [2, 3],
      check: ([a, b, basis]) =>
        call(
          'year_fraction',
          [asDate(a), asDate(b!), basis ? asWholeNumber(basis) : integerLiteral(0)],
          QUOTIENT,
        ),
    },
    hours_between: binary('hours_between(a, b)', (a, b) =>
      call('divide', [between('seconds', a, b), integerLiteral(3600)], QUOTIENT),
    ),
    minutes_between: binary('minutes_between(a, b)', (a, b) => between('minutes', a, b)),
    seconds_between: binary('seconds_between(a, b)', (a, b) => between('seconds', a, b)),
    has_role: unary("has_role('finance')", (name, scope) => {
      requireName('me', scope, name, 'has_role');
      const role = oneOfTexts(name, 'role', [...scope.app.roles.keys()]);
      return { kind: 'has_role', operands: [], role, type: BOOLEAN };
    }),
  }),
);

export function checkFunction(syntax: SyntaxOf<'call'>, scope: Scope, check: Check): Expression {
  const [name, given] = syntax.args;

  if (DURATION_NAMES.includes(name)) {
    fail('TYPE_MISMATCH', syntax, `${name}(…) only moves a date or time.`, `For example: today + ${name}(3)`);
  }
  const signature = SIGNATURES.get(name);
  if (!signature) {
    const hint = ['sum', 'min', 'max', 'count'].includes(name)
      ? 'Lists have methods, as in lines.sum(l, l.amount) and lines.size(); single values have least and greatest.'
      : suggest(name, [...SIGNATURES.keys(), ...DURATION_NAMES]);
    return fail('UNKNOWN_NAME', syntax, `There is no function "${name}".`, hint);
  }
  if (given.length < signature.takes[0] || given.length > signature.takes[1]) {
    fail(
      'TYPE_MISMATCH',
      syntax,
      `${name}() has the wrong number of arguments.`,
      `Write ${signature.usage}.`,
    );
  }
  return signature.check(collect(given, (argument) => check(argument, scope)) as [Operand], scope);
}
