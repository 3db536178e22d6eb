import { Hono, type Context } from 'hono';
import { describeApp } from '../../../core/access/app-view.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { readBody } from '../body.ts';
import type { Api } from '../context.ts';
import type { CallApi } from './tools.ts';

function asTheCaller(c: Context, api: Hono['fetch']): CallApi {
  return async ({ method, path, query, body, headers = {} }) => {
    const url = new URL(`/api${path}`, c.req.url);
    for (const [name, value] of Object.entries(query ?? {}))
      for (const one of [value ?? []].flat()) url.searchParams.append(name, String(one));
    const sent = Object.entries({
      ...headers,
      authorization: c.req.header('authorization'),
      'x-forwarded-for': c.req.header('x-forwarded-for'),
    }).filter((header): header is [string, string] => header[1] !== undefined);
    return api(new Request(url, { method, headers: sent, body: body && JSON.stringify(body) }), c.env);
  };
}

/** Each tool is a call of `api` with the agent's own token, so an agent has no path to the records that a program lacks. */
export function mcpRoutes(api: Hono['fetch']): Hono<Api> {
  return new Hono<Api>()
    .post('/mcp', async (c) => {
      const { records, actor, credential } = c.var;
      if (credential?.kind !== 'token' || !actor.me)
        throw new Refusal('UNAUTHENTICATED', 'Send an API token as "Authorization: Bearer TOKEN".');
      const message = await readBody(c, records.limits);
      const app = describeApp(records.app, records.caller(actor).access, true);
      // The SDK is large, and most servers never need it.
      const { answer } = await import('./server.ts');
      const reply = await answer(c.req.raw, message, { app, me: actor.me, call: asTheCaller(c, api) });
      return c.newResponse(reply.body, reply);
    })
    .all('/mcp', (c) => c.body(null, 405, { Allow: 'POST' }));
}
