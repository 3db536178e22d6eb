import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { EXPENSES } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { ninefold, serving } from '../support/command.ts';
import { databaseEnvironment, onBothDatabases, scratchFolder } from '../support/databases.ts';

function folderWith(source: string | Buffer) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'app.yaml'), source);
  return folder;
}

async function serve(args, options = {}) {
  const server = await serving(args, options);
  onTestFinished(() => void server.stop('SIGKILL'));
  return server;
}

describe('ninefold check', () => {
  it('passes a sound file, and makes no database', async () => {
    const folder = folderWith(EXPENSES);
    expect(await ninefold(['check', '--json'], { cwd: folder })).toMatchObject({
      status: 0,
      stdout: '{\n  "problems": []\n}\n',
    });
    expect(existsSync(join(folder, 'data'))).toBe(false);
  });

  it('gives file, line, column and a suggestion', async () => {
    const folder = folderWith(EXPENSES.replace('to: paid', 'to: payed'));
    const message = 'There is no state "payed". Did you mean "paid"?';
    expect(await ninefold(['check', folder])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`${folder}/app.yaml:78:11: error: ${message}`),
    });
    const { stdout } = await ninefold(['check', folder, '--json']);
    expect(JSON.parse(stdout)).toEqual({
      problems: [{ severity: 'error', code: 'UNKNOWN_NAME', message, line: 78, column: 11 }],
    });
    expect(await ninefold(['serve', folder])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
    expect(existsSync(join(folder, 'data'))).toBe(false);
  });

  it('names the cause when the file is missing or in another encoding', async () => {
    expect(await ninefold(['check', scratchFolder()])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('no such file'),
    });
    expect(await ninefold(['check', folderWith(Buffer.from(`${EXPENSES}# Größe`, 'latin1'))])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('UTF-8'),
    });
  });
});

