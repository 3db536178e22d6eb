import { copyFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query } from '../support/deployment.ts';

export const RELEASES = fileURLToPath(new URL('releases', import.meta.url));

export const read = (version: string, name: string) => readFileSync(join(RELEASES, version, name), 'utf8');
export const aboutOf = (version: string, kind: DatabaseKind) =>
  JSON.parse(read(version, `${kind.toLowerCase()}.json`));

export async function unpack(version: string, kind: DatabaseKind) {
  const place = emptyPlace(kind);
  copyFileSync(join(RELEASES, version, 'app.yaml'), join(place.folder, 'app.yaml'));
  cpSync(join(RELEASES, version, kind.toLowerCase()), join(place.folder, 'data'), { recursive: true });
  if (kind === 'PostgreSQL') {
    const [, server, name] = /(.*)\/(\w+)$/.exec(place.env.NINEFOLD_DATABASE_URL!)!;
    await query(
      { ...place, env: { NINEFOLD_DATABASE_URL: `${server}/postgres` } },
      `CREATE DATABASE ${name}`,
    );
    await query(place, read(version, 'postgresql.sql'));
  }
  return place;
}
