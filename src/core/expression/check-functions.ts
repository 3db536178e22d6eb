import Big from 'big.js';
import { suggest } from '../suggest.ts';
import { asText, call, integerLiteral, reduce } from './build.ts';
import { CALENDARS_AND_TREES } from './check-calendars.ts';
import { requireName } from './check-names.ts';
import { asNumber, DURATION_NAMES, requireOrdered } from './check-operators.ts';
import { coerce, mix, textOfLiteral } from './coerce.ts';
import type { Expression } from './expression.ts';
import { collect, fail } from './faults.ts';
import type { SyntaxOf } from './parse.ts';
import type { Check, Operand, Scope, Signature } from './scope.ts';
import { PERIODS } from './time-functions.ts';
import { BOOLEAN, DATE, DATETIME, TEXT, TIME, type Type } from './types.ts';

const MAX_ROUNDING_PLACES = 18;

const as = (type: Type, operand: Operand): Expression => coerce(operand, type, operand);
const asDate = (operand: Operand): Expression =>
  operand.type.kind === 'datetime' ? call('date_of', [operand]) : as(DATE, operand);

function oneOfTexts(operand: Operand, what: string, options: string[]): string {
  const text = textOfLiteral(operand);
  if (text !== null && options.includes(text)) return text;
  const message = text === null ? `Name the ${what} in quotes.` : `There is no ${what} "${text}".`;
  return fail('UNKNOWN_NAME', operand, message, suggest(text ?? '', options));
}

function checkRound([value, digits]: [Operand, ...Operand[]]): Expression {
  const written = digits ?? integerLiteral(0);
  const places = written.kind === 'literal' && written.value instanceof Big ? written.value.toNumber() : NaN;
  if (!Number.isInteger(places) || Math.abs(places) > MAX_ROUNDING_PLACES) {
    fail(
      'TYPE_MISMATCH',
      digits ?? value,
      `The digits must be a fixed whole number up to ${MAX_ROUNDING_PLACES}.`,
    );
  }
  return call('round', [asNumber(value), integerLiteral(places)], {
    kind: 'number',
    scale: Math.max(0, places),
  });
}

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

const datePart = (name: 'year' | 'month' | 'day' | 'weekday'): Signature =>
  unary(`${name}(a_date)`, (date) => call(name, [asDate(date)]));

const SIGNATURES = new Map(
  Object.entries<Signature>({
    ...CALENDARS_AND_TREES,
    round: { usage: 'round(x, digits)', takes: [1, 2], check: checkRound },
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
    date: unary("date('2026-03-01')", asDate),
    time: unary("time('09:00')", (x) => (x.type.kind === 'datetime' ? call('time_of', [x]) : as(TIME, x))),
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
    start_of: binary("start_of(a_date, 'month')", (date, period) => {
      oneOfTexts(period, 'period', PERIODS);
      return call('start_of', [asDate(date), period]);
    }),
    days_between: binary('days_between(a, b)', (a, b) => call('days_between', collect([a, b], asDate))),
    minutes_between: binary('minutes_between(a, b)', (a, b) =>
      a.type.kind === 'time' || b.type.kind === 'time'
        ? call('minutes_between_times', [as(TIME, a), as(TIME, b)])
        : call('minutes_between', [as(DATETIME, a), as(DATETIME, b)]),
    ),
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
