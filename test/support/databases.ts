import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { describe, inject } from 'vitest';

export type DatabaseKind = 'SQLite' | 'PostgreSQL';

export const hasPostgres = inject('postgres') !== null;

/** A new folder, which is removed after the run. */
export function scratchFolder() {
  return mkdtempSync(join(inject('scratch'), 'app-'));
}

/** The environment that gives an app a new database of this kind. */
export function databaseEnvironment(kind: DatabaseKind): Record<string, string> {
  return {
    NINEFOLD_DATABASE_URL:
      kind === 'SQLite' ? '' : `${inject('postgres')}app_${randomUUID().slice(0, 13).replace('-', '')}`,
  };
}

export function onBothDatabases(name: string, tests: (kind: DatabaseKind) => void) {
  describe(`${name} on SQLite`, () => tests('SQLite'));
  describe.skipIf(!hasPostgres)(`${name} on PostgreSQL`, () => tests('PostgreSQL'));
}
