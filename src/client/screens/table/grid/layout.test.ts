import { expect, test } from 'vitest';
import { ADD_LINE, GroupHeading, GridLayout } from './layout.ts';
import { rangeAfterMoves, only, pastedSize } from './range.ts';

const section = (filter, ids, count = ids.length) => ({
  group: { filter },
  count,
  pages: new Map([[0, { items: ids.map((id) => ({ id })), next: null }]]),
});

test('rows are headings, records, new rows and the row for adding', () => {
  const sections = [section('A', ['a1', 'a2']), section('B', ['b1']), section('C', ['c1'], 2)];
  const layout = new GridLayout(sections, new Set(['B']), [{ id: '+1' }], true);
  const lines = Array.from({ length: layout.length }, (_, row) => layout.at(row));
  expect(
    lines.map((line) => (line instanceof GroupHeading ? line.group.filter : (line?.id ?? line))),
  ).toEqual(['A', 'a1', 'a2', 'B', 'C', 'c1', undefined, '+1', ADD_LINE]);
  expect(['a2', 'b1', 'c1', '+1'].map((id) => layout.rowOf(id))).toEqual([2, undefined, 5, 7]);
  expect([layout.at(-1), layout.at(9), layout.lastRow, layout.rowOfGroup('C')]).toEqual([
    undefined,
    undefined,
    7,
    4,
  ]);
});

test('a selection follows its records, unless they are torn apart', () => {
  const range = (top, bottom) => ({ cursor: { row: top, column: 0 }, corner: { row: bottom, column: 2 } });
  expect(rangeAfterMoves(range(2, 4), (row) => row + 1, 1)).toEqual(range(3, 5));
  expect(rangeAfterMoves(range(2, 4), (row) => (row > 2 ? row + 1 : row), 1)).toEqual(range(2, 5));
  expect(rangeAfterMoves(range(2, 4), (row) => (row === 2 ? 1 : undefined), -1)).toEqual(range(1, 3));
  expect(rangeAfterMoves(range(2, 4), (row) => (row === 4 ? 90 : row), 0)).toEqual(
    only({ row: 2, column: 0 }),
  );
});

test('a pasted block repeats only where it fits the selection evenly', () => {
  expect([pastedSize(1, 5), pastedSize(2, 6), pastedSize(2, 5), pastedSize(4, 1), pastedSize(3, 0)]).toEqual([
    5, 6, 2, 4, 3,
  ]);
});
