import Big from 'big.js';
import type { Expression, ExpressionOf } from '../expression/expression.ts';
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

/** Whether its words need no brackets inside others. */
export function isBare(node: Expression): boolean {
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
  // A chain of one operator is read from the left, and so needs no brackets there.
  const isChain =
    first.kind === 'call' && first.name === node.name && /^(add|multiply|concat)$/.test(node.name);
  const words = node.operands.map((one, index) =>
    isChain && index === 0 ? say(one).slice(1, -1) : say(one),
  );
  const known: Partial<Record<FunctionName, ExpressionMessages['functions']['add']>> = phrases.functions;
  return known[node.name]?.({ first: words[0]!, second: words[1] ?? '' }) ?? null;
}
