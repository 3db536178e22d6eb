import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, inject } from 'vitest';
import { prettifyError, type z } from 'zod';
import { Problem } from '../../src/core/protocol/problem-document.ts';
import { streamLineOf } from '../../src/core/protocol/progress.ts';
import type { Route } from '../../src/core/protocol/route.ts';
import { ROUTES } from '../../src/core/protocol/routes.ts';

const PATTERNS = Object.entries<Route>(ROUTES).map(([name, route]) => ({
  name,
  route,
  pattern: new RegExp(`^${name.replace(' ', ' /api').replace(/:\w+/g, '[^/]+')}$`),
}));

const reachedFile = () => join(inject('scratch'), 'routes-reached');
const reachedHere = new Set<string>();

/** The routes that any test of this run has had a successful reply from. */
export const routesReached = () => readFileSync(reachedFile(), 'utf8').split('\n');

function expectToFit(schema: z.ZodType, text: string, call: string) {
  const sent: unknown = JSON.parse(text);
  const { data, error } = schema.safeParse(sent);
  if (error)
    expect.fail(`The reply to ${call} breaks its schema: \n${prettifyError(error)}\n${text.slice(0, 2000)}`);
  // Parsing drops the members that a schema does not name.
  if (!isDeepStrictEqual(sent, data))
    expect(sent, `Undeclared members in the reply to ${call}`).toEqual(data);
}

/** Holds a reply to its route's declaration. Without `text`, only the status is checked. */
export function checkReply(method: string, { url, status, headers }: Response, text?: string) {
  const call = `${method} ${new URL(url).pathname}`;
  const type = headers.get('content-type')?.split(';')[0] ?? '';
  if (text && type === 'application/problem+json') expectToFit(Problem, text, call);
  if (status >= 400 || status === 304 || method === 'HEAD' || !call.includes(' /api/')) return;

  const found = PATTERNS.find(({ pattern }) => pattern.test(call));
  if (!found) expect.fail(`${call} is answered, but not declared.`);
  const { reply, streams, media, status: declared } = found.route;
  if (!media) expect(status, call).toBe(declared ?? (reply || streams ? 200 : 204));
  const schema = reply ?? media?.[type];
  if (schema && text) expectToFit(schema, text, call);
  if (streams)
    for (const line of text?.split('\n').filter(Boolean) ?? [])
      expectToFit(streamLineOf(streams), line, call);

  if (!reachedHere.has(found.name)) appendFileSync(reachedFile(), `${found.name}\n`);
  reachedHere.add(found.name);
}
