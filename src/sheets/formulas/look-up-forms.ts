/** The many ways in which a spreadsheet looks something up, brought to one. */
import { refuse } from './obstacles.ts';
import { areaNode, areaOf, callNode, isCall, LEFT_OUT, numberNode, type Node } from './nodes.ts';

export interface LookUp {
  key: Node;
  keys: Node;
  results: Node;
  /** As in `XLOOKUP`: 0 for the very key, -1 for the next smaller one, and 1 for the next larger one. */
  mode: number;
  otherwise?: Node;
  /** Whether the last match counts, and not the first. */
  backwards?: boolean;
}

/** The number that an argument is written as. One that is left out after its comma is 0. */
export function writtenNumber(node: Node): number | null {
  if (node.kind === 'number' || (node.kind === 'text' && node.value === '')) return Number(node.value);
  if (isCall(node, 'TRUE', 'FALSE')) return Number(node.value === 'TRUE');
  const negated = node.kind === 'operator' && node.value === '-' && node.args.length === 1;
  const inner = negated ? writtenNumber(node.args[0]!) : null;
  return inner === null ? null : -inner;
}

function modeOf({ value: name, args }: Node): number | null {
  if (name === 'LOOKUP') return -1;
  const given = args[name === 'XLOOKUP' ? 4 : name.endsWith('MATCH') ? 2 : 3];
  const isModern = name.startsWith('X');
  const number = given ? writtenNumber(given) : Number(!isModern);
  if (number === null || isModern || number === 0) return number;
  return name === 'MATCH' && number < 0 ? 1 : -1;
}

export const isExactMatch = (node: Node): boolean => modeOf(node) === 0;

/** How many columns a range or an inline array has, or with `across` how many rows. */
export function linesIn(table: Node, across: boolean): number {
  const area = areaOf(table);
  if (area) return across ? area.bottom - area.top + 1 : area.right - area.left + 1;
  if (!isCall(table, 'ARRAY') || !isCall(table.args[0], 'ARRAY')) return 1;
  return (across ? table : table.args[0]!).args.length;
}

/** One column of a range, from 1, or with `across` one row. */
export function lineOf(table: Node, index: number, across = false): Node {
  if (!Number.isInteger(index) || index < 1 || index > linesIn(table, across)) refuse('brokenReference');
  const area = areaOf(table);
  if (area) {
    const [row, position] = [area.top + index - 1, area.left + index - 1];
    return areaNode({
      ...area,
      ...(across ? { top: row, bottom: row } : { left: position, right: position }),
    });
  }
  if (!isCall(table.args[0], 'ARRAY')) return table;
  return across
    ? table.args[index - 1]!
    : callNode('ARRAY', ...table.args.map(({ args }) => args[index - 1]!));
}

/** A look-up whose column is chosen by an argument, which is yet to be worked out. */
export interface IndexedLookUp extends Omit<LookUp, 'results'> {
  table: Node;
  index: Node;
  across: boolean;
}

function matchOf(node: Node): Omit<LookUp, 'results'> {
  const [key, keys] = node.args;
  const mode = modeOf(node);
  if (!key || !keys || mode === null || Math.abs(mode) > 1) return refuse('arguments', node.value);
  const order = node.value.startsWith('X') && node.args[node.value === 'XMATCH' ? 3 : 5];
  return { key, keys, mode, backwards: order ? writtenNumber(order) === -1 : false };
}

export const isMatch = (node: Node | undefined): boolean => isCall(node, 'MATCH', 'XMATCH');

/** Null for a call that is no look-up. */
export function lookUpOf(node: Node): LookUp | IndexedLookUp | null {
  const [first, second, third, fourth] = node.args;
  if (!first || !second) return null;
  if (isCall(node, 'VLOOKUP', 'HLOOKUP') && third) {
    const across = node.value === 'HLOOKUP';
    return { ...matchOf(node), keys: lineOf(second, 1, across), table: second, index: third, across };
  }
  if (isCall(node, 'XLOOKUP') && third) {
    return { ...matchOf(node), results: third, otherwise: fourth === LEFT_OUT ? undefined : fourth };
  }
  if (isCall(node, 'LOOKUP')) {
    if (third) return { ...matchOf(node), results: third };
    return { ...matchOf(node), keys: lineOf(second, 1), results: lineOf(second, linesIn(second, false)) };
  }
  if (isMatch(node) && isCall(second, 'ARRAY'))
    return {
      ...matchOf(node),
      results: callNode('ARRAY', ...second.args.map((_, at) => numberNode(at + 1))),
    };
  if (!isCall(node, 'INDEX')) return null;
  if (isMatch(second) && !third) return { ...matchOf(second), results: first };
  if (isMatch(second)) return { ...matchOf(second), table: first, index: third!, across: false };
  return isMatch(third) ? { ...matchOf(third!), table: first, index: second, across: true } : null;
}

/** The value of a formula that depends on nothing but where it stands, such as `COLUMN()-1`. Null for any other. */
export function placeNumber(node: Node, position?: number): number | null {
  const area = areaOf(node.args[0]);
  if (node.kind === 'number') return Number(node.value);
  if (isCall(node, 'COLUMN')) return area ? area.left + 1 : position === undefined ? null : position + 1;
  if (area && isCall(node, 'COLUMNS')) return area.right - area.left + 1;
  if (area && isCall(node, 'ROW') && !area.movesTop) return area.top;
  if (node.kind !== 'operator' || node.args.length !== 2 || !'+-'.includes(node.value)) return null;
  const [left = null, right = null] = node.args.map((arg) => placeNumber(arg, position));
  return left === null || right === null ? null : node.value === '+' ? left + right : left - right;
}
