import type { NewView } from '../../../core/protocol/saved-views.ts';
import type { Connection } from '../../db/database.ts';
import { sql, type Sql } from '../../db/sql.ts';

export interface StoredView extends NewView {
  id: string;
  userId: string;
}

export function storeView(connection: Connection, view: StoredView): Promise<void> {
  const { id, userId, entity, screen, name, shared, query } = view;
  return connection.run(
    sql`INSERT INTO _views VALUES (${id}, ${userId}, ${entity}, ${screen}, ${name}, ${BigInt(shared)}, ${query})
        ON CONFLICT (id) DO UPDATE SET entity = excluded.entity, screen = excluded.screen, name = excluded.name,
          shared = excluded.shared, query = excluded.query`,
  );
}

/** Among the user's own views and the shared ones. */
async function selectViews(connection: Connection, forUser: string, condition: Sql): Promise<StoredView[]> {
  const rows = await connection.all(
    sql`SELECT id, user_id, entity, screen, name, shared, query FROM _views
        WHERE ${condition} AND (user_id = ${forUser} OR shared = 1) ORDER BY lower(name), id`,
  );
  return rows.map(
    ([id, userId, entity, screen, name, shared, query]) =>
      ({ id, userId, entity, screen, name, shared: Number(shared) === 1, query }) as StoredView,
  );
}

export function viewsOf(connection: Connection, userId: string, entity: string): Promise<StoredView[]> {
  return selectViews(connection, userId, sql`entity = ${entity}`);
}

export async function findView(
  connection: Connection,
  userId: string,
  id: string,
): Promise<StoredView | undefined> {
  return (await selectViews(connection, userId, sql`id = ${id}`))[0];
}

export function removeView(connection: Connection, id: string): Promise<void> {
  return connection.run(sql`DELETE FROM _views WHERE id = ${id}`);
}

/** Gives everyone's views the queries that `rewritten` makes of theirs. */
export async function rewriteViews(
  connection: Connection,
  rewritten: (entity: string, query: string) => string,
): Promise<void> {
  const views = (await connection.all(sql`SELECT id, entity, query FROM _views`)) as [
    string,
    string,
    string,
  ][];
  for (const [id, entity, query] of views) {
    const fresh = rewritten(entity, query);
    if (fresh !== query) await connection.run(sql`UPDATE _views SET query = ${fresh} WHERE id = ${id}`);
  }
}

export function moveViews(connection: Connection, fromScreen: string, toScreen: string): Promise<void> {
  return connection.run(sql`UPDATE _views SET screen = ${toScreen} WHERE screen = ${fromScreen}`);
}
