import type { RecordJson } from '../../../core/protocol/records.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { cellAt, own } from '../../model/values.ts';

/** A record or a line in a form: what it started from, and what the person has entered since. */
export interface Row {
  /** A saved line's id, or a made-up key for a new one. */
  key: string;
  /** The made-up key that a saved line had while it was new. Its controls, and the focus in them, stay under it. */
  firstKey?: string;
  saved: boolean;
  base: RecordJson;
  edits: Record<string, Entry>;
}

export interface Draft {
  record: Row;
  lines: Record<string, Row[]>;
  /** What was typed into fields that the app no longer has, so that it can still be read and copied. */
  orphans?: { label: string; text: string }[];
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

export function withoutEntry(draft: Draft, field: string): Draft {
  const edits = Object.fromEntries(Object.entries(draft.record.edits).filter(([name]) => name !== field));
  return { ...draft, record: { ...draft.record, edits } };
}
