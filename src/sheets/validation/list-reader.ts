/** Finds the values of a validation's list, wherever in the workbook they stand. */
import type { Summary } from '../layout/blocks.ts';
import { extentOf } from '../layout/grid.ts';
import { isBlank, isUnknown, textOf, type SheetCell, type SheetSource } from '../read/source.ts';
import type { SheetValidation } from '../read/validation.ts';
import { columnOf, overlap } from '../read/xlsx-references.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import { keyText } from '../values/cell-reader.ts';
import type { ListedValues } from './column-validation.ts';
import { listArea, type ListArea } from './list-area.ts';

/** A longer list is no choice. */
const MOST_VALUES = 300;
const LISTS_NAME = /list|drop ?down|validat|look ?up|option|choice|setting|setup|config|auswahl/i;
/** `INDIRECT(B2)`, which may first take the spaces out of that cell or put `_` in their place. */
const DEPENDENT = /^INDIRECT\((SUBSTITUTE\()?\$?([A-Z]{1,3})(\d+)(?:, ?" ", ?"(_?)"\))?\)$/i;

/** The values of `"Open,Done"` or `{"Open","Done"}`. Null for any other formula. */
function typedList(formula: string): string[] | null {
  const unquoted = (text: string): string => text.slice(1, -1).replaceAll('""', '"');
  if (/^\{.*\}$/s.test(formula))
    return [...formula.matchAll(/"(?:[^"]|"")*"|[^,;{}]+/g)].map(([one]) =>
      one.startsWith('"') ? unquoted(one) : one,
    );
  // A long list is saved as several texts that are joined.
  const text = formula.replaceAll('"&"', '');
  return /^"(?:[^"]|"")*"$/.test(text) ? unquoted(text).split(',') : null;
}

const different = (cells: SheetCell[]): SheetCell[] => [
  ...new Map(cells.filter((cell) => !isBlank(cell)).map((cell) => [textOf(cell).trim(), cell])).values(),
];

async function readArea({
  sheet,
  left,
  right,
  top,
  bottom,
  endsAtBlank,
}: ListArea): Promise<SheetCell[] | null> {
  let cells: SheetCell[] = [];
  let expected = top;
  for await (const rows of sheet.read()) {
    for (const row of rows.filter(({ number }) => number >= top)) {
      const found = row.cells.slice(left, right + 1).filter((cell) => !isBlank(cell) && !isUnknown(cell));
      if (row.number > bottom || (endsAtBlank && (row.number > expected++ || found.length === 0)))
        return different(cells);
      cells.push(...found);
      if (cells.length > MOST_VALUES && (cells = different(cells)).length > MOST_VALUES) return null;
    }
  }
  return different(cells);
}

const ownColumns = (table: SheetTable): SheetColumn[] =>
  table.columns.filter(({ holds, profile }) => !holds && profile.filled > 0);

export class ListReader {
  private readonly read = new Map<string, Promise<SheetCell[] | null>>();
  /** The lists that are taken from a table's column, each with the column that uses it. */
  private readonly fromColumns: {
    values: ListedValues;
    table: SheetTable;
    column: SheetColumn;
    user: SheetColumn;
  }[] = [];

  constructor(
    private readonly sheets: SheetSource[],
    private readonly tables: SheetTable[],
    private readonly summaries: Summary[],
  ) {}

  async valuesOf(
    validation: SheetValidation,
    sheet: SheetSource,
    user: SheetColumn,
  ): Promise<ListedValues | undefined> {
    const [formula = ''] = validation.formulas;
    const typed = typedList(formula);
    if (typed) return { cells: different(typed.map((text) => text.trim())) };
    const [, , letters, row, gap] = DEPENDENT.exec(formula) ?? [];
    if (letters && Number(row) === validation.row)
      return this.dependent(columnOf(letters), gap, validation, sheet, user);
    const area = await listArea(formula, validation, sheet, this.sheets);
    const values = area && (await this.inArea(area, user));
    return values?.cells?.length === 0 ? undefined : (values ?? undefined);
  }

