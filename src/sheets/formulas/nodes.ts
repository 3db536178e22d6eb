/** The tree of a workbook's formula, in which every reference is an area of a sheet. */
import { MAX_ROWS } from '@borgar/fx/xlsx';
import Big from 'big.js';
import type { SheetSource } from '../read/source.ts';
import { columnLetters } from '../read/xlsx-references.ts';

/** Positions count from 0, and rows from 1. */
export interface Area {
  sheet: SheetSource;
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** Whether that edge moves along when the formula is filled down. */
  movesTop: boolean;
  movesBottom: boolean;
}

export type Node =
  | { kind: 'number' | 'text' | 'call' | 'operator'; value: string; args: Node[] }
  | { kind: 'area'; value: ''; args: Node[]; area: Area };

export interface Cell {
  row: number;
  position: number;
}

export const textNode = (value: string): Node => ({ kind: 'text', value, args: [] });
export const numberNode = (value: number): Node => ({
  kind: 'number',
  value: new Big(value).toFixed(),
  args: [],
});
export const callNode = (value: string, ...args: Node[]): Node => ({ kind: 'call', value, args });
export const operatorNode = (value: string, ...args: Node[]): Node => ({ kind: 'operator', value, args });
export const areaNode = (area: Area): Node => ({ kind: 'area', value: '', args: [], area });

/** An argument of which only the comma is written. */
export const LEFT_OUT = textNode('');

export const areaOf = (node: Node | undefined): Area | undefined =>
  node?.kind === 'area' ? node.area : undefined;
export const isCall = (node: Node | undefined, ...names: string[]): boolean =>
  node?.kind === 'call' && names.includes(node.value);
export const nodesIn = (node: Node): Node[] => [node, ...node.args.flatMap(nodesIn)];
export const areasIn = (node: Node): Area[] => nodesIn(node).flatMap((one) => areaOf(one) ?? []);

/** Whether it is one row, which is another one for each row that has the formula. */
export const isMovingRow = (area: Area): boolean =>
  area.top === area.bottom && area.movesTop && area.movesBottom;
export const isOneCell = (area: Area): boolean =>
  area.top === area.bottom && area.left === area.right && area.movesTop === area.movesBottom;

export function addressOf({ left, right, top, bottom }: Area): string {
  const [first, last] = [columnLetters(left), columnLetters(right)];
  if (bottom > MAX_ROWS) return `${first}:${last}`;
  return left === right && top === bottom ? first + top : `${first}${top}:${last}${bottom}`;
}
