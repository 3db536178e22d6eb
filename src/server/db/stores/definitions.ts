import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';

export interface StoredDefinition {
  revision: number;
  source: string;
}

/** The applied definition, if it is later than the given revision. */
export async function definitionAfter(
  connection: Connection,
  revision: number,
): Promise<StoredDefinition | null> {
  const [row] = await connection.all(
    sql`SELECT revision, source FROM _definitions WHERE revision > ${BigInt(revision)} ORDER BY revision DESC LIMIT 1`,
  );
  return row ? { revision: Number(row[0]), source: row[1] as string } : null;
}

export function storeDefinition(
  connection: Connection,
  { revision, source }: StoredDefinition,
  now: string,
): Promise<void> {
  return connection.run(sql`INSERT INTO _definitions VALUES (${BigInt(revision)}, ${source}, ${now})`);
}
