import type { Entity } from '../../../core/definition/model.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { aboutLimit } from '../../../core/limits.ts';
import type { RecordJson, RecordPage } from '../../../core/protocol/records.ts';
import { selectGroups } from '../../db/entities/aggregate.ts';
import type { PositionReader } from '../../db/entities/ordering.ts';
import type { Selection } from '../../db/entities/selection.ts';
import type { Caller } from '../actor.ts';
import { decodeCursor, encodeCursor } from './cursor.ts';
import { fetchRecords } from './fetch.ts';
import { badRequest, conditionsOf, sortKeys, type Criteria } from './filter.ts';
import { notFound, requireReadable, type Reader } from './reader.ts';
import { searchCandidates } from './search-words.ts';
import { shapeOf, type Wishes } from './shape.ts';
import { choiceConditions, type Choosing } from './choices.ts';

const DEFAULT_PAGE = 50;

export interface ListRequest extends Criteria, Wishes, Choosing {
  sort?: string[];
  limit?: number;
  offset?: number;
  after?: string;
  count?: boolean;
}

export function pageSize({ limits }: Caller, limit = Math.min(DEFAULT_PAGE, limits.pageRecords)): number {
  if (limit > limits.pageRecords)
    throw badRequest('limit asks for too many records.', aboutLimit(limits, 'pageRecords'));
  if (limit < 1) throw badRequest('limit is at least 1.');
  return limit;
}

/** A page of the records that the caller may read, oldest first unless it is sorted. */
export async function listRecords(
  reader: Reader,
  entity: Entity,
  request: ListRequest = {},
): Promise<RecordPage> {
  requireReadable(reader.caller, entity);
  return pageOfRecords(reader, entity, request, { offered: await choiceConditions(reader, entity, request) });
}

export async function pageOfRecords(
  reader: Reader,
  entity: Entity,
  request: ListRequest,
  among: Pick<Selection, 'offered' | 'trash'>,
): Promise<RecordPage> {
  const { caller, connection } = reader;
  const { after: cursor, offset } = request;
  requireReadable(caller, entity);
  if (cursor && offset) throw badRequest('Give after or offset, not both.');
  const limit = pageSize(caller, request.limit);
  const where = conditionsOf(caller, entity, request);
  const sort = sortKeys(caller, entity, request.sort);
  const sortText = request.sort?.join() ?? '';
  const after: PositionReader | undefined = cursor
    ? (types) => decodeCursor(cursor, sortText, types)
    : undefined;

  const ids = among.trash ? undefined : await searchCandidates(reader, entity, request.search);
  const query = { ids, where, ...among, sort, after, offset, limit: limit + 1 };
  const fetched = await fetchRecords(reader, shapeOf(caller, entity, request), query, request.titles);
  const page: RecordPage = {
    items: fetched.slice(0, limit).map(({ record }) => record),
    next: fetched.length > limit ? encodeCursor(sortText, fetched[limit - 1]!.position()) : null,
  };
  if (request.count)
    page.total = (await selectGroups(connection, caller.view, { entity, ids, where, ...among }))[0]?.count;
  return page;
}

/** A record with its lines, or null when the caller may not read it. */
export async function findRecord(
  reader: Reader,
  entity: Entity,
  id: string,
  wishes: Wishes = {},
): Promise<RecordJson | null> {
  const shape = shapeOf(reader.caller, entity, wishes, true);
  const [found] = looksLikeId(id) ? await fetchRecords(reader, shape, { ids: [id] }, wishes.titles) : [];
  return found?.record ?? null;
}

export async function getRecord(
  reader: Reader,
  entity: Entity,
  id: string,
  wishes?: Wishes,
): Promise<RecordJson> {
  const record = await findRecord(reader, entity, id, wishes);
  if (!record) throw notFound(reader.caller, entity);
  return record;
}
