import type { RenameMap } from '../../../core/migration/rename-map.ts';
import type { Revision } from '../../../core/protocol/plan.ts';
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

export async function latestRevision(connection: Connection): Promise<number> {
  const [row] = await connection.all(sql`SELECT max(revision) FROM _definitions`);
  return Number(row![0]);
}

export function storeDefinition(
  connection: Connection,
  definition: StoredDefinition & Revision,
  renameMap: RenameMap,
): Promise<void> {
  const { revision, source, applied_at, applied_by, changes } = definition;
  return connection.run(
    sql`INSERT INTO _definitions VALUES (${BigInt(revision)}, ${source}, ${applied_at}, ${applied_by}, ${JSON.stringify(changes)}, ${JSON.stringify(renameMap)})`,
  );
}

/** Newest first. */
export async function listRevisions(connection: Connection): Promise<Revision[]> {
  const rows = await connection.all(
    sql`SELECT revision, applied_at, applied_by, changes FROM _definitions ORDER BY revision DESC`,
  );
  return rows.map(
    ([revision, applied_at, applied_by, changes]) =>
      ({
        revision: Number(revision),
        applied_at,
        applied_by,
        changes: JSON.parse(changes as string) as unknown,
      }) as Revision,
  );
}

export async function sourceOfRevision(
  connection: Connection,
  revision: number,
): Promise<string | undefined> {
  const [row] = await connection.all(
    sql`SELECT source FROM _definitions WHERE revision = ${BigInt(revision)}`,
  );
  return row?.[0] as string | undefined;
}

/** The latest revision that had this very text, or 0. */
export async function revisionWithSource(connection: Connection, source: string): Promise<number> {
  const [row] = await connection.all(sql`SELECT max(revision) FROM _definitions WHERE source = ${source}`);
  return Number(row![0]);
}

/** The rename map of each later revision, oldest first. */
export async function renameMapsAfter(
  connection: Connection,
  revision: number,
): Promise<(RenameMap & { revision: number; appliedAt: string })[]> {
  const rows = await connection.all(
    sql`SELECT revision, applied_at, succession FROM _definitions WHERE revision > ${BigInt(revision)} ORDER BY revision`,
  );
  return rows.map(([number, appliedAt, renameMap]) => ({
    ...(JSON.parse(renameMap as string) as RenameMap),
    revision: Number(number),
    appliedAt: appliedAt as string,
  }));
}

/** When the app's first revision was applied. A restore does not change this. */
export async function firstAppliedAt(connection: Connection): Promise<string> {
  const [row] = await connection.all(sql`SELECT applied_at FROM _definitions ORDER BY revision LIMIT 1`);
  return row![0] as string;
}