describe('ninefold', () => {
  it.each([[['nonsense']], [['serve', '--port', 'x']], [['token']], [['check', '--jsn']], [[]]])(
    'exits with 2 on the wrong usage %j',
    async (args) => {
      expect(await ninefold(args)).toMatchObject({ status: 2, stdout: '' });
    },
  );

  it('says why a database or a setting cannot be used', async () => {
    const folder = folderWith(EXPENSES);
    const stderrWith = async (env) => (await ninefold(['plan', folder], { env })).stderr;
    expect(await stderrWith({ NINEFOLD_DATABASE_URL: 'mysql://x' })).toContain('must start with postgres://');
    expect(await stderrWith({ NINEFOLD_MAX_FIELDS: 'many' })).toContain(
      'NINEFOLD_MAX_FIELDS must be a whole number',
    );
    await ninefold(['plan', folder]);
    writeFileSync(
      join(folder, 'data', 'app.sqlite'),
      'This is no database, but it is long enough to have a header.',
    );
    expect(await stderrWith({})).toBe(
      'The database is damaged (file is not a database).\n' +
        `Restore a backup with "ninefold restore ${folder} --from BACKUP --replace", which keeps the damaged file.\n`,
    );
  });

  it('serves a demo with a working sign-in for each role', async () => {
    const demo = await serve(['demo']);
    const rows = [...demo.output.stdout.matchAll(/^ {2}([a-z, ]+?) +(\S+@\S+) +(\w+)$/gm)];
    expect(new Set(rows.flatMap(([, roles]) => roles.split(', ')))).toEqual(
      new Set(['employee', 'manager', 'director', 'finance', 'admin']),
    );
    for (const [, , email, password] of rows)
      expect(outcome(await new Client(demo.url).post('/auth/sign-in', { email, password }))).toBe('200');
    expect(demo.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(await demo.stop('SIGINT')).toMatchObject({ status: 0, stderr: '' });
  });
});

onBothDatabases('an app from the command line', (kind) => {
  async function asAdmin(folder, env) {
    await ninefold(['user', 'add', folder, '--email', 'root@example.com', '--role', 'admin'], { env });
    const { stdout } = await ninefold(['token', folder, '--email', 'root@example.com'], { env });
    expect(stdout).toMatch(/^\S+\n$/);
    return (url) => new Client(url, { authorization: `Bearer ${stdout.trim()}` });
  }

  it('prints a link that creates the first admin, once', async () => {
    const [folder, env] = [folderWith(EXPENSES), databaseEnvironment(kind)];
    const server = await serve(['serve', folder], { env });
    const token = /first-admin#(\S+)/.exec(server.output.stdout)[1];
    const use = async (values) =>
      outcome(
        await new Client(server.url).post('/auth/first-admin', {
          token,
          name: 'First',
          email: 'first@example.com',
          password: 'long enough',
          ...values,
        }),
      );
    expect(await use({ token: 'guess' })).toBe('403 FORBIDDEN');
    expect(await use({ email: 'no address' })).toBe('422 BAD_VALUE@email');
    expect((await Promise.all([use({}), use({ email: 'second@example.com' })])).sort()).toEqual([
      '200',
      '403 FORBIDDEN',
    ]);
    expect((await ninefold(['serve', folder, '--port', new URL(server.url).port], { env })).stderr).toContain(
      'in use',
    );
    expect(await server.stop()).toMatchObject({ status: 0, stderr: expect.not.stringMatching(/"error"/) });
    expect((await serve(['serve', folder], { env })).output.stdout).not.toContain('first-admin');
  });

  it('adds people who can sign in, while the server runs', async () => {
    const [folder, env] = [folderWith(EXPENSES), databaseEnvironment(kind)];
    const { url } = await serve(['serve', folder], { env });
    const signIn = async (password) =>
      (await new Client(url).post('/auth/sign-in', { email: 'ann@example.com', password })).status;
    const add = (...more) =>
      ninefold(['user', 'add', folder, '--email', 'Ann@example.com', '--password-stdin', '--json', ...more], {
        env,
        input: 'pass word 1\r\n',
      });
    expect(await add('--role', 'boss')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('employee, manager'),
    });
    expect(JSON.parse((await add('--role', 'finance', 'employee')).stdout)).toMatchObject({
      name: 'Ann',
      email: 'ann@example.com',
      roles: ['employee', 'finance'],
    });
    expect(JSON.parse((await add()).stdout).errors).toMatchObject([{ code: 'NOT_UNIQUE' }]);
    expect(await signIn('pass word 1')).toBe(200);
    await ninefold(['user', 'password', folder, '--email', 'ann@example.com'], { env, input: 'pass word 2' });
    expect([await signIn('pass word 1'), await signIn('pass word 2')]).toEqual([401, 200]);
    expect(await ninefold(['token', folder, '--email', 'bob@example.com'], { env })).toMatchObject({
      status: 1,
      stdout: '',
    });
  });

  it('applies an addition on start, and any other change only when told', async () => {
    const [folder, env] = [join(scratchFolder(), 'new'), databaseEnvironment(kind)];
    expect((await ninefold(['init', folder, '--example', 'expenses'], { env })).status).toBe(0);
    expect((await ninefold(['init', folder, '--example', 'expenses'], { env })).stderr).toContain(
      'exists already',
    );
    const adminAt = await asAdmin(folder, env);
    const file = join(folder, 'app.yaml');
    const edit = (old, fresh) => writeFileSync(file, readFileSync(file, 'utf8').replace(old, fresh));

    edit('      audit_note: longtext', '      audit_note: longtext\n      project: text');
    const first = await serve(['serve', folder], { env });
    const [{ id }] = await adminAt(first.url).list('claim', { filter: "status == 'draft'" });
    await adminAt(first.url).update('claim', id, { project: 'Kept' });
    await first.stop('SIGKILL');

    edit('\n      project: text', '');
    const second = await serve(['serve', folder], { env });
    expect(await adminAt(second.url).read('claim', id)).toMatchObject({ project: 'Kept' });
    expect(second.output.stderr).toMatch(/app.yaml is revision 1[^]*ninefold plan[^]*ninefold apply/);
    expect((await ninefold(['apply', folder], { env })).status).toBe(1);

    edit('      audit_note: longtext', '      audit_note: longtext\n      project: text');
    edit('name: Expenses', 'name: Spending');
    expect((await ninefold(['plan', folder], { env })).stdout).toContain('The app is called “Spending”.');
    expect(ok(await adminAt(second.url).get('/app')).name).toBe('Expenses');
    expect((await ninefold(['apply', folder], { env })).status).toBe(0);
    expect(ok(await adminAt(second.url).get('/app')).name).toBe('Spending');
  });
});
