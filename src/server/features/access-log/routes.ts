import { Hono } from 'hono';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { ACCESS_KINDS, type AccessKind } from '../../../core/protocol/access-log.ts';
import { badRequest } from '../../records/read/filter.ts';
import { requireAdmin, type Api } from '../../http/context.ts';
import { pageOfLog } from '../../http/paging.ts';
import { PAGE, readParameters, type Parameters } from '../../http/parameters.ts';
import { json } from '../record-api/read-routes.ts';

export const ACCESS_LOG = {
  ...PAGE,
  kind: { kind: 'names', description: `Any of ${ACCESS_KINDS.join(', ')}.` },
  user: { kind: 'text', description: 'The id of the user whose access it is about.' },
} as const satisfies Parameters;

const isKind = (name: string): name is AccessKind => ACCESS_KINDS.some((kind) => kind === name);

export const accessLogRoutes = new Hono<Api>().get('/access-log', async (c) => {
  const { accessLog } = requireAdmin(c, 'read this log');
  const { kind = [], user, ...page } = readParameters(c.req.url, ACCESS_LOG);
  if (!kind.every(isKind)) throw badRequest(`kind is any of ${ACCESS_KINDS.join(', ')}.`);
  if (user && !looksLikeId(user)) throw badRequest('user is the id of a user.');
  const kinds = ACCESS_KINDS.filter((known) => kind.includes(known));
  return json(c, await pageOfLog(c, page, (request) => accessLog.list({ kinds, personId: user }, request)));
});
