import { createHash } from 'node:crypto';
import { invalid } from '../../../core/protocol/problems.ts';
import { findReply, storeReply } from '../../db/stores/replies.ts';
import type { Writer } from './writer.ts';

const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Does the work once for a caller's key, and gives the same reply afterwards. The key commits with the work, or not at all. */
export async function once<T>(
  writer: Writer,
  key: string,
  request: unknown,
  work: () => Promise<T>,
): Promise<T> {
  const { caller, connection } = await writer.reader();
  const [ownKey, asked] = [digest([caller.actor.me?.id ?? null, key]), digest(request)];
  const stored = await findReply(connection, ownKey);
  if (stored?.request === asked) return JSON.parse(stored.reply) as T;
  if (stored)
    throw invalid([
      { code: 'BAD_VALUE', field: null, message: 'This Idempotency-Key was used for another request.' },
    ]);
  const reply = await work();
  await storeReply(
    connection,
    ownKey,
    { request: asked, reply: JSON.stringify(reply) },
    caller.circumstances.now,
  );
  return reply;
}