  /** Says which tables only hold lists, and which lists name the records of a table. Call it after all lists are read. */
  markListTables(): void {
    const used = this.fromColumns.filter(({ user }) => user.validation?.list);
    const offered = new Map<SheetColumn, Set<string>>();
    for (const { column, values } of used) {
      const texts = (values.cells ?? []).map((cell) => textOf(cell).trim());
      offered.set(column, new Set([...(offered.get(column) ?? []), ...texts]));
    }
    const isOffered = (column: SheetColumn): boolean =>
      [...(column.profile.values?.keys() ?? [''])].every((text) => offered.get(column)?.has(text));
    for (const { table } of used) table.onlyHoldsLists = ownColumns(table).every(isOffered);
    for (const { values, table, column } of used) {
      const columns = ownColumns(table);
      const isRagged = columns.some(({ profile }) => profile.filled !== column.profile.filled);
      const isOneOfSeveral = columns.some((other) => other !== column && offered.has(other));
      const standsAlone =
        isRagged && (isOneOfSeveral || LISTS_NAME.test(table.source.part?.name ?? table.source.sheet ?? ''));
      if (!table.onlyHoldsLists && (!standsAlone || values.cells === null)) values.key = column.profile;
    }
  }

  private async inArea(area: ListArea, user: SheetColumn): Promise<ListedValues | null> {
    if (this.isInSummary(area)) return { cells: null, isSummary: true };
    const key = JSON.stringify({ ...area, sheet: area.sheet.sheet });
    if (!this.read.has(key)) this.read.set(key, readArea(area));
    const values: ListedValues = { cells: await this.read.get(key)! };
    const found = area.left === area.right ? this.columnIn(area) : undefined;
    if (!found) return values;
    const { table, column } = found;
    if (column === user) return null;
    const isHeader = (cell: SheetCell): boolean =>
      textOf(cell).trim() === column.header && !user.profile.distinct.has(keyText(column.header));
    if (area.isWholeColumn) values.cells &&= values.cells.filter((cell) => !isHeader(cell));
    this.fromColumns.push({ values, table, column, user });
    return values;
  }

  /** A summary lists the values that records have so far, which says nothing of those that they may have. */
  private isInSummary(area: ListArea): boolean {
    const { sheet, left, right, top, bottom } = area;
    const range = { position: left, lastPosition: right, firstRow: top, lastRow: bottom };
    const isIn = ({ source, rows }: Summary): boolean => source === sheet && overlap(extentOf(rows), range);
    const table = this.columnIn(area)?.table;
    return table ? table.source.role !== undefined : this.summaries.some(isIn);
  }

  private columnIn({
    sheet,
    left,
    top,
    bottom,
  }: ListArea): { table: SheetTable; column: SheetColumn } | undefined {
    for (const table of this.tables) {
      const { part, isReshaped } = table.source;
      const overlaps = !part || (part.firstRow <= bottom && top <= part.lastRow);
      const column = table.columns.find(({ position, holds }) => position === left && !holds);
      if (table.source.sheet === sheet.sheet && !isReshaped && overlaps && column) return { table, column };
    }
    return undefined;
  }

  /** Each text of the other cell is the name of a list. */
  private async dependent(
    position: number,
    gap: string | undefined,
    validation: SheetValidation,
    sheet: SheetSource,
    user: SheetColumn,
  ): Promise<ListedValues | undefined> {
    const table = this.tables.find(({ columns }) => columns.includes(user))!;
    const other = table.columns.find((column) => column.position === position);
    const texts = other?.validation?.list?.cells?.map(textOf) ?? [...(other?.profile.values?.keys() ?? [])];
    const lists = new Map<string, SheetCell[]>();
    for (const text of texts.slice(0, MOST_VALUES).map((one) => one.trim())) {
      const area = await listArea(
        gap === undefined ? text : text.replaceAll(' ', gap),
        validation,
        sheet,
        this.sheets,
      );
      const cells = area && (await this.inArea(area, user))?.cells;
      if (cells?.length) lists.set(text, cells);
    }
    const cells = different([...lists.values()].flat());
    return lists.size > 0 && cells.length <= MOST_VALUES
      ? { cells, depends: { position, lists } }
      : undefined;
  }
}
