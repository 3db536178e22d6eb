import type { LeftOutRow } from '../../core/protocol/transfer.ts';
import { sheetWords } from '../../core/words/topics.ts';
import {
  isBlank,
  sourceName,
  textOf,
  unreadable,
  type Oddity,
  type ReadListener,
  type Row,
  type Source,
} from '../read/source.ts';
import { Oddities, quoted } from '../wording.ts';
import { ColumnProfile } from './column-profile.ts';
import {
  continuesFooter,
  footerKind,
  isLabelledTotal,
  looksLikeHeader,
  looksLikeTotal,
  mayBeFooter,
} from './footer.ts';
import { filledPositions, findHeading, HEAD_ROWS, headerText, headingAt, type Heading } from './header.ts';
import { readUnmerged } from './merged-cells.ts';

export interface Column {
  /** Its place in a row's cells, from 0. */
  position: number;
  /** Empty when it has none. */
  header: string;
  /** What a second header row says of it. */
  unit: string;
  /** That of its source. */
  locale?: string;
  profile: ColumnProfile;
}

/** A source after one reading: where its records are, and what its columns hold. */
export interface Table {
  source: Source;
  headerRow: number | null;
  /** True for an export or JSON, whose cells a program wrote and which are taken as they stand. */
  exact: boolean;
  /** How many cells a row of a text file should have at most; null where cells cannot slip, as in a workbook. */
  width: number | null;
  /** Without those that have neither a header nor a value. */
  columns: Column[];
  rows: number;
  blankRows: number;
  /** Every row that is not blank and is neither the header nor a record. */
  leftOut: LeftOutRow[];
  notices: string[];
  /** Reads the records again. */
  records(progress?: ReadListener['progress']): AsyncIterable<Row[]>;
}

export interface TableOptions {
  /** Says of a first row whether it is the header for sure, and whether of an export, in which all rows are records. */
  recognise?: (names: string[]) => 'header' | 'export' | null;
  /** Overrides the search for the header; 0 says that there is none. */
  headerRow?: number;
  progress?: ReadListener['progress'];
}

/** No footer is longer. */
const HELD_ROWS = 100;

function rowText(row: Row): string {
  return quoted(row.cells.map(headerText).filter(Boolean).join(' | '));
}

function isBlankRow(row: Row): boolean {
  return row.cells.every(isBlank);
}

/** With `exact`, nothing below the header is taken for a note or a total. */
type Layout = Heading & { exact?: boolean };

async function readHeading(source: Source, options: TableOptions): Promise<Layout | null> {
  const stated = source.exact ? undefined : options.headerRow;
  const head: Row[] = [];
  for await (const rows of source.read()) {
    head.push(...rows.filter((row) => !isBlankRow(row) && row.number >= (stated ?? 0)).slice(0, HEAD_ROWS));
    if (head.length >= HEAD_ROWS) break;
  }
  const [first] = head;
  if (stated && first?.number !== stated) {
    throw unreadable({ name: sourceName(source) }, (words) => words.noHeaderIn(stated));
  }
  if (!first) return null;
  if (stated === 0) return { rows: [], names: [], units: [], end: 0 };
  const known = options.recognise?.(headingAt(first).names);
  if (source.exact || known === 'export') return { ...headingAt(first), exact: true };
  const found = stated ? headingAt(first) : findHeading(head.slice(0, HEAD_ROWS));
  return known &&
    found.rows[0] !== first &&
    filledPositions(first).length >= found.names.filter(Boolean).length
    ? headingAt(first)
    : found;
}

/** Sorts a source's rows into header, records and the rest, and profiles the records' cells. */
class Surveyor {
  readonly profiles: ColumnProfile[] = [];
  readonly leftOut: LeftOutRow[] = [];
  readonly oddities = new Oddities();
  rows = 0;
  filledRows = 0;
  lastFilled = 0;
  lastRecord: Row | undefined;
  private held: Row[] = [];
  private readonly width: number;

  constructor(
    private readonly source: Source,
    private readonly heading: Layout,
  ) {
    this.width = heading.names.findLastIndex((name) => name !== '') + 1;
  }

