import type { LeftOutRow } from '../../core/protocol/proposal.ts';
import type { DateOrder } from '../../core/protocol/import-export.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import {
  isBlank,
  sourceName,
  textOf,
  unreadable,
  type Anomaly,
  type ReadListener,
  type SheetRow,
  type SheetSource,
} from '../read/source.ts';
import type { ColumnValidation } from '../validation/column-validation.ts';
import { listed, AnomalyLog, quoted, RowCounter } from '../wording.ts';
import { withAddedColumns } from './added-columns.ts';
import { placeOtherNotes } from './cell-notes.ts';
import { ColumnProfile } from './column-profile.ts';
import {
  continuesFooter,
  footerKind,
  isLabelledTotal,
  looksLikeHeader,
  looksLikeTotal,
  mayBeFooter,
} from './footer.ts';
import {
  filledPositions,
  findHeading,
  HEAD_ROWS,
  headerText,
  headingAt,
  type TableHeader,
} from './header.ts';
import { readUnmerged } from './merged-cells.ts';
import { columnName } from './spelling.ts';
import { valuelessKind } from './valueless-rows.ts';
import type { Localizable } from '../../core/messages/languages.ts';

export interface SheetColumn extends Localizable {
  /** Its place in a row's cells, from 0. */
  position: number;
  /** Empty when it has none. */
  header: string;
  /** What a second header row says of it. */
  unit: string;
  profile: ColumnProfile;
  /** The note on its header, and the prompts of its cells. */
  help?: string;
  validation?: ColumnValidation;
  /** The values that its validation names and, where it has none of its own, one in its cells' format. */
  expected?: ColumnProfile;
  /** Set for a column that the file does not have, and that holds what its cells have beside their values, or what a split leaves of them. */
  holds?: 'links' | 'notes' | 'differing';
  /** Set where its cells link to addresses that they do not show. */
  links?: {
    /** The added column that holds the addresses. */
    beside: SheetColumn;
    /** This column with each link's address in place of its text, unless that would lose an address. */
    inPlace: SheetColumn | null;
    /** Whether the texts are only there to be clicked on. */
    isCaption: boolean;
  };
}

/** A source that has been profiled: where its records are, and what its columns hold. */
export interface SheetTable {
  source: SheetSource;
  headerRow: number | null;
  /** True for an export or JSON, whose cells a program wrote and which are taken as they stand. */
  exact: boolean;
  /** The most cells that a row of a text file should have. Null where cells cannot shift, as in a workbook. */
  width: number | null;
  /** Without those that have neither a header nor a value. */
  columns: SheetColumn[];
  rows: number;
  blankRows: number;
  /** Every row that is not blank and is neither the header nor a record. */
  leftOut: LeftOutRow[];
  /** The orders in which a workbook's formats spell its dates. */
  dateOrders: ReadonlySet<DateOrder>;
  notices: string[];
  /** Set where the lists of validations offer all of its values. */
  onlyHoldsLists?: boolean;
  /** Reads the records again. */
  records(progress?: ReadListener['progress']): AsyncIterable<SheetRow[]>;
}

export interface TableOptions {
  /**
   * Says whether a first row is certainly the header, and whether it is that of an export, in which all other
   * rows are records.
   */
  recognise?: (names: string[]) => 'header' | 'export' | null;
  /** Overrides the search for the header; 0 says that there is none. */
  headerRow?: number;
  progress?: ReadListener['progress'];
}

/** The last rows are held back in case they are a footer, which is never longer than this. */
const HELD_ROWS = 100;

function rowText(row: SheetRow): string {
  return quoted(row.cells.map(headerText).filter(Boolean).join(' | '));
}

function isBlankRow(row: SheetRow): boolean {
  return row.cells.every(isBlank);
}

/** With `exact`, nothing below the header is taken for a note or a total. */
type TableLayout = TableHeader & { exact?: boolean };

