import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { differs } from '../../fields/checks.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { merge, type Clash } from '../../model/merge.ts';
import { cellAt, linesOf, own, versionOf } from '../../model/values.ts';
import { entryOf, rowsOf, savedRow, type Draft, type Row } from './draft.ts';
import type { FormPlan } from './form-plan.ts';
import { submissionOf } from './submission.ts';

function editsWhere(
  row: Row,
  fields: FieldView[],
  keep: (field: FieldView, edit: Entry) => boolean,
): Row['edits'] {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const edit = own(row.edits, field.name);
      return edit && keep(field, edit) ? [[field.name, edit]] : [];
    }),
  );
}

/** An entry that changes nothing must not come to undo someone else's change. */
function rebasedRow(row: Row, fields: FieldView[], base: RecordJson): Row {
  const edits = editsWhere(
    row,
    fields,
    (field, edit) =>
      differs(field, edit, cellAt(row.base, field.name)) || !differs(field, edit, cellAt(base, field.name)),
  );
  return { ...row, base, edits };
}

function rebased(plan: FormPlan, draft: Draft, latest: RecordJson): Draft {
  const lines = plan.lists.map(({ list: { name }, fields }): [string, Row[]] => {
    const now = new Map(linesOf(latest, name)?.map((line) => [line.id, line]));
    const known = new Set(linesOf(draft.record.base, name)?.map((line) => line.id));
    const mine = rowsOf(draft, name).flatMap((row) => {
      const base = now.get(row.key);
      if (base) return [rebasedRow(row, fields, base)];
      return row.saved ? [] : [row];
    });
    return [name, [...mine, ...[...now.values()].filter(({ id }) => !known.has(id)).map(savedRow)]];
  });
  return { record: rebasedRow(draft.record, plan.entity.fields, latest), lines: Object.fromEntries(lines) };
}

/** Takes in what others have saved meanwhile. Where that clashes, the draft stays as it is until the person chooses. */
export function followed(plan: FormPlan, draft: Draft): { draft: Draft; clashes: Clash[] } {
  const [base, latest] = [draft.record.base, plan.start.record.base];
  if (!plan.id || base === latest || (versionOf(latest) ?? 0) < (versionOf(base) ?? 0))
    return { draft, clashes: [] };
  const versions = { entity: plan.entity, base, latest, creatable: () => [] };
  const { clashes } = merge(versions, submissionOf(plan, draft).body, new Map());
  return { draft: clashes.length > 0 ? draft : rebased(plan, draft, latest), clashes };
}

/** What is left of a draft once `sent` has been saved: whatever was entered while that was on its way. */
export function afterSaving(plan: FormPlan, draft: Draft, sent: Draft, saved: RecordJson): Draft {
  const written = Object.keys(submissionOf(plan, sent).body);
  const lines = Object.entries(rebased(plan, draft, saved).lines).map(([list, rows]): [string, Row[]] => [
    list,
    written.includes(list) ? (linesOf(saved, list) ?? []).map(savedRow) : rows,
  ]);
  const edits = editsWhere(draft.record, plan.entity.fields, (field, edit) =>
    differs(field, edit, entryOf(sent.record, field.name)),
  );
  return { record: { ...savedRow(saved), edits }, lines: Object.fromEntries(lines) };
}
