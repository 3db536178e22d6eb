import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { MeasureSource } from '../../fields/field-ui.ts';
import { named } from '../../model/app.ts';
import { entryOf, type DraftRow, type FormDraft, type RowAddress } from './draft.ts';
import type { FormPlan } from './form-plan.ts';

/** A line that takes its currency or unit from its parent follows the parent as it stands in the form. */
export function measureSource(
  plan: FormPlan,
  draft: FormDraft,
  at: RowAddress,
  row: DraftRow,
  { measure_path: path }: FieldView,
): MeasureSource | undefined {
  if (!path) return undefined;
  const lines = plan.lists.find(({ list }) => list.name === at?.list);
  const isOfParent = path[0] === lines?.list.via;
  const [name = '', ...rest] = isOfParent ? path.slice(1) : path;
  const field = named((lines && !isOfParent ? lines : plan).entity.fields, name);
  return field && { field, entry: entryOf(isOfParent ? draft.record : row, name), rest: rest.join('.') };
}
