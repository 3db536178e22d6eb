import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'vitest';
import { STORAGE_VERSION } from '../../src/server/db/system-tables.ts';
import { startApp } from '../support/app.ts';
import { scratchFolder } from '../support/databases.ts';
import { findPostgres } from '../support/programs.ts';
import { layoutOf } from './layout.ts';
import { DEFINITION, fill, FIRST_DEFINITION } from './sample.ts';

/* `npm run record-release`. It is run as a test for the sake of the throwaway PostgreSQL. */

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

it(`writes the databases of release ${version}`, async () => {
  const release = join('test', 'upgrades', 'releases', version);
  if (existsSync(release))
    throw new Error(
      `Release ${version} is recorded already. Its files are what users have, so they never change.`,
    );
  const draft = scratchFolder();
  writeFileSync(join(draft, 'app.yaml'), DEFINITION);
  for (const kind of ['SQLite', 'PostgreSQL'] as const) {
    const app = await startApp(kind, FIRST_DEFINITION);
    const known = await fill(app);
    const { folder, settings, backups } = app.instance;
    if (kind === 'SQLite') await backups.write(join(draft, 'backup.zip'));
    await app.stop();

    const own = join(draft, kind.toLowerCase());
    mkdirSync(own);
    cpSync(join(folder, 'data'), own, {
      recursive: true,
      filter: (path) => !/(backups|-shm|-wal)$/.test(path),
    });
    if (settings.databaseUrl) {
      const args = ['--inserts', '--no-owner', '--no-privileges', settings.databaseUrl];
      const dump = execFileSync(join(findPostgres(['postgres', 'pg_dump'])!, 'pg_dump'), args, {
        encoding: 'utf8',
      });
      // Without psql's own commands, the driver can load it.
      writeFileSync(join(draft, 'postgresql.sql'), dump.replace(/^\\(un)?restrict .*\n/gm, ''));
    }
    const { answers, ...rest } = known;
    const about = { storageVersion: STORAGE_VERSION, layout: await layoutOf(kind, DEFINITION), ...rest };
    writeFileSync(`${own}.json`, `${JSON.stringify(about, null, 2)}\n`);
    writeFileSync(`${own}-answers.jsonl`, answers.map((answer) => `${JSON.stringify(answer)}\n`).join(''));
  }
  cpSync(draft, release, { recursive: true });
});
