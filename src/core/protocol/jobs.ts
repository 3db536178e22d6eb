import { z } from 'zod';
import type { AppView } from './app-view.ts';
import { int, listOf, maybeString, pageOf, PageQuery, string } from './common.ts';
import { DELIVERY_STATUSES } from './constants.ts';
import { defineRoutes } from './route.ts';

const STATUSES = DELIVERY_STATUSES.join(', ');
const Status = z.enum(DELIVERY_STATUSES, `status is one of ${STATUSES}.`);

/** A webhook or a mail. */
const Delivery = z.object({
  id: string,
  kind: z.enum(['webhook', 'mail']),
  /** The call's name, or the recipient's address. */
  target: string,
  /** A webhook's JSON, or a mail's text. */
  body: string,
  status: Status,
  attempts: int,
  created_at: string,
  /** When it is next tried, while it is pending. */
  next_at: maybeString,
  /** How the last attempt went, in words. */
  result: maybeString,
});
export type Delivery = z.infer<typeof Delivery>;

const WebhookView = z.object({
  name: string,
  label: string,
  /** The environment variable that holds its address, and the host there, if it is set. */
  variable: string,
  host: maybeString,
  /** The app's own signing secret, where the operator has not set one. */
  secret: maybeString,
});
export type WebhookView = z.infer<typeof WebhookView>;

const TimerView = z.object({
  /** `entity.action` */
  name: string,
  label: string,
  entity: string,
  every: string,
  next_at: maybeString,
});
export type TimerView = z.infer<typeof TimerView>;

const TimerRun = z
  .object({
    id: string,
    timer: string,
    started_at: string,
    /** Null while it runs, or if its server stopped. */
    finished_at: maybeString,
    done: int,
    refused: int,
    /** The first of the records that were refused. `id` is null where the run as a whole failed. */
    refusals: z.array(z.object({ id: maybeString, message: string })),
  })
  .meta({ id: 'TimerRun' });
export type TimerRun = z.infer<typeof TimerRun>;

const forAdmins = {
  access: { admin: 'see deliveries and timers' },
  listed: ({ has_jobs }: AppView) => has_jobs,
};

export const jobRoutes = defineRoutes('Notices and jobs', {
  'GET /deliveries': {
    ...forAdmins,
    id: 'listDeliveries',
    summary: 'List webhooks and mail',
    query: PageQuery.extend({ status: Status.optional().describe(STATUSES) }),
    reply: pageOf(Delivery),
  },
  'POST /deliveries/:id/retry': {
    ...forAdmins,
    id: 'retryDelivery',
    summary: 'Send one again',
    idempotent: true,
  },
  'GET /webhooks': {
    ...forAdmins,
    id: 'listWebhooks',
    summary: 'See where webhooks go',
    reply: listOf(WebhookView),
  },
  'GET /timers': { ...forAdmins, id: 'listTimers', summary: 'List the timers', reply: listOf(TimerView) },
  'POST /timers/:name/run': {
    ...forAdmins,
    id: 'runTimer',
    summary: 'Run a timer now',
    idempotent: true,
    reply: TimerRun,
  },
  'GET /timer-runs': {
    ...forAdmins,
    id: 'listTimerRuns',
    summary: "List the timers' runs",
    query: PageQuery.extend({
      timer: string
        .regex(/^\w+\.\w+$/, 'timer is spelt entity.action.')
        .optional()
        .describe('entity.action'),
    }),
    reply: pageOf(TimerRun),
  },
});
