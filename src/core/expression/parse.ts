import { Environment, ParseError, type ASTNode } from '@marcbachmann/cel-js';
import { aboutLimit, type Limits } from '../limits.ts';
import { fail } from './faults.ts';

export type Syntax = ASTNode;
export type SyntaxOf<Operator extends Syntax['op']> = Extract<Syntax, { op: Operator }>;

// A chain such as `a + b + c` is not nesting, but the databases limit how tall a tree may be.
const CHAIN_LINKS_PER_LEVEL = 4;

const parser = new Environment({ limits: { maxDepth: 250, maxListElements: 5000, maxCallArguments: 100 } });

const HINTS: [RegExp, string][] = [
  [/[^=!<>]=(?!=)/, 'Compare with ==.'],
  [/<>/, 'Write != for "is not".'],
  [/\s(and|or|not)\s|^not\s|[^&]&(?!&)|[^|]\|(?!\|)/i, 'Write && for "and", || for "or" and ! for "not".'],
  [/[‘’“”]/, "Use straight quotes: 'text'."],
];

function childrenOf(node: Syntax): Syntax[] {
  if (node.op === 'value' || node.op === 'id') return [];
  return [node.args as unknown].flat(2).filter((part): part is Syntax => typeof part === 'object');
}

function isDeeperThan(node: Syntax, levels: number): boolean {
  if (levels < 0) return true;
  const chained = ['||', '&&', '+', '-', '*', '/', '?:'].includes(node.op);
  const link = node.op === '?:' ? 2 : 0;
  return childrenOf(node).some((child, index) =>
    isDeeperThan(child, levels - (chained && index === link ? 1 / CHAIN_LINKS_PER_LEVEL : 1)),
  );
}

/** Parentheses leave no trace in the tree, so they are counted in the text. */
function bracketDepth(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()[\]]/g)) {
    if (token === '(' || token === '[') deepest = Math.max(deepest, ++depth);
    else if (token === ')' || token === ']') depth--;
  }
  return deepest;
}

export function parseExpression(text: string, limits: Limits): Syntax {
  const start = { start: 0 };
  const tooDeep = (): never =>
    fail('LIMIT', start, `The expression is nested too deeply. ${aboutLimit(limits, 'expressionDepth')}`);
  if (text.length > limits.expressionLength) {
    fail('LIMIT', start, `The expression has too many characters. ${aboutLimit(limits, 'expressionLength')}`);
  }
  if (text.trim() === '') fail('SYNTAX', start, 'The expression is empty.');
  if (bracketDepth(text) > limits.expressionDepth) tooDeep();
  try {
    const { ast } = parser.parse(text);
    return isDeeperThan(ast, limits.expressionDepth) ? tooDeep() : ast;
  } catch (error) {
    if (error instanceof RangeError) tooDeep();
    if (!(error instanceof ParseError)) throw error;
    if (error.code === 'limit_exceeded' && error.summary.includes('maxDepth')) tooDeep();
    const unquoted = text.replace(/"[^"]*"|'[^']*'/g, "''");
    const hint = HINTS.find(([pattern]) => pattern.test(unquoted))?.[1];
    const cause = error.summary.includes('EOF') ? 'it stops before it is complete' : error.summary;
    const at = { start: Math.min(error.range?.start ?? 0, text.length) };
    return fail('SYNTAX', at, `The expression cannot be read: ${cause}.`, hint);
  }
}
