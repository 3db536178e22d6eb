import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { spooled } from '../../src/server/features/import-export/spool.ts';
import { folderOf } from '../sheets/files.ts';
import { ninefold } from '../support/command.ts';

const MAIN = new URL('../../dist/cli/main.js', import.meta.url).pathname;

it("writes today's name of the zone and a locale, and leaves no file of init or export for other users to read", async () => {
  const cwd = folderOf({ 'tasks.csv': 'Task,Due\nPaint,25/03/2026\n' });
  const env = { TZ: 'Asia/Calcutta', LC_ALL: 'C' };
  const { stdout } = await ninefold(['init', 'app', '--from', 'tasks.csv'], { cwd, env });
  expect(stdout).toContain('a typed 03/04/2026 is 3 April');
  expect(readFileSync(join(cwd, 'app/app.yaml'), 'utf8')).toContain(
    'timezone: Asia/Kolkata\n  locale: en-IN',
  );

  writeFileSync(join(cwd, 'earlier.xlsx'), '', { mode: 0o644 });
  await ninefold(['export', 'app', 'task', '--out', 'earlier.xlsx'], { cwd });
  const redirected = openSync(join(cwd, 'redirected.csv'), 'w', 0o644);
  spawnSync(process.execPath, [MAIN, 'export', 'app', 'task'], {
    cwd,
    env: { ...process.env, NINEFOLD_DATABASE_URL: '' },
    stdio: ['ignore', redirected, 'inherit'],
  });
  closeSync(redirected);
  for (const name of ['app/app.yaml', 'earlier.xlsx', 'redirected.csv']) {
    const { mode, size } = statSync(join(cwd, name));
    expect([name, mode & 0o777, size > 0]).toEqual([name, 0o600, true]);
  }
});

it('keeps an unfinished workbook in no file that has a name', async () => {
  const folder = folderOf();
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  async function* pieces() {
    yield Buffer.from('first, ');
    expect(readdirSync(folder)).toEqual([]);
    yield Buffer.from('second');
  }
  let text = '';
  for await (const piece of spooled(pieces())) text += piece.toString();
  expect(text).toBe('first, second');
});
