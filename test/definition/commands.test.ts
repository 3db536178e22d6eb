import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { aggregateRecords } from '../../src/server/records/read/aggregate.ts';
import { definition, load } from '../support/app.ts';
import { Client } from '../support/client.ts';
import { ninefold, serving, start } from '../support/command.ts';
import { databaseEnvironment, onBothDatabases, scratchFolder } from '../support/databases.ts';

const OLD = definition('entities:\n  item:\n    fields: { name: text, size: text, spare: text }\n');
const NEW = definition('entities:\n  thing:\n    was: item\n    fields: { name: text, size: integer }\n');
const ROWS = 3000;

onBothDatabases('plan and apply as commands', (kind) => {
  async function filled() {
    const [folder, env] = [scratchFolder(), databaseEnvironment(kind)];
    const instance = await Instance.open(folder, readSettings(env));
    const app = load(OLD);
    const bodies = Array.from({ length: ROWS }, (_, size) => ({
      body: { name: `Item ${size}`, size: String(size), spare: 'x' },
    }));
    await instance.definitions.create(app, (writer) => writer.createAll(app.entities.get('item')!, bodies));
    writeFileSync(join(folder, 'app.yaml'), NEW);
    return { folder, env, instance };
  }

  it('shows, refuses, applies under a running server, and goes back', async () => {
    const { folder, env, instance } = await filled();
    await instance.accounts.add({ name: 'Admin', email: 'a@example.com', roles: ['admin'] }, null);
    const { token } = await instance.tokens.create(
      await instance.accounts.withEmail('a@example.com'),
      'test',
    );
    await instance.close();
    const server = await serving(['serve', folder], { env });
    const admin = new Client(server.url, { authorization: `Bearer ${token}` });
    const run = (...args: string[]) => ninefold([args[0]!, folder, ...args.slice(1)], { env });
    try {
      const plan = await run('plan');
      expect(plan.status).toBe(0);
      expect(plan.stdout).toContain('> Renames the table “Item” to “Thing”.');
      expect(plan.stdout).toMatch(
        /“Spare” of Item is removed, with its values in 3,000 records.\n +Item 0 \(\w+\): "x"/,
      );
      expect((await run('apply')).status).toBe(1);
      expect(await admin.list('item', { limit: 1 })).toMatchObject([{ size: '0', spare: 'x' }]);

      const { backup } = JSON.parse((await run('apply', '--allow-data-loss', '--json')).stdout);
      expect(await admin.list('thing', { limit: 1 })).toMatchObject([{ size: 0 }]);
      expect((await run('apply')).stdout).toBe('The applied definition is up to date.\n');
      expect((await run('apply', '--revision', '1')).status).toBe(0);
      expect(readFileSync(join(folder, 'app.yaml'), 'utf8')).toBe(OLD);
      expect(await admin.list('item', { limit: 1 })).toMatchObject([{ size: '0', spare: null }]);

      expect((await run('restore', '--from', backup, '--replace')).status).toBe(0);
      expect(await admin.list('item', { limit: 1 })).toMatchObject([{ size: '0', spare: 'x' }]);
      expect((await run('revisions')).stdout).toMatch(/^4 .*\n +Restores the backup/);
    } finally {
      await server.stop();
    }
  });

  it('leaves the old app or the new, whole, when apply is killed', async () => {
    const { folder, env, instance } = await filled();
    const state = async () => {
      const records = await instance.definitions.current();
      const entity = [...records.app.entities.values()][0]!;
      const { groups } = await records.read(OPERATOR, (reader) =>
        aggregateRecords(
          reader,
          entity,
          entity.name === 'item' ? { max: ['size', 'spare'] } : { sum: ['size'] },
        ),
      );
      return groups[0];
    };
    const backups = () =>
      readdirSync(folder, { recursive: true }).filter((name) => /\.zip$/.test(String(name))).length;
    const old = await state();
    const outcomes: string[] = [];
    // The backup is finished just before the first table is altered, so these kills fall among the alterations.
    for (let delay = 0; outcomes.at(-1) !== 'new'; delay = delay * 3 + 4) {
      const taken = backups();
      const { child, ended } = start(['apply', folder, '--allow-data-loss'], { env });
      while (backups() === taken && child.exitCode === null) await sleep(1);
      await sleep(delay);
      child.kill('SIGKILL');
      await ended;
      const now = await state();
      expect([old, { key: null, count: ROWS, sum: { size: (ROWS * (ROWS - 1)) / 2 } }]).toContainEqual(now);
      outcomes.push(now!.sum ? 'new' : 'old');
    }
    expect(outcomes).toContain('old');
    await instance.close();
  });
});
