import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { recordsApi } from '../../api/records.ts';
import { linesOf, own } from '../../model/values.ts';
import type { DraftRow } from './draft.ts';
import type { ListPlan } from './form-plan.ts';
import type { RecordForm } from './use-record-form.ts';

/** Gives a line with its formulas as they would be after saving, or nothing while that is not known. */
export function useLinePreview(
  form: RecordForm,
  { list, fields }: ListPlan,
): (row: DraftRow) => RecordJson | undefined {
  const { body, faults, sent } = form.submission;
  const write = { entity: form.plan.entity.name, id: form.plan.id, body };
  const asked = JSON.stringify(write);
  const [settled] = useDebouncedValue(asked, 400);
  const wanted =
    fields.some((field) => field.computed) && own(body, list.name) !== undefined && faults.size === 0;
  const { data } = useQuery({
    queryKey: ['preview', asked],
    queryFn: () => recordsApi.save(write, { dry_run: true, confirm: true }),
    enabled: wanted && settled === asked,
    gcTime: 0,
  });
  const lines = linesOf(data ?? null, list.name) ?? [];
  const keys = sent.get(list.name) ?? [];
  // Saved lines are found by id, and new ones by their order among the rest.
  const added = lines.filter((line) => !keys.includes(line.id));
  const addedKeys = keys.filter((key) => !lines.some((line) => line.id === key));
  return (row) => {
    if (!row.saved) return added[addedKeys.indexOf(row.key)];
    return (
      lines.find((line) => line.id === row.key) ??
      (Object.keys(row.edits).length === 0 ? row.base : undefined)
    );
  };
}
