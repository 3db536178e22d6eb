import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';

/* Single values that all of an app's servers share, such as a timer's last tick. */

export async function readMark(connection: Connection, name: string): Promise<string | null> {
  const [row] = await connection.all(sql`SELECT value FROM _marks WHERE name = ${name}`);
  return row ? (row[0] as string) : null;
}

export function writeMark(connection: Connection, name: string, value: string): Promise<void> {
  return connection.run(
    sql`INSERT INTO _marks VALUES (${name}, ${value}) ON CONFLICT (name) DO UPDATE SET value = excluded.value`,
  );
}

export function removeMark(connection: Connection, name: string): Promise<void> {
  return connection.run(sql`DELETE FROM _marks WHERE name = ${name}`);
}
