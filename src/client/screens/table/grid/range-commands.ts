import { isFile, isLinkList } from '../../../../core/fields/field-types.ts';
import { formatInteger } from '../../../../core/format/numbers.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
import { t } from '../../../messages/catalogue.ts';
import type { Column, Field } from '../../../model/app.ts';
import { toast, toastFailure } from '../../../ui/toasts.tsx';
import { clipboardText } from '../clipboard/cell-text.ts';
import { readPasted, type PastedCell } from '../clipboard/pasted-cells.ts';
import { readTsv, writeTsv } from '../clipboard/tsv.ts';
import { isNew, mayChange, newRecord } from '../edits/drafts.ts';
import type { CellEdit } from '../edits/edits.ts';
import type { UndoStep } from '../edits/history.ts';
import { changeCells, changeStep } from '../edits/steps.ts';
import { MOST_ROWS } from '../limits.ts';
import { GroupHeading, isRecord, type GridLine } from './layout.ts';
import { boundsOf, GUTTER, only, pastedSize, span, type Bounds } from './range.ts';
import type { GridState } from './grid-state.ts';

/** What was last copied here, with more than its text can tell. */
let copied: { text: string; fields: Field[]; entries: Entry[][] } | null = null;

/** The selected cells. A selection in the gutter means whole rows. */
function selection({ range, cursor, table }: GridState): Bounds & { columns: Column[] } {
  const bounds = boundsOf(range ?? only(cursor));
  const [left, right] = bounds.left === GUTTER ? [0, table.columns.length - 1] : [bounds.left, bounds.right];
  return { ...bounds, left, right, columns: table.columns.slice(left, right + 1) };
}

function fits(gridState: GridState, rows: number): boolean {
  if (rows > MOST_ROWS)
    toastFailure(new Error(t.grid.tooMany({ most: formatInteger(gridState.app, MOST_ROWS) })));
  return rows <= MOST_ROWS;
}

function recordsAmong(gridState: GridState, lines: GridLine[]): RecordJson[] {
  return lines.filter(isRecord).map((record) => gridState.edits.latest(record));
}

/** Gives each selected cell that can be changed a new entry. */
async function overwrite(
  gridState: GridState,
  top: number,
  entryFor: (column: Column, first: RecordJson) => Entry | undefined,
): Promise<void> {
  const { bottom, columns } = selection(gridState);
  const { edits, table } = gridState;
  if (!fits(gridState, bottom - top + 1)) return;
  const records = recordsAmong(gridState, await gridState.rows.linesAt(span(top, bottom)));
  const [first] = records;
  if (!first) return;
  const changes = columns.flatMap((column) => {
    const entry = entryFor(column, first);
    return records.flatMap((record): CellEdit[] => {
      const seen = edits.entryAt(record, column.path);
      return entry && mayChange(table.entity, record, column)
        ? [{ record, field: column.path, entry, seen }]
        : [];
    });
  });
  const fixed = columns.filter(
    (column) => !records.some((record) => mayChange(table.entity, record, column)),
  );
  gridState.say(
    fixed.length > 0 ? t.grid.readOnly({ labels: fixed.map(({ label }) => label).join(', ') }) : '',
  );
  await changeCells(edits, changes);
}

export function clearCells(gridState: GridState): void {
  overwrite(gridState, selection(gridState).top, () => NO_ENTRY).catch(toastFailure);
}

/** Copies the first selected row into those below it, or the row above into a single one. */
export function fillDown(gridState: GridState): void {
  const { top, bottom } = selection(gridState);
  const from = top === bottom ? Math.max(0, top - 1) : top;
  overwrite(gridState, from, ({ path, field }, first) =>
    isFile(field) ? undefined : gridState.edits.entryAt(first, path),
  ).catch(toastFailure);
}

export function copy(gridState: GridState, clipboard: DataTransfer, cut: boolean): void {
  const { top, bottom, columns } = selection(gridState);
  if (!fits(gridState, bottom - top + 1)) return;
  function textOf(lines: GridLine[]): string {
    const entries = recordsAmong(gridState, lines).map((record) =>
      columns.map(({ path }) => gridState.edits.entryAt(record, path)),
    );
    const text = writeTsv(
      entries.map((row) =>
        columns.map(({ field }, index) => clipboardText(field, row[index] ?? NO_ENTRY, gridState.app)),
      ),
    );
    copied = { text, fields: columns.map(({ field }) => field), entries };
    return text;
  }
  function done(): void {
    gridState.say(t.grid.copied({ cells: (copied?.entries.length ?? 0) * columns.length }));
    // Files cannot travel as text, so a cut leaves them.
    if (cut)
      overwrite(gridState, top, ({ field }) => (isFile(field) ? undefined : NO_ENTRY)).catch(toastFailure);
  }

  const lines = span(top, bottom).map((row) => gridState.rows.layout.at(row));
  if (lines.every(Boolean)) {
    clipboard.setData('text/plain', textOf(lines));
    return done();
  }
  // Rows must be loaded first. Only a secure page may write to the clipboard that late.
  const { range } = gridState;
  gridState.say(t.common.loading);
  gridState.rows.linesAt(span(top, bottom)).then(async (loaded) => {
    try {
      await navigator.clipboard.writeText(textOf(loaded));
      cut &&= gridState.range === range;
      done();
    } catch {
      gridState.say(t.grid.copyAgain);
    }
  }, toastFailure);
}

