import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Limits } from '../../../core/limits.ts';
import type { Connection } from '../../db/database.ts';
import { firstAppliedAt } from '../../db/stores/definitions.ts';
import { backupsFolder } from '../../app-folder.ts';
import { DRAFT_ENDING } from '../../storage/file-store.ts';
import type { Settings } from '../../settings.ts';
import { Archive } from './archive.ts';
import { writeBackup } from './write-backup.ts';

/**
 * The name under which scheduled backups claim their ticks. It has no dot, so it cannot clash with a timer's
 * name.
 */
export const SCHEDULE_NAME = 'backups';

const KEPT_BEFORE_CHANGES = 10;
const BACKUP_NAME = /^(scheduled|before|upgrade)-(\d{8}T\d{9}Z).*\.zip$/;

export const stampOf = (at: Date): string => at.toISOString().replace(/[-:.]/g, '');

interface Series {
  name: 'scheduled' | 'before' | 'upgrade';
  kept: number;
  /** When this database got its app. */
  begunAt: string;
}

async function fileIdsIn(path: string, among: Set<string>): Promise<string[]> {
  const archive = await Archive.open(path).catch(() => null);
  archive?.close();
  return [...among].filter((id) => archive?.manifest.parts[`files/${id}`]);
}

/** The folder for automatic backups. Each belongs to a series, of which only the newest are kept. */
export class BackupFolder {
  readonly path: string;
  private readonly limits: Limits;

  constructor(appFolder: string, settings: Settings) {
    this.path = settings.backupFolder ?? backupsFolder(appFolder);
    this.limits = settings.limits;
  }

  /** Newest first. */
  async list(): Promise<{ path: string; series: string; stamp: string }[]> {
    const backups = (await this.names()).flatMap((name) => {
      const [, series, stamp] = BACKUP_NAME.exec(name) ?? [];
      return series && stamp ? { path: join(this.path, name), series, stamp } : [];
    });
    return backups.sort((a, b) => b.stamp.localeCompare(a.stamp));
  }

  /**
   * Call this inside the transaction that is about to change the data, so that the backup misses no write. It
   * does not include uploads.
   */
  async addBefore(connection: Connection, name: 'before' | 'upgrade', label: string): Promise<string> {
    const series = { name, kept: KEPT_BEFORE_CHANGES, begunAt: await firstAppliedAt(connection) };
    const write = (path: string): Promise<string[]> => writeBackup(connection, path, { limits: this.limits });
    return (await this.add(series, `-${label}`, write)).path;
  }

  /** Removes partial files that a killed process left, writes the backup, and only then removes older backups. */
  async add(
    series: Series,
    suffix: string,
    write: (path: string) => Promise<string[]>,
  ): Promise<{ path: string; lostFiles: string[] }> {
    const stamp = stampOf(new Date());
    const path = join(this.path, `${series.name}-${stamp}${suffix}.zip`);
    for (const name of await this.names())
      if (name.startsWith(`${series.name}-`) && name.endsWith(DRAFT_ENDING))
        await rm(join(this.path, name), { force: true });
    const lostFiles = await write(path);
    await this.removeOld(series, stamp, lostFiles);
    return { path, lostFiles };
  }

  /**
   * Keeps three kinds of backup: one from before this database was created, which may be all that is left of
   * another database; one dated in the future by a wrong clock, which does not count among the newest; and
   * the last copy of a lost file.
   */
  private async removeOld(series: Series, newest: string, lostFiles: string[]): Promise<void> {
    const begun = stampOf(new Date(series.begunAt));
    const own = (await this.list()).filter(
      (backup) =>
        backup.series === series.name && backup.stamp <= newest && (backup.stamp >= begun || begun > newest),
    );
    const withoutCopy = new Set(lostFiles);
    for (const [index, { path }] of own.entries()) {
      const copies = withoutCopy.size > 0 ? await fileIdsIn(path, withoutCopy) : [];
      for (const id of copies) withoutCopy.delete(id);
      if (index >= series.kept && copies.length === 0) await rm(path, { force: true });
    }
  }

  private async names(): Promise<string[]> {
    return existsSync(this.path) ? readdir(this.path) : [];
  }
}
