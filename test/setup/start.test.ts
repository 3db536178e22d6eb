import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Client, ok, outcome } from '../support/client.ts';
import { serving } from '../support/command.ts';
import { databaseEnvironment, onBothDatabases, scratchFolder } from '../support/databases.ts';
import { resultOf, sendFile, streamed, upload } from '../import-export/support.ts';

onBothDatabases('serve on an empty folder', (kind) => {
  async function start() {
    const folder = scratchFolder();
    const server = await serving(['serve', folder], { env: databaseEnvironment(kind) });
    onTestFinished(async () => expect((await server.stop()).status).toBe(0));
    const secret = /\/-\/start#(\S+)/.exec(server.output.stdout)[1];
    return {
      folder,
      holder: new Client(server.url, { authorization: `Bearer ${secret}` }),
      stranger: new Client(server.url),
    };
  }

  async function signedIn(stranger: Client, path: string, body: object) {
    const reply = await stranger.post(path, body);
    expect(reply.body.me, reply.text).toBeDefined();
    return new Client(stranger.url, { cookie: reply.headers.get('set-cookie').split(';')[0] });
  }

  it('makes an app from spreadsheets, as corrected, for the holder of the link', async () => {
    const { folder, holder, stranger } = await start();
    expect(outcome(await stranger.get('/app'))).toBe('404 NOT_FOUND');
    for (const reply of [
      stranger.get('/start'),
      stranger.post('/start/example', { name: 'expenses' }),
      sendFile(stranger, 'a.csv', 'a'),
    ]) {
      expect(outcome(await reply)).toBe('401 UNAUTHENTICATED');
    }

    const uploads = [
      await upload(holder, 'teams.csv', 'id,Name\n1,Reds\n2,Blues\n'),
      await upload(holder, 'players.csv', 'Name,team_id,Joined,Shirt\nAnn,2,03/04/2024,7\n'),
    ];
    expect(await resultOf(holder, '/start/proposal', { uploads })).toMatchObject({
      tables: [
        { entity: 'team' },
        {
          entity: 'player',
          columns: [{ samples: ['Ann'] }, { link: { to: 'team' } }, {}, { type: 'integer' }],
        },
      ],
      problems: [{ code: 'DATE_ORDER', table: 1, column: 2 }],
    });
    expect((await streamed(holder, '/start/spreadsheets', { uploads })).at(-1).problem.code).toBe('INVALID');
    expect(existsSync(join(folder, 'app.yaml'))).toBe(false);

    const corrections = {
      name: 'Club',
      dates: 'mdy',
      tables: { 1: { columns: { 3: { type: 'text', label: 'Number' } } } },
    };
    const started = await resultOf(holder, '/start/spreadsheets', { uploads, corrections });
    expect(started.tables).toMatchObject([
      { entity: 'team', rows: 2 },
      { entity: 'player', rows: 1 },
    ]);
    expect(readFileSync(join(folder, 'app.yaml'), 'utf8')).toContain('name: Club');
    const person = {
      token: started.next.split('#')[1],
      name: 'Ada',
      email: 'ada@example.com',
      password: 'long enough',
    };
    const admin = await signedIn(stranger, '/auth/first-admin', person);
    expect(await admin.list('player', { expand: 'team' })).toMatchObject([
      { joined: '2024-03-04', number: '7', team: { name: 'Blues' } },
    ]);
    expect(outcome(await holder.get('/start'))).toBe('401 UNAUTHENTICATED');
    expect(outcome(await stranger.get('/start'))).toBe('404 NOT_FOUND');
  });

  it('answers a repeat as it answered the call that made the app, and only for the holder of the link', async () => {
    const { holder, stranger } = await start();
    const keyed = (client: Client, key: string) =>
      new Client(client.url, { ...client.headers, 'idempotency-key': key });
    const [sender, body] = [keyed(holder, 'first'), { name: 'expenses' }];
    expect((await streamed(sender, '/start/example', { name: 'none' })).at(-1).problem).toBeDefined();
    const [started, meanwhile] = await Promise.all(
      [1, 2].map(() => resultOf(sender, '/start/example', body)),
    );
    expect(meanwhile).toEqual(started);
    expect(await resultOf(sender, '/start/example', body)).toEqual(started);
    expect((await streamed(sender, '/start/example', { name: 'helpdesk' })).at(-1).problem.code).toBe(
      'IN_USE',
    );
    for (const other of [holder, keyed(holder, 'second'), keyed(stranger, 'first')])
      expect(outcome(await other.post('/start/example', body))).toBe('401 UNAUTHENTICATED');
  });

  it('makes a blank app, with the name, locale and zone that it is given', async () => {
    const { folder, holder } = await start();
    const body = { name: 'Club: 2027', locale: 'en-GB', timezone: 'Europe/London' };
    const unknown = await streamed(holder, '/start/blank', { ...body, timezone: 'Mars' });
    expect(unknown.at(-1).problem.detail).toContain('"Mars" is not a time zone');
    const sender = new Client(holder.url, { ...holder.headers, 'idempotency-key': 'first' });
    const started = await resultOf(sender, '/start/blank', body);
    expect(await resultOf(sender, '/start/blank', body)).toEqual(started);
    expect(readFileSync(join(folder, 'app.yaml'), 'utf8')).toBe(
      'format: 1\n\napp:\n  name: "Club: 2027"\n  timezone: Europe/London\n  locale: en-GB\n\nentities:\n',
    );
  });

  it('makes an app from an example, whose people can sign in', async () => {
    const { holder, stranger } = await start();
    expect(ok(await holder.get('/start')).examples).toContainEqual(
      expect.objectContaining({ name: 'expenses', label: 'Expenses' }),
    );
    const [{ email, password }] = (await resultOf(holder, '/start/example', { name: 'expenses' })).sign_ins;
    expect(
      await (await signedIn(stranger, '/auth/sign-in', { email, password })).list('category'),
    ).not.toEqual([]);
  });
});
