import type { Limits } from '../../../core/limits.ts';
import type { Connection } from '../../db/database.ts';
import { dumpTable, entityTable, systemTables, type WholeTable } from '../../db/dump.ts';
import { definitionAfter } from '../../db/stores/definitions.ts';
import { usedFileIds } from '../../db/stores/files.ts';
import { storedVersion } from '../../db/system-tables.ts';
import { MissingFile, type FileStore } from '../../storage/file-store.ts';
import { loadStored } from '../../records/definitions.ts';
import { lostFilesOf, writeArchive, type ArchivePart } from './archive.ts';

export interface BackupOptions {
  limits: Limits;
  /** Without a store, the contents of uploaded files are left out. */
  files?: FileStore;
  /** Called once the tables have been read. It throws to call the backup off. */
  confirm?: () => Promise<void>;
  signal?: AbortSignal;
}

async function* linesOf(connection: Connection, table: WholeTable): AsyncGenerator<string> {
  yield `${JSON.stringify(table.columns.map(({ name }) => name))}\n`;
  for await (const rows of dumpTable(connection, table))
    yield rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

async function fileParts(connection: Connection, files: FileStore): Promise<ArchivePart[]> {
  return (await usedFileIds(connection)).map((id) => ({
    name: `files/${id}`,
    // One lost file must not leave all else without a backup.
    pieces: () =>
      files.get(id).catch((error: unknown) => {
        if (error instanceof MissingFile) return null;
        throw error;
      }),
  }));
}

/** Writes what the connection sees, in the storage version that it has. Gives the ids of the files whose bytes are lost. */
export async function writeBackup(
  connection: Connection,
  path: string,
  { limits, files, confirm, signal }: BackupOptions,
): Promise<string[]> {
  const { dialect } = connection;
  const { revision, source } = (await definitionAfter(connection, 0))!;
  const version = await storedVersion(connection);
  const entities = [...loadStored(source, limits).entities.values()];
  const tables = [...systemTables(version, dialect), ...entities.map((one) => entityTable(one, dialect))];
  const parts: ArchivePart[] = [
    ...tables.map((table) => ({
      name: `tables/${table.name}.jsonl`,
      pieces: () => linesOf(connection, table),
    })),
    { name: 'app.yaml', pieces: async () => (await confirm?.(), [source]) },
    ...(files ? await fileParts(connection, files) : []),
  ];
  const about = {
    storage_version: version,
    revision,
    made_at: new Date().toISOString(),
    with_files: files !== undefined,
  };
  return lostFilesOf(await writeArchive(path, about, parts, signal));
}
