import type { Context } from 'hono';
import type { z } from 'zod';
import { aboutLimit, type Limits } from '../../core/limits.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { refusalWords } from '../../core/words/topics.ts';
import { badRequest } from '../records/read/filter.ts';
import { isBody, type Body } from '../records/write/plan.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

async function readBytes(c: Context, limits: Limits): Promise<Uint8Array> {
  const tooLarge = (): Refusal =>
    new Refusal('TOO_LARGE', (locale) =>
      refusalWords(locale).bodyTooLarge(aboutLimit(limits, 'bodyBytes', locale)),
    );
  const declared = c.req.header('content-length');
  if (Number(declared) > limits.bodyBytes) throw tooLarge();
  if (declared !== undefined) return new Uint8Array(await c.req.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (c.req.raw.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > limits.bodyBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A JSON object. No body at all counts as an empty one. */
export async function readBody(c: Context, limits: Limits): Promise<Body> {
  const bytes = await readBytes(c, limits);
  let body: unknown = {};
  try {
    if (bytes.length > 0) body = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw badRequest(`The body is not JSON in UTF-8: ${(error as Error).message}.`);
  }
  if (!isBody(body)) throw badRequest('The body must be a JSON object.');
  return body;
}

export async function readBodyAs<T>(c: Context, limits: Limits, schema: z.ZodType<T>): Promise<T> {
  const parsed = schema.safeParse(await readBody(c, limits));
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'the body'}: ${message}.`);
  throw badRequest(`In ${issues.join(' In ')}`);
}
