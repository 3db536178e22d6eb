import { invalid } from '../../../core/protocol/problems.ts';
import { IDEMPOTENCY_HEADER } from '../../../core/protocol/constants.ts';
import type { Connection, Database, Work } from '../../db/database.ts';
import { findReply, storeReply } from '../../db/stores/replies.ts';

/** A request's Idempotency-Key. Each part is a digest. */
export interface IdempotencyKey {
  /** The key together with its owner. */
  id: string;
  /** The request that the key was sent with. */
  request: string;
  /** Where Ninefold 0.1.0 stored a guest's key. */
  formerId?: string;
}

/** For a reply that holds a secret, or something that its caller may later be unable to read. */
export interface Replay<Reply, Kept> {
  /** The part of the reply that is stored, as JSON. */
  keep: (reply: Reply) => Kept;
  /** The reply to a repeat. */
  answer: (kept: Kept) => Promise<Reply>;
}

/** What was stored when this request was first carried out, or null if it has not been. */
export async function findFirstReply<Kept>(
  connection: Connection,
  { id, request, formerId }: IdempotencyKey,
): Promise<{ kept: Kept } | null> {
  const own = await findReply(connection, id);
  if (own && own.request !== request) {
    const message = `This ${IDEMPOTENCY_HEADER} was used for another request.`;
    throw invalid([{ code: 'BAD_VALUE', field: null, header: IDEMPOTENCY_HEADER, message }]);
  }
  const stored = own ?? (formerId ? await findReply(connection, formerId) : null);
  return stored?.request === request ? { kept: JSON.parse(stored.reply) as Kept } : null;
}

/**
 * Does the work once for a key, or every time if there is none. Call it inside the work's own transaction, so that the
 * key commits with the work or not at all. Without `replay`, the whole reply is stored and given again.
 */
export async function withIdempotencyKey<Reply, Kept = Reply>(
  connection: Connection,
  key: IdempotencyKey | undefined,
  work: () => Promise<Reply>,
  replay?: Replay<Reply, Kept>,
): Promise<Reply> {
  if (!key) return work();
  const first = await findFirstReply<Kept>(connection, key);
  if (first) return replay ? replay.answer(first.kept) : (first.kept as unknown as Reply);
  const reply = await work();
  const kept = JSON.stringify((replay ? replay.keep(reply) : reply) ?? null);
  await storeReply(connection, key.id, { request: key.request, reply: kept }, new Date().toISOString());
  return reply;
}

/** `database.write` under a key. The reply is stored whole, so it must hold no secret and no value of a record. */
export function writeOnce<Reply>(
  database: Database,
  key: IdempotencyKey | undefined,
  work: Work<Reply>,
): Promise<Reply> {
  return database.write((connection) => withIdempotencyKey(connection, key, () => work(connection)));
}
