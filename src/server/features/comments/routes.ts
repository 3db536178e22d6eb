import { Hono } from 'hono';
import { z } from 'zod';
import type { Entity } from '../../../core/definition/model.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { isStorableText } from '../../../core/fields/text.ts';
import { MAX_COMMENT_LENGTH } from '../../../core/protocol/together.ts';
import { commentReadersOf } from './readers.ts';
import { commentsOf } from './read.ts';
import { inboxOf } from '../inbox/service.ts';
import { requireReadable } from '../../records/read/reader.ts';
import { searchEverything } from '../search/service.ts';
import { trashOf } from '../trash/service.ts';
import { deleteComment, saveComment, type CommentPlace } from './service.ts';
import { readBodyAs } from '../../http/body.ts';
import { entityOf, signedInUser, type Api, type ApiContext } from '../../http/context.ts';
import { idempotencyKey } from '../../http/idempotency-key.ts';
import { pageOfLog } from '../../http/paging.ts';
import { CRITERIA, PAGE, readParameters, type Parameters } from '../../http/parameters.ts';
import { json } from '../record-api/read-routes.ts';

const text = (most: number): z.ZodString =>
  z.string().trim().max(most).refine(isStorableText, 'Invalid character');

export const SEARCH = { search: CRITERIA.search } as const satisfies Parameters;
export const TRASH = { ...SEARCH, ...PAGE } as const satisfies Parameters;
export const VIEWS = {
  entity: { kind: 'text', description: 'The entity whose views to list.' },
} as const satisfies Parameters;

export const COMMENT = z.strictObject({
  text: text(MAX_COMMENT_LENGTH).min(1),
  mentions: z.array(z.string().refine(looksLikeId)).max(50).optional(),
});

export const VIEW = z.strictObject({
  entity: z.string(),
  screen: text(200).nullable().default(null),
  name: text(100).min(1),
  shared: z.boolean().default(false),
  query: text(20_000),
});

function placeOf(c: ApiContext): CommentPlace {
  return { entity: entityOf(c), id: c.req.param('id') ?? '', comment: c.req.param('comment') };
}

async function writeComment(c: ApiContext): Promise<Response> {
  const { records, actor } = c.var;
  const [place, given] = [placeOf(c), await readBodyAs(c, records.limits, COMMENT)];
  const comment = await records.write(actor, (writer) =>
    saveComment(writer, place, given, idempotencyKey(c, given)),
  );
  return json(c, comment, place.comment ? 200 : 201);
}

function readableEntity({ var: { records, actor } }: ApiContext, name = ''): Entity {
  const entity = records.entity(actor, name);
  requireReadable(records.caller(actor), entity);
  return entity;
}

async function writeView(c: ApiContext): Promise<Response> {
  const [me, id] = [signedInUser(c), c.req.param('id')];
  const view = await readBodyAs(c, c.var.records.limits, VIEW);
  readableEntity(c, view.entity);
  return json(c, await c.var.instance.views.save(me, view, id, idempotencyKey(c, view)), id ? 200 : 201);
}

export const togetherRoutes = new Hono<Api>()
  .get('/records/:entity/:id/comments', async (c) => {
    const { entity, id } = placeOf(c);
    const page = await pageOfLog(c, readParameters(c.req.url, PAGE), (request) =>
      c.var.records.read(c.var.actor, (reader) => commentsOf(reader, entity, id, request)),
    );
    return json(c, page);
  })
  .get('/records/:entity/:id/comments/readers', async (c) => {
    const { entity, id } = placeOf(c);
    return json(c, await c.var.records.read(c.var.actor, (reader) => commentReadersOf(reader, entity, id)));
  })
  .post('/records/:entity/:id/comments', writeComment)
  .put('/records/:entity/:id/comments/:comment', writeComment)
  .delete('/records/:entity/:id/comments/:comment', async (c) => {
    const place = placeOf(c);
    await c.var.records.write(c.var.actor, (writer) => deleteComment(writer, place, idempotencyKey(c)));
    return c.body(null, 204);
  })
  .get('/search', async (c) => {
    const { search } = readParameters(c.req.url, SEARCH);
    return json(c, await c.var.records.read(c.var.actor, (reader) => searchEverything(reader, search)));
  })
  .get('/inbox', async (c) => {
    signedInUser(c);
    return json(c, await c.var.records.read(c.var.actor, inboxOf));
  })
  .get('/trash/:entity', async (c) => {
    const [entity, request] = [entityOf(c), readParameters(c.req.url, TRASH)];
    return json(c, await c.var.records.read(c.var.actor, (reader) => trashOf(reader, entity, request)));
  })
  .get('/views', async (c) => {
    const [me, { entity }] = [signedInUser(c), readParameters(c.req.url, VIEWS)];
    const { instance, records, actor } = c.var;
    const { access } = records.caller(actor);
    return json(c, { items: await instance.views.list(me, readableEntity(c, entity), access) });
  })
  .post('/views', writeView)
  .put('/views/:id', writeView)
  .delete('/views/:id', async (c) => {
    await c.var.instance.views.remove(signedInUser(c), c.req.param('id'), idempotencyKey(c));
    return c.body(null, 204);
  });
