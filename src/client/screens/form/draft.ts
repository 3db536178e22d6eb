import type { RecordJson } from '../../../core/protocol/records.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { cellAt, linesOf, own } from '../../model/values.ts';

/** A record or a line in a form: what it started from, and what the person has entered since. */
export interface Row {
  /** A saved line's id, or a made-up key for a new one. */
  key: string;
  saved: boolean;
  base: RecordJson;
  edits: Record<string, Entry>;
}

export interface Draft {
  record: Row;
  lines: Record<string, Row[]>;
}

/** Names a row: the record itself, or one line of one list. */
export type RowAddress = { list: string; key: string } | null;

export function savedRow(base: RecordJson): Row {
  return { key: base.id, saved: true, base, edits: {} };
}

export function entryOf(row: Row, field: string): Entry | undefined {
  return own(row.edits, field) ?? cellAt(row.base, field);
}

export function rowsOf(draft: Draft, list: string): Row[] {
  return own(draft.lines, list) ?? [];
}

export function withRows(draft: Draft, list: string, change: (rows: Row[]) => Row[]): Draft {
  return { ...draft, lines: { ...draft.lines, [list]: change(rowsOf(draft, list)) } };
}

export function withEntry(draft: Draft, at: RowAddress, field: string, entry: Entry): Draft {
  const edited = (row: Row): Row => ({ ...row, edits: { ...row.edits, [field]: entry } });
  if (!at) return { ...draft, record: edited(draft.record) };
  return withRows(draft, at.list, (rows) => rows.map((row) => (row.key === at.key ? edited(row) : row)));
}

/** A line that someone else removed while it was being edited comes back as a new one, so that nothing is lost. */
function asNewRow(row: Row): Row {
  const held = Object.keys(row.base).flatMap((name) => {
    const cell = name.startsWith('_') ? undefined : cellAt(row.base, name);
    return cell ? [[name, cell] as const] : [];
  });
  return { ...row, saved: false, edits: { ...Object.fromEntries(held), ...row.edits } };
}

/** Lays the person's changes over a newer version of the record. */
export function rebased(draft: Draft, latest: RecordJson): Draft {
  const lines = Object.entries(draft.lines).map(([list, rows]): [string, Row[]] => {
    const now = new Map((linesOf(latest, list) ?? []).map((line) => [line.id, line]));
    const known = new Set((linesOf(draft.record.base, list) ?? []).map((line) => line.id));
    const mine = rows.flatMap((row) => {
      const base = now.get(row.key);
      if (base) return [{ ...row, base }];
      if (!row.saved) return [row];
      return Object.keys(row.edits).length > 0 ? [asNewRow(row)] : [];
    });
    const theirs = [...now.values()].filter((line) => !known.has(line.id)).map(savedRow);
    return [list, [...mine, ...theirs]];
  });
  return { record: { ...draft.record, base: latest }, lines: Object.fromEntries(lines) };
}