async function readHeading(source: SheetSource, options: TableOptions): Promise<TableLayout | null> {
  const stated = source.exact ? undefined : options.headerRow;
  const head: SheetRow[] = [];
  const valueless = new Set<number>();
  for await (const rows of source.read()) {
    for (const row of rows.filter((one) => !isBlankRow(one) && one.number >= (stated ?? 0))) {
      if (head.length >= HEAD_ROWS) break;
      if (source.exact || row.number === stated || !valuelessKind(row)) head.push(row);
      else if (valueless.size < HEAD_ROWS) valueless.add(row.number);
    }
    if (head.length >= HEAD_ROWS) break;
  }
  const [first] = head;
  if (stated && first?.number !== stated) {
    throw unreadable({ name: sourceName(source) }, (messages) => messages.noHeaderIn({ row: stated }));
  }
  if (!first) return null;
  if (stated === 0) return { rows: [], names: [], units: [], end: 0 };
  const known = options.recognise?.(headingAt(first).names);
  if (source.exact || known === 'export') return { ...headingAt(first), exact: true };
  const found = stated ? headingAt(first) : findHeading(head, valueless);
  return known &&
    found.rows[0] !== first &&
    filledPositions(first).length >= found.names.filter(Boolean).length
    ? headingAt(first)
    : found;
}

/** Sorts a source's rows into header, records and the rest, and profiles the records' cells. */
class TableProfiler {
  readonly profiles: ColumnProfile[] = [];
  readonly leftOut: LeftOutRow[] = [];
  readonly anomalies = new AnomalyLog();
  readonly hiddenRows = new RowCounter();
  /** The positions at which records have links, and the records that have notes. */
  readonly linked = new Set<number>();
  readonly noted = new Set<number>();
  rows = 0;
  filledRows = 0;
  lastFilled = 0;
  lastRecord: SheetRow | undefined;
  private held: SheetRow[] = [];
  private readonly width: number;

  constructor(
    private readonly source: SheetSource,
    private readonly heading: TableLayout,
  ) {
    this.width = heading.names.findLastIndex((name) => name !== '') + 1;
  }

  readonly note = (what: Anomaly, row: number): void =>
    this.anomalies.note(sheetMessages(this.source).anomalies[what], row);

  take(row: SheetRow): void {
    if (isBlankRow(row)) return;
    if (row.number > 0) this.filledRows++;
    this.lastFilled = row.number;
    if (row.number <= this.heading.end) {
      if (!this.heading.rows.some(({ number }) => number === row.number))
        this.leaveOut(row, valuelessKind(row) ?? 'title');
    } else if (this.heading.exact) {
      this.keep(row);
    } else if (this.repeatsHeader(row)) {
      this.leaveOut(row, 'header');
    } else if (valuelessKind(row) || mayBeFooter(row, this.width || this.profiles.length)) {
      if (this.held.push(row) > HELD_ROWS) this.release(this.held.shift() ?? row);
    } else {
      if (this.held.length > 0) for (const record of this.held.splice(0)) this.release(record);
      this.keep(row);
    }
  }

  finish(): void {
    const width = this.width || this.profiles.length;
    for (const [index, row] of this.held.entries()) {
      const rest = this.held.slice(index + 1);
      const afterGap = row.number > (this.lastRecord?.number ?? Infinity) + 1;
      const isLast =
        this.rows > 0 && rest.every((later) => valuelessKind(later) || continuesFooter(later, width));
      if (isLast) this.settle();
      if (isLast && footerKind(row, afterGap, this.profiles)) {
        for (const one of [row, ...rest])
          this.leaveOut(one, valuelessKind(one) ?? footerKind(one, true, this.profiles) ?? 'note');
        break;
      }
      this.release(row);
    }
    this.settle();
    this.leftOut.sort((a, b) => a.row - b.row);
  }

  private settle(): void {
    for (const profile of this.profiles) profile.settle();
  }

  private repeatsHeader({ cells }: SheetRow): boolean {
    const header = this.heading.rows.at(-1)?.cells;
    if (!header || this.width < 2 || textOf(cells[this.width - 1]) !== textOf(header[this.width - 1]))
      return false;
    return [...cells, ...header].every((_, at) => headerText(cells[at]) === headerText(header[at]));
  }

  private release(row: SheetRow): void {
    const kind = valuelessKind(row);
    if (kind) return this.leaveOut(row, kind);
    if (isLabelledTotal(row)) this.note('total', row.number);
    this.keep(row);
  }

