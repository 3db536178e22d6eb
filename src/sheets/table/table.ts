import type { LeftOutRow } from '../../core/protocol/proposal.ts';
import type { DateOrder } from '../../core/protocol/import-export.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import type { ColumnForms } from '../formulas/forms.ts';
import type { CrossTab } from '../layout/cross-tab.ts';
import {
  sourceName,
  unreadable,
  type ReadListener,
  type SheetRow,
  type SheetSource,
} from '../read/source.ts';
import type { ColumnValidation } from '../validation/column-validation.ts';
import { listed, type RowCounter } from '../wording.ts';
import { withAddedColumns } from './added-columns.ts';
import { findDateSpans } from './date-spans.ts';
import { placeOtherNotes } from './cell-notes.ts';
import { ColumnProfile } from './column-profile.ts';
import { looksLikeTotal } from './footer.ts';
import { filledPositions, findHeading, HEAD_ROWS, headingAt, withNamesAbove } from './header.ts';
import { withGroups, withLateNames } from './header-groups.ts';
import { readUnmerged } from './merged-cells.ts';
import { columnName } from './spelling.ts';
import { isBlankRow, rowText, TableProfiler, type TableBounds, type TableLayout } from './table-profiler.ts';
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
  /** The formulas of its cells. */
  forms?: ColumnForms;
  /** The note on its header, and the prompts of its cells. */
  help?: string;
  validation?: ColumnValidation;
  /** The values that its validation names and, where it has none of its own, one in its cells' format. */
  expected?: ColumnProfile;
  /** Set for a column that the file does not have, and that holds what its cells have beside their values, or what a split leaves of them. */
  holds?: 'links' | 'notes' | 'ends' | 'differing' | 'sections';
  /** Set where its cells are dates, some of them with an end. */
  span?: { start: ColumnProfile; end: ColumnProfile };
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
  /** The rows of its first and its last record. */
  recordRows?: { first: number; last: number };
  blankRows: number;
  /** Every row that is not blank and is neither the header nor a record. */
  leftOut: LeftOutRow[];
  /** The orders in which a workbook's formats spell its dates. */
  dateOrders: ReadonlySet<DateOrder>;
  notices: string[];
  /** Set where the lists of validations offer all of its values. */
  onlyHoldsLists?: boolean;
  /** The rows after a gap at which something else may start. */
  restarts?: number[];
  /** Set for a table with a column for each period. */
  crossTab?: CrossTab;
  /** Reads the records again. */
  records: (progress?: ReadListener['progress']) => AsyncIterable<SheetRow[]>;
}

export interface TableOptions {
  /**
   * Says whether a first row is certainly the header, and whether it is that of an export, in which all other
   * rows are records.
   */
  recognise?: (names: string[]) => 'header' | 'export' | null;
  /** Overrides the search for the header; 0 says that there is none. */
  headerRow?: number;
  bounds?: TableBounds;
  progress?: ReadListener['progress'];
}

async function readHeading(source: SheetSource, options: TableOptions): Promise<TableLayout | null> {
  const { start } = options.bounds ?? {};
  if (start?.isHeader === false) return { rows: [], names: [], units: [], end: start.row - 1 };
  const stated = source.exact ? undefined : (options.headerRow ?? start?.row);
  let above: SheetRow | undefined;
  const head: SheetRow[] = [];
  const valueless = new Set<number>();
  for await (const rows of source.read()) {
    above ??= start && rows.find(({ number }) => number === start.row - 1);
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
  const found = stated ? headingAt(first) : withLateNames(findHeading(head, valueless), head);
  const isFirst =
    known && found.rows[0] !== first && filledPositions(first).length >= found.names.filter(Boolean).length;
  if (isFirst) return headingAt(first);
  const grouped = withGroups(found, above ? [above, ...head] : head, source.merges ?? [], Boolean(stated));
  return withNamesAbove(grouped, above);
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
  const profiler = new TableProfiler(source, heading, options.bounds ?? {});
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
    forms: profiler.forms[position],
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
  if (upper && heading.hasGroups)
    notices.push(messages.layout.groups({ row: upper.number, text: rowText(upper) }));
  else if (upper && lower) notices.push(messages.secondHeader({ row: lower.number, text: rowText(lower) }));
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
    recordRows: lastRecord && { first: profiler.firstRecordRow, last: lastRecord.number },
    blankRows: profiler.lastFilled - profiler.filledRows - ((source.part?.firstRow ?? 1) - 1),
    restarts: profiler.possibleRestarts,
    leftOut,
    dateOrders,
    notices,
    async *records(progress) {
      for await (const batch of readUnmerged(source, heading.end, { progress })) yield batch.filter(isRecord);
    },
  };
  await findDateSpans(table);
  return withAddedColumns(table, {
    positions: linked,
    hasNotes: noted.size > 0,
    sections: options.bounds?.sections,
  });
}
