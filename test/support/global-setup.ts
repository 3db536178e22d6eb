import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { hasPublicData } from './command.ts';
import { startPostgres } from './postgres.ts';
import { findChromium, findPostgres, findProgram } from './programs.ts';

declare module 'vitest' {
  interface ProvidedContext {
    postgres: string | null;
    scratch: string;
  }
}

export default async function setUp(project: TestProject) {
  const programs = findPostgres();
  const missing = [
    !programs &&
      'PostgreSQL was not found, so every test named "on PostgreSQL" is skipped. On Debian: apt-get install postgresql',
    !findChromium() &&
      'Chromium is not on the PATH, so the tests in test/browser are skipped. On Debian: apt-get install chromium-headless-shell',
    !findProgram('weed') &&
      'SeaweedFS (weed) is not on the PATH, so the tests in test/servers are skipped. conda-forge has it as seaweedfs.',
    !findProgram('nginx') &&
      'nginx is not on the PATH, so the tests behind a proxy are skipped. On Debian: apt-get install nginx',
    !findProgram('prlimit') &&
      'prlimit is not on the PATH, so the tests of a full disk are skipped. On Debian: apt-get install util-linux',
    !hasPublicData && '../shared/data/public is absent, so the tests of public spreadsheets are skipped.',
  ].filter(Boolean);
  if (missing.length > 0 && process.env.NINEFOLD_TEST_NO_SKIP)
    throw new Error(`No test may be skipped here.\n${missing.join('\n')}`);

  const postgres = programs ? await startPostgres(programs) : null;
  const scratch = mkdtempSync(join(tmpdir(), 'ninefold-test-'));
  project.provide('postgres', postgres?.url ?? null);
  project.provide('scratch', scratch);
  return async () => {
    await Promise.all([rm(scratch, { recursive: true, force: true }), postgres?.stop()]);
    for (const line of missing) console.warn(line);
  };
}
