import { z } from 'zod';
import type { AppView } from '../../../core/protocol/app-view.ts';
import { PAGE } from '../parameters.ts';
import { DELIVERIES, MARK_READ, TIMER_RUNS } from '../../features/jobs/routes.ts';
import type { Operation } from './operations.ts';
import { inputSchema, pageOf, STRING, type Schema } from './schemas.ts';

const OBJECT = { type: 'object' };

export function callOperations({ calls }: AppView): Operation[] {
  return calls.map(({ name, label, input }) => {
    const { properties } = inputSchema(input, () => false) as { properties: Record<string, Schema> };
    const parameters = input.map((field) => ({
      name: field.name,
      in: 'query',
      required: field.required && field.default === undefined,
      schema: properties[field.name],
    }));
    return {
      method: 'get',
      path: `/calls/${name}`,
      id: `Calls.${name}`,
      summary: label,
      tag: 'Calls',
      parameters,
      reply: OBJECT,
    };
  });
}

export function jobOperations({ me, has_jobs }: AppView): Operation[] {
  const forUsers: Omit<Operation, 'tag'>[] = [
    {
      method: 'get',
      path: '/notices',
      id: 'listNotices',
      summary: 'List your notices',
      query: PAGE,
      reply: pageOf(OBJECT),
    },
    {
      method: 'post',
      path: '/notices/read',
      id: 'readNotices',
      summary: 'Mark notices as read',
      body: { ...z.toJSONSchema(MARK_READ), $schema: undefined },
      status: 204,
    },
  ];
  const named = [{ name: 'name', in: 'path', required: true, schema: STRING }];
  const forAdmins: Omit<Operation, 'tag'>[] = [
    {
      method: 'get',
      path: '/deliveries',
      id: 'listDeliveries',
      summary: 'List webhooks and mail',
      query: DELIVERIES,
      reply: pageOf(OBJECT),
    },
    {
      method: 'post',
      path: '/deliveries/{id}/retry',
      id: 'retryDelivery',
      idempotent: true,
      summary: 'Send one again',
      status: 204,
    },
    { method: 'get', path: '/webhooks', id: 'listWebhooks', summary: 'See where webhooks go', reply: OBJECT },
    { method: 'get', path: '/timers', id: 'listTimers', summary: 'List the timers', reply: OBJECT },
    {
      method: 'post',
      path: '/timers/{name}/run',
      id: 'runTimer',
      idempotent: true,
      summary: 'Run a timer now',
      parameters: named,
      reply: OBJECT,
    },
    {
      method: 'get',
      path: '/timer-runs',
      id: 'listTimerRuns',
      summary: "List the timers' runs",
      query: TIMER_RUNS,
      reply: pageOf(OBJECT),
    },
  ];
  return [...(me ? forUsers : []), ...(has_jobs ? forAdmins : [])].map((operation) => ({
    ...operation,
    tag: 'Notices and jobs',
  }));
}
