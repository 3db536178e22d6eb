import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { App } from '../../../core/definition/model.ts';
import type { Limits } from '../../../core/limits.ts';
import { NO_SUCCESSION } from '../../../core/migration/succession.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Connection, Database } from '../../db/database.ts';
import { dumpTable, emptySystemTables, loadRows, tablesOf, type WholeTable } from '../../db/dump.ts';
import { dropTables } from '../../db/entities/reshape.ts';
import { addStorage, updateIndexes } from '../../db/entities/schema.ts';
import { definitionAfter, latestRevision, storeDefinition } from '../../db/stores/definitions.ts';
import { forgetUnusedFiles, usedFileIds } from '../../db/stores/files.ts';
import { requireKnownVersion, STORAGE_VERSION } from '../../db/system-tables.ts';
import { DRAFT_ENDING, type FileStore } from '../files/file-store.ts';
import { loadStored } from '../migrate/definitions.ts';
import { Archive, writeArchive, type Part } from './archive.ts';

const KEPT_BEFORE_CHANGES = 10;
const ROWS_AT_ONCE = 2000;

const stampOf = (at: Date): string => at.toISOString().replace(/[-:.]/g, '');

async function prune(folder: string, prefix: string, ending: string, kept: number): Promise<void> {
  const all = existsSync(folder) ? await readdir(folder) : [];
  const names = all.filter((name) => name.startsWith(prefix) && name.endsWith(ending));
  for (const name of names.sort().reverse().slice(kept)) await rm(join(folder, name), { force: true });
}

/** Adds to a series of backups. Drafts that a killed process left go first, and older backups only once the new one is whole. */
async function addToSeries(
  path: string,
  prefix: string,
  kept: number,
  write: () => Promise<void>,
): Promise<string> {
  await prune(dirname(path), prefix, DRAFT_ENDING, 0);
  await write();
  await prune(dirname(path), prefix, '.zip', kept);
  return path;
}

interface Writing {
  withFiles: boolean;
  /** Called once the tables have been read. It throws to call the backup off. */
  confirm?: () => Promise<void>;
  signal?: AbortSignal;
}

