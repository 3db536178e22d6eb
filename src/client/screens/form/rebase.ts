import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { differs } from '../../fields/checks.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { merge, type FieldConflict } from '../../model/merge.ts';
import { cellAt, linesOf, own, versionOf } from '../../model/values.ts';
import { entryOf, rowsOf, savedRow, type FormDraft, type DraftRow } from './draft.ts';
import { newRow, type FormPlan, type ListPlan } from './form-plan.ts';
import { isInUse, submissionOf } from './submission.ts';

function editsWhere(
  row: DraftRow,
  fields: FieldView[],
  keep: (field: FieldView, edit: Entry) => boolean,
): DraftRow['edits'] {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const edit = own(row.edits, field.name);
      return edit && keep(field, edit) ? [[field.name, edit]] : [];
    }),
  );
}

/** Drops the edits that change nothing, so that they cannot undo someone else's change. */
function rebasedRow(row: DraftRow, fields: FieldView[], base: RecordJson): DraftRow {
  const edits = editsWhere(
    row,
    fields,
    (field, edit) =>
      differs(field, edit, cellAt(row.base, field.name)) || !differs(field, edit, cellAt(base, field.name)),
  );
  return { ...row, base, edits };
}

function rebased(plan: FormPlan, draft: FormDraft, latest: RecordJson): FormDraft {
  const lines = plan.lists.map(({ list: { name }, fields }): [string, DraftRow[]] => {
    const now = new Map(linesOf(latest, name)?.map((line) => [line.id, line]));
    const known = new Set(linesOf(draft.record.base, name)?.map((line) => line.id));
    const mine = rowsOf(draft, name).flatMap((row) => {
      const base = now.get(row.key);
      if (base) return [rebasedRow(row, fields, base)];
      return row.saved ? [] : [row];
    });
    return [name, [...mine, ...[...now.values()].filter(({ id }) => !known.has(id)).map(savedRow)]];
  });
  return {
    ...draft,
    record: rebasedRow(draft.record, plan.entity.fields, latest),
    lines: Object.fromEntries(lines),
  };
}

/** Merges in what others have saved meanwhile. On a conflict, the draft stays as it is until the person chooses. */
export function rebaseDraft(
  plan: FormPlan,
  draft: FormDraft,
): { draft: FormDraft; conflicts: FieldConflict[] } {
  const [base, latest] = [draft.record.base, plan.start.record.base];
  if (!plan.id || base === latest || (versionOf(latest) ?? 0) < (versionOf(base) ?? 0))
    return { draft, conflicts: [] };
  // When a list is renamed, the record and the app are read again one after the other, and disagree in between.
  if (Object.keys(draft.lines).some((list) => linesOf(base, list) && !linesOf(latest, list)))
    return { draft, conflicts: [] };
  const versions = { entity: plan.entity, base, latest, creatable: () => [] };
  const { conflicts } = merge(versions, submissionOf(plan, draft).body, new Map());
  return { draft: conflicts.length > 0 ? draft : rebased(plan, draft, latest), conflicts };
}

/** Text that is still being typed counts too, such as a point or a space at its end, but mere tidying does not. */
function isEnteredSince(edit: Entry, sent: Entry | undefined): boolean {
  if (edit.typed !== undefined && edit.typed !== sent?.typed) return true;
  return Boolean(edit.fault) || JSON.stringify(edit.value) !== JSON.stringify(sent?.value ?? null);
}

function rowAfterSaving(row: DraftRow, sent: DraftRow, fields: FieldView[], saved: RecordJson): DraftRow {
  const edits = editsWhere(row, fields, ({ name }, edit) =>
    // An emptied field was not sent as such if it had been left to its initial value.
    own(sent.edits, name) || sent.saved ? isEnteredSince(edit, entryOf(sent, name)) : true,
  );
  return { ...savedRow(saved), firstKey: row.firstKey ?? row.key, edits };
}

/** The saved line of each row that was sent. A new one is known by its values, or failing that by its order. */
function savedLinesOf(plan: ListPlan, sent: FormDraft, saved: RecordJson): Map<string, RecordJson> {
  const { name } = plan.list;
  const known = new Set(linesOf(sent.record.base, name)?.map(({ id }) => id));
  const lines = linesOf(saved, name) ?? [];
  const found = new Map(lines.filter(({ id }) => known.has(id)).map((line) => [line.id, line]));
  const unclaimed = lines.filter(({ id }) => !known.has(id));
  const holdsValuesOf = (row: DraftRow, line: RecordJson): boolean =>
    plan.fields.every((field) => {
      const [edit, cell] = [own(row.edits, field.name), cellAt(line, field.name)];
      return !edit || !cell || !differs(field, edit, cell);
    });
  for (const matches of [holdsValuesOf, (row: DraftRow): boolean => !row.saved]) {
    for (const row of rowsOf(sent, name)) {
      if (found.has(row.key) || !isInUse(plan, row)) continue;
      const index = unclaimed.findIndex((line) => matches(row, line));
      if (index >= 0) found.set(row.key, unclaimed.splice(index, 1)[0]!);
    }
  }
  return found;
}

/** A line that is no longer stored, but that the person has brought back or typed into since. */
function asNewRow(plan: ListPlan, row: DraftRow): DraftRow {
  const edits = plan.fields.flatMap((field) => {
    const entry = field.can.create && entryOf(row, field.name);
    return entry ? [[field.name, entry] as const] : [];
  });
  return { ...newRow(row.firstKey ?? row.key, plan.blank), edits: Object.fromEntries(edits) };
}

function linesAfterSaving(plan: ListPlan, draft: FormDraft, sent: FormDraft, saved: RecordJson): DraftRow[] {
  const { name } = plan.list;
  const savedLines = savedLinesOf(plan, sent, saved);
  const sentRows = new Map(rowsOf(sent, name).map((row) => [row.key, row]));
  const mine = rowsOf(draft, name).flatMap((row) => {
    const [was, line] = [sentRows.get(row.key), savedLines.get(row.key)];
    if (line) return [rowAfterSaving(row, was ?? savedRow(row.base), plan.fields, line)];
    if (was && JSON.stringify(row.edits) === JSON.stringify(was.edits)) return [];
    return [row.saved ? asNewRow(plan, row) : row];
  });
  // Lines that were sent and then removed stay removed. Lines that others or a trigger added are included.
  const accounted = [...savedLines].filter(([key]) => sentRows.has(key)).map(([, { id }]) => id);
  const added = (linesOf(saved, name) ?? []).filter(
    ({ id }) => !accounted.includes(id) && !mine.some(({ key }) => key === id),
  );
  return [...mine, ...added.map(savedRow)];
}

/** What is left of a draft once `sent` has been saved: whatever was entered while that was on its way. */
export function afterSaving(plan: FormPlan, draft: FormDraft, sent: FormDraft, saved: RecordJson): FormDraft {
  const lines = plan.lists.map(
    (list) => [list.list.name, linesAfterSaving(list, draft, sent, saved)] as const,
  );
  return {
    record: rowAfterSaving(draft.record, sent.record, plan.entity.fields, saved),
    lines: Object.fromEntries(lines),
  };
}
