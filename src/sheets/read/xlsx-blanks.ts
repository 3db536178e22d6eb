import type { SheetCell } from './source.ts';
import { columnOf } from './xlsx-references.ts';
import type { Workbook } from './xlsx-sheet.ts';

/** By position, a value of the kind that each cell of a row is formatted for. A cell that is not stored has its column's format. */
export async function readFormatSamples(
  { archive, styles }: Workbook,
  part: string,
  wanted: number,
): Promise<(position: number) => SheetCell | undefined> {
  const columns: { first: number; last: number; style: number }[] = [];
  const cells = new Map<number, number>();
  let [row, position] = [0, -1];
  const pieces = archive.stream(part, {
    open(tag, { r, s, min, max, style }) {
      if (tag === 'col')
        columns.push({ first: Number(min) - 1, last: Number(max) - 1, style: Number(style) });
      if (tag === 'row') [row, position] = [Number(r) || row + 1, -1];
      if (tag !== 'c' || row !== wanted) return;
      position = r ? columnOf(r) : position + 1;
      cells.set(position, Number(s ?? 0));
    },
  });
  while (row <= wanted && !(await pieces.next()).done);
  await pieces.return(undefined);
  return (at) =>
    styles[cells.get(at) ?? columns.find(({ first, last }) => first <= at && at <= last)?.style ?? 0]?.sample;
}
