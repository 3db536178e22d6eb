import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

export function findProgram(...names: string[]) {
  return names.flatMap((name) => onPath().map((folder) => join(folder, name))).find(existsSync) ?? null;
}

export function findChromium() {
  // The shell has no window to draw, and opens a page for half the work.
  return findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
}

/** The folder of PostgreSQL's server programs. Debian keeps them off the PATH. */
export function findPostgres(names = ['initdb', 'pg_ctl', 'postgres']) {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...onPath(), ...versions.map((version) => join(debian, version, 'bin'))];
  return folders.find((folder) => names.every((name) => existsSync(join(folder, name)))) ?? null;
}
