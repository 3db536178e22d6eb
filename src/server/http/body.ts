import type { Context } from 'hono';
import type { z } from 'zod';
import { tooLarge, type Limits } from '../../core/limits.ts';
import { shortened } from '../../core/shortened.ts';
import { badRequest } from '../../core/protocol/problems.ts';
import { isBody, type Body } from '../../core/protocol/body.ts';
import { measureJson } from './json-size.ts';

/** Far more than any request needs, and far less than would overflow the stack of code that walks a body. */
const DEEPEST = 200;
const LONGEST_ISSUE = 300;

const utf8 = new TextDecoder('utf-8', { fatal: true });

async function readBytes(c: Context, limits: Limits): Promise<Uint8Array> {
  const declared = c.req.header('content-length');
  if (Number(declared) > limits.bodyBytes) throw tooLarge(limits, 'bodyBytes');
  if (declared !== undefined) return new Uint8Array(await c.req.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (c.req.raw.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > limits.bodyBytes) throw tooLarge(limits, 'bodyBytes');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A JSON object. No body at all counts as an empty one. */
export async function readBody(c: Context, limits: Limits): Promise<Body> {
  const bytes = await readBytes(c, limits);
  const { values, depth } = measureJson(bytes);
  if (values > limits.bodyValues) throw tooLarge(limits, 'bodyValues');
  if (depth > DEEPEST) throw badRequest(`The body is nested more than ${DEEPEST} deep.`);
  let body: unknown = {};
  try {
    if (bytes.length > 0) body = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw badRequest(`The body is not JSON in UTF-8: ${(error as Error).message}.`);
  }
  if (!isBody(body)) throw badRequest('The body must be a JSON object.');
  return body;
}

export function bodyAs<T>(body: Body, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => shortened(`${path.join('.') || 'the body'}: ${message}.`, LONGEST_ISSUE));
  throw badRequest(`In ${issues.join(' In ')}`);
}
