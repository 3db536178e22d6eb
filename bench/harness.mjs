// Running the built command and other servers, and cleaning up after them.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  cpSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
} from 'node:fs';
import { availableParallelism, constants, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
export const DEFAULT_CACHE = join(tmpdir(), 'ninefold-bench');

export const run = promisify(execFile);
export const remark = (text) => console.error(text);

const chores = new Set();

/** Does the chore when the process ends, however it does, unless the returned function has done it before. */
export function atExit(chore) {
  if (!process.listeners('exit').includes(doChores)) {
    process.on('exit', doChores);
    for (const signal of ['SIGINT', 'SIGTERM'])
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  chores.add(chore);
  return () => chores.delete(chore) && chore();
}

function doChores() {
  for (const chore of [...chores].reverse()) chore();
}

export function scratchIn(parent) {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'scratch-'));
  return { folder, remove: atExit(() => rmSync(folder, { recursive: true, force: true })) };
}

/** Waits for the disk, which would otherwise write the copy in the middle of a measurement. */
export function scratchCopyOf(original, parent) {
  const scratch = scratchIn(parent);
  cpSync(original, scratch.folder, { recursive: true });
  for (const name of readdirSync(scratch.folder, { recursive: true })) {
    const file = openSync(join(scratch.folder, name));
    fsyncSync(file);
    closeSync(file);
  }
  return scratch;
}

/** The environment of a command on this PostgreSQL database, or else on SQLite. */
export const environmentFor = (databaseUrl = '') => ({ ...process.env, NINEFOLD_DATABASE_URL: databaseUrl });

export async function ninefold(args, env = environmentFor()) {
  const running = run(process.execPath, [MAIN, ...args], { env });
  const end = atExit(() => running.child.kill());
  return (await running.finally(end)).stdout.trim();
}

/** Starts a Node program whose standard error goes to the file `log`, and waits until it prints its address. */
export async function startServer(args, env, log) {
  const errors = openSync(log, 'w');
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', errors] });
  closeSync(errors);
  const end = atExit(() => child.kill());
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\/\/[\w.:]+/.exec(line) ?? [];
    if (!url) continue;
    child.stdout.resume();
    return { url, pid: child.pid, stop: () => (end(), exited) };
  }
  throw new Error(`${args.join(' ')} ended before it listened.\n${readFileSync(log, 'utf8')}`);
}

export const serve = (folder, env = environmentFor(), log = join(folder, 'serve.log')) =>
  startServer([MAIN, 'serve', folder, '--port', '0'], env, log);

export function describeMachine() {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${availableParallelism()} cores (${cpus()[0].model.trim()}), ${memory} GB, ${process.platform}, Node ${process.version}`;
}
