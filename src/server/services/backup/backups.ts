import { text } from 'node:stream/consumers';
import type { App } from '../../../core/definition/model.ts';
import type { Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import { dropTables } from '../../db/entities/reshape.ts';
import { definitionAfter, firstAppliedAt, latestRevision } from '../../db/stores/definitions.ts';
import { requireKnownVersion } from '../../db/system-tables.ts';
import type { FileStore } from '../files/file-store.ts';
import { loadStored } from '../migrate/definitions.ts';
import { Archive } from './archive.ts';
import type { BackupFolder } from './backup-folder.ts';
import { loadBackup, recordRestore } from './restore.ts';
import { writeBackup } from './write-backup.ts';

/** An app as one file: its definitions, records, history, accounts and uploads, in a form that either database can take. */
export class Backups {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
    readonly folder: BackupFolder,
    private readonly limits: Limits,
  ) {}

  /** Of one moment, however many people write meanwhile. Gives the ids of the files whose bytes are lost. */
  async write(path: string, signal?: AbortSignal): Promise<string[]> {
    const { files, limits } = this;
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
          writeBackup(connection, path, { limits, files, confirm, signal }),
        );
      } catch (error) {
        if (signal?.aborted || !(await isOvertaken())) throw error;
      }
    }
  }

  async onSchedule(kept: number, signal: AbortSignal): Promise<{ path: string; lostFiles: string[] }> {
    const begunAt = await this.database.lookUp(firstAppliedAt);
    return this.folder.add({ name: 'scheduled', kept, begunAt }, '', (path) => this.write(path, signal));
  }

  beforeChange(connection: Connection, change: string): Promise<string> {
    return this.folder.addBefore(connection, 'before', change);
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

  private async restoreWithin(
    connection: Connection,
    archive: Archive,
    app: App,
    replace: boolean,
  ): Promise<string | null> {
    const present = await definitionAfter(connection, 0);
    if (present && !replace)
      throw new Refusal(
        'IN_USE',
        'The database holds an app already. Restore into a new folder or database, or add --replace.',
      );
    const replaced = present && (await this.beforeChange(connection, 'restore'));
    if (present) await dropTables(connection, [...loadStored(present.source, this.limits).entities.values()]);
    await loadBackup(connection, archive, app, this.files);
    if (present) await recordRestore(connection, archive, app, present.revision);
    return replaced;
  }
}
