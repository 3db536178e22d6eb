import { fieldOf, type Entity, type Field, type Row } from '../../../core/definition/model.ts';
import { fieldsRead, someNode } from '../../../core/expression/expression.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import { selectFirstRecords } from '../../db/entities/select.ts';
import { bytesOf, fetchPage } from './fetch.ts';
import { conditionsOf, sortKeys, type Criteria } from './filter.ts';
import { requireReadable, type Reader } from './reader.ts';
import { projectionOf, type ProjectionOptions } from './projection.ts';

/** A sort that no index serves goes through the whole table, so the order is found for many pages at once. */
const ORDERED_AT_ONCE = 100_000;

/** Whether the field's formula has a total over a table, such as a running total, which costs as much for a page as for all. */
const totalsTable = (field: Field): boolean =>
  [field, ...(field.formula ? fieldsRead(field.formula) : [])].some(
    ({ formula }) =>
      formula &&
      someNode(
        formula,
        (node) =>
          node.kind === 'reduce' &&
          ['sum', 'size', 'min', 'max'].includes(node.operation) &&
          someNode(node, ({ kind }) => kind === 'table'),
      ),
  );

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
  const whole = projectionOf(caller, entity, request);
  const fields = whole.fields
    ? [...whole.fields].filter((field) => caller.access.mayRead(field))
    : caller.access.readableFields(entity);
  // These are worked out along with the order, and not again for each page.
  const ahead = fields.filter((field) => !field.target && totalsTable(field));
  const shape = { ...whole, fields: new Set(fields.filter((field) => !ahead.includes(field))) };
  const { recordsPerTurn } = connection.dialect;
  const limit = sort.length + ahead.length > 0 ? ORDERED_AT_ONCE : recordsPerTurn;

  function completed(record: RecordJson, row: Row): RecordJson {
    if (ahead.length === 0) return record;
    const all = { ...record, ...row };
    const inOrder = fields.flatMap(({ name }) =>
      Object.hasOwn(all, name) ? [[name, all[name]] as const] : [],
    );
    return { ...Object.fromEntries(inOrder), ...all };
  }

  /**
   * Records that are fetched by id come in any order. So after a page is cut short, the batch shrinks to what
   * fitted, and then grows again.
   */
  async function* pagesOf(ordered: Row[]): AsyncGenerator<RecordJson[]> {
    for (let start = 0, count = recordsPerTurn; start < ordered.length;) {
      const rows = ordered.slice(start, start + count);
      const ids = rows.map(({ id }) => id as string);
      const { fetched, isCut } = await fetchPage(reader, shape, { ids }, request.titles);
      if (isCut && fetched.length < ids.length) {
        count = fetched.length;
        continue;
      }
      const byId = new Map(fetched.map(({ record }) => [record.id, record]));
      yield rows.flatMap((row) =>
        byId.has(row.id as string) ? [completed(byId.get(row.id as string)!, row)] : [],
      );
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
        fields: [fieldOf(entity, 'id'), ...ahead],
      };
      const { rows, isCut } = await selectFirstRecords(
        connection,
        caller.view,
        query,
        caller.limits.replyBytes,
      );
      yield* pagesOf(rows.map(({ row }) => row));
      position = isCut || rows.length === limit ? rows.at(-1)!.position() : undefined;
    } while (position);
  }
  return pages();
}
