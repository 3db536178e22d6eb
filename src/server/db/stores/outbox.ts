import type { Delivery } from '../../../core/protocol/jobs.ts';
import type { Connection } from '../database.ts';
import { digits, sql, type Sql } from '../sql.ts';
import { newestFirst, type PageRequest } from './paging.ts';

/** In characters. A body may be megabytes long, and a page lists up to a thousand. */
const BODY_LISTED = 32_000;

/** A mail has a `link` to a page of the app, or the `notice_id` of the notice that gives it its text and link. */
export type Outgoing = Delivery & { link: string | null; notice_id: string | null };

const DAY_MS = 24 * 60 * 60 * 1000;

export function enqueue(
  connection: Connection,
  {
    id,
    kind,
    target,
    body,
    link,
    created_at,
    notice_id = null,
  }: Pick<Outgoing, 'id' | 'kind' | 'target' | 'body' | 'link' | 'created_at'> & {
    notice_id?: string | null;
  },
): Promise<void> {
  return connection.run(
    sql`INSERT INTO _outbox (id, kind, target, body, link, status, attempts, created_at, next_at, notice_id)
        VALUES (${id}, ${kind}, ${target}, ${body}, ${link}, 'pending', 0, ${created_at}, ${created_at}, ${notice_id})`,
  );
}

async function outgoing(connection: Connection, rest: Sql, body = sql`body`): Promise<Outgoing[]> {
  const rows = await connection.all(
    sql`SELECT id, kind, target, ${body}, link, status, attempts, created_at, next_at, result, notice_id FROM _outbox${rest}`,
  );
  return rows.map(
    ([id, kind, target, body, link, status, attempts, created_at, next_at, result, notice_id]) =>
      ({
        id,
        kind,
        target,
        body,
        link,
        status,
        attempts: Number(attempts),
        created_at,
        next_at,
        result,
        notice_id,
      }) as Outgoing,
  );
}

export function listDeliveries(
  connection: Connection,
  status: string | undefined,
  page: PageRequest,
): Promise<Outgoing[]> {
  return outgoing(
    connection,
    newestFirst(status ? [sql`status = ${status}`] : [], page),
    sql`substr(body, 1, ${digits(BODY_LISTED)})`,
  );
}

export async function findDelivery(connection: Connection, id: string): Promise<Outgoing | undefined> {
  return (await outgoing(connection, sql` WHERE id = ${id}`))[0];
}

/**
 * No retry is scheduled a day or more ahead, so a delivery that is must have been scheduled by a wrong clock,
 * and counts as due.
 */
export async function dueDeliveries(connection: Connection, now: string, limit: number): Promise<Outgoing[]> {
  const tomorrow = new Date(Date.parse(now) + DAY_MS).toISOString();
  const first = (test: Sql): Promise<Outgoing[]> =>
    outgoing(connection, sql` WHERE ${test} ORDER BY next_at, id LIMIT ${digits(limit)}`);
  const due = await first(sql`next_at <= ${now}`);
  return due.length > 0 ? due : first(sql`next_at > ${tomorrow}`);
}

export function updateDelivery(
  connection: Connection,
  { id, status, attempts, next_at, result }: Delivery,
): Promise<void> {
  return connection.run(
    sql`UPDATE _outbox SET status = ${status}, attempts = ${BigInt(attempts)}, next_at = ${next_at}, result = ${result} WHERE id = ${id}`,
  );
}

export function removeDelivery(connection: Connection, id: string): Promise<void> {
  return connection.run(sql`DELETE FROM _outbox WHERE id = ${id}`);
}

export function removeDeliveredBefore(connection: Connection, moment: string): Promise<void> {
  return connection.run(sql`DELETE FROM _outbox WHERE status = 'delivered' AND created_at < ${moment}`);
}
