import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { Client } from '../support/client.ts';
import { ninefold, serving } from '../support/command.ts';
import { scratchFolder } from '../support/databases.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const DRIVER = join(ROOT, 'node_modules/better-sqlite3');

describe('installed outside the checkout', { timeout: 600_000 }, () => {
  const [source, prebuilds] = [scratchFolder(), scratchFolder()];
  const env = {
    // What `npm test` tells its scripts about this checkout must not reach the npm that installs.
    ...Object.fromEntries(
      Object.entries(process.env).filter(
        ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV$)/.test(name),
      ),
    ),
    npm_config_better_sqlite3_local_prebuilds: prebuilds,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
  };
  const run = async (cwd: string, program: string, ...args: string[]) =>
    (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();

  beforeAll(async () => {
    const files = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
    for (const file of files.split('\0').filter((file) => file && existsSync(join(ROOT, file))))
      cpSync(join(ROOT, file), join(source, file));
    await run(source, 'git', 'init');
    await run(source, 'git', 'add', '.');
    await run(
      source,
      'git',
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '-m',
      'All',
    );

    // The driver that is built already is offered as a prebuilt one, since compiling it takes minutes.
    const { version } = JSON.parse(readFileSync(join(DRIVER, 'package.json'), 'utf8'));
    const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
    await run(DRIVER, 'tar', 'czf', join(prebuilds, name), 'build/Release/better_sqlite3.node');
  });

  async function install(...what: string[]) {
    const prefix = scratchFolder();
    await run(prefix, 'npm', 'install', '--global', '--prefix', prefix, ...what);
    return prefix;
  }

  async function expectItWorks(prefix: string) {
    const cwd = scratchFolder();
    const options = { cwd, command: join(prefix, 'bin/ninefold') };
    const succeed = async (...args: string[]) => {
      const { status, stdout, stderr } = await ninefold(args, { ...options, input: 'a long password' });
      expect(status, stderr).toBe(0);
      return stdout.trim();
    };
    writeFileSync(join(cwd, 'parts.csv'), 'Name,Price\nBolt,0.25\nWheel,12.50\n');
    await succeed('init', 'shop', '--from', 'parts.csv');
    await succeed('user', 'add', 'shop', '--email', 'a@example.com', '--role', 'admin', '--password-stdin');
    const token = await succeed('token', 'shop', '--email', 'a@example.com');
    await succeed('init', 'example', '--example', 'expenses');

    const server = await serving(['serve', 'shop'], options);
    try {
      const admin = new Client(server.url, { authorization: `Bearer ${token}` });
      expect(await admin.list('part', { filter: 'price > 1' })).toMatchObject([
        { name: 'Wheel', price: '12.50' },
      ]);
      const message = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
      const tools = await admin.post('/mcp', message, { accept: 'application/json, text/event-stream' });
      expect(tools.text).toContain('list_records');

      const assets = (await (await fetch(server.url)).text()).match(/\/-\/assets\/[^"]+/g)!;
      expect(assets.some((asset) => asset.endsWith('.js'))).toBe(true);
      for (const asset of assets) expect((await fetch(server.url + asset)).status, asset).toBe(200);
    } finally {
      await server.stop();
    }
    const licences = (part: string) =>
      readFileSync(join(prefix, 'lib/node_modules/ninefold/dist', part, 'LICENSES.md'), 'utf8');
    expect(licences('cli')).toContain('## hono');
    expect(licences('client')).toContain('## react');
  }

  it('runs from the file that npm pack makes', async () => {
    const modules = join(source, 'node_modules');
    symlinkSync(join(ROOT, 'node_modules'), modules);
    const file = (await run(source, 'npm', 'pack').finally(() => rmSync(modules))).split('\n').at(-1)!;
    await expectItWorks(await install(join(source, file)));
  });

  it('runs from a git URL', async () => {
    await expectItWorks(await install('--install-links', `git+${pathToFileURL(source)}`));
  });
});
