/** Finds the column for which each of a workbook's validations holds. */
import { translateFormulaToA1, translateFormulaToR1C1 } from '@borgar/fx/xlsx';
import { validationMessages } from '../../core/messages/topics.ts';
import type { StrayValidation } from '../../core/protocol/validations.ts';
import type { Summary } from '../layout/blocks.ts';
import type { SheetSource } from '../read/source.ts';
import type { SheetValidation } from '../read/validation.ts';
import { rangeText } from '../read/xlsx-references.ts';
import { ColumnProfile } from '../table/column-profile.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import { listed } from '../wording.ts';
import { isNumberText, messageText, ownCell, sourceOf, type ColumnValidation } from './column-validation.ts';
import { ListReader } from './list-reader.ts';

/** A validation that is a column's only one holds for all of it if it has this many cells, even if the rows outgrew it. */
const MANY_CELLS = 10;

/** The rows from a table's first record to its last. Without records, the row that the first would have. */
interface RowSpan {
  first: number;
  last: number;
}

async function spanOf(table: SheetTable): Promise<RowSpan> {
  let [first, last] = [0, 0];
  for await (const rows of table.records())
    [first, last] = [first || (rows[0]?.number ?? 0), rows.at(-1)?.number ?? last];
  const next = (table.headerRow ?? 0) + 1;
  return first ? { first, last } : { first: next, last: next };
}

function cellsIn({ ranges }: SheetValidation, position: number, { first, last }: RowSpan): number {
  return ranges
    .filter((range) => range.position <= position && position <= range.lastPosition)
    .reduce(
      (sum, { firstRow, lastRow }) =>
        sum + Math.max(0, Math.min(last, lastRow) - Math.max(first, firstRow) + 1),
      0,
    );
}

function movedTo(validation: SheetValidation, row: number, position: number): SheetValidation {
  const moved = { ...validation, row, position };
  const formulas = validation.formulas.map((text) =>
    translateFormulaToA1(translateFormulaToR1C1(text, ownCell(validation)), ownCell(moved)),
  );
  return { ...moved, formulas };
}

/** Pasting cuts a validation into pieces, and a typed list is often added to in only some of them. */
function areAlike(one: ColumnValidation, other: ColumnValidation): boolean {
  if (sourceOf(one) === sourceOf(other)) return true;
  const [mine, theirs] = [one, other].map(
    ({ list, formulas }) => (formulas[0]?.startsWith('"') && list?.cells) || [],
  );
  return mine!.filter((cell) => theirs!.includes(cell)).length * 2 > Math.min(mine!.length, theirs!.length);
}

/** Sets the column's validation, and gives the sheet's own validations that it stands for. */
async function place(
  column: SheetColumn,
  table: SheetTable,
  span: RowSpan,
  sheet: SheetSource,
  lists: ListReader,
): Promise<SheetValidation[]> {
  const { position } = column;
  const share = (one: SheetValidation): number => cellsIn(one, position, span);
  const near = (sheet.validations ?? [])
    .filter((one) => one.type !== 'none' && cellsIn(one, position, { ...span, last: Infinity }) > 0)
    .sort((a, b) => share(b) - share(a));
  const kinds: { validation: ColumnValidation; pieces: SheetValidation[] }[] = [];
  for (const piece of near) {
    const validation: ColumnValidation = movedTo(piece, span.first, position);
    if (validation.type === 'list') validation.list = await lists.valuesOf(validation, sheet, column);
    const known = kinds.find((kind) => areAlike(kind.validation, validation));
    const list = known?.validation.list;
    if (list?.cells && sourceOf(known!.validation) !== sourceOf(validation))
      known!.validation.list = { cells: [...new Set([...list.cells, ...validation.list!.cells!])] };
    if (known) known.pieces.push(piece);
    else kinds.push({ validation, pieces: [piece] });
  }
  const count = (pieces: SheetValidation[], rows: RowSpan): number =>
    pieces.reduce((sum, piece) => sum + cellsIn(piece, position, rows), 0);
  const [main, rival] = kinds
    .filter(({ pieces }) => count(pieces, { ...span, last: span.last + 1 }) > 0)
    .sort((a, b) => count(b.pieces, span) - count(a.pieces, span));
  if (!main) return [];
  const isMost = count(main.pieces, span) * 2 > Math.max(1, table.rows);
  if (!isMost && (rival || count(main.pieces, { ...span, last: Infinity }) < MANY_CELLS)) return [];
  column.validation = main.validation;
  return main.pieces;
}

