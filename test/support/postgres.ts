import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function freePort() {
  return new Promise<number>((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address() as { port: number };
      server.close(() => resolve(port));
    });
  });
}

/** A throwaway server on loopback. `url` lacks only a database's name. `files` go into its data folder. */
export async function startPostgres(
  programs: string,
  { durable = false, files = {} as Record<string, string> } = {},
) {
  const folder = mkdtempSync(join(tmpdir(), 'ninefold-postgres-'));
  // PostgreSQL refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(programs, program), ['-D', join(folder, 'data'), ...args], {
      ...user,
      cwd: folder,
      stdio: 'pipe',
    });

  const port = await freePort();
  const settings = `-p ${port} -h 127.0.0.1 -k ${folder} -c max_connections=200 -c fsync=${durable ? 'on' : 'off'}`;
  run('initdb', '--username=ninefold', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, 'data', name), text, { mode: 0o600 });
    if (user) chownSync(join(folder, 'data', name), user.uid, user.gid);
  }
  run('pg_ctl', '--wait', '-l', join(folder, 'log'), '-o', settings, 'start');
  return {
    url: `postgres://ninefold@127.0.0.1:${port}/`,
    socketFolder: folder,
    stop() {
      run('pg_ctl', '--wait', '--mode=immediate', 'stop');
      return rm(folder, { recursive: true, force: true });
    },
  };
}
