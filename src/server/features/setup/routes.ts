import { IDEMPOTENCY_HEADER } from '../../../core/protocol/constants.ts';
import type { setupRoutes } from '../../../core/protocol/setup.ts';
import type { uploadRoutes } from '../../../core/protocol/uploads.ts';
import type { Handler } from '../../http/router.ts';
import { LINK_HOLDER, type AppSetup } from './service.ts';

type Name = keyof typeof setupRoutes | keyof typeof uploadRoutes;

export const setupHandlers: {
  [Each in Name]: Handler<Each, { starter: Omit<AppSetup, 'instance'>; language?: string }>;
} = {
  // Before there is an app, there is no database to keep an idempotency key in.
  'POST /uploads': ({ starter, body: { name, declaredBytes, body } }) =>
    starter.uploads.add(LINK_HOLDER, name, declaredBytes, body),
  'DELETE /uploads/:id': ({ starter, params }) => starter.uploads.remove(LINK_HOLDER, params.id),
  'GET /start': ({ starter }) => starter.offer(),
  'POST /start/proposal':
    ({ starter, body, language }) =>
    (report) =>
      starter.propose(body, report, language),
  'POST /start/spreadsheets':
    ({ c, starter, body, language }) =>
    (report) =>
      starter.fromSheets(body, report, c.req.header(IDEMPOTENCY_HEADER), language),
  'POST /start/blank':
    ({ c, starter, body }) =>
    () =>
      starter.blank(body, c.req.header(IDEMPOTENCY_HEADER)),
  'POST /start/example':
    ({ c, starter, body }) =>
    () =>
      starter.fromExample(body.name, c.req.header(IDEMPOTENCY_HEADER)),
};