/** The rows that a paste of this height lands on. Past the last one come new records. */
async function pasteTargets(
  gridState: GridState,
  top: number,
  height: number,
): Promise<{ records: RecordJson[]; bottom: number }> {
  const { layout } = gridState.rows;
  const end = layout.listedEnd + layout.added.length;
  const rows: number[] = [];
  for (let row = top; row < end && rows.length < height; row++)
    if (!(layout.at(row) instanceof GroupHeading)) rows.push(row);
  const records = recordsAmong(gridState, await gridState.rows.linesAt(rows));
  if (rows.length < height && !layout.reachesEnd()) throw new Error(t.paste.stillCounting);
  const fresh = layout.adds ? span(1, height - rows.length).map(newRecord) : [];
  return {
    records: [...records, ...fresh],
    bottom: fresh.length > 0 ? end + fresh.length - 1 : (rows.at(-1) ?? top),
  };
}

function tellOfAdded({ app, edits, table: { entity } }: GridState, rows: RecordJson[]): void {
  const count = rows.filter((record) => !isNew(edits.latest(record))).length;
  if (count > 0)
    toast(
      t.paste.added({
        records: t.table.count({
          count,
          shown: formatInteger(app, count),
          one: entity.label,
          many: entity.plural,
        }),
      }),
    );
}

/** Returns the step that undoes the paste, as soon as its cells are read. */
async function pasteCells(gridState: GridState, text: string): Promise<UndoStep | null> {
  const { app, edits, table, range } = gridState;
  const { top, bottom, left, right } = selection(gridState);
  const block = readTsv(text);
  const { layout } = gridState.rows;
  if (text === '' || !fits(gridState, Math.max(block.length, bottom - top + 1))) return null;
  const selected = span(top, bottom).filter((row) => !(layout.at(row) instanceof GroupHeading)).length;
  const height = pastedSize(block.length, selected);
  const blockWidth = Math.max(...block.map((row) => row.length));
  const width = gridState.cursor.column === GUTTER ? blockWidth : pastedSize(blockWidth, right - left + 1);
  const columns = table.columns.slice(left, left + width);
  const known = copied?.text === text.replaceAll('\r\n', '\n') ? copied : null;
  const targets = await pasteTargets(gridState, top, height);

  const fixed = new Set<string>();
  const cells = targets.records.flatMap((record, y) =>
    columns.flatMap((column, x): PastedCell[] => {
      const { field, path, label } = column;
      const [row, at] = [y % block.length, x % blockWidth];
      const pasted = block[row]?.[at];
      if (isFile(field) || !mayChange(table.entity, record, column)) fixed.add(label);
      else if (pasted !== undefined) {
        const source = known?.fields[at];
        const isAlike = field.to && source?.to === field.to && isLinkList(source) === isLinkList(field);
        const entry = isAlike ? known!.entries[row]?.[at] : undefined;
        return [{ record, field, text: pasted, seen: edits.entryAt(record, path), entry }];
      }
      return [];
    }),
  );
  const changes = await readPasted(app, edits, cells);
  const unmoved = gridState.range === range;
  gridState.rows.releaseHeld();
  const step = changeStep(edits, changes);
  const fresh = targets.records.filter(isNew);
  void edits.put(changes).then(() => tellOfAdded(gridState, fresh));
  if (unmoved && gridState.surface.hasFocus)
    gridState.select(
      {
        cursor: { row: top, column: left },
        corner: { row: targets.bottom, column: left + columns.length - 1 },
      },
      null,
    );
  const lost = [
    width > columns.length && t.paste.extraColumns({ count: width - columns.length }),
    height > targets.records.length && t.paste.extraRows({ count: height - targets.records.length }),
  ].filter(Boolean);
  if (lost.length > 0) toastFailure(new Error(lost.join(' ')));
  gridState.say(
    [
      t.paste.done({ cells: changes.length }),
      fixed.size > 0 && t.paste.skipped({ labels: [...fixed].join(', ') }),
    ]
      .filter(Boolean)
      .join(' '),
  );
  return step;
}

export async function paste(gridState: GridState, text: string): Promise<void> {
  // While names are being looked up nothing shows yet, and the same paste again would add its rows twice.
  const pasting = JSON.stringify([gridState.range, text]);
  if (gridState.pasting === pasting) return;
  gridState.pasting = pasting;
  const step = pasteCells(gridState, text);
  gridState.edits.history.add(step);
  await step.finally(() => {
    if (gridState.pasting === pasting) gridState.pasting = null;
  });
}
