/** Finds and profiles the tables of one file, and gathers what its sheets hold beside them. */
import { sheetMessages } from '../../core/messages/topics.ts';
import { sourceName, type SheetSource } from '../read/source.ts';
import { holdsCell, rangeText } from '../read/xlsx-references.ts';
import { headingAt } from '../table/header.ts';
import { profileTable, type SheetTable, type TableOptions } from '../table/table.ts';
import type { TableBounds } from '../table/table-profiler.ts';
import { listed, quoted, quotedUpTo } from '../wording.ts';
import type { Setting, Summary } from './blocks.ts';
import { crossTabOf } from './cross-tab.ts';
import { findBlocks, type Block } from './find-blocks.ts';
import { FormulaReads } from './formula-reads.ts';
import { crop, extendGrid, extentOf, readGrid, type Grid, type GridRow } from './grid.ts';
import { isFigure, isNamedSummary, startsWithRecord, type Place } from './kinds.ts';
import { isClearTable, isLoose, outlineOf, textAt, titleOf } from './outline.ts';
import { partOf, titleAbove } from './parts.ts';
import { findSections } from './sections.ts';

export interface FileContents {
  tables: SheetTable[];
  settings: Setting[];
  summaries: Summary[];
  notices: string[];
}

/** A summary that looks like a table can be made one after all, unless its sheet is full of them. */
const MOST_OFFERED = 3;
const QUOTED_CELLS = 40;
const QUOTED_LENGTH = 200;
const nothing = (): FileContents => ({ tables: [], settings: [], summaries: [], notices: [] });

function boundsOf(place: Place, block: Block): TableBounds {
  const { declared, rows, isLong } = block;
  const sections = isLong ? undefined : findSections(place.sheet, rows);
  if (!declared)
    return {
      sections,
      ...(startsWithRecord(place, block) && {
        start: { row: outlineOf(rows).header!.number, isHeader: false },
      }),
    };
  const { firstRow, lastRow, hasHeader, hasTotals } = declared;
  const start = { row: firstRow, isHeader: hasHeader };
  return { sections, start, lastRow: isLong && !hasTotals ? undefined : lastRow, hasTotals };
}

async function profile(place: Place, source: SheetSource, options: TableOptions): Promise<SheetTable[]> {
  const table = await profileTable(source, options);
  if (!table || table.columns.length === 0) return [];
  const crossTab = source.role ? null : await crossTabOf(place, table);
  if (crossTab) table.crossTab = crossTab;
  return [table];
}

function addSettings(place: Place, { pairs = [], range, rows }: Block, contents: FileContents): void {
  const { sheet } = place;
  const figures = pairs.filter(({ row, position }) => isFigure(place, range, row, position));
  const settings = pairs
    .filter((pair) => !figures.includes(pair))
    .map(({ row, position, label }): Setting => {
      const notes = (sheet.notes?.get(row.number) ?? []).filter((note) =>
        holdsCell(range, row.number, note.position),
      );
      const remarks = [
        ...row.filled.filter((at) => at > position).map((at) => textAt(row, at)),
        ...notes.map(({ text }) => text),
      ];
      return { source: sheet, row, position, label, value: row.cells[position]!, remark: remarks.join(' ') };
    });
  contents.settings.push(...settings);
  if (figures.length > 0)
    contents.summaries.push({
      source: sheet,
      title: titleOf(outlineOf(rows).titles),
      rows: figures.map(({ row }) => row),
    });
  const labels = settings.map(({ label }) => quoted(label));
  const where = { source: sourceName(sheet), cells: rangeText(range) };
  contents.notices.push(
    sheetMessages(sheet).layout.settings({ ...where, labels: listed(labels, labels.length, sheet) }),
  );
}

/** The rows of a block that are neither records, settings nor figures. */
function looseRows({ kind, rows, pairs = [] }: Block): GridRow[] {
  const first = pairs[0]?.row.number ?? 0;
  const others = rows.filter((row) => row.number > first && !pairs.some((pair) => pair.row === row));
  return kind === 'notes' || kind === 'settings' ? others : [];
}

function notesNotice(sheet: SheetSource, blocks: GridRow[][]): string[] {
  const texts = blocks
    .flat()
    .flatMap((row) => row.filled.map((at) => textAt(row, at)))
    .filter(Boolean);
  if (texts.length === 0) return [];
  const messages = sheetMessages(sheet);
  const more = texts.length > QUOTED_CELLS ? messages.andMore({ count: texts.length - QUOTED_CELLS }) : '';
  const shown = texts.slice(0, QUOTED_CELLS).map((text) => quotedUpTo(QUOTED_LENGTH, text));
  const cells = blocks.map((rows) => rangeText(extentOf(rows))).join(', ');
  return [messages.layout.notes({ source: sourceName(sheet), cells, texts: shown.join(', ') + more })];
}

/** The title of a pivot table is among the notes, in the rows just above it. */
function pivotTitle({ range }: Block, blocks: Block[]): string | null {
  const notes = blocks.filter(({ kind }) => kind === 'notes').flatMap(({ rows }) => rows);
  const above = crop(
    notes,
    (row, at) =>
      row < range.firstRow && row >= range.firstRow - 3 && range.position <= at && at <= range.lastPosition,
  );
  return titleOf(above);
}

