import Big from 'big.js';
import type { Expression, ExpressionOf } from '../expression/expression.ts';
import type { FunctionName } from '../expression/functions.ts';

const PHRASES: Partial<Record<FunctionName, string>> = {
  add: '$1 + $2',
  subtract: '$1 − $2',
  multiply: '$1 × $2',
  divide: '$1 ÷ $2',
  negate: 'minus $1',
  concat: '$1 followed by $2',
  round: '$1 rounded to $2 places',
  floor: '$1 rounded down',
  ceil: '$1 rounded up',
  abs: '$1 without its sign',
  length: 'the length of $1',
  lower: '$1 in small letters',
  upper: '$1 in capitals',
  date_of: 'the day of $1',
  time_of: 'the time of $1',
  datetime_of: '$1 at $2',
  year: 'the year of $1',
  month: 'the month of $1',
  day: 'the day of the month of $1',
  weekday: 'the weekday of $1',
  days_between: 'the days from $1 to $2',
  minutes_between: 'the minutes from $1 to $2',
  minutes_between_times: 'the minutes from $1 to $2',
};

/** The units that a shift was written in, by what the checker multiplied its amount with. */
const UNITS: Record<string, Record<number, string>> = {
  days: { 1: 'day' },
  months: { 1: 'month', 12: 'year' },
  seconds: { 60: 'minute', 3600: 'hour' },
};

/** Without the conversions that the checker has put around a value. */
export function seenThrough(node: Expression): Expression {
  const converts =
    (node.kind === 'call' && /^to_|_text$/.test(node.name)) ||
    (node.kind === 'calendar' && node.name === 'wall_clock') ||
    (node.kind === 'list' && node.operands.length === 1);
  return converts ? seenThrough(node.operands[0]!) : node;
}

/** Whether its words need no brackets inside others. */
export function isBare(node: Expression): boolean {
  if (node.kind === 'call') return node.name.includes('_plus_') && node.operands[0]!.kind !== 'call';
  if (node.kind === 'reduce') return node.operation === 'size' && isBare(node.operands[0]);
  return ['literal', 'variable', 'field', 'related', 'table'].includes(node.kind);
}

function shiftInWords(node: ExpressionOf<'call'>, say: (operand: Expression) => string): string | null {
  const [moment, given] = node.operands as [Expression, Expression];
  const kind = node.name.split('_').at(-1)!;
  const scaled = kind === 'seconds' ? given.operands[0]! : given;
  const last = scaled.kind === 'call' && scaled.name === 'multiply' ? scaled.operands[1] : undefined;
  const factor = last?.kind === 'literal' && last.value instanceof Big ? last.value.toNumber() : 0;
  const [amount, times] = UNITS[kind]![Math.abs(factor)] ? [scaled.operands[0]!, factor] : [scaled, 1];
  const [unit, count] = [UNITS[kind]![Math.abs(times)], say(amount)];
  if (!unit) return null;
  return `${count} ${unit}${count === '1' ? '' : 's'} ${times < 0 ? 'before' : 'after'} ${say(moment)}`;
}

export function callInWords(node: ExpressionOf<'call'>, say: (operand: Expression) => string): string | null {
  const [first, second] = node.operands as [Expression, Expression];
  if (node.name.includes('_plus_')) return shiftInWords(node, say);
  if (node.name === 'start_of' && second.kind === 'literal')
    return `the start of the ${second.value as string} of ${say(first)}`;
  // A chain of one operator is read from the left, and so needs no brackets there.
  const isChain =
    first.kind === 'call' && first.name === node.name && /^(add|multiply|concat)$/.test(node.name);
  const words = node.operands.map((one, index) =>
    isChain && index === 0 ? say(one).slice(1, -1) : say(one),
  );
  return PHRASES[node.name]?.replace(/\$(\d)/g, (_, position: string) => words[+position - 1]!) ?? null;
}
