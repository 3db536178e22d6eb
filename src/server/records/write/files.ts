import type { Input } from '../../../core/definition/model.ts';
import { aboutValue } from '../../../core/fields/field-types.ts';
import { fileFault } from '../../../core/fields/file.ts';
import { filesWithIds, storeFileUse } from '../../db/stores/files.ts';
import { fileIdsIn, mayReadFile } from '../read/files.ts';
import type { Reason } from '../access-checks.ts';
import type { UnitOfWork } from '../unit-of-work.ts';
import type { Transaction } from './transaction.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

/** Why a field cannot take these files. With the caller's scope, one that they may not read does not exist. */
export async function filesFault(
  unitOfWork: UnitOfWork,
  field: Input,
  ids: string[],
  scope: 'caller' | 'unrestricted',
): Promise<Reason | null> {
  if (ids.length === 0) return null;
  const reader = await unitOfWork.reader();
  const files = await filesWithIds(reader.connection, ids);
  for (const id of ids) {
    const stored = files.get(id);
    const exists = stored && (scope === 'unrestricted' || (await mayReadFile(reader, stored)));
    const fault = exists
      ? fileFault(inLanguage(field, unitOfWork.caller.language), stored.file)
      : unitOfWork.caller.messages.value.file;
    if (fault) return { code: 'BAD_VALUE', message: aboutValue(field, fault, unitOfWork.caller.language) };
  }
  return null;
}

/** Records which fields have taken which files, whoever put them there, and holds each to its field's limits. */
export async function attachFiles(transaction: Transaction): Promise<void> {
  const { unitOfWork, written } = transaction;
  for (const { field, recordId, before, after } of unitOfWork.journal.takeFileChanges()) {
    const ids = fileIdsIn(after).filter((id) => !fileIdsIn(before).includes(id));
    const reason = await filesFault(unitOfWork, field, ids, 'unrestricted');
    if (reason) transaction.refuse(written.get(recordId) ?? { path: null }, field.name, reason);
    for (const fileId of reason ? [] : ids)
      await storeFileUse(await unitOfWork.connection(), {
        fileId,
        entity: field.entity.name,
        field: field.name,
        recordId,
      });
  }
}
