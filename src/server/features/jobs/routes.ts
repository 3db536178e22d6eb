import type { jobRoutes } from '../../../core/protocol/jobs.ts';
import type { Handlers } from '../../http/app-scope.ts';

export const jobHandlers: Handlers<typeof jobRoutes> = {
  'GET /deliveries': ({ services, query, pageOfLog }) =>
    pageOfLog(query, (page) => services.jobs.outbox.list(query.status, page)),
  'POST /deliveries/:id/retry': ({ services, params, idempotencyKey }) =>
    services.jobs.outbox.retry(params.id, idempotencyKey()),
  'GET /webhooks': async ({ services, app }) => ({ items: await services.jobs.webhooks.describe(app) }),
  'GET /timers': ({ services, app }) => ({ items: services.jobs.timers.describe(app) }),
  'POST /timers/:name/run'({ services: { jobs }, params, withRecords, idempotencyKey }) {
    const runNow = jobs.timers.runNow.bind(jobs.timers);
    return withRecords(runNow, params.name, idempotencyKey());
  },
  'GET /timer-runs': ({ services, query, pageOfLog }) =>
    pageOfLog(query, (page) => services.jobs.timers.runs(query.timer, page)),
};
