/** Makes a source of each table on a sheet. Every cell is in the source of one table, or in a block that is reported. */
import { isSheetNamed } from '../infer/table-name.ts';
import type { SheetSource } from '../read/source.ts';
import { holdsCell, LAST_ROW, rangeText } from '../read/xlsx-references.ts';
import type { Block } from './find-blocks.ts';
import { cropRow, extentOf, type GridRow } from './grid.ts';
import { startsWithRecord, type Place } from './kinds.ts';
import { outlineOf, textAt, titleOf } from './outline.ts';

/** What programs call a new table, in any language: `Table1`, `Tabelle2`. */
const UNNAMED_TABLE = /^(?:\p{L}+_?\d[\d_]*|table|data)$/iu;

/** The cells of a table together with those that were attached to it, from the top. */
function rowsAround(table: Block, blocks: Block[]): GridRow[] {
  return blocks
    .filter((block) => block === table || block.belongsTo === table)
    .flatMap(({ rows }) => rows)
    .sort((a, b) => a.number - b.number);
}

export function titleAbove(block: Block, blocks: Block[]): string | null {
  const above = rowsAround(block, blocks).filter(({ number }) => number < block.range.firstRow);
  return titleOf(block.declared ? above : outlineOf(block.rows).titles);
}

/** Null where the sheet's name serves. */
function nameOf({ sheet, reads }: Place, table: Block, blocks: Block[]): string | null {
  const hasName = isSheetNamed(sheet);
  const tables = blocks.filter(({ kind }) => kind === 'table');
  const isAlone = tables.every((other) => other === table);
  if (isAlone && hasName) return null;
  const declared = table.declared?.name;
  if (declared && !UNNAMED_TABLE.test(declared)) return declared;
  if (isAlone) return null;
  const title = titleAbove(table, blocks);
  if (title) return title;
  const size = ({ rows }: Block): number => rows.reduce((sum, { filled }) => sum + filled.length, 0);
  const isLargest = tables.toSorted((a, b) => size(b) - size(a))[0] === table;
  if (isLargest && (hasName || tables[0] === table)) return null;
  // A table without a header is named after the column that looks things up in it.
  const by = startsWithRecord({ sheet, reads }, table)?.by;
  const reader =
    by && tables.find(({ range }) => by.sheet === sheet && holdsCell(range, by.row.number, by.position));
  const { header } = outlineOf((reader ?? table).rows);
  const name = textAt(header, reader ? by.position : header?.filled[0]);
  return /\p{L}/u.test(name) ? name.replace(/[\s_-]+(id|no\.?|name|code)$/i, '') : null;
}

/** The block that a cell belongs to. One that the grid did not show goes to the nearest long table. */
function ownerIn(blocks: Block[]): (row: number, position: number) => Block | undefined {
  const long = blocks.filter(({ kind, isLong }) => kind === 'table' && isLong);
  return (row, position) => {
    const block = blocks.find(({ range }) => holdsCell(range, row, position));
    if (block) return block.belongsTo ?? block;
    const reached = long.filter(({ range }) => range.firstRow <= row);
    const beside = reached.filter(({ range }) => row <= range.lastRow);
    const lowest = beside.length > 0 ? beside : reached;
    return lowest.findLast(({ range }) => range.position <= position) ?? lowest[0] ?? long[0];
  };
}

export function partOf(place: Place, table: Block, blocks: Block[]): SheetSource {
  const { sheet } = place;
  const ownerOf = ownerIn(blocks);
  const owns = (row: number, position: number): boolean => ownerOf(row, position) === table;
  const extent = extentOf(rowsAround(table, blocks));
  const lastRow = table.isLong ? Infinity : extent.lastRow;
  const isFirst = blocks.find(({ kind }) => kind === 'table') === table;
  // The first table answers for the notes on cells that are in no table.
  const notes = [...(sheet.notes ?? [])].flatMap(([row, all]) => {
    const isStray = (position: number): boolean =>
      isFirst && !['table', 'settings'].includes(ownerOf(row, position)?.kind ?? '');
    const own = all.filter(({ position }) => owns(row, position) || isStray(position));
    return own.length > 0 ? [[row, own] as const] : [];
  });
  const others = blocks.filter((block) => block !== table && block.belongsTo !== table);
  const isAloneFrom =
    Math.max(0, ...others.map(({ range, isLong }) => (isLong ? Infinity : range.lastRow))) + 1;
  const bottom =
    table.isLong && !others.some(({ range }) => range.firstRow > extent.lastRow) ? LAST_ROW : extent.lastRow;
  const own = extentOf(table.rows);
  const isOneOfSeveral = others.some(
    ({ kind }) => kind === 'table' || (kind === 'summary' && table.kind === 'summary'),
  );
  // The end of a long table is not known yet.
  const cells = isOneOfSeveral
    ? rangeText(table.isLong ? { ...own, lastRow: own.firstRow } : own)
    : undefined;
  return {
    ...sheet,
    part: { ...extent, lastRow: Math.max(bottom, extent.lastRow), name: nameOf(place, table, blocks), cells },
    merges: sheet.merges?.filter(({ firstRow, position }) => owns(firstRow, position)),
    notes: sheet.notes && new Map(notes),
    async *read(listener = {}) {
      const anomaly: typeof listener.anomaly = (what, row) => {
        if (extent.firstRow <= row && row <= lastRow) listener.anomaly?.(what, row);
      };
      for await (const rows of sheet.read({ ...listener, anomaly })) {
        yield rows
          .filter(({ number }) => number <= lastRow)
          .map((row) =>
            table.isLong && row.number >= isAloneFrom ? row : cropRow(row, (at) => owns(row.number, at)),
          )
          .filter(({ cells }) => cells.length > 0);
        if ((rows.at(-1)?.number ?? 0) >= lastRow) break;
      }
    },
  };
}
