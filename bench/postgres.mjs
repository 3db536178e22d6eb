// A PostgreSQL server of the benchmark's own, with default settings, whose data stays in the cache folder.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { atExit } from './harness.mjs';

const DEBIAN = '/usr/lib/postgresql';

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = [...process.env.PATH.split(delimiter), ...versions.map((one) => join(DEBIAN, one, 'bin'))];
  const found = folders.find((folder) => existsSync(join(folder, 'initdb')));
  if (!found) throw new Error("PostgreSQL's initdb is not on the PATH. Add it, or leave out postgres.");
  return found;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function withConnection(url, work) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

export async function startPostgres(cache) {
  const [programs, folder, port] = [findPrograms(), join(cache, 'postgres'), await freePort()];
  const data = join(folder, 'data');
  mkdirSync(folder, { recursive: true });
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const control = (program, ...args) =>
    execFileSync(join(programs, program), ['-D', data, ...args], { ...user, cwd: folder, stdio: 'pipe' });

  if (!existsSync(data)) control('initdb', '--username=bench', '--auth=trust', '-E', 'UTF8', '--locale=C');
  control('pg_ctl', '--wait', '-l', join(folder, 'log'), '-o', `-p ${port} -h 127.0.0.1 -k ''`, 'start');
  const urlOf = (database) => `postgres://bench@127.0.0.1:${port}/${database}`;
  const query = (text, database = 'postgres') =>
    withConnection(urlOf(database), (client) => client.query(text));
  return {
    urlOf,
    query,
    version: (await query('SHOW server_version')).rows[0].server_version.split(' ')[0],
    stop: atExit(() => control('pg_ctl', '--wait', '--mode=fast', 'stop')),
  };
}
