import type { App } from '../../../core/definition/model.ts';
import { NO_RENAMES } from '../../../core/migration/rename-map.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Connection } from '../../db/database.ts';
import { BATCH, entityTable, loadRows, systemTables, type WholeTable } from '../../db/dump.ts';
import { addStorage, updateIndexes } from '../../db/entities/schema.ts';
import { storeDefinition } from '../../db/stores/definitions.ts';
import { forgetUnusedFiles } from '../../db/stores/files.ts';
import { migrateFrom, resetSystemTables } from '../../db/system-tables.ts';
import type { FileStore } from '../../storage/file-store.ts';
import type { Archive } from './archive.ts';

const NEWLINE = 10;

/** Yields the complete lines of each chunk. A line that spans many chunks is joined only once. */
async function* linesIn(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let begun: Buffer[] = [];
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end < 0) {
      begun.push(chunk);
      continue;
    }
    const text = Buffer.concat([...begun, chunk.subarray(0, end)]).toString();
    begun = [chunk.subarray(end + 1)];
    yield text.split('\n');
  }
}

async function restoreTable(connection: Connection, archive: Archive, table: WholeTable): Promise<void> {
  let names: string[] | undefined;
  const rows: FieldValue[][] = [];
  let bytes = 0;
  for await (const lines of linesIn(archive.read(`tables/${table.name}.jsonl`))) {
    names ??= JSON.parse(lines.shift()!) as string[];
    for (const line of lines) {
      rows.push(JSON.parse(line) as FieldValue[]);
      bytes += line.length;
    }
    if (rows.length < BATCH.rows && bytes < BATCH.bytes) continue;
    await loadRows(connection, table, names, rows.splice(0));
    bytes = 0;
  }
  if (rows.length > 0) await loadRows(connection, table, names!, rows);
}

/** Fills a database that has no entity tables. A backup of an earlier storage version is loaded as it was, and then migrated. */
export async function loadBackup(
  connection: Connection,
  archive: Archive,
  app: App,
  files: FileStore,
): Promise<void> {
  const { dialect } = connection;
  const { parts, storage_version: version } = archive.manifest;
  const entities = [...app.entities.values()];
  await resetSystemTables(connection, version);
  await addStorage(connection, entities, []);
  for (const table of [
    ...systemTables(version, dialect),
    ...entities.map((one) => entityTable(one, dialect)),
  ])
    await restoreTable(connection, archive, table);
  for (const statement of dialect.beforeAltering) await connection.run(statement);
  await migrateFrom(connection, version);
  // Unattached uploads are not in a backup, so no record may attach them later.
  await forgetUnusedFiles(connection);
  await updateIndexes(connection, app);
  for (const [, id] of Object.keys(parts).map((name) => /^files\/(\w+)$/.exec(name) ?? []))
    if (id) await files.put(id, archive.read(`files/${id}`));
}

/** Stores the restore as a new revision, since running servers reload only for a revision later than theirs. */
export function recordRestore(
  connection: Connection,
  { manifest }: Archive,
  app: App,
  replacedRevision: number,
): Promise<void> {
  const revision = {
    revision: Math.max(replacedRevision, manifest.revision) + 1,
    source: app.source,
    applied_at: new Date().toISOString(),
    applied_by: null,
    changes: [{ kind: 'edit' as const, description: `Restores the backup of ${manifest.made_at}` }],
  };
  return storeDefinition(connection, revision, NO_RENAMES);
}
