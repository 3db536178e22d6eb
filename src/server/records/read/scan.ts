import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import { selectRecords } from '../../db/entities/select.ts';
import { bytesOf, fetchPage } from './fetch.ts';
import { conditionsOf, sortKeys, type Criteria } from './filter.ts';
import { requireReadable, type Reader } from './reader.ts';
import { projectionOf, type ProjectionOptions } from './projection.ts';

/** A sort that no index serves goes through the whole table, so the order is found for many pages at once. */
const ORDERED_AT_ONCE = 100_000;

export interface ScanRequest extends Criteria, ProjectionOptions {
  sort?: string[];
}

/** All records of a list, page by page. A bad request is refused by the call itself, before any page is asked for. */
export function scanRecords(
  reader: Reader,
  entity: Entity,
  request: ScanRequest,
): AsyncIterable<RecordJson[]> {
  const { caller, connection } = reader;
  requireReadable(caller, entity);
  const where = conditionsOf(caller, entity, request);
  const sort = sortKeys(caller, entity, request.sort);
  const shape = projectionOf(caller, entity, request);
  const { recordsPerTurn } = connection.dialect;
  const limit = sort.length > 0 ? ORDERED_AT_ONCE : recordsPerTurn;

  /**
   * Records that are fetched by id come in any order. So after a page is cut short, the batch shrinks to what
   * fitted, and then grows again.
   */
  async function* pagesOf(ordered: string[]): AsyncGenerator<RecordJson[]> {
    for (let start = 0, count = recordsPerTurn; start < ordered.length;) {
      const ids = ordered.slice(start, start + count);
      const { fetched, isCut } = await fetchPage(reader, shape, { ids }, request.titles);
      if (isCut && fetched.length < ids.length) {
        count = fetched.length;
        continue;
      }
      const byId = new Map(fetched.map(({ record }) => [record.id, record]));
      yield ids.flatMap((id) => byId.get(id) ?? []);
      start += ids.length;
      if (bytesOf(fetched) * 2 < caller.limits.pageBytes) count = Math.min(recordsPerTurn, count * 2);
    }
  }

  async function* pages(): AsyncGenerator<RecordJson[]> {
    let position: FieldValue[] | undefined;
    do {
      const last = position;
      const query = {
        entity,
        where,
        sort,
        limit,
        after: last && (() => last),
        fields: [fieldOf(entity, 'id')],
      };
      const ordered = await selectRecords(connection, caller.view, query);
      yield* pagesOf(ordered.map(({ row }) => row.id as string));
      position = ordered[limit - 1]?.position();
    } while (position);
  }
  return pages();
}