async function readBlocks(place: Place, blocks: Block[], options: TableOptions): Promise<FileContents> {
  const { sheet } = place;
  const contents = nothing();
  const free = blocks.filter(({ belongsTo }) => !belongsTo);
  const [main, ...others] = free.filter(({ kind }) => kind !== 'notes');
  if (!main || (main.kind === 'table' && others.length === 0 && !main.declared)) {
    const bounds = main && free.length === 1 ? boundsOf(place, main) : {};
    // A dashboard's charts and buttons are no cells, which leaves a few captions.
    const isCaptions = isNamedSummary(place, []) && (!main || main.rows.every(isLoose));
    const source: SheetSource =
      isCaptions || main?.isDerived ? { ...sheet, role: isCaptions ? 'summary' : 'view' } : sheet;
    return { ...contents, tables: await profile(place, source, { ...options, bounds }) };
  }

  const inOrder = free.toSorted(
    (a, b) => a.range.firstRow - b.range.firstRow || a.range.position - b.range.position,
  );
  const grids = inOrder.filter(({ kind, rows }) => kind === 'summary' && isClearTable(outlineOf(rows)));
  for (const [index, block] of inOrder.entries()) {
    const { kind, rows, pivot } = block;
    if (kind === 'settings') addSettings(place, block, contents);
    if (kind === 'summary')
      contents.summaries.push({ source: sheet, title: titleAbove(block, blocks), rows });
    if (pivot?.records)
      contents.summaries.push({ source: sheet, title: pivotTitle(block, blocks), rows, pivot });
    // An import takes what its table's fields fit, whatever it looks like.
    const isOffered =
      (grids.length <= MOST_OFFERED && grids.includes(block)) || (kind === 'settings' && options.recognise);
    // The figures of a pivot table whose records are elsewhere are all that the workbook has of them.
    const role = isOffered ? 'summary' : block.isDerived || pivot ? 'view' : undefined;
    if (kind !== 'table' && !isOffered && !(pivot && !pivot.records)) continue;
    const progress = (bytes: number): void =>
      options.progress?.((index * sheet.bytes + bytes) / inOrder.length);
    const source = { ...partOf(place, block, blocks), role } as const;
    contents.tables.push(
      ...(await profile(place, source, { ...options, progress, bounds: boundsOf(place, block) })),
    );
  }
  contents.notices.push(
    ...notesNotice(
      sheet,
      inOrder.map(looseRows).filter((rows) => rows.length > 0),
    ),
  );
  // An import reports on its one table, so that says what else the sheet has.
  if (options.recognise) for (const table of contents.tables) table.notices.push(...contents.notices);
  return contents;
}

async function readSheet(place: Place, top: Grid, options: TableOptions): Promise<FileContents> {
  const { sheet } = place;
  const recognised = (row: GridRow): unknown => options.recognise?.(headingAt(row).names);
  if (!top.rows[0] || recognised(top.rows[0]) === 'export')
    return { ...nothing(), tables: await profile(place, sheet, options) };
  const blocksIn = (grid: Grid): Block[] =>
    findBlocks({ ...place, isHeader: (row) => Boolean(recognised(row)) }, grid);

  const end = top.rows.at(-1)!.number;
  const unseen = [...(sheet.tableRanges ?? []), ...(sheet.pivots ?? [])]
    .map(({ firstRow }) => firstRow)
    .filter((row) => row > end);
  let blocks = blocksIn(top);
  if (top.isOpen && (unseen.length > 0 || !blocks.some(({ kind, isLong }) => kind === 'table' && isLong)))
    blocks = blocksIn(await extendGrid(sheet, top, [end, ...unseen]));
  const contents = await readBlocks(place, blocks, options);

  // A long sheet is read once more only if something new seemed to start below its top.
  const starts = contents.tables.flatMap(({ restarts }) => restarts ?? []).filter((row) => row > end - 20);
  if (!top.isOpen || starts.length === 0) return contents;
  const all = blocksIn(await extendGrid(sheet, top, [...starts, ...unseen]));
  return all.length === blocks.length
    ? contents
    : readBlocks(place, all, { ...options, progress: undefined });
}

/** `progress` is told how many bytes of all the sheets are read. */
export async function readFile(sheets: SheetSource[], options: TableOptions): Promise<FileContents> {
  const reads = new FormulaReads(sheets);
  const grids = new Map<SheetSource, Grid>();
  // Whoever names the row of the header says that each sheet is one table.
  for (const sheet of sheets.filter(({ exact }) => !exact && options.headerRow === undefined)) {
    grids.set(sheet, await readGrid(sheet));
    reads.addRows(sheet, grids.get(sheet)!.rows);
  }

  const readAll = async (isLaidOut: boolean): Promise<FileContents> => {
    const all = nothing();
    let done = 0;
    for (const sheet of sheets) {
      const progress = (bytes: number): void => options.progress?.(done + bytes);
      const grid = (isLaidOut && grids.get(sheet)) || { rows: [], isOpen: false };
      const contents = await readSheet({ sheet, reads }, grid, { ...options, progress });
      if (Object.values(contents).every((list: unknown[]) => list.length === 0))
        all.notices.push(sheetMessages(sheet).remarks.emptyLeftOut({ source: sourceName(sheet) }));
      for (const key of ['tables', 'settings', 'summaries', 'notices'] as const)
        all[key].push(...(contents[key] as never[]));
      done += sheet.bytes;
    }
    return all;
  };
  const contents = await readAll(true);
  // Settings and summaries are about some table. Where there is none, they are the tables.
  const hasTable = contents.tables.some(({ source }) => source.role !== 'summary');
  return hasTable || contents.settings.length + contents.summaries.length === 0 ? contents : readAll(false);
}
