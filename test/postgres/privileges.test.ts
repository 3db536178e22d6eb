import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import pg from 'pg';
import { describe, expect, inject, it, onTestFinished, vi } from 'vitest';
import { log } from '../../src/server/log.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition, load } from '../support/app.ts';
import { hasPostgres, scratchFolder } from '../support/databases.ts';

const NOTES = definition('entities:\n  note: { fields: { name: text } }\n');
const AND_TASKS = `${NOTES}  task: { fields: { name: text, note: { type: ref, to: note } } }\n`;

async function connectTo(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

/** A database on a host that, like Supabase, grants all that its owner makes to a role for visitors. */
async function generousHost() {
  const name = `host_${randomUUID().slice(0, 8)}`;
  const [owner, anon, reports, second] = ['owner', 'anon', 'reports', 'second'].map(
    (role) => `${name}_${role}`,
  );
  const urlOf = (role: string) => inject('postgres')!.replace('ninefold@', `${role}@`) + name;
  const cluster = await connectTo(`${inject('postgres')}postgres`);
  await cluster.query(
    `CREATE ROLE ${anon} LOGIN; CREATE ROLE ${reports} LOGIN; CREATE ROLE ${owner} LOGIN IN ROLE ${anon};
     CREATE ROLE ${second} LOGIN IN ROLE ${owner}`,
  );
  await cluster.query(`CREATE DATABASE ${name} OWNER ${owner}`);
  const root = await connectTo(urlOf('ninefold'));
  for (const kind of ['TABLES', 'SEQUENCES', 'FUNCTIONS'])
    await root.query(
      `ALTER DEFAULT PRIVILEGES FOR ROLE ${owner}, ${second} IN SCHEMA public GRANT ALL ON ${kind} TO ${anon}`,
    );
  await root.query(`ALTER DEFAULT PRIVILEGES FOR ROLE ${owner} GRANT SELECT ON TABLES TO PUBLIC`);
  await root.query(`SET ROLE ${owner}; CREATE TABLE blog (title text); RESET ROLE`);

  async function serve(role = owner!) {
    const instance = await Instance.open(
      scratchFolder(),
      readSettings({ NINEFOLD_DATABASE_URL: urlOf(role) }),
    );
    onTestFinished(() => instance.close());
    await instance.definitions.beginIfEmpty(load(NOTES));
    return instance;
  }

  /** The tables and functions on which the role has one of these privileges, by whatever way. */
  async function openTo(
    role: string,
    privileges = 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER',
  ) {
    const { rows } = await root.query(
      `SELECT relname AS name FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'v', 'S')
         AND has_table_privilege($1, oid, $2)
       UNION SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND proname ~ '^_'
         AND has_function_privilege($1, oid, 'EXECUTE') ORDER BY 1`,
      [role, privileges],
    );
    return rows.map((row) => row.name);
  }
  return { owner: owner!, anon: anon!, reports: reports!, second: second!, root, urlOf, serve, openTo };
}

async function restoreOver(instance: Instance) {
  const path = join(scratchFolder(), 'backup.zip');
  await instance.backups.write(path);
  await instance.backups.restore(path, true);
}

describe.skipIf(!hasPostgres)('default privileges on PostgreSQL', () => {
  it("give other roles nothing that is installed, applied or restored, and stay on others' tables", async () => {
    const { anon, urlOf, serve, openTo } = await generousHost();
    const instance = await serve();
    expect(await openTo(anon)).toEqual(['blog']);
    await instance.changes.apply(load(AND_TASKS));
    expect(await openTo(anon)).toEqual(['blog']);
    await restoreOver(instance);
    expect(await openTo(anon)).toEqual(['blog']);
    const visitor = await connectTo(urlOf(anon));
    for (const statement of ['SELECT * FROM task', "INSERT INTO _passwords VALUES ('a', 'b')"])
      await expect(visitor.query(statement)).rejects.toThrow('permission denied');
  });

  it('leave what the operator grants, through a restart, a change and a restore', async () => {
    const { owner, anon, reports, root, urlOf, serve, openTo } = await generousHost();
    await serve();
    await root.query(
      `GRANT SELECT ON note TO ${anon};
       GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${reports}; REVOKE ALL ON "user" FROM ${reports};
       ALTER DEFAULT PRIVILEGES FOR ROLE ${owner} GRANT SELECT, UPDATE ON TABLES TO ${reports}`,
    );
    const instance = await serve();
    await instance.changes.apply(load(AND_TASKS.replace('name: text', 'name: text, more: text')));
    await restoreOver(instance);
    expect([await openTo(anon), await openTo(anon, 'UPDATE')]).toEqual([['blog', 'note'], ['blog']]);
    expect((await openTo(reports)).filter((name) => !name.startsWith('_'))).toEqual(['blog', 'note', 'task']);
    expect(await openTo(reports, 'UPDATE')).toEqual([]);
    // Indexes are made of functions that this role may not call, which must not keep it from reading.
    const reader = await connectTo(urlOf(reports));
    await reader.query('SET enable_seqscan = off; SELECT count(*) FROM note WHERE _deleted_at IS NULL');
    expect((await reader.query("SELECT * FROM note, task WHERE note.name > 'a'")).rows).toEqual([]);
  });

  it('let servers with roles of their own use what each other makes', async () => {
    const { anon, second, serve, openTo } = await generousHost();
    const [first, other] = [await serve(), await serve(second)];
    await other.accounts.add({ name: 'Ann', email: 'ann@example.com', roles: ['admin'] }, null);
    await other.changes.apply(load(AND_TASKS));
    await restoreOver(other);
    await first.changes.apply(load(AND_TASKS.replace('note: { type', 'done: boolean, note: { type')));
    await first.accounts.add({ name: 'Bea', email: 'bea@example.com', roles: [] }, null);
    expect((await other.accounts.withEmail('bea@example.com')).name).toBe('Bea');
    expect(await openTo(anon)).toEqual(['blog']);
  });

  it.each(['still has', 'has dropped'])(
    'are revoked, once, in a database of 0.1.0 whose host %s them',
    async (state) => {
      const { owner, anon, reports, root, serve, openTo } = await generousHost();
      await serve();
      // This is how that release left it.
      await root.query(
        `COMMENT ON TABLE _ninefold IS NULL; GRANT ALL ON ALL TABLES IN SCHEMA public TO ${anon};
       GRANT ALL ON FUNCTION _in_years, _clamped, _safe_integer TO ${anon}, PUBLIC; GRANT SELECT ON note TO ${reports}`,
      );
      await root.query(
        state === 'still has'
          ? 'GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC'
          : `ALTER DEFAULT PRIVILEGES FOR ROLE ${owner} IN SCHEMA public REVOKE ALL ON TABLES FROM ${anon}`,
      );
      const warn = vi.spyOn(log, 'warn').mockImplementation(() => undefined);
      onTestFinished(() => warn.mockRestore());
      await serve();
      expect([await openTo(anon), await openTo(reports)]).toEqual([['blog'], ['blog', 'note']]);
      expect(warn.mock.calls).toEqual([[{ roles: expect.arrayContaining([anon]) }, expect.any(String)]]);
      await root.query(`GRANT SELECT ON note TO ${anon}`);
      await serve();
      expect(await openTo(anon)).toEqual(['blog', 'note']);
    },
  );
});
