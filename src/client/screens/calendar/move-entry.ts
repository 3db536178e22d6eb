import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import { textOf } from '../../fields/registry.tsx';
import { own } from '../../model/values.ts';
import { moveRecord } from '../listing/move-record.ts';
import { changesTo } from './rights.ts';
import type { CalendarFields } from './schedule.ts';

/** Saves an entry's new times and resource. `resource` is the name of the latter. */
export async function moveEntry(
  app: AppView,
  entity: EntityView,
  { from, to, by }: CalendarFields,
  record: RecordJson,
  values: Record<string, FieldValue>,
  resource?: string,
): Promise<void> {
  const changes = changesTo(record, values);
  if (Object.keys(changes).length === 0) return;
  const times = [from, to].map(
    (field) => field && textOf(field, { value: own(values, field.name) ?? null }, app),
  );
  const when = [...new Set(times)].filter(Boolean).join(' – ');
  const where = by && Object.hasOwn(changes, by.name) && resource;
  await moveRecord(app, entity, record, changes, [where, when].filter(Boolean).join(', '));
}
