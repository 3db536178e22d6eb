import { isRef, isStored } from '../definition/model.ts';
import { readRecurrence } from '../fields/recurrence.ts';
import { suggest } from '../suggest.ts';
import { asText, call, each, field, itemType, textLiteral } from './build.ts';
import type { CalendarName } from './calendars.ts';
import { asNumber, asWholeNumber } from './check-operators.ts';
import { coerce, textOfLiteral } from './coerce.ts';
import { isWeekend, USUAL_WEEKEND } from './day-counts.ts';
import type { Expression } from './expression.ts';
import { fail, type Located } from './faults.ts';
import type { Operand, Scope, Signature } from './scope.ts';
import { DATE, DATETIME, describeType, INTEGER, TEXT, TIME, type Type } from './types.ts';

const DATES: Type = { kind: 'list', of: DATE };
const SHIFT = { weekday: INTEGER, opens: TIME, closes: TIME };

const as = (type: Type, operand: Operand | undefined): Expression => coerce(operand!, type, operand!);
const holidays = (given: Operand | undefined): Expression =>
  given ? as(DATES, given) : { kind: 'list', operands: [], type: DATES };

const asDay = (operand: Operand): Expression =>
  operand.type.kind === 'datetime' ? call('date_of', [operand]) : as(DATE, operand);

function asRecurrence(operand: Operand): Expression {
  const text = textOfLiteral(operand);
  if (text !== null && !readRecurrence(text)) {
    const hint =
      "Write a rule of RFC 5545 that repeats by days or longer, such as 'FREQ=MONTHLY;BYDAY=-1FR'.";
    fail('TYPE_MISMATCH', operand, 'This is no rule for repeating.', hint);
  }
  return asText(as(TEXT, operand));
}

function workingHours(hours: Operand): Expression[] {
  const item = itemType(hours);
  return Object.entries(SHIFT).map(([name, type]) => {
    const found = item.kind === 'record' ? item.entity.fields.get(name) : undefined;
    if (!found)
      fail('TYPE_MISMATCH', hours, 'Working hours are a list of records with weekday, opens and closes.');
    return each('map', hours, (record) => coerce(field(record, found), type, hours));
  });
}

export function requireEvaluator(name: CalendarName, at: Located, scope: Scope): void {
  const hint =
    'It stands in steps, guards, "initial", checks and "returns". Store the result in a field with a trigger.';
  if (!scope.calendars) fail('NOT_ALLOWED', at, `${name}() cannot be used in ${scope.place}.`, hint);
}

function calendar(
  name: CalendarName,
  parameters: string,
  least: number,
  type: Type,
  operands: (given: Operand[]) => Expression[],
): Signature {
  return {
    usage: `${name}(${parameters})`,
    takes: [least, parameters.split(',').length],
    check(given, scope) {
      requireEvaluator(name, given[0], scope);
      return { kind: 'calendar', name, operands: operands(given), type };
    },
  };
}

function overWorkdays(
  name: 'workdays' | 'net_workdays' | 'add_workdays',
  parameters: string,
  asSecond: (operand: Operand) => Expression,
): Signature {
  return {
    usage: `${name}(${parameters}, holidays, weekend)`,
    takes: [2, 4],
    check([start, second, off, given]) {
      const weekend = given ? (textOfLiteral(given) ?? '') : USUAL_WEEKEND;
      if (!isWeekend(weekend)) {
        const hint =
          "Write a digit in quotes for each day from Monday, with 1 for a day off and at least one 0, such as '0000110'.";
        fail('TYPE_MISMATCH', given!, 'This is no weekend.', hint);
      }
      const inOneText: Expression = off
        ? { kind: 'join', operands: [each('map', holidays(off), asText), textLiteral(',')], type: TEXT }
        : textLiteral('');
      return call(name, [as(DATE, start), asSecond(second!), inOneText, textLiteral(weekend)]);
    },
  };
}

function checkTree(
  direction: 'ancestors' | 'descendants',
  [record, name]: [Operand, ...Operand[]],
  scope: Scope,
): Expression {
  const { type } = record;
  if (type.kind !== 'record')
    fail('TYPE_MISMATCH', record, `Expected a record, but this is ${describeType(type)}.`);
  const links = [...type.entity.fields.values()]
    .filter(isRef)
    .filter((ref) => ref.target === type.entity && isStored(ref) && !ref.multiple);
  const ref = links.find((link) => link.name === textOfLiteral(name!));
  if (!ref) {
    const known = links.filter((link) => scope.mayMention?.(link) ?? true).map((link) => link.name);
    fail(
      'UNKNOWN_NAME',
      name!,
      `Name, in quotes, a ref from ${type.entity.name} to itself that is not multiple.`,
      suggest(textOfLiteral(name!) ?? '', known),
    );
  }
  const start = direction === 'ancestors' ? field(record, ref) : record;
  return { kind: 'tree', direction, ref, operands: [start], type: { kind: 'list', of: type } };
}

const tree = (direction: 'ancestors' | 'descendants'): Signature => ({
  usage: `${direction}(a_record, 'parent')`,
  takes: [2, 2],
  check: (given, scope) => checkTree(direction, given, scope),
});

export const CALENDARS_AND_TREES: Record<string, Signature> = {
  dates: calendar('dates', 'a, b', 2, DATES, ([a, b]) => [as(DATE, a), as(DATE, b)]),
  range: calendar('range', 'a, b', 2, { kind: 'list', of: INTEGER }, (given) => given.map(asWholeNumber)),
  repeat: calendar('repeat', 'from, to, rule', 3, DATES, ([from, to, rule]) => [
    asDay(from!),
    asDay(to!),
    asRecurrence(rule!),
  ]),
  workdays: overWorkdays('workdays', 'a, b', (b) => as(DATE, b)),
  net_workdays: overWorkdays('net_workdays', 'a, b', (b) => as(DATE, b)),
  add_workdays: overWorkdays('add_workdays', 'a_date, n', asWholeNumber),
  add_work_minutes: calendar(
    'add_work_minutes',
    't, n, hours, holidays',
    3,
    DATETIME,
    ([start, minutes, hours, off]) => [
      as(DATETIME, start),
      asNumber(minutes!),
      ...workingHours(hours!),
      holidays(off),
    ],
  ),
  work_minutes: calendar('work_minutes', 'a, b, hours, holidays', 3, INTEGER, ([a, b, hours, off]) => [
    as(DATETIME, a),
    as(DATETIME, b),
    ...workingHours(hours!),
    holidays(off),
  ]),
  ancestors: tree('ancestors'),
  descendants: tree('descendants'),
};
