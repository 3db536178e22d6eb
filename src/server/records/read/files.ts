import { fieldAt, schemaKey } from '../../../core/definition/schema-keys.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { follow, NO_RENAMES } from '../../../core/migration/rename-map.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { FileJson } from '../../../core/protocol/files.ts';
import { localized } from '../../../core/messages/topics.ts';
import { selectRecords } from '../../db/entities/select.ts';
import { filesWithIds, usesOfFile, type StoredFile } from '../../db/stores/files.ts';
import { mayReadPart } from './audiences.ts';
import type { Reader } from './reader.ts';

export const fileIdsIn = (value: unknown): string[] => [value].flat().filter((id) => typeof id === 'string');

/** Puts `{id, name, size, type}` in place of the ids under these keys, with one query. */
export async function describeFiles(
  { connection }: Reader,
  places: [holder: object, key: string][],
): Promise<void> {
  const held = places as [Record<string, unknown>, string][];
  const files = await filesWithIds(
    connection,
    held.flatMap(([holder, key]) => fileIdsIn(holder[key])),
  );
  const described = (id: unknown): unknown => files.get(id as string)?.file ?? id;
  for (const [holder, key] of held) {
    const value = holder[key];
    if (value) holder[key] = Array.isArray(value) ? value.map(described) : described(value);
  }
}

/**
 * Whether the caller may read a file. Until a record has it, only its uploader may. After that, anyone who
 * may read a field that holds it, or who may read the history of a field that once did.
 */
export async function mayReadFile(reader: Reader, { file, uploadedBy }: StoredFile): Promise<boolean> {
  const { caller, connection } = reader;
  const uses = await usesOfFile(connection, file.id);
  for (const use of uses) {
    const key = follow(schemaKey('field', use.field, use.entity), [caller.app.unapplied ?? NO_RENAMES]);
    const field = fieldAt(caller.app, key?.thing);
    if (!field) continue;
    const [record] = await selectRecords(connection, caller.view, {
      entity: field.entity,
      ids: [use.recordId],
      fields: [field],
    });
    if (!record || !Object.hasOwn(record.row, field.name)) continue;
    if (fileIdsIn(record.row[field.name]).includes(file.id)) return true;
    if (await mayReadPart(reader, 'history', field.entity, use.recordId)) return true;
  }
  return uses.length === 0 && uploadedBy === (caller.actor.me?.id ?? null);
}

export async function readableFile(reader: Reader, id: string): Promise<FileJson> {
  const stored = (await filesWithIds(reader.connection, looksLikeId(id) ? [id] : [])).get(id);
  // Otherwise a public form would let anyone publish files here.
  const isStray =
    stored && reader.caller.isAnonymous && (await usesOfFile(reader.connection, id)).length === 0;
  if (stored && !isStray && (await mayReadFile(reader, stored))) return stored.file;
  throw new Refusal(
    'NOT_FOUND',
    localized((messages) => messages.noFile),
  );
}