async function* linesOf(connection: Connection, table: WholeTable): AsyncGenerator<string> {
  yield `${JSON.stringify(table.columns.map(({ name }) => name))}\n`;
  for await (const rows of dumpTable(connection, table))
    yield rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

async function restoreTable(
  connection: Connection,
  table: WholeTable,
  bytes: AsyncIterable<Buffer>,
): Promise<void> {
  let names: string[] | undefined;
  const rows: FieldValue[][] = [];
  let rest = '';
  for await (const piece of Readable.from(bytes, { objectMode: false }).setEncoding(
    'utf8',
  ) as AsyncIterable<string>) {
    const lines = (rest + piece).split('\n');
    rest = lines.pop()!;
    names ??= lines.length > 0 ? (JSON.parse(lines.shift()!) as string[]) : undefined;
    for (const line of lines) rows.push(JSON.parse(line) as FieldValue[]);
    if (rows.length >= ROWS_AT_ONCE) await loadRows(connection, table, names!, rows.splice(0));
  }
  if (rows.length > 0) await loadRows(connection, table, names!, rows);
}

/** An app as one file: its definitions, records, history, accounts and uploads, in a form that either database can take. */
export class Backups {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
    /** For the backups that nobody names a file for. */
    private readonly folder: string,
    private readonly limits: Limits,
  ) {}

  /** Of one moment, however many people write meanwhile. */
  async write(path: string, signal?: AbortSignal): Promise<void> {
    for (;;) {
      const revision = await this.database.lookUp(latestRevision);
      // PostgreSQL shows a table that was rebuilt after the snapshot as empty, so a change of the app means a new start.
      const isOvertaken = async (): Promise<boolean> =>
        (await this.database.lookUp(latestRevision)) !== revision;
      const confirm = async (): Promise<void> => {
        if (await isOvertaken()) throw new Error('The app was changed during the backup.');
      };
      try {
        return await this.database.rehearse((connection) =>
          this.writeFrom(connection, path, { withFiles: true, confirm, signal }),
        );
      } catch (error) {
        if (signal?.aborted || !(await isOvertaken())) throw error;
      }
    }
  }

  onSchedule(kept: number, signal: AbortSignal): Promise<string> {
    const path = join(this.folder, `scheduled-${stampOf(new Date())}.zip`);
    return addToSeries(path, 'scheduled-', kept, () => this.write(path, signal));
  }

  /** Within the transaction that is about to change the app, so that it misses no write. Uploads stay where they are. */
  beforeChange(connection: Connection, change: string): Promise<string> {
    const path = join(this.folder, `before-${stampOf(new Date())}-${change}.zip`);
    return addToSeries(path, 'before-', KEPT_BEFORE_CHANGES, () =>
      this.writeFrom(connection, path, { withFiles: false }),
    );
  }

  /** All or nothing. An app that the database holds already is replaced only on request, and is backed up first. */
  async restore(path: string, replace: boolean): Promise<{ app: App; replaced: string | null }> {
    const archive = await Archive.open(path);
    try {
      requireKnownVersion(archive.manifest.storage_version, path);
      await archive.verify();
      const app = loadStored(await text(archive.read('app.yaml')), this.limits);
      const replaced = await this.database.write(
        (connection) => this.restoreWithin(connection, archive, app, replace),
        { alone: true },
      );
      await this.database.analyse('all');
      return { app, replaced };
    } finally {
      archive.close();
    }
  }

  private async writeFrom(
    connection: Connection,
    path: string,
    { withFiles, confirm, signal }: Writing,
  ): Promise<void> {
    const { revision, source } = (await definitionAfter(connection, 0))!;
    const tables = tablesOf(loadStored(source, this.limits), connection.dialect);
    const parts: Part[] = [
      ...tables.map((table) => ({
        name: `tables/${table.name}.jsonl`,
        pieces: () => linesOf(connection, table),
      })),
      { name: 'app.yaml', pieces: async () => (await confirm?.(), [source]) },
      ...(withFiles ? await usedFileIds(connection) : []).map((id) => ({
        name: `files/${id}`,
        pieces: () => this.store.get(id),
      })),
    ];
    const about = {
      storage_version: STORAGE_VERSION,
      revision,
      made_at: new Date().toISOString(),
      with_files: withFiles,
    };
    await writeArchive(path, about, parts, signal);
  }

  private async restoreWithin(
    connection: Connection,
    archive: Archive,
    app: App,
    replace: boolean,
  ): Promise<string | null> {
    const { dialect } = connection;
    const { parts, revision } = archive.manifest;
    const present = await definitionAfter(connection, 0);
    if (present && !replace)
      throw new Refusal(
        'IN_USE',
        'The database holds an app already. Restore into a new folder or database, or add --replace.',
      );
    const replaced = present && (await this.beforeChange(connection, 'restore'));
    if (present) await dropTables(connection, [...loadStored(present.source, this.limits).entities.values()]);
    await emptySystemTables(connection);

    await addStorage(connection, [...app.entities.values()], []);
    for (const table of tablesOf(app, dialect))
      await restoreTable(connection, table, archive.read(`tables/${table.name}.jsonl`));
    // Their bytes are not in a backup, so no record may take them up.
    await forgetUnusedFiles(connection);
    for (const statement of dialect.beforeAltering) await connection.run(statement);
    await updateIndexes(connection, app);
    for (const [, id] of Object.keys(parts).map((name) => /^files\/(\w+)$/.exec(name) ?? []))
      if (id) await this.store.put(id, archive.read(`files/${id}`));

    // Running servers follow a revision only if it is later than theirs.
    if (present) {
      const changes = [
        { kind: 'edit' as const, description: `Restores the backup of ${archive.manifest.made_at}` },
      ];
      const stored = {
        revision: Math.max(present.revision, revision) + 1,
        source: app.source,
        applied_at: new Date().toISOString(),
      };
      await storeDefinition(connection, { ...stored, applied_by: null, changes }, NO_SUCCESSION);
    }
    return replaced;
  }
}
