import Big from 'big.js';
import { isVariable } from '../analysis/conditions.ts';
import type { Field } from '../definition/model.ts';
import { USUAL_WEEKEND } from '../expression/day-counts.ts';
import { usesVariable, type Expression, type ExpressionOf } from '../expression/expression.ts';
import type { FunctionName } from '../expression/functions.ts';
import type { ExpressionMessages } from '../messages/topics.ts';

/** The units that a shift was written in, by what the checker multiplied its amount with. */
const UNITS: Record<string, Record<number, string>> = {
  days: { 1: 'day' },
  months: { 1: 'month', 12: 'year' },
  seconds: { 60: 'minute', 3600: 'hour' },
};

/** Without the conversions that the checker has put around a value. */
export function withoutConversions(node: Expression): Expression {
  const converts =
    (node.kind === 'call' && /^to_|_text$/.test(node.name)) ||
    (node.kind === 'list' && node.operands.length === 1);
  return converts ? withoutConversions(node.operands[0]!) : node;
}

/** `db.staff.filter(r, r.email == email).first()`: the record of a table that has a value in one field. */
export function soughtRecord(node: Expression): { field: Field; value: Expression; item: string } | null {
  const list = node.kind === 'reduce' && node.operation === 'first' ? node.operands[0] : null;
  if (list?.kind !== 'each' || list.operation !== 'filter') return null;
  const [table, test] = list.operands;
  if (table.kind !== 'table' || test.kind !== 'equal') return null;
  const item = list.variable;
  const [key, value] = test.operands.map(withoutConversions) as [Expression, Expression];
  const isKey = key.kind === 'field' && isVariable(key.operands[0], item);
  return isKey && !usesVariable(value, (name) => name === item) ? { field: key.field, value, item } : null;
}

/** Whether it is such a record, or is reached from one. */
export const isSought = (node: Expression): boolean =>
  node.kind === 'field' ? isSought(node.operands[0]) : soughtRecord(node) !== null;

export function calendarInWords(
  { name, operands }: ExpressionOf<'calendar'>,
  say: (operand: Expression) => string,
  phrases: ExpressionMessages,
): string | null {
  if (name === 'matches') return null;
  const [first, second, third] = operands as [Expression, Expression, Expression];
  if (name === 'repeat')
    return phrases.calendars.repeat({ first: say(first), second: say(second), rule: say(third) });
  const isWorkingTime = name.endsWith('work_minutes');
  // The checker has split the working hours into their days, starts and ends.
  const hours = isWorkingTime ? say(third.operands[0]!) : '';
  const span = phrases.calendars[name]({ first: say(first), second: say(second), hours });
  const holidays = operands.at(-1)!;
  const hasHolidays = isWorkingTime && (holidays.kind !== 'list' || holidays.operands.length > 0);
  return hasHolidays ? phrases.withoutHolidays({ span, holidays: say(holidays) }) : span;
}

/** Whether its words need no brackets inside others. */
export function isBare(node: Expression): boolean {
  if (isSought(node)) return false;
  if (node.kind === 'call') return node.name.includes('_plus_') && node.operands[0]!.kind !== 'call';
  if (node.kind === 'reduce') return node.operation === 'size' && isBare(node.operands[0]);
  return ['literal', 'variable', 'field', 'related', 'table'].includes(node.kind);
}

function shiftInWords(
  node: ExpressionOf<'call'>,
  say: (operand: Expression) => string,
  phrases: ExpressionMessages,
): string | null {
  const [moment, given] = node.operands as [Expression, Expression];
  const kind = node.name.split('_').at(-1)!;
  const scaled = kind === 'seconds' ? given.operands[0]! : given;
  const last = scaled.kind === 'call' && scaled.name === 'multiply' ? scaled.operands[1] : undefined;
  const factor = last?.kind === 'literal' && last.value instanceof Big ? last.value.toNumber() : 0;
  const [amount, times] = UNITS[kind]![Math.abs(factor)] ? [scaled.operands[0]!, factor] : [scaled, 1];
  const [unit, count] = [UNITS[kind]![Math.abs(times)], say(amount)];
  if (!unit) return null;
  return phrases.shift({ count, unit, back: times < 0, moment: say(moment) });
}

export function callInWords(
  node: ExpressionOf<'call'>,
  say: (operand: Expression) => string,
  phrases: ExpressionMessages,
): string | null {
  const [first, second] = node.operands as [Expression, Expression];
  if (node.name.includes('_plus_')) return shiftInWords(node, say, phrases);
  if (node.name === 'start_of' && second.kind === 'literal')
    return phrases.startOf({ period: second.value as string, moment: say(first) });
  if (node.name === 'workdays' || node.name === 'net_workdays' || node.name === 'add_workdays') {
    const days = phrases.workdays({
      first: say(first),
      second: say(second),
      adds: node.name === 'add_workdays',
    });
    const [holidays, weekend] = node.operands.slice(2) as [Expression, Expression];
    const isUsual = weekend.kind === 'literal' && weekend.value === USUAL_WEEKEND;
    const span = isUsual ? days : phrases.withWeekend({ span: days, weekend: say(weekend) });
    return holidays.kind === 'literal' ? span : phrases.withoutHolidays({ span, holidays: say(holidays) });
  }
  if (node.name === 'replace')
    return phrases.replaced({ text: say(first), old: say(second), fresh: say(node.operands[2]!) });
  // A chain of one operator is read from the left, and so needs no brackets there.
  const isChain =
    first.kind === 'call' && first.name === node.name && /^(add|multiply|concat)$/.test(node.name);
  const words = node.operands.map((one, index) =>
    isChain && index === 0 ? say(one).slice(1, -1) : say(one),
  );
  const known: Partial<Record<FunctionName, ExpressionMessages['functions']['add']>> = phrases.functions;
  return known[node.name]?.({ first: words[0]!, second: words[1] ?? '' }) ?? null;
}
