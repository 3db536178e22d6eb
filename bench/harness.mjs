import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

export function ninefold(args, env = process.env) {
  return execFileSync(process.execPath, [MAIN, ...args], { env, encoding: 'utf8' });
}

export async function serve(folder, env = process.env) {
  const child = spawn(process.execPath, [MAIN, 'serve', folder, '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [url] = /http:\S+/.exec(await once(child.stdout, 'data'));
  return { url, stop: () => (child.kill(), once(child, 'close')) };
}

export async function inScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), 'ninefold-bench-'));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function median(times) {
  return Number(times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1));
}

export function describeMachine() {
  return `${availableParallelism()} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`;
}