  private keep(row: SheetRow): void {
    const { cells, number } = row;
    if (this.lastRecord && number > this.lastRecord.number + 1 && looksLikeHeader(row, this.lastRecord)) {
      this.note('secondTable', number);
    }
    this.rows++;
    this.lastRecord = row;
    if (row.hidden) this.hiddenRows.add(number);
    if (row.links) for (const position of row.links.keys()) this.linked.add(position);
    if (this.source.notes?.has(number)) this.noted.add(number);
    for (let position = 0; position < cells.length; position++) {
      (this.profiles[position] ??= new ColumnProfile()).add(cells[position], number);
    }
    if (this.source.delimiter === null || this.width === 0) return;
    const headerCells = this.heading.names.length;
    if (cells.length < this.width) this.note('shortRow', number);
    if (cells.length > headerCells && !cells.slice(headerCells).every(isBlank)) {
      this.note('longRow', number);
    }
  }

  private leaveOut(row: SheetRow, kind: LeftOutRow['kind']): void {
    this.leftOut.push({ row: row.number, kind, text: rowText(row).slice(1, -1) });
  }
}

function hiddenNotices(source: SheetSource, columns: SheetColumn[], rows: RowCounter): string[] {
  const { isHiddenColumn } = source;
  const messages = sheetMessages(source);
  const names = columns.filter(({ position }) => isHiddenColumn?.(position)).map(columnName);
  const hidden = [
    ...(rows.count > 0 ? [rows.toString(source)] : []),
    ...(names.length > 0
      ? [messages.columns({ count: names.length, list: listed(names, names.length, source) })]
      : []),
  ];
  return hidden.length > 0 ? [messages.hidden({ parts: hidden, count: rows.count + names.length })] : [];
}

/** Reads all of a source once. Null when it has no cells. */
export async function profileTable(
  source: SheetSource,
  options: TableOptions = {},
): Promise<SheetTable | null> {
  const heading = await readHeading(source, options);
  if (!heading) return null;
  const profiler = new TableProfiler(source, heading);
  const dateOrders = new Set<DateOrder>();
  const listener: ReadListener = {
    progress: options.progress,
    anomaly: profiler.note,
    dateOrder: (order) => dateOrders.add(order),
  };
  for await (const rows of readUnmerged(source, heading.end, listener)) {
    for (const row of rows) profiler.take(row);
  }
  profiler.finish();

  const { profiles, leftOut, lastRecord, rows, linked, noted } = profiler;
  const columns = Array.from({ length: Math.max(profiles.length, heading.names.length) }, (_, position) => ({
    position,
    header: heading.names[position] ?? '',
    unit: heading.units[position] ?? '',
    locale: source.locale,
    language: source.language,
    profile: profiles[position] ?? new ColumnProfile(),
  })).filter(({ header, profile }) => header !== '' || profile.filled > 0 || profile.markers.size > 0);

  const messages = sheetMessages(source);
  const headerRows = heading.rows.map(({ number }) => number);
  const notices = [
    ...source.notices,
    ...hiddenNotices(source, columns, profiler.hiddenRows),
    ...profiler.anomalies.notices(source),
    ...placeOtherNotes(source, columns, headerRows, noted),
  ];
  const [upper, lower] = heading.rows;
  if (!upper) notices.push(messages.noHeader);
  if (upper && lower) notices.push(messages.secondHeader({ row: lower.number, text: rowText(lower) }));
  if (lastRecord && rows > 3 && !heading.exact && looksLikeTotal(lastRecord, profiles)) {
    notices.push(messages.sumsKept({ row: lastRecord.number }));
  }

  const skipped = new Set(leftOut.map(({ row }) => row));
  const isRecord = (row: SheetRow): boolean =>
    row.number > heading.end && !skipped.has(row.number) && !isBlankRow(row);
  const table: SheetTable = {
    source,
    headerRow: upper?.number ?? null,
    exact: heading.exact ?? false,
    width: upper && source.delimiter !== null ? heading.names.length : null,
    columns,
    rows,
    blankRows: profiler.lastFilled - profiler.filledRows,
    leftOut,
    dateOrders,
    notices,
    async *records(progress) {
      for await (const batch of readUnmerged(source, heading.end, { progress })) yield batch.filter(isRecord);
    },
  };
  return withAddedColumns(table, { positions: linked, hasNotes: noted.size > 0 });
}
