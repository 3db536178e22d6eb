import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { MIGRATIONS } from '../../src/server/db/migrations/index.ts';
import { STORAGE_VERSION } from '../../src/server/db/system-tables.ts';
import { Archive } from '../../src/server/features/backup/archive.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases } from '../support/databases.ts';
import { emptyPlace, query, withInstance, type Place } from '../support/deployment.ts';
import { columnsAt } from './layout.ts';
import { RELEASES, unpack } from './unpack.ts';

const FIRST = '0.1.0';

const open = (place: Place) => withInstance(place, async () => undefined);
const backupsOf = ({ folder }: Place) => join(folder, 'data', 'backups');
const versionOf = async (place: Place) =>
  Number((await query(place, 'SELECT * FROM _ninefold'))[0].storage_version);

function failLastMigration() {
  const spy = vi.spyOn(
    MIGRATIONS.findLast(({ updateRows }) => updateRows)!,
    'updateRows',
  );
  onTestFinished(() => spy.mockRestore());
  spy.mockRejectedValueOnce(new Error('Cut off'));
}

onBothDatabases('a database of an earlier storage version', (kind) => {
  it('is backed up as it was and migrated, once, by commands that start together', async () => {
    const place = await unpack(FIRST, kind);
    const orders = await query(place, 'SELECT id FROM "order" ORDER BY id');
    const ended = await Promise.all([1, 2].map(() => ninefold(['revisions', place.folder], place)));
    expect(ended).toMatchObject([{ status: 0 }, { status: 0 }]);
    expect(await versionOf(place)).toBe(STORAGE_VERSION);

    const names = readdirSync(backupsOf(place));
    expect(names).toEqual([expect.stringMatching(/^upgrade-.*\.zip$/)]);
    const file = join(backupsOf(place), names[0]!);
    const archive = await Archive.open(file);
    archive.close();
    expect(archive.manifest.storage_version).toBe(1);
    await withInstance(place, ({ backups }) => backups.restore(file, true));
    expect(await query(place, 'SELECT id FROM "order" ORDER BY id')).toEqual(orders);
  });

  it('stays as it was when the backup or a migration fails', async () => {
    const [place, other] = [await unpack(FIRST, kind), await unpack(FIRST, kind)];
    const before = await columnsAt(place);
    mkdirSync(join(other.folder, 'data'), { recursive: true });
    writeFileSync(backupsOf(other), 'not a folder');
    await expect(open(other)).rejects.toThrow('backups');
    failLastMigration();
    await expect(open(place)).rejects.toThrow('Cut off');
    for (const one of [place, other])
      expect([await versionOf(one), await columnsAt(one)]).toEqual([1, before]);

    await open(place);
    expect(await versionOf(place)).toBe(STORAGE_VERSION);
  });

  it("in a backup is restored whole or not at all, into a new database's tables", async () => {
    const [place, file] = [emptyPlace(kind), join(RELEASES, FIRST, 'backup.zip')];
    await open(place);
    const before = await columnsAt(place);
    failLastMigration();
    await expect(withInstance(place, ({ backups }) => backups.restore(file, false))).rejects.toThrow(
      'Cut off',
    );
    expect(await columnsAt(place)).toEqual(before);
    await withInstance(place, ({ backups }) => backups.restore(file, false));
    expect(await columnsAt(place)).toEqual(expect.arrayContaining(before));
  });
});
