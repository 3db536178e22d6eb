import { fieldOf, type Entity, type Field, type Input } from '../../../core/definition/model.ts';
import { TRUE } from '../../../core/expression/build.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Reader } from './reader.ts';

/*
 * The caller's view leaves the links to unreadable records out of a stored list. These functions do the same for a list
 * that does not come from there, such as an earlier one.
 */

/** Of the ids, those whose records the caller may read, in or out of the trash. */
export async function readableAmong(
  { caller, connection }: Reader,
  entity: Entity,
  ids: string[],
): Promise<Set<string>> {
  const all = new Set(ids);
  if (caller.access.rowCondition(entity) === TRUE) return all;
  const query = { entity, ids: [...all], fields: [fieldOf(entity, 'id')], trash: 'too' as const };
  return new Set((await selectRecords(connection, caller.view, query)).map(({ row }) => row.id as string));
}

export async function withoutHiddenLinks(
  reader: Reader,
  { multiple, target }: Field | Input,
  value: FieldValue,
): Promise<FieldValue> {
  if (!multiple || !target) return value;
  const readable = await readableAmong(reader, target, idsIn(value));
  return idsIn(value).filter((id) => readable.has(id));
}
