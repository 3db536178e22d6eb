import { Hono } from 'hono';
import type { Entity } from '../../../core/definition/model.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { aggregateRecords } from '../../records/read/aggregate.ts';
import { defaultsOf } from '../../records/read/defaults.ts';
import { historyOf } from '../../records/read/history.ts';
import { getRecord, listRecords } from '../../records/read/list.ts';
import { permissionsOf } from '../../records/read/permissions.ts';
import type { Reader } from '../../records/read/reader.ts';
import { tileOf } from '../dashboards/service.ts';
import { entityOf, type Api, type ApiContext } from '../../http/context.ts';
import {
  AGGREGATE,
  DEFAULTS,
  LIST,
  PAGE,
  readParameters,
  SHAPE,
  type Given,
  type Parameters,
} from '../../http/parameters.ts';

export function setVersionTag(c: ApiContext, record: RecordJson): void {
  if (typeof record.version === 'number') c.header('ETag', `"${record.version}"`);
}

function read<P extends Parameters, T>(
  c: ApiContext,
  known: P,
  work: (reader: Reader, entity: Entity, given: Given<P>) => Promise<T>,
): Promise<T> {
  const entity = entityOf(c);
  const given = readParameters(c.req.url, known);
  return c.get('records').read(c.get('actor'), (reader) => work(reader, entity, given));
}

/** Hono's own `json` would have the compiler unfold the recursive record type. */
export function json(c: ApiContext, value: object, status: 200 | 201 = 200): Response {
  return c.body(JSON.stringify(value), status, { 'Content-Type': 'application/json' });
}

export const readRoutes = new Hono<Api>()
  .get('/records/:entity', async (c) => json(c, await read(c, LIST, listRecords)))
  .get('/records/:entity/:id', async (c) => {
    const record = await read(c, SHAPE, (reader, entity, wishes) =>
      getRecord(reader, entity, c.req.param('id'), wishes),
    );
    setVersionTag(c, record);
    return json(c, record);
  })
  .get('/records/:entity/:id/history', async (c) =>
    json(
      c,
      await read(c, PAGE, (reader, entity, page) => historyOf(reader, entity, c.req.param('id'), page)),
    ),
  )
  .get('/records/:entity/:id/permissions', async (c) =>
    json(c, await read(c, {}, (reader, entity) => permissionsOf(reader, entity, c.req.param('id')))),
  )
  .get('/aggregate/:entity', async (c) => json(c, await read(c, AGGREGATE, aggregateRecords)))
  .get('/tiles/:name', async (c) =>
    json(c, await c.var.records.read(c.var.actor, (reader) => tileOf(reader, c.req.param('name')))),
  )
  .get('/defaults/:entity', async (c) => json(c, await read(c, DEFAULTS, defaultsOf)));
