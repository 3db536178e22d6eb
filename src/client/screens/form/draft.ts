import type { RecordJson } from '../../../core/protocol/records.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { cellAt, own } from '../../model/values.ts';

/** A record or a line in a form: what it started from, and what the person has entered since. */
export interface DraftRow {
  /** A saved line's id, or a made-up key for a new one. */
  key: string;
  /** The made-up key that a saved line had while it was new. Its controls, and the focus in them, stay under it. */
  firstKey?: string;
  saved: boolean;
  base: RecordJson;
  edits: Record<string, Entry>;
}

export interface FormDraft {
  record: DraftRow;
  lines: Record<string, DraftRow[]>;
  /** What was typed into fields that the app no longer has, so that it can still be read and copied. */
  orphans?: { label: string; text: string }[];
}

/** Names a row: the record itself, or one line of one list. */
export type RowAddress = { list: string; key: string } | null;

export function savedRow(base: RecordJson): DraftRow {
  return { key: base.id, saved: true, base, edits: {} };
}

export function entryOf(row: DraftRow, field: string): Entry | undefined {
  return own(row.edits, field) ?? cellAt(row.base, field);
}

export function rowsOf(draft: FormDraft, list: string): DraftRow[] {
  return own(draft.lines, list) ?? [];
}

export function withRows(
  draft: FormDraft,
  list: string,
  change: (rows: DraftRow[]) => DraftRow[],
): FormDraft {
  return { ...draft, lines: { ...draft.lines, [list]: change(rowsOf(draft, list)) } };
}

export function withEntry(draft: FormDraft, at: RowAddress, field: string, entry: Entry): FormDraft {
  const edited = (row: DraftRow): DraftRow => ({ ...row, edits: { ...row.edits, [field]: entry } });
  if (!at) return { ...draft, record: edited(draft.record) };
  return withRows(draft, at.list, (rows) => rows.map((row) => (row.key === at.key ? edited(row) : row)));
}

export function withoutEntry(draft: FormDraft, field: string): FormDraft {
  const edits = Object.fromEntries(Object.entries(draft.record.edits).filter(([name]) => name !== field));
  return { ...draft, record: { ...draft.record, edits } };
}
