import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { INFERRED_TYPE_NAMES } from '../../../core/fields/field-types.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { IDEMPOTENCY_HEADER } from '../../../core/protocol/records.ts';
import type { StartRequest } from '../../../core/protocol/transfer.ts';
import { LINK_HOLDER, type Starter } from './service.ts';
import { readBodyAs } from '../../http/body.ts';
import { READING, SPELLING, uploadRoutes } from '../uploads/routes.ts';
import { withProgress } from '../../http/streamed.ts';
import { site, webApp } from '../../http/web-app.ts';

const NAME = z.string().max(200).optional();
const CREATING = /\/api\/start\/(spreadsheets|example)$/;
const ID = z.string().regex(/^\d+$/);

const COLUMN = z.strictObject({
  include: z.boolean().optional(),
  label: NAME,
  field: NAME,
  type: z.enum(INFERRED_TYPE_NAMES).optional(),
  link: z.strictObject({ table: z.int(), column: z.int() }).nullable().optional(),
  owned: z.boolean().optional(),
});

const TABLE = z.strictObject({
  include: z.boolean().optional(),
  label: NAME,
  plural: NAME,
  entity: NAME,
  columns: z.record(ID, COLUMN).optional(),
});

const START_REQUEST = z.strictObject({
  uploads: z.array(z.string()).min(1),
  ...READING,
  corrections: z
    .strictObject({
      name: NAME,
      timezone: NAME,
      locale: NAME,
      own_locale: NAME,
      ...SPELLING,
      tables: z.record(ID, TABLE).optional(),
    })
    .optional(),
}) satisfies z.ZodType<StartRequest>;

function startApi(starter: Starter): Hono {
  const { limits } = starter.settings;
  const requireLink = (c: Context, next: () => Promise<void>): Promise<void> => {
    if (starter.accepts(c.req.header('authorization')?.replace(/^Bearer\s+/i, '') ?? '')) return next();
    throw new Refusal('UNAUTHENTICATED', 'Open the link that "ninefold serve" printed.');
  };
  return new Hono()
    .use('/start/*', requireLink)
    .use('/uploads/*', requireLink)
    .route(
      '/uploads',
      uploadRoutes(() => ({ uploads: starter.uploads, owner: LINK_HOLDER })),
    )
    .get('/start', (c) => c.json(starter.offer()))
    .post('/start/proposal', async (c) => {
      const request = await readBodyAs(c, limits, START_REQUEST);
      return withProgress(c, (report) => starter.propose(request, report));
    })
    .post('/start/spreadsheets', async (c) => {
      const request = await readBodyAs(c, limits, START_REQUEST);
      return withProgress(c, (report) => starter.fromSheets(request, report, c.req.header(IDEMPOTENCY_HEADER)));
    })
    .post('/start/example', async (c) => {
      const { name } = await readBodyAs(c, limits, z.strictObject({ name: z.string().max(200) }));
      return withProgress(c, () => starter.fromExample(name, c.req.header(IDEMPOTENCY_HEADER)));
    })
    .all('*', () => {
      throw new Refusal(
        'NOT_FOUND',
        'There is no app here yet. Open the link that "ninefold serve" printed.',
      );
    });
}

/** Serves the calls that start an app and, from the moment that there is one, the app itself. */
export function startSite(starter: Starter): Hono['fetch'] {
  const before = site(startApi(starter));
  let after: Hono | undefined;
  return (request, ...rest) => {
    const { instance } = starter;
    // Whoever lost the reply that told of the new app gets it again.
    const isRepeat = CREATING.test(request.url) && starter.isRepeat(request.headers.get(IDEMPOTENCY_HEADER));
    return (instance && !isRepeat ? (after ??= webApp(instance)) : before).fetch(request, ...rest);
  };
}
