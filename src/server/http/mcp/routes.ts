import type { Context, Hono } from 'hono';
import { describeApp } from '../../../core/access/app-view.ts';
import type { CallApi } from './tool.ts';
import type { mcpRoutes } from '../../../core/protocol/mcp.ts';
import type { Handlers } from '../app-scope.ts';

function asTheCaller(c: Context, api: Hono['fetch']): CallApi {
  return async ({ method, path, query, body, headers = {} }) => {
    const url = new URL(`/api${path}`, c.req.url);
    for (const [name, value] of Object.entries(query ?? {}))
      for (const one of [value ?? []].flat()) url.searchParams.append(name, String(one));
    const sent = Object.entries({
      ...headers,
      authorization: c.req.header('authorization'),
      'accept-language': c.req.header('accept-language'),
      'x-forwarded-for': c.req.header('x-forwarded-for'),
    }).filter((header): header is [string, string] => header[1] !== undefined);
    return api(new Request(url, { method, headers: sent, body: body && JSON.stringify(body) }), c.env);
  };
}

/** Each tool is a call of `api` with the agent's own token, so an agent has no path to the records that a program lacks. */
export const mcpHandlers = (api: Hono['fetch']): Handlers<typeof mcpRoutes> => ({
  async 'POST /mcp'({ c, app, caller, me, body }) {
    const agent = { app: describeApp(app, caller.access, true), me, call: asTheCaller(c, api) };
    // The SDK is large, and most servers never need it.
    const { answer } = await import('./server.ts');
    const reply = await answer(c.req.raw, body, agent);
    return c.newResponse(reply.body, reply);
  },
});
