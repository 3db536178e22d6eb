import { sheetMessages } from '../../core/messages/topics.ts';
import type { LeftOutRow } from '../../core/protocol/proposal.ts';
import { isBlank, textOf, type Anomaly, type SheetRow, type SheetSource } from '../read/source.ts';
import { AnomalyLog, quoted, RowCounter } from '../wording.ts';
import { addForms, type ColumnForms } from '../formulas/forms.ts';
import { ColumnProfile } from './column-profile.ts';
import { continuesFooter, footerKind, isLabelledTotal, looksLikeHeader, mayBeFooter } from './footer.ts';
import { headerText, type TableHeader } from './header.ts';
import { TotalRows } from './total-rows.ts';
import { UnusedRows } from './unused-rows.ts';
import { valuelessKind } from './valueless-rows.ts';

/** What is known of a table before its rows are read, from the workbook or from the look of its sheet. */
export interface TableBounds {
  /** Its header's row, or its first record's if it has no header. */
  start?: { row: number; isHeader: boolean };
  lastRow?: number;
  /** Whether that last row is one of totals. */
  hasTotals?: boolean;
  /** By row, the headings that divide it. */
  sections?: ReadonlyMap<number, string>;
}

/** With more gaps than this before rows of words, they are gaps between records. */
const MOST_RESTARTS = 50;
/** The last rows are held back in case they are a footer, which is never longer than this. */
const HELD_ROWS = 100;

export function rowText(row: SheetRow): string {
  return quoted(row.cells.map(headerText).filter(Boolean).join(' | '));
}

export function isBlankRow(row: SheetRow): boolean {
  return row.cells.every(isBlank);
}

/** With `exact`, nothing below the header is taken for a note or a total. */
export type TableLayout = TableHeader & { exact?: boolean };

/** Sorts a source's rows into header, records and the rest, and profiles the records' cells. */
export class TableProfiler {
  readonly profiles: ColumnProfile[] = [];
  readonly forms: (ColumnForms | undefined)[] = [];
  readonly leftOut: LeftOutRow[] = [];
  readonly anomalies = new AnomalyLog();
  readonly hiddenRows = new RowCounter();
  /** The positions at which records have links, and the records that have notes. */
  readonly linked = new Set<number>();
  readonly noted = new Set<number>();
  rows = 0;
  filledRows = 0;
  lastFilled = 0;
  firstRecordRow = 0;
  lastRecord: SheetRow | undefined;
  private held: SheetRow[] = [];
  private readonly width: number;
  private readonly restarts: number[] = [];
  private readonly totals: TotalRows;
  private readonly unused = new UnusedRows((row, isUnused) =>
    isUnused ? this.leaveOut(row, 'unused') : this.sort(row),
  );

  constructor(
    private readonly source: SheetSource,
    private readonly heading: TableLayout,
    private readonly bounds: TableBounds,
  ) {
    this.totals = new TotalRows(heading.names);
    this.width = heading.names.findLastIndex((name) => name !== '') + 1;
  }

  readonly note = (what: Anomaly, row: number): void =>
    this.anomalies.note(sheetMessages(this.source).anomalies[what], row);

  take(row: SheetRow): void {
    if (isBlankRow(row)) return;
    if (row.number > 0) this.filledRows++;
    const { lastRow = Infinity, hasTotals, sections } = this.bounds;
    if (row.number > this.lastFilled + 1 || row.number === lastRow + 1) this.noteGap(row);
    this.lastFilled = row.number;
    if (sections?.has(row.number)) {
      this.leaveOut(row, 'section');
    } else if (row.number <= this.heading.end) {
      if (!this.heading.rows.some(({ number }) => number === row.number))
        this.leaveOut(row, valuelessKind(row) ?? 'title');
    } else if (this.heading.exact) {
      this.keep(row);
    } else if (row.number > lastRow || (hasTotals && row.number === lastRow)) {
      this.leaveOut(row, row.number > lastRow ? 'note' : 'total');
    } else if (this.repeatsHeader(row)) {
      this.leaveOut(row, 'header');
    } else {
      this.unused.take(row);
    }
  }

  /** The rows at which something else than this table may start. */
  get possibleRestarts(): number[] {
    return this.restarts.length > MOST_RESTARTS ? [] : this.restarts;
  }

  private noteGap({ number, cells, formulas }: SheetRow): void {
    if (this.restarts.length > MOST_RESTARTS) return;
    const isBeyond = number > (this.bounds.lastRow ?? Infinity);
    if (isBeyond || formulas || !cells.some((cell) => /^\W{0,2}\d/.test(textOf(cell))))
      this.restarts.push(number);
  }

  private sort(row: SheetRow): void {
    if (valuelessKind(row) || mayBeFooter(row, this.width || this.profiles.length)) {
      if (this.held.push(row) > HELD_ROWS) this.release(this.held.shift() ?? row);
    } else {
      if (this.held.length > 0) for (const record of this.held.splice(0)) this.release(record);
      if (this.totals.isTotal(row, false)) this.leaveOut(row, 'total');
      else this.keep(row);
    }
  }

  finish(): void {
    this.unused.finish();
    const width = this.width || this.profiles.length;
    for (const [index, row] of this.held.entries()) {
      const rest = this.held.slice(index + 1);
      const afterGap = row.number > (this.lastRecord?.number ?? Infinity) + 1;
      const isLast =
        this.rows > 0 && rest.every((later) => valuelessKind(later) || continuesFooter(later, width));
      if (isLast) this.settle();
      if (isLast && footerKind(row, afterGap, this.profiles)) {
        for (const one of [row, ...rest])
          this.leaveOut(
            one,
            valuelessKind(one) ??
              (this.totals.isTotal(one, true) ? 'total' : footerKind(one, true, this.profiles)) ??
              'note',
          );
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
    const kind = valuelessKind(row) ?? (this.totals.isTotal(row, true) ? 'total' : null);
    if (kind) return this.leaveOut(row, kind);
    if (isLabelledTotal(row)) this.note('total', row.number);
    this.keep(row);
  }

  private keep(row: SheetRow): void {
    const { cells, number } = row;
    if (this.lastRecord && number > this.lastRecord.number + 1 && looksLikeHeader(row, this.lastRecord)) {
      this.note('secondTable', number);
    }
    if (this.rows++ === 0) this.firstRecordRow = number;
    if (row.formulas) addForms(this.forms, row.formulas, number);
    this.lastRecord = row;
    if (row.hidden) this.hiddenRows.add(number);
    if (row.links) for (const position of row.links.keys()) this.linked.add(position);
    if (this.source.notes?.has(number)) this.noted.add(number);
    for (let position = 0; position < cells.length; position++) {
      (this.profiles[position] ??= new ColumnProfile()).add(cells[position], number);
    }
    if (this.source.delimiter === null || this.source.part || this.width === 0) return;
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
