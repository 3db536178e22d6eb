import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson, RecordPermissions } from '../../../core/protocol/records.ts';
import { recordsApi } from '../../api/records.ts';
import { t } from '../../messages/catalogue.ts';
import { cellAt } from '../../model/values.ts';

export function rightsQuery(entity: EntityView, id: string): UseQueryOptions<RecordPermissions> {
  return queryOptions<RecordPermissions>({
    queryKey: ['records', entity.name, 'permissions', id],
    queryFn: () => recordsApi.permissions(entity.name, id),
    // Any write refreshes it, so what was read as the pointer came serves for the drop.
    staleTime: 10_000,
  });
}

export const changesTo = (
  record: RecordJson,
  values: Record<string, FieldValue>,
): Record<string, FieldValue> =>
  Object.fromEntries(
    Object.entries(values).filter(([name, value]) => value !== (cellAt(record, name)?.value ?? null)),
  );

/** Why the person may not make these changes. Rules are tested by the save itself. */
export function refusalOf(
  entity: EntityView,
  changes: Record<string, FieldValue>,
  rights: RecordPermissions,
): string | null {
  const changed = entity.fields.filter(({ name }) => Object.hasOwn(changes, name));
  const fixed = changed.find(({ name }) => !rights.update.includes(name));
  if (fixed) return rights.locked ?? t.board.fixed({ label: fixed.label });
  const emptied = changed.find(({ name, required }) => required && changes[name] === null);
  return emptied ? t.board.needed({ label: emptied.label }) : null;
}
