import { audienceCondition } from '../../../core/access/audiences.ts';
import { fieldOf, type Entity, type RecordPart } from '../../../core/definition/model.ts';
import { FALSE, TRUE } from '../../../core/expression/build.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Reader } from './reader.ts';

/** Of records that the caller may read, those whose comments or history they may read too. Comments need a sign-in. */
export async function withReadable(
  { caller, connection }: Reader,
  part: RecordPart,
  entity: Entity,
  ids: string[],
): Promise<string[]> {
  if (ids.length === 0) return [];
  const condition = audienceCondition(caller.access, entity, part);
  if (condition === FALSE || (part === 'comments' && !caller.actor.me)) return [];
  if (condition === TRUE || condition === caller.access.rowCondition(entity)) return ids;
  const query = { entity, ids, trash: 'too' as const, fields: [fieldOf(entity, 'id')], where: [condition] };
  const found = new Set(
    (await selectRecords(connection, caller.unrestricted, query)).map(({ row }) => row.id),
  );
  return ids.filter((id) => found.has(id));
}

/** For a record that the caller may read. */
export async function mayReadPart(
  reader: Reader,
  part: RecordPart,
  entity: Entity,
  id: string,
): Promise<boolean> {
  return (await withReadable(reader, part, entity, [id])).length > 0;
}
