import { formatInteger } from '../../../../core/format/numbers.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { toastFailure } from '../../../ui/toasts.tsx';
import { isNew } from '../edits/drafts.ts';
import { MOST_ROWS } from '../limits.ts';
import { Store } from '../store.ts';
import { isRecord, type GridLine } from './layout.ts';
import { span } from './range.ts';
import type { GridState } from './grid-state.ts';

/** The rows that are selected for an action, an edit or a deletion. */
export class RowSelection extends Store {
  records: ReadonlyMap<string, RecordJson> = new Map();
  /** Whether any row has been selected yet. */
  used = false;
  private lastRow = 0;

  constructor(private readonly gridState: GridState) {
    super();
  }

  has(record: RecordJson): boolean {
    return this.records.has(this.gridState.edits.idOf(record));
  }

  /** Each as the person last saw it, so that nobody approves or deletes what has changed since. */
  seen(): RecordJson[] {
    const { rows, edits } = this.gridState;
    return [...this.records.values()].map((record) => {
      const line = rows.layout.at(rows.layout.rowOf(record.id) ?? -1);
      return edits.latest(isRecord(line) ? line : record);
    });
  }

  /** With `extend`, all rows from the last one that was toggled follow suit. */
  toggle(row: number, extend: boolean): void {
    const from = extend ? this.lastRow : row;
    this.lastRow = row;
    this.toggleRows(Math.min(from, row), Math.max(from, row), row);
  }

  /** Selects the rows, or deselects them if the `leading` one is selected. */
  toggleRows(top: number, bottom: number, leading = top): void {
    const { rows, app } = this.gridState;
    const line = rows.layout.at(leading);
    const ticked = !(isRecord(line) && this.has(line));
    if (bottom - top >= MOST_ROWS)
      return this.gridState.say(t.grid.tooMany({ most: formatInteger(app, MOST_ROWS) }));
    rows.releaseHeld();
    const lines = span(top, bottom).map((row) => rows.layout.at(row));
    if (lines.every(Boolean)) this.set(lines, ticked);
    else rows.linesAt(span(top, bottom)).then((loaded) => this.set(loaded, ticked), toastFailure);
  }

  toggleAll(): void {
    if (this.records.size > 0) this.clear();
    else this.toggleRows(0, this.gridState.rows.layout.lastRow);
  }

  untick(ids: string[]): void {
    const gone = new Set(ids.filter((id) => this.records.has(id)));
    if (gone.size > 0) this.keepOnly([...this.records.values()].filter(({ id }) => !gone.has(id)));
  }

  clear(): void {
    this.keepOnly([]);
  }

  private keepOnly(records: RecordJson[]): void {
    this.records = new Map(records.map((record) => [record.id, record]));
    this.used ||= records.length > 0;
    this.changed();
  }

  private set(lines: GridLine[], ticked: boolean): void {
    const records = new Map(this.records);
    for (const record of lines.filter(isRecord).map((line) => this.gridState.edits.latest(line))) {
      if (ticked && !isNew(record)) records.set(record.id, record);
      else records.delete(record.id);
    }
    this.keepOnly([...records.values()]);
  }
}
