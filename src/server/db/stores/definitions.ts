import type { RenameMap } from '../../../core/migration/rename-map.ts';
import type { Change, Revision } from '../../../core/protocol/plan.ts';
import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';

export interface StoredDefinition {
  revision: number;
  source: string;
}

/** `language` is that of its changes' words. It is stored with each of them, where it is known. */
export type StoredRevision = Revision & { language?: string };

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
  definition: StoredDefinition & StoredRevision,
  renameMap: RenameMap,
): Promise<void> {
  const { revision, source, applied_at, applied_by, language } = definition;
  const changes = definition.changes.map((change) => ({ ...change, language }));
  return connection.run(
    sql`INSERT INTO _definitions VALUES (${BigInt(revision)}, ${source}, ${applied_at}, ${applied_by}, ${JSON.stringify(changes)}, ${JSON.stringify(renameMap)})`,
  );
}

/** Newest first. */
export async function listRevisions(connection: Connection): Promise<StoredRevision[]> {
  const rows = await connection.all(
    sql`SELECT revision, applied_at, applied_by, changes FROM _definitions ORDER BY revision DESC`,
  );
  return rows.map(([revision, applied_at, applied_by, json]) => {
    const changes = JSON.parse(json as string) as (Change & { language?: string })[];
    const language = changes[0]?.language;
    for (const change of changes) delete change.language;
    return { revision: Number(revision), applied_at, applied_by, changes, language } as StoredRevision;
  });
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