  readonly note = (what: Oddity, row: number): void =>
    this.oddities.note(sheetWords(this.source.locale).oddities[what], row);

  take(row: Row): void {
    if (isBlankRow(row)) return;
    if (row.number > 0) this.filledRows++;
    this.lastFilled = row.number;
    if (row.number <= this.heading.end) {
      if (!this.heading.rows.some(({ number }) => number === row.number)) this.leaveOut(row, 'title');
    } else if (this.heading.exact) {
      this.keep(row);
    } else if (this.repeatsHeader(row)) {
      this.leaveOut(row, 'header');
    } else if (mayBeFooter(row, this.width || this.profiles.length)) {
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
      const isLast = this.rows > 0 && rest.every((later) => continuesFooter(later, width));
      if (isLast) this.settle();
      if (isLast && footerKind(row, afterGap, this.profiles)) {
        for (const one of [row, ...rest]) this.leaveOut(one, footerKind(one, true, this.profiles) ?? 'note');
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

  private repeatsHeader({ cells }: Row): boolean {
    const header = this.heading.rows.at(-1)?.cells;
    if (!header || this.width < 2 || textOf(cells[this.width - 1]) !== textOf(header[this.width - 1]))
      return false;
    return [...cells, ...header].every((_, at) => headerText(cells[at]) === headerText(header[at]));
  }

  private release(row: Row): void {
    if (isLabelledTotal(row)) this.note('total', row.number);
    this.keep(row);
  }

  private keep(row: Row): void {
    const { cells, number } = row;
    if (this.lastRecord && number > this.lastRecord.number + 1 && looksLikeHeader(row, this.lastRecord)) {
      this.note('secondTable', number);
    }
    this.rows++;
    this.lastRecord = row;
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

  private leaveOut(row: Row, kind: LeftOutRow['kind']): void {
    this.leftOut.push({ row: row.number, kind, text: rowText(row).slice(1, -1) });
  }
}

/** Reads all of a source once. Null when it has no cells. */
export async function surveyTable(source: Source, options: TableOptions = {}): Promise<Table | null> {
  const heading = await readHeading(source, options);
  if (!heading) return null;
  const surveyor = new Surveyor(source, heading);
  const listener = { progress: options.progress, oddity: surveyor.note };
  for await (const rows of readUnmerged(source, heading.end, listener)) {
    for (const row of rows) surveyor.take(row);
  }
  surveyor.finish();

  const { profiles, leftOut, lastRecord, rows } = surveyor;
  const columns = Array.from({ length: Math.max(profiles.length, heading.names.length) }, (_, position) => ({
    position,
    header: heading.names[position] ?? '',
    unit: heading.units[position] ?? '',
    locale: source.locale,
    profile: profiles[position] ?? new ColumnProfile(),
  })).filter(({ header, profile }) => header !== '' || profile.filled > 0 || profile.markers.size > 0);

  const words = sheetWords(source.locale);
  const notices = [...source.notices, ...surveyor.oddities.notices(source.locale)];
  const [upper, lower] = heading.rows;
  if (!upper) notices.push(words.noHeader);
  if (upper && lower) notices.push(words.secondHeader(lower.number, rowText(lower)));
  if (lastRecord && rows > 3 && !heading.exact && looksLikeTotal(lastRecord, profiles)) {
    notices.push(words.sumsKept(lastRecord.number));
  }

  const skipped = new Set(leftOut.map(({ row }) => row));
  const isRecord = (row: Row): boolean =>
    row.number > heading.end && !skipped.has(row.number) && !isBlankRow(row);
  return {
    source,
    headerRow: upper?.number ?? null,
    exact: heading.exact ?? false,
    width: upper && source.delimiter !== null ? heading.names.length : null,
    columns,
    rows,
    blankRows: surveyor.lastFilled - surveyor.filledRows,
    leftOut,
    notices,
    async *records(progress) {
      for await (const batch of readUnmerged(source, heading.end, { progress })) yield batch.filter(isRecord);
    },
  };
}
