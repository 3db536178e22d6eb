import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import { refreshRecords } from '../../api/query-client.ts';
import { saveChanges } from '../../api/save-changes.ts';
import { t } from '../../messages/catalogue.ts';
import { cellAt, isReadable, titleOf } from '../../model/values.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';

/** Saves the values that put a record in another place, and offers to undo that, since a drag slips easily. */
export async function moveRecord(
  app: AppView,
  entity: EntityView,
  record: RecordJson,
  changes: Record<string, FieldValue>,
  place: string,
): Promise<void> {
  const title = titleOf(entity, record);
  const saved = await saveChanges(app, entity, record, changes).finally(refreshRecords);
  const before = Object.fromEntries(
    Object.keys(changes).map((name) => [name, cellAt(record, name)?.value ?? null]),
  );
  const undo = (): void =>
    void saveChanges(app, entity, saved, before)
      .finally(refreshRecords)
      .then(() => toast(t.listing.movedBack({ title })), toastFailure);
  toast(
    t.listing.moved({ title, place }),
    isReadable(saved) ? { label: t.record.undo, run: undo } : undefined,
  );
}