/** Adds the prompts of a column's header and of most of its cells to its help. */
function addPrompts(
  column: SheetColumn,
  table: SheetTable,
  span: RowSpan,
  all: SheetValidation[],
): SheetValidation[] {
  const header = { first: table.headerRow ?? span.first, last: span.first - 1 };
  const prompting = all.filter((one) => {
    const isColumns =
      cellsIn(one, column.position, span) * 2 > table.rows || cellsIn(one, column.position, header) > 0;
    return isColumns && messageText(one.prompt) !== '';
  });
  const prompts = [...prompting, ...(column.validation ? [column.validation] : [])].map(({ prompt }) =>
    messageText(prompt.title === column.header ? { ...prompt, title: '' } : prompt),
  );
  const help = [...new Set([column.help ?? '', ...prompts])].filter(Boolean).join('\n');
  if (help) column.help = help;
  return prompting.filter(({ type }) => type === 'none');
}

/** The values that the sheet names for a column, and one in its format where the column has none of its own. */
async function expectedIn(
  column: SheetColumn,
  source: SheetSource,
  row: number,
): Promise<ColumnProfile | undefined> {
  const { validation, profile, position } = column;
  const sample =
    profile.filled === 0 && !validation?.list ? (await source.formatSamples?.(row))?.(position) : undefined;
  const isPercent = [
    ...profile.number.units,
    typeof sample === 'object' && 'symbol' in sample && sample.symbol,
  ].includes('%');
  const bounds =
    validation?.type === 'decimal'
      ? validation.formulas.filter((one) => isNumberText(one) && /^[^e]{1,12}$/i.test(one))
      : [];
  const cells = [
    ...(sample ? [sample] : []),
    ...(validation?.list?.cells ?? []),
    ...bounds.map((text) => ({ kind: 'number' as const, text, symbol: isPercent ? '%' : '' })),
  ];
  if (cells.length === 0) return undefined;
  const expected = new ColumnProfile();
  for (const cell of cells) expected.add(cell, row);
  expected.settle();
  return expected;
}

/** Gives the columns of a file's tables their validations, their prompts and the values that are expected in them. */
export async function placeValidations(
  sheets: SheetSource[],
  tables: SheetTable[],
  summaries: Summary[],
): Promise<StrayValidation[]> {
  const lists = new ListReader(sheets, tables, summaries);
  const placed = new Set<SheetValidation>();
  const withinTables = new Set<SheetValidation>();
  for (const table of tables.filter(({ source }) => !source.isReshaped)) {
    const sheet = sheets.find((one) => one.sheet === table.source.sheet) ?? table.source;
    const { validations = [] } = sheet;
    const columns = table.columns.filter(({ holds }) => !holds);
    const next = (table.headerRow ?? 0) + 1;
    const span = validations.length > 0 ? await spanOf(table) : { first: next, last: next };
    for (const column of columns) {
      for (const one of await place(column, table, span, sheet, lists)) placed.add(one);
      for (const one of addPrompts(column, table, span, validations)) placed.add(one);
      for (const one of validations) if (cellsIn(one, column.position, span) > 0) withinTables.add(one);
      column.expected = await expectedIn(column, sheet, span.first);
    }
  }
  lists.markListTables();
  return sheets.flatMap((source) =>
    (source.validations ?? [])
      .filter((one) => !placed.has(one) && (one.type !== 'none' || messageText(one.prompt) !== ''))
      .map((one) => ({
        file: source.file,
        sheet: source.sheet,
        cells: listed(one.ranges.map(rangeText), one.ranges.length, source),
        source: one.type === 'none' ? `prompt ${messageText(one.prompt)}` : sourceOf(one),
        reason: validationMessages(source).reasons[withinTables.has(one) ? 'someRows' : 'noColumn'],
      })),
  );
}
