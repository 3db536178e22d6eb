import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { definition } from '../support/app.ts';
import { Client } from '../support/client.ts';
import { serving } from '../support/command.ts';
import { scratchFolder } from '../support/databases.ts';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const canFakeTerminal = spawnSync('script', ['-qec', 'true', '/dev/null']).status === 0;

const withFields = (fields: string) =>
  definition(`entities: { task: { fields: { ${fields} } } }
roles: { public: { grants: [{ entity: task, can: [read, create] }] } }
`);

function project() {
  const folder = scratchFolder();
  const file = join(folder, 'app.yaml');
  writeFileSync(file, withFields('name: text'));
  return { folder, file };
}

/** Waits for each text in turn, after the one before. */
function reading(output: () => string) {
  let at = 0;
  return async (text: string) => {
    await expect.poll(() => output().slice(at), { timeout: 30_000 }).toContain(text);
    at = output().indexOf(text, at) + text.length;
  };
}

it('follows each save, and applies only what adds', async () => {
  const { folder, file } = project();
  const server = await serving(['serve', folder, '--watch']);
  onTestFinished(() => void server.stop('SIGKILL'));
  const [said, client] = [reading(() => server.output.stderr), new Client(server.url)];
  await said('Watching');

  writeFileSync(file, withFields('name: text, due: dat'));
  await said('app.yaml:3:');
  await said('There is no type "dat"');

  writeFileSync(`${file}~`, withFields('name: text, due: date'));
  renameSync(`${file}~`, file);
  await said('Applied as revision 2.');
  await client.create('task', { name: 'One', due: '2026-03-01' });

  writeFileSync(file, withFields('name: text'));
  await said('Data that would be lost');
  await said(`ninefold apply ${folder} --allow-data-loss`);
  expect(await client.list('task')).toMatchObject([{ due: '2026-03-01' }]);

  writeFileSync(file, withFields('name: text, due: date'));
  await said('the applied definition again');
  expect((await server.stop()).status).toBe(0);
});

it.skipIf(!canFakeTerminal)('asks at a terminal, about the latest save alone', async () => {
  const { folder, file } = project();
  const child = spawn('script', ['-qec', 'exec "$NODE" "$MAIN" serve --watch --port 0', '/dev/null'], {
    cwd: folder,
    env: { ...process.env, NINEFOLD_DATABASE_URL: '', SHELL: '/bin/sh', NODE: process.execPath, MAIN },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  const said = reading(() => output);
  await said('Watching');
  const client = new Client(/http:\/\/[\w.]+:\d+/.exec(output)![0]);
  await client.create('task', { name: 'One' });

  child.stdin.write('y\n');
  writeFileSync(file, withFields('first: { type: text, was: name }'));
  await said('Apply it? [y/N]');
  writeFileSync(file, withFields('second: { type: text, was: name }'));
  await said('Apply it? [y/N]');
  child.stdin.write('y\n');
  await said('Applied as revision 2.');

  writeFileSync(file, withFields('due: date'));
  await said('type "lose"');
  child.stdin.write('y\n');
  await said('Nothing was changed.');
  expect(await client.list('task')).toMatchObject([{ second: 'One' }]);

  writeFileSync(file, withFields('ends: date'));
  await said('type "lose"');
  child.stdin.write('lose\n');
  await said('Applied as revision 3.');

  writeFileSync(file, withFields('due: { type: date, was: ends }'));
  await said('Apply it? [y/N]');
  child.stdin.write('\x03');
  expect(await once(child, 'close')).toEqual([0, null]);
});
