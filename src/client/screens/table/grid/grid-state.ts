import { isBoolean, isFile } from '../../../../core/fields/field-types.ts';
import type { AppView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson, RecordPermissions } from '../../../../core/protocol/records.ts';
import { sortPath } from '../../../../core/protocol/table-view.ts';
import type { Entry } from '../../../fields/field-ui.ts';
import { t } from '../../../messages/catalogue.ts';
import type { Column } from '../../../model/app.ts';
import { isNew, mayChange, newRecord } from '../edits/drafts.ts';
import type { Edits } from '../edits/edits.ts';
import type { UndoDirection } from '../edits/history.ts';
import { changeCells } from '../edits/steps.ts';
import { Store } from '../store.ts';
import type { TableState } from '../use-table.ts';
import { ADD_LINE, isRecord, type GridLayout } from './layout.ts';
import { rangeAfterMoves, GUTTER, only, type Range, type CellPosition } from './range.ts';
import { GridRows, type RowMoves } from './rows.ts';
import { Surface } from './surface.ts';
import { RowSelection } from './row-selection.ts';

export interface Editing {
  record: RecordJson;
  column: Column;
  seen: Entry;
  /** Whether a keystroke opened it, and so replaces the value. */
  replaces: boolean;
}

/** What a person is doing in the grid: where they are, what they have selected, and the cell that they are editing. */
export class GridState extends Store {
  readonly surface = new Surface((first, last) => this.rows.watch(first, last));
  readonly rows: GridRows;
  readonly rowSelection: RowSelection;
  /** Null until a cell has been visited. */
  range: Range | null = null;
  editing: Editing | null = null;
  /** A row that is open as a short form. */
  dialog: { record: RecordJson; field?: string } | null = null;
  /** The status message of the last command. */
  note = '';
  /** The paste whose cells are still being read, by its place and its text. */
  pasting: string | null = null;
  private rights: { id: string; permissions: RecordPermissions } | null = null;

  constructor(
    public app: AppView,
    public table: TableState,
    readonly edits: Edits,
  ) {
    super();
    this.rowSelection = new RowSelection(this);
    this.rows = new GridRows(edits, this.rowSelection, (moves, before) => this.follow(moves, before));
  }

  get cursor(): CellPosition {
    return this.range?.cursor ?? { row: 0, column: 0 };
  }

  /** The saved record under the cursor. */
  get record(): RecordJson | undefined {
    const line = this.range ? this.rows.layout.at(this.cursor.row) : undefined;
    const record = isRecord(line) ? this.edits.latest(line) : undefined;
    return record && !isNew(record) ? record : undefined;
  }

  serve(app: AppView, table: TableState): void {
    const path = this.table.columns[this.cursor.column]?.path;
    const rearranged = table.order !== this.table.order;
    this.app = app;
    this.table = table;
    if (!rearranged || !this.range || path === undefined) return;
    this.place(only({ row: this.cursor.row, column: Math.max(0, table.order.columns.indexOf(path)) }));
  }

  permit(id: string | undefined, permissions: RecordPermissions | undefined): void {
    this.rights = id && permissions ? { id, permissions } : null;
  }

  say(note: string): void {
    this.note = note;
    this.changed();
  }

  /** Selects, scrolls there and takes the focus. */
  select(range: Range, reveal: CellPosition | null = range.corner): void {
    this.note = '';
    this.place(range);
    const shown = reveal && this.within(reveal);
    if (shown) this.surface.reveal(shown);
    this.focus();
  }

  moveTo(cellPosition: CellPosition): void {
    this.select(only(cellPosition));
  }

  extendTo(corner: CellPosition): void {
    const beside = this.cursor.column === GUTTER ? GUTTER : Math.max(0, corner.column);
    this.select({ cursor: this.cursor, corner: { row: corner.row, column: beside } });
  }

  /** Moves as Tab does, on into the next row. False at either end of the table. */
  step(by: 1 | -1): boolean {
    const { row, column } = this.cursor;
    const last = this.table.columns.length - 1;
    const wraps = column + by > last || column + by < 0;
    const next = wraps ? { row: row + by, column: by > 0 ? 0 : last } : { row, column: column + by };
    if (next.row < 0 || next.row >= this.rows.layout.length) return false;
    this.moveTo(next);
    return true;
  }

