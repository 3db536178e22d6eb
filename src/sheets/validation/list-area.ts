import { MAX_ROWS } from '@borgar/fx/xlsx';
import { Obstacle, orObstacle } from '../formulas/obstacles.ts';
import { areaOf, isCall, type Area, type Cell, type Node } from '../formulas/nodes.ts';
import { parseAt } from '../formulas/syntax.ts';
import type { SheetSource } from '../read/source.ts';

/** The cells that a list is taken from. */
export interface ListArea extends Pick<Area, 'sheet' | 'left' | 'right' | 'top' | 'bottom'> {
  /** Set where a formula counts how long the list is. */
  endsAtBlank: boolean;
  isWholeColumn: boolean;
}

const numberIn = (node: Node | undefined): number | undefined =>
  node?.kind === 'number' ? Number(node.value) : node?.kind === 'text' && node.value === '' ? 0 : undefined;

/** `OFFSET(A1, 1, 0, COUNTA(A:A) - 1)`, by which people let a list grow. */
function offsetArea([from, ...rest]: Node[]): ListArea | null {
  const [start, [down, across, height, width = 1]] = [areaOf(from), rest.map(numberIn)];
  if (!start || down === undefined || across === undefined || width > 1) return null;
  const [left, top] = [start.left + across, start.top + down];
  const counts = rest[2] !== undefined && height === undefined;
  const bottom = counts ? MAX_ROWS + 1 : top + (height || start.bottom - start.top + 1) - 1;
  return { sheet: start.sheet, left, right: left, top, bottom, endsAtBlank: counts, isWholeColumn: false };
}

/** Null where the formula is no fixed place in the workbook. */
export async function listArea(
  formula: string,
  { row, position }: Cell,
  source: SheetSource,
  sheets: SheetSource[],
): Promise<ListArea | null> {
  const tree = await orObstacle(() => parseAt({ text: formula, row, position }, source, sheets));
  if (tree instanceof Obstacle) return null;
  if (isCall(tree, 'OFFSET')) return offsetArea(tree.args);
  const [named] = tree.args;
  if (isCall(tree, 'INDIRECT') && named?.kind === 'text' && named.value.length < formula.length)
    return listArea(named.value, { row, position }, source, sheets);
  const area = areaOf(tree);
  // One row that moves along is another list for each record. A longer range that does has only lost its dollar signs.
  if (!area || (area.movesTop && area.top === area.bottom)) return null;
  const { sheet, left, right, top, bottom } = area;
  return {
    sheet,
    left,
    right,
    top,
    bottom,
    endsAtBlank: false,
    isWholeColumn: top === 1 && bottom > MAX_ROWS,
  };
}
