/** Expressions of our own language as plain trees, which can be built from patterns, matched against them and printed. */
import { quoted } from '../conditions/print.ts';
import { ExpressionError } from '../expression/faults.ts';
import { parseExpression, type Syntax } from '../expression/parse.ts';
import { DEFAULT_LIMITS, type Limits } from '../limits.ts';

export interface Tree {
  /** An operator of the parser's, or `text`, `number` or `id`. `true`, `false` and `null` count as ids. */
  op: string;
  /** The text, the digits, or the name of the id, member, function or method. */
  name: string;
  /** A method's receiver comes first. */
  args: Tree[];
  /** How many nodes it prints as. A part that is used twice counts twice. */
  size: number;
}

export const treeOf = (op: string, name: string, ...args: Tree[]): Tree => ({
  op,
  name,
  args,
  size: args.reduce((sum, { size }) => sum + size, 1),
});

export const withArgs = ({ op, name }: Tree, args: Tree[]): Tree => treeOf(op, name, ...args);

/** `a.b.c`, after `owner` if there is one. */
export const pathTree = (path: string, owner?: Tree): Tree =>
  path
    .split('.')
    .reduce((before, name) => (before ? treeOf('.', name, before) : treeOf('id', name)), owner) as Tree;

/** The names of `a.b.c`, or null for anything else. */
export function namesOf({ op, name, args }: Tree): string[] | null {
  const before = op === 'id' ? [] : op === '.' ? namesOf(args[0]!) : null;
  return before && [...before, name];
}

function fromSyntax(node: Syntax): Tree {
  if (node.op === 'value') {
    if (typeof node.args === 'string') return treeOf('text', node.args);
    const isWord = node.args === null || typeof node.args === 'boolean';
    return treeOf(isWord ? 'id' : 'number', node.input.slice(node.start, node.end));
  }
  // Beside its operands, a node has at most one name.
  const parts = [node.args as unknown].flat(2) as (string | Syntax)[];
  const name = parts.find((part) => typeof part === 'string') ?? '';
  return treeOf(node.op, name, ...parts.filter((part) => typeof part === 'object').map(fromSyntax));
}

/** Null for a text that does not parse, and for one with a comment, which a tree would lose. */
export function readTree(text: string, limits: Limits): Tree | null {
  if (text.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/gs, '').includes('//')) return null;
  try {
    return fromSyntax(parseExpression(text, limits));
  } catch (error) {
    if (error instanceof ExpressionError) return null;
    throw error;
  }
}

const LEVELS = ['?:', '||', '&&', '== != < <= > >= in', '+ -', '* / %', '!_ -_'].map((ops) => ops.split(' '));
const COMPARING = 3;

function levelOf(op: string): number {
  const level = LEVELS.findIndex((ops) => ops.includes(op));
  return level < 0 ? LEVELS.length : level;
}

export function printTree({ op, name, args }: Tree): string {
  const level = levelOf(op);
  const part = (index: number, least = level + 1): string =>
    levelOf(args[index]!.op) < least ? `(${printTree(args[index]!)})` : printTree(args[index]!);
  const list = (from = 0): string => args.slice(from).map(printTree).join(', ');
  switch (op) {
    case 'text':
      return quoted(name);
    case 'number':
    case 'id':
      return name;
    case '.':
      return `${part(0, level)}.${name}`;
    case 'call':
      return `${name}(${list()})`;
    case 'rcall':
      return `${part(0, level)}.${name}(${list(1)})`;
    case 'list':
      return `[${list()}]`;
    case '!_':
    case '-_':
      return op.charAt(0) + part(0);
    case '?:':
      return `${part(0)} ? ${part(1)} : ${part(2, level)}`;
    case '||': {
      // `&&` binds first, but people read it more easily in parentheses.
      const side = (index: number): string =>
        part(index, index === 0 && args[0]!.op === op ? level : COMPARING);
      return `${side(0)} || ${side(1)}`;
    }
    default:
      return `${part(0, level === COMPARING ? level + 1 : level)} ${op} ${part(1)}`;
  }
}

const bindsItem = ({ op, args }: Tree): boolean => op === 'rcall' && args.length === 3;

/** With another name for the free id `from`. */
export function renamed(tree: Tree, from: string, to: string): Tree {
  if (tree.op === 'id') return tree.name === from ? treeOf('id', to) : tree;
  const isHidden = bindsItem(tree) && tree.args[1]!.name === from;
  return withArgs(
    tree,
    tree.args.map((arg, index) => (isHidden && index > 0 ? arg : renamed(arg, from, to))),
  );
}

/** Whether two trees differ in nothing but the names of their lists' items. */
export function sameTree(one: Tree, other: Tree, items: [string, string][] = []): boolean {
  if (one.op !== other.op || one.size !== other.size || one.args.length !== other.args.length) return false;
  if (one.op === 'id') {
    const pair = items.findLast(([left, right]) => left === one.name || right === other.name);
    return pair ? pair[0] === one.name && pair[1] === other.name : one.name === other.name;
  }
  const inner: typeof items = bindsItem(one) ? [...items, [one.args[1]!.name, other.args[1]!.name]] : items;
  return (
    one.name === other.name &&
    one.args.every((arg, index) => sameTree(arg, other.args[index]!, index === 0 ? items : inner))
  );
}

const patterns = new Map<string, Tree>();

function patternOf(text: string): Tree {
  if (!patterns.has(text)) patterns.set(text, readTree(text, DEFAULT_LIMITS)!);
  return patterns.get(text)!;
}

/** In a pattern, `_1` stands for the first of the parts. Gives -1 for any other name. */
export const slotOf = (name: string): number => (/^_\d$/.test(name) ? Number(name.charAt(1)) - 1 : -1);

export function fill(pattern: string, ...parts: Tree[]): Tree {
  const filled = (node: Tree): Tree =>
    (node.op === 'id' && parts[slotOf(node.name)]) || withArgs(node, node.args.map(filled));
  return filled(patternOf(pattern));
}

/** The parts that `fill` would need to give this tree, if any would. */
export function match(pattern: string, tree: Tree): Tree[] | null {
  const parts: Tree[] = [];
  function fits(node: Tree, given: Tree): boolean {
    const slot = node.op === 'id' ? slotOf(node.name) : -1;
    if (slot >= 0) return sameTree((parts[slot] ??= given), given);
    return (
      node.op === given.op &&
      node.name === given.name &&
      node.args.length === given.args.length &&
      node.args.every((arg, index) => fits(arg, given.args[index]!))
    );
  }
  return fits(patternOf(pattern), tree) ? parts : null;
}

/** The terms of `a + b + c`, or of another operator's chain. */
export const chainOf = (op: string, tree: Tree): Tree[] =>
  tree.op === op ? [...chainOf(op, tree.args[0]!), tree.args[1]!] : [tree];
