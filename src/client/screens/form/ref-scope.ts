import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RefScope } from '../../api/records.ts';
import { valuesForScope } from '../../fields/checks.ts';
import { entryOf, type FormDraft, type DraftRow, type RowAddress } from './draft.ts';
import type { FormPlan } from './form-plan.ts';
import { enteredFields, enteredLineFields } from './submission.ts';

/** What the server needs to evaluate a ref's `where` on a record, or a line, as it stands in the form. */
export function refScope(
  plan: FormPlan,
  draft: FormDraft,
  at: RowAddress,
  row: DraftRow,
  field: FieldView,
): RefScope {
  const values = valuesForScope(enteredFields(plan, draft.record), ({ name }) => entryOf(draft.record, name));
  const lines = plan.lists.find(({ list }) => list.name === at?.list);
  if (!lines)
    return { for: `${plan.entity.name}.${field.name}`, record: plan.id, with: JSON.stringify(values) };
  return {
    for: `${lines.entity.name}.${field.name}`,
    record: row.saved ? row.key : undefined,
    with: JSON.stringify({
      ...valuesForScope(enteredLineFields(lines, row), ({ name }) => entryOf(row, name)),
      [lines.list.via]: { ...values, id: plan.id },
    }),
  };
}
