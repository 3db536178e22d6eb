import type { Input } from '../../../core/definition/model.ts';
import { fileFault } from '../../../core/fields/file.ts';
import { filesWithIds, storeFileUse } from '../../db/stores/files.ts';
import { fileIdsIn, isAtHand } from '../read/files.ts';
import type { Reason } from '../verdicts.ts';
import type { Workspace } from '../workspace.ts';
import type { Transaction } from './transaction.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

/** Why a field cannot take these files. With the caller's scope, one that they may not read does not exist. */
export async function objectionToFiles(
  workspace: Workspace,
  field: Input,
  ids: string[],
  scope: 'caller' | 'unrestricted',
): Promise<Reason | null> {
  if (ids.length === 0) return null;
  const reader = await workspace.reader();
  const files = await filesWithIds(reader.connection, ids);
  for (const id of ids) {
    const stored = files.get(id);
    const exists = stored && (scope === 'unrestricted' || (await isAtHand(reader, stored)));
    const fault = exists
      ? fileFault(inLanguage(field, workspace.caller.language), stored.file)
      : workspace.caller.messages.value.file;
    if (fault) return { code: 'BAD_VALUE', message: `${field.label} ${fault}.` };
  }
  return null;
}

/** Records which fields have taken which files, whoever put them there, and holds each to its field's limits. */
export async function attachFiles(transaction: Transaction): Promise<void> {
  const { workspace, written } = transaction;
  for (const { field, recordId, before, after } of workspace.journal.takeFileChanges()) {
    const ids = fileIdsIn(after).filter((id) => !fileIdsIn(before).includes(id));
    const reason = await objectionToFiles(workspace, field, ids, 'unrestricted');
    if (reason) transaction.refuse(written.get(recordId) ?? { path: null }, field.name, reason);
    for (const fileId of reason ? [] : ids)
      await storeFileUse(await workspace.connection(), {
        fileId,
        entity: field.entity.name,
        field: field.name,
        recordId,
      });
  }
}
