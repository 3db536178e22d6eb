import type { Entity } from '../../../core/definition/model.ts';
import { treeOf } from '../../../core/definition/trees.ts';
import { INTEGER } from '../../../core/expression/types.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { aboutLimit, tooLarge } from '../../../core/limits.ts';
import type { OutlinePlace, RecordJson, RecordPage } from '../../../core/protocol/records.ts';
import { selectGroups } from '../../db/entities/aggregate.ts';
import type { PositionReader } from '../../db/entities/ordering.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Selection } from '../../db/entities/selection.ts';
import type { Caller } from '../actor.ts';
import { addColors } from './colors.ts';
import { decodeCursor, encodeCursor } from './cursor.ts';
import { fetchPage, type Fetched } from './fetch.ts';
import { conditionsOf, sortKeys, type Criteria } from './filter.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import { notFound, requireReadable, type Reader } from './reader.ts';
import { searchCandidates } from './search-words.ts';
import { projectionOf, type ProjectionOptions } from './projection.ts';
import { choiceConditions, withoutCircles, type Choosing } from './choices.ts';
import { outlineOf } from './outline.ts';

const DEFAULT_PAGE = 50;
/** Stands in a cursor where the sort would. No field has such a name. */
const OUTLINE = '_outline';

export interface ListRequest extends Criteria, ProjectionOptions, Choosing {
  sort?: string[];
  limit?: number;
  offset?: number;
  after?: string;
  count?: boolean;
  outline?: boolean;
  folded?: string[];
  colors?: string;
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
  const offered = await choiceConditions(reader, entity, request);
  const page = await pageOfRecords(reader, entity, request, { offered });
  if (request.colors) await addColors(reader, entity, page.items, request.colors);
  return page;
}

/** A record's place depends on all others, so the cursor is an offset. */
async function pageOfOutline(
  reader: Reader,
  entity: Entity,
  request: ListRequest,
  outline: Map<string, OutlinePlace>,
): Promise<RecordPage> {
  const { caller } = reader;
  const start = Number(
    request.after ? decodeCursor(request.after, OUTLINE, [INTEGER])[0] : (request.offset ?? 0),
  );
  const projection = projectionOf(caller, entity, request);
  let ids = [...outline.keys()].slice(start, start + pageSize(caller, request.limit));
  let found = await fetchPage(reader, projection, { ids }, request.titles);
  // The records come in another order, so a page that is too large is asked for again with fewer.
  while (found.isCut && ids.length > 1) {
    ids = ids.slice(0, ids.length >> 1);
    found = await fetchPage(reader, projection, { ids }, request.titles);
  }
  const records = new Map(found.fetched.map(({ record }) => [record.id, record]));
  const end = start + ids.length;
  return {
    items: ids.map((id) => ({ ...records.get(id)!, _outline: outline.get(id) })),
    next: end < outline.size ? encodeCursor(OUTLINE, [end]) : null,
    ...(request.count && { total: outline.size }),
  };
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
  const where = [...conditionsOf(caller, entity, request), ...withoutCircles(reader, entity, request)];
  const sort = sortKeys(caller, entity, request.sort);
  const sortText = request.sort?.join() ?? '';
  const after: PositionReader | undefined = cursor
    ? (types) => decodeCursor(cursor, sortText, types)
    : undefined;

  const ids = among.trash ? undefined : await searchCandidates(reader, entity, request.search);
  const tree = request.outline ? treeOf(entity) : null;
  const outline =
    tree && (await outlineOf(reader, tree, { ids, where, ...among, sort }, new Set(request.folded)));
  if (outline) return pageOfOutline(reader, entity, request, outline);
  const query = { ids, where, ...among, sort, after, offset, limit: limit + 1 };
  const { fetched, isCut } = await fetchPage(
    reader,
    projectionOf(caller, entity, request),
    query,
    request.titles,
  );
  const shown = fetched.slice(0, limit);
  const position = shown.at(-1)?.position;
  const anyFollows = async (): Promise<boolean> => {
    const rest = { ...query, entity, fields: [], after: position, offset: undefined, limit: 1 };
    return (await selectRecords(connection, caller.view, rest)).length > 0;
  };
  const hasMore = fetched.length > limit || (isCut && (await anyFollows()));
  const page: RecordPage = {
    items: shown.map(({ record }) => record),
    next: hasMore ? encodeCursor(sortText, position!()) : null,
  };
  if (request.count)
    page.total = (await selectGroups(connection, caller.view, { entity, ids, where, ...among }))[0]?.count;
  return page;
}

async function fetchOne(
  reader: Reader,
  entity: Entity,
  id: string,
  projectionOptions: ProjectionOptions = {},
): Promise<Fetched | undefined> {
  const shape = projectionOf(reader.caller, entity, projectionOptions, true);
  return looksLikeId(id)
    ? (await fetchPage(reader, shape, { ids: [id] }, projectionOptions.titles)).fetched[0]
    : undefined;
}

/** A record with its lines, or null when the caller may not read it. */
export async function findRecord(
  reader: Reader,
  entity: Entity,
  id: string,
  projectionOptions?: ProjectionOptions,
): Promise<RecordJson | null> {
  return (await fetchOne(reader, entity, id, projectionOptions))?.record ?? null;
}

/** Gives a `findRecord` for records that go into one reply. It refuses once several of them pass the limits together. */
export function findForOneReply(
  reader: Reader,
): (entity: Entity, id: string, projectionOptions?: ProjectionOptions) => Promise<RecordJson | null> {
  const { limits } = reader.caller;
  let [count, bytes] = [0, 0];
  return async (entity, id, projectionOptions) => {
    const found = await fetchOne(reader, entity, id, projectionOptions);
    bytes += found?.bytes ?? 0;
    if (++count > 1 && bytes > limits.replyBytes) throw tooLarge(limits, 'replyBytes');
    return found?.record ?? null;
  };
}

export async function getRecord(
  reader: Reader,
  entity: Entity,
  id: string,
  projectionOptions?: ProjectionOptions,
): Promise<RecordJson> {
  const record = await findRecord(reader, entity, id, projectionOptions);
  if (!record) throw notFound(reader.caller, entity);
  return record;
}
