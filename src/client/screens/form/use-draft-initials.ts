import type { FieldView } from '../../../core/protocol/app-view.ts';
import { faultOf, valueOf } from '../../fields/checks.ts';
import { useInitialValues, type InitialValuesRequest } from '../../fields/use-initial-values.ts';
import { own } from '../../model/values.ts';
import { rowsOf, withoutEntry, type FormDraft, type DraftRow } from './draft.ts';
import { blankRecord, type FormPlan } from './form-plan.ts';
import { errorKeyOf } from './submission.ts';

/** The values travel in a URL. */
const LONGEST_VALUE = 1000;
/** A value that is valid for no field, so the server computes nothing that reads it. */
const UNKNOWN = {};

function enteredValues(
  row: DraftRow,
  fields: FieldView[],
  isRead: (name: string) => boolean,
): Record<string, unknown> {
  const values = fields.flatMap((field) => {
    const entry = isRead(field.name) && own(row.edits, field.name);
    if (!entry) return [];
    const value = valueOf(field, entry);
    const isKnown = !faultOf({ ...field, required: false }, entry) && String(value).length <= LONGEST_VALUE;
    return [[field.name, isKnown ? value : UNKNOWN] as const];
  });
  return Object.fromEntries(values);
}

function wantedFor(plan: FormPlan, draft: FormDraft): InitialValuesRequest[] {
  const wanted: InitialValuesRequest[] = [];
  const { record } = draft;
  if (!record.saved && plan.dependsOn.length > 0) {
    const values = enteredValues(record, plan.entity.fields, (name) => plan.dependsOn.includes(name));
    wanted.push({ key: errorKeyOf(null), entity: plan.entity.name, with: JSON.stringify(values) });
  }
  for (const { list, entity, fields, dependsOn } of plan.lists) {
    const parent = enteredValues(record, plan.entity.fields, (name) =>
      dependsOn.includes(`${list.via}.${name}`),
    );
    // The line's initials may read a saved parent's fields that nobody can enter, such as its number.
    if (dependsOn.length === 0 && !plan.id) continue;
    for (const row of rowsOf(draft, list.name).filter(({ saved }) => !saved)) {
      const values = enteredValues(row, fields, (name) => dependsOn.includes(name));
      wanted.push({
        key: errorKeyOf({ list: list.name, key: row.key }),
        entity: entity.name,
        with: JSON.stringify({ ...values, [list.via]: { ...parent, id: plan.id } }),
      });
    }
  }
  return wanted;
}

/** The draft as it is shown: a new record or line starts from the `initial` values that its other fields lead to. Entries that are `leftOut` lead to none. */
export function useDraftInitials(plan: FormPlan, draft: FormDraft, leftOut: string[]): FormDraft {
  const initials = useInitialValues(wantedFor(plan, leftOut.reduce(withoutEntry, draft)));
  function filled(row: DraftRow, key: string): DraftRow {
    const defaults = !row.saved && initials?.get(key);
    return defaults ? { ...row, base: blankRecord(defaults) } : row;
  }
  const lines = Object.entries(draft.lines).map(
    ([list, rows]) => [list, rows.map((row) => filled(row, errorKeyOf({ list, key: row.key })))] as const,
  );
  return { ...draft, record: filled(draft.record, errorKeyOf(null)), lines: Object.fromEntries(lines) };
}
