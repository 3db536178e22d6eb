import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Other people's spreadsheets, which are not part of the project. Tests that read them are skipped without them. */
export const PUBLIC_DATA = fileURLToPath(new URL('../../../shared/data/public', import.meta.url));
export const hasPublicData = existsSync(PUBLIC_DATA);

export interface Options {
  env?: Record<string, string>;
  input?: string;
  cwd?: string;
  /** An installed command, in place of this checkout's. */
  command?: string;
}

export function start(args: string[], { env, input = '', cwd, command }: Options) {
  // Most commands of a test end before optimising their code would pay. A test of heavy work states Node's options itself.
  const flags = env?.NODE_OPTIONS ? [] : ['--no-opt'];
  const child = spawn(command ?? process.execPath, command ? args : [...flags, MAIN, ...args], {
    env: { ...process.env, NINEFOLD_DATABASE_URL: '', ...env },
    cwd,
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => undefined).end(input);
  const ended = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }));
  return { child, output, ended };
}

/** Runs the built command to its end. */
export function ninefold(args: string[], options: Options = {}) {
  return start(args, options).ended;
}

/** Runs `serve` or `demo` on a free port, and waits for its address. */
export async function serving(args: string[], options: Options = {}) {
  const { child, output, ended } = start([...args, '--port', '0'], options);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const address = /http:\/\/[\w.]+:\d+/.exec(output.stdout);
      if (address) resolve(address[0]);
    });
    void ended.then(({ stderr }) => reject(new Error(`It ended without serving: ${stderr}`)));
  });
  return {
    url,
    output,
    pid: child.pid!,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}
