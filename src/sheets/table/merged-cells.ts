import {
  isBlank,
  type SheetCell,
  type ReadListener,
  type SheetRow,
  type SheetSource,
} from '../read/source.ts';
import type { CellRange } from '../read/xlsx-references.ts';

/** A source's rows, where a label that is merged down over several records stands in each of them. */
export async function* readUnmerged(
  source: SheetSource,
  headingEnd: number,
  listener: ReadListener,
): AsyncGenerator<SheetRow[]> {
  const waiting = (source.merges ?? [])
    .filter(({ firstRow, position, lastPosition }) => firstRow > headingEnd && position === lastPosition)
    .sort((a, b) => b.firstRow - a.firstRow);
  let open: (CellRange & { cell: SheetCell })[] = [];
  for await (const rows of source.read(listener)) {
    for (const { number, cells } of waiting.length + open.length > 0 ? rows : []) {
      open = open.filter(({ lastRow }) => lastRow >= number);
      for (const { position, cell } of cells.every(isBlank) ? [] : open) {
        if (!isBlank(cells[position])) continue;
        const isNumber = typeof cell !== 'string' && (cell.kind === 'number' || cell.kind === 'duration');
        listener.anomaly?.(isNumber ? 'mergedNumber' : 'mergedText', number);
        if (isNumber) continue;
        while (cells.length < position) cells.push('');
        cells[position] = cell;
      }
      while ((waiting.at(-1)?.firstRow ?? Infinity) <= number) {
        const merge = waiting.pop()!;
        const cell = cells[merge.position];
        if (merge.firstRow !== number || !cell || isBlank(cell)) continue;
        // Only in a damaged file do merges overlap, and there they would pile up.
        open = [...open.filter(({ position }) => position !== merge.position), { ...merge, cell }];
      }
    }
    yield rows;
  }
}