  /** Tab leads into the grid where the cursor is, or else to the first row in view. */
  enter(): void {
    if (this.range) this.select(this.range, this.cursor);
    else this.moveTo({ row: this.surface.topRow, column: 0 });
  }

  /** Puts the cursor back on a record's row after returning from its page. */
  returnTo(cellPosition: CellPosition): void {
    this.surface.centre(this.within(cellPosition).row);
    this.moveTo(cellPosition);
  }

  focus(): void {
    if (this.range) this.surface.focus(this.cursor);
    else this.enter();
  }

  /** Opens the cursor's cell. Gives the reason where it cannot be changed. */
  edit(replaces: boolean): string | null {
    const line = this.rows.layout.at(this.cursor.row);
    const column = this.table.columns[this.cursor.column];
    const record = line === ADD_LINE ? newRecord() : isRecord(line) && this.edits.latest(line);
    if (!record || !column) return '';
    const obstacle = this.obstacle(record, column);
    if (obstacle) return obstacle;
    const editing = { record, column, replaces, seen: this.edits.entryAt(record, column.path) };
    this.moveTo(this.cursor);
    if (isBoolean(column.field)) this.commit(editing, { value: editing.seen.value !== true });
    else if (isFile(column.field)) this.dialog = { record, field: column.path };
    else this.editing = editing;
    if (!isNew(record)) this.rows.hold(record, false);
    this.changed();
    return null;
  }

  /** With `found`, the entry only stands in for a name that is being looked up. */
  commit({ record, column: { path }, seen }: Editing, entry: Entry, found?: Promise<Entry>): void {
    const { sort, group, outline } = this.table;
    const edit = { record, field: path, entry, seen };
    if (found) this.edits.awaitLookup(edit, found);
    void changeCells(this.edits, [edit]);
    this.rows.hold(
      record,
      isNew(record) || [group?.path, outline?.parent, ...sort.map(sortPath)].includes(path),
    );
    this.rows.focusOn(this.cursor.row);
  }

  /** Undoes or redoes a step. The affected rows may be out of view, so the result is shown as a status message. */
  undoOrRedo(direction: UndoDirection): void {
    this.say('');
    void this.edits.history
      .undoOrRedo(direction)
      .then((result) => result && this.say(t.edits.retraced[direction][result]));
  }

  closeEditor(): void {
    this.editing = null;
    this.changed();
  }

  showDialog(record: RecordJson | null): void {
    this.dialog = record && { record };
    this.changed();
    const row = record ? this.rows.layout.rowOf(record.id) : undefined;
    if (row !== undefined) this.moveTo({ row, column: this.cursor.column });
  }

  private obstacle(record: RecordJson, column: Column): string | null {
    if (!mayChange(this.table.entity, record, column)) return t.grid.readOnly({ labels: column.label });
    const permissions = this.rights?.id === record.id ? this.rights.permissions : null;
    if (!permissions || permissions.update.includes(column.path)) return null;
    return permissions.locked ?? t.grid.readOnly({ labels: column.label });
  }

  private within({ row, column }: CellPosition): CellPosition {
    return {
      row: Math.max(0, Math.min(row, this.rows.layout.length - 1)),
      column: Math.max(GUTTER, Math.min(column, this.table.columns.length - 1)),
    };
  }

  private place({ cursor, corner }: Range): void {
    const range = { cursor: this.within(cursor), corner: this.within(corner) };
    // The range object is replaced only when it changes, so that a pending paste or cut can tell whether the
    // selection has moved.
    if (JSON.stringify(range) !== JSON.stringify(this.range)) this.range = range;
    this.rows.focusOn(range.cursor.row);
    this.changed();
  }

  /** The selection and the view stay with their records while rows come and go around them. */
  private follow(moves: RowMoves, before: GridLayout): void {
    const { surface, rows } = this;
    const { hasFocus, topRow } = surface;
    surface.fit(rows.layout.length);
    if (!moves) {
      this.range = null;
      this.editing = null;
      this.rowSelection.clear();
      rows.focusOn(0);
      surface.scrollTo(0);
      return this.changed();
    }
    const [shift, next] = [topRow, topRow + 1].map((row) => (moves(row) ?? row) - row);
    if (topRow > 0 && shift && shift === next) surface.scrollRows(shift);
    if (!this.range) return;
    this.place(rangeAfterMoves(this.range, moves, rows.layout.length - before.length));
    if (hasFocus) this.focus();
  }
}
