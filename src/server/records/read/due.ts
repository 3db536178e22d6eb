import { fieldOf, type Action } from '../../../core/definition/model.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Reader } from './reader.ts';
import { readyFor } from './ready.ts';

/** Records that a timer may have to run on, oldest first, as far as SQL can tell. Each is tested again in its own transaction. */
export async function dueRecordsUnrestricted(
  { caller, connection }: Reader,
  timer: Action,
  after: string | undefined,
  limit: number,
): Promise<string[]> {
  const { entity } = timer;
  const query = {
    entity,
    fields: [fieldOf(entity, 'id')],
    where: readyFor(timer),
    limit,
    after: after ? (): string[] => [after] : undefined,
  };
  return (await selectRecords(connection, caller.unrestricted, query)).map(({ row }) => row.id as string);
}
