import { text } from 'node:stream/consumers';
import { loadDefinition } from '../../../core/definition/load-definition.ts';
import type { App } from '../../../core/definition/model.ts';
import type { Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import { dropTables } from '../../db/entities/reshape.ts';
import {
  definitionAfter,
  firstAppliedAt,
  latestRevision,
  type StoredDefinition,
} from '../../db/stores/definitions.ts';
import { requireKnownVersion } from '../../db/system-tables.ts';
import { Records } from '../../records/records.ts';
import { DatabaseDamaged } from '../../storage-fault.ts';
import { hasAdmin } from '../users/service.ts';
import type { FileStore } from '../../storage/file-store.ts';
import { loadStored } from '../../records/definitions.ts';
import { Archive, lostFilesOf, type Manifest } from './archive.ts';
import type { BackupFolder } from './backup-folder.ts';
import { keepLaterChanges, readLaterChanges, type LaterChanges } from './later-changes.ts';
import { loadBackup, recordRestore } from './restore.ts';
import { writeBackup } from './write-backup.ts';

export interface Restored {
  app: App;
  /** The path of the backup that holds the replaced data and its definition. */
  replaced: string | null;
  replacedSource?: string;
  /** The addresses of the people who have less access than the backup gave them. */
  restricted: string[];
  hasAdmin: boolean;
  lostFiles: string[];
}

/** An app as one file: its definitions, records, history, accounts and uploads, in a form that either database can take. */
export class Backups {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
    readonly folder: BackupFolder,
    private readonly limits: Limits,
  ) {}

  async requireSound(): Promise<void> {
    await this.database.checkIntegrity?.('full');
  }

  /**
   * Writes a consistent snapshot while other writes go on. Returns the ids of the files whose contents are
   * missing.
   */
  async write(path: string, signal?: AbortSignal): Promise<string[]> {
    const { files, limits } = this;
    for (;;) {
      const revision = await this.database.lookUp(latestRevision);
      // PostgreSQL shows a table that was rebuilt after the snapshot as empty, so the backup starts again if
      // the definition changes.
      const definitionChanged = async (): Promise<boolean> =>
        (await this.database.lookUp(latestRevision)) !== revision;
      const confirm = async (): Promise<void> => {
        if (await definitionChanged()) throw new Error('The app was changed during the backup.');
      };
      try {
        return await this.database.withRollback((connection) =>
          writeBackup(connection, path, { limits, files, confirm, signal }),
        );
      } catch (error) {
        if (signal?.aborted || !(await definitionChanged())) throw error;
      }
    }
  }

  async onSchedule(kept: number, signal: AbortSignal): Promise<{ path: string; lostFiles: string[] }> {
    // A damaged database may yield too few rows without an error, and that backup would push a good one out.
    await this.requireSound();
    const begunAt = await this.database.lookUp(firstAppliedAt);
    return this.folder.add({ name: 'scheduled', kept, begunAt }, '', (path) => this.write(path, signal));
  }

  beforeChange(connection: Connection, change: string): Promise<string> {
    return this.folder.addBefore(connection, 'before', change);
  }

  /**
   * All or nothing. An app that the database holds already is replaced only on request, and is backed up first.
   * `readElsewhere` is for a new database that is to take the place of another.
   */
  async restore(
    path: string,
    replace: boolean,
    readElsewhere?: (manifest: Manifest) => Promise<LaterChanges | null>,
  ): Promise<Restored> {
    const archive = await Archive.open(path);
    try {
      const { manifest } = archive;
      requireKnownVersion(manifest.storage_version, path);
      await archive.verify();
      const app = loadStored(await text(archive.read('app.yaml')), this.limits);
      await this.requireSound();
      const restored = await this.database.write(
        async (connection): Promise<Restored> => {
          const present = await this.clear(connection, manifest, replace);
          const later = present?.later ?? (await readElsewhere?.(manifest));
          await loadBackup(connection, archive, app, this.files);
          if (present) await recordRestore(connection, archive, app, present.revision);
          const restricted = later ? await keepLaterChanges(connection, app, later) : [];
          const records = new Records(this.database, app, await latestRevision(connection), this.limits);
          return {
            app,
            replaced: present?.backup ?? null,
            replacedSource: present?.source,
            restricted,
            hasAdmin: await hasAdmin(records, connection),
            lostFiles: lostFilesOf(manifest.missing),
          };
        },
        { alone: true },
      );
      await this.database.analyse('all');
      return restored;
    } finally {
      archive.close();
    }
  }

  /** Backs up the app that the database holds, if any, and drops its tables. */
  private async clear(
    connection: Connection,
    manifest: Manifest,
    replace: boolean,
  ): Promise<(StoredDefinition & { backup: string; later: LaterChanges }) | null> {
    const present = await definitionAfter(connection, 0);
    if (!present) return null;
    if (!replace)
      throw new Refusal(
        'IN_USE',
        'The database holds an app already. Restore into a new folder or database, or add --replace.',
      );
    const { app } = loadDefinition(present.source, this.limits);
    if (!app) throw new DatabaseDamaged(new Error('its definition cannot be read'));
    const backup = await this.beforeChange(connection, 'restore');
    const later = await readLaterChanges(connection, manifest);
    await dropTables(connection, [...app.entities.values()]);
    return { ...present, backup, later };
  }
}
