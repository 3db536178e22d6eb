/** Calls that only spell a reference or a look-up in a roundabout way, each brought to the plain one. */
import { COMPARISONS } from '../../core/formulas/formula.ts';
import {
  areaNode,
  areaOf,
  callNode,
  isCall,
  isMovingRow,
  LEFT_OUT,
  numberNode,
  type Area,
  type Node,
} from './nodes.ts';

/** A whole number, to which `rows` is added for each row that the formula is filled down. */
interface Count {
  value: number;
  rows: number;
}

/** Null for a formula that depends on more than its row. */
function countOf(node: Node, row: number): Count | null {
  if (node === LEFT_OUT || node.kind === 'number')
    return Number.isInteger(Number(node.value)) ? { value: Number(node.value), rows: 0 } : null;
  if (isCall(node, 'ROW')) {
    const area = areaOf(node.args[0]);
    if (node.args.length === 0) return { value: row, rows: 1 };
    return area && area.top === area.bottom ? { value: area.top, rows: Number(area.movesTop) } : null;
  }
  if (node.kind !== 'operator' || !['+', '-'].includes(node.value)) return null;
  const [right, left = { value: 0, rows: 0 }] = node.args.map((arg) => countOf(arg, row)).reverse();
  const sign = node.value === '-' ? -1 : 1;
  return left && right
    ? { value: left.value + sign * right.value, rows: left.rows + sign * right.rows }
    : null;
}

/** `OFFSET(D2, -1, 0)`, which people write so that deleting a row breaks nothing. */
function offset(area: Area, counts: Count[]): Node | null {
  const [down, across, height, width] = counts.map(({ value }) => value);
  if (down === undefined || across === undefined || counts.some(({ rows }) => rows !== 0)) return null;
  const [top, left] = [area.top + down, area.left + across];
  const bottom = height ? top + height - 1 : area.bottom + down;
  const right = width ? left + width - 1 : area.right + across;
  const movesBottom = height ? area.movesTop : area.movesBottom;
  const isOnSheet = top > 0 && left >= 0 && bottom >= top && right >= left;
  return isOnSheet ? areaNode({ ...area, top, bottom, left, right, movesBottom }) : null;
}

/** `INDEX(Amounts, 1)` is a fixed cell, and `INDEX(D:D, ROW() - 1)` the one above. */
function indexed(area: Area, counts: Count[]): Node | null {
  const one = { value: 1, rows: 0 };
  const isAcross = counts.length === 1 && area.top === area.bottom;
  const [down, across = area.left === area.right ? one : undefined] = isAcross ? [one, ...counts] : counts;
  if (!down || !across || across.rows !== 0 || counts.length > 2) return null;
  if (!isMovingRow(area) && (area.movesTop || area.movesBottom)) return null;
  const [top, left] = [area.top + down.value - 1, area.left + across.value - 1];
  const rows = down.rows + Number(area.movesTop);
  const isInside = area.top <= top && top <= area.bottom && area.left <= left && left <= area.right;
  if (!isInside || ![0, 1].includes(rows) || (area.movesTop && down.rows !== 0)) return null;
  const moves = rows === 1;
  return areaNode({ ...area, top, bottom: top, left, right: left, movesTop: moves, movesBottom: moves });
}

const areTests = ({ kind, value, args }: Node): boolean =>
  kind === 'operator' && (COMPARISONS.includes(value) || (value === '*' && args.every(areTests)));

/** The result of the first row that passes the tests, or with the direction -1 of the last. */
const passing = (tests: Node, results: Node, direction: Node): Node =>
  callNode('XLOOKUP', numberNode(1), tests, results, LEFT_OUT, numberNode(0), direction);

/** `row` is the one in which the formula stands. */
export function plainCall(call: Node, row: number): Node {
  const [first, ...rest] = call.args;
  if (!first || !isCall(call, 'OFFSET', 'INDEX', 'LOOKUP')) return call;
  if (call.value === 'LOOKUP') {
    // In `LOOKUP(2, 1 / tests, results)`, all rows that fail are errors, and the search ends on the last other one.
    const [keys, results] = rest;
    const [one, tests] = keys?.kind === 'operator' && keys.value === '/' ? keys.args : [];
    const isBeyond = first.kind === 'number' && Number(first.value) >= 1 && one?.value === '1';
    return isBeyond && tests && results && areTests(tests) ? passing(tests, results, numberNode(-1)) : call;
  }
  const counts = rest.flatMap((arg) => countOf(arg, row) ?? []);
  if (counts.length === 0 || counts.length < rest.length) return call;
  const area = areaOf(first);
  if (area) return (call.value === 'OFFSET' ? offset : indexed)(area, counts) ?? call;
  if (call.value === 'OFFSET' || counts.some(({ value, rows }) => value > 1 || value < 0 || rows !== 0))
    return call;
  // `INDEX(…, 0)` only makes an older program work on whole ranges.
  if (counts[0]!.value === 0) return first.kind === 'operator' ? first : call;
  const [results, tests, otherwise] = isCall(first, 'FILTER') ? first.args : [];
  return results && tests && !otherwise && areTests(tests) ? passing(tests, results, numberNode(1)) : call;
}
