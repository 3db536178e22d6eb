import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { act, itemsAt, noticesOf, PATIENTLY } from '../workflows/support.ts';

const RECEIVERS = ['signed', 'own', 'flaky', 'silent', 'moved', 'unset'];
const SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;

const APP = definition(`
entities:
  deal:
    fields: { name: text, price: decimal, closes: datetime, private: boolean }
workflows:
  deal:
    announce:
      input: { to: { type: ref, to: user, multiple: true } }
      do: [{ notify: input.to + input.to, message: "{name} closes {closes} at {price}." }]
${RECEIVERS.map((name) => `    send_${name}: { do: [{ call: ${name} }] }`).join('\n')}
rules:
  deal:
    - { check: name != 'Refused', on: [announce, send_signed] }
roles:
  viewer:
    grants: [{ entity: deal, can: [read], where: "!private", except: [price] }]
calls:
  signed: { entity: deal, post: { env: SIGNED }, secret: { env: SECRET }, body: { name: name, deal: { price: price } } }
${RECEIVERS.slice(1)
  .map((name) => `  ${name}: { post: { env: ${name.toUpperCase()} } }`)
  .join('\n')}
`);

onBothDatabases('what leaves the app', (kind) => {
  const mails = [];
  const posts = [];
  let mailboxIsFull = true;
  const postsTo = (path) => posts.filter((post) => post.path === path);
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _, done) =>
      done(password === 'p@ss' ? null : new Error('No'), { user: username }),
    onRcptTo: ({ address }, _, done) =>
      done(address.startsWith('full') && mailboxIsFull ? new Error('Mailbox full') : undefined),
    onData: (stream, { envelope }, done) =>
      void text(stream).then(
        (raw) => (
          mails.push({
            to: envelope.rcptTo.map(({ address }) => address).join(),
            raw: raw.replaceAll('=\r\n', ''),
          }),
          done()
        ),
      ),
  });
  const receiver = createServer(async (request, response) => {
    const { url: path, headers } = request;
    posts.push({ path, headers, body: await text(request) });
    if (path === '/moved') response.writeHead(307, { location: '/elsewhere' }).end();
    else if (path === '/flaky' && postsTo(path).length <= 10)
      response.writeHead(499 + postsTo(path).length).end();
    else if (path !== '/silent') response.writeHead(204).end();
  });
  const environment = {
    SECRET,
    NINEFOLD_MAIL_FROM: 'app@example.com',
    NINEFOLD_URL: 'https://app.example/',
    NINEFOLD_MAX_DELIVERY_SECONDS: '3',
  };

  beforeAll(async () => {
    await Promise.all(
      [smtp.listen(0, '127.0.0.1'), receiver.listen(0, '127.0.0.1')].map((server) =>
        once(server, 'listening'),
      ),
    );
    environment.NINEFOLD_SMTP_URL = `smtp://app:p%40ss@127.0.0.1:${smtp.server.address().port}`;
    for (const name of RECEIVERS.slice(0, -1))
      environment[name.toUpperCase()] = `http://127.0.0.1:${receiver.address().port}/${name}`;
  });
  afterAll(() => (smtp.close(), receiver.close().closeAllConnections()));
  const app = useApp(kind, APP, environment);

  const deal = async (values = {}) =>
    (await app.admin.create('deal', { name: 'Tea', price: 5, closes: '2026-07-01T10:00:00Z', ...values })).id;
  const deliveryTo = async (target) =>
    (await itemsAt(app.admin, '/deliveries')).find((one) => one.target === target);
  const comesTo = (target, expected) =>
    expect.poll(() => deliveryTo(target), PATIENTLY).toMatchObject(expected);

  it('tells each person once, in words that they may read', async () => {
    const [boss, viewer, gone] = [
      await app.person(['admin']),
      await app.person(['viewer']),
      await app.person([], 'Gone'),
    ];
    await app.admin.update('user', gone.id, { active: false });
    const [open, closed] = [await deal(), await deal({ private: true })];
    for (const id of [open, closed])
      await app.admin.run('deal', id, 'announce', { to: [boss.id, viewer.id, gone.id] });
    expect(await noticesOf(boss)).toEqual(Array(2).fill('Tea closes Jul 1, 2026, 12:00 PM at 5.00.'));
    const { items, unread } = ok(await viewer.get('/notices'));
    expect([unread, items]).toMatchObject([
      1,
      [{ message: 'Tea closes Jul 1, 2026, 12:00 PM at hidden.', record: { entity: 'deal', id: open } }],
    ]);
    expect(await deliveryTo('gone@example.com')).toBeUndefined();

    await boss.post('/notices/read', { ids: [items[0].id] });
    expect(ok(await viewer.get('/notices')).unread).toBe(1);
    await app.admin.run('deal', open, 'announce', { to: [viewer.id] });
    await viewer.post('/notices/read', { ids: [items[0].id] });
    expect((await itemsAt(viewer, '/notices')).map(({ read }) => read)).toEqual([false, true]);
    expect(outcome(await app.anonymous.get('/notices'))).toBe('401 UNAUTHENTICATED');
  });

  it('mails a notice as text with a link, and tries again what the server refuses', async () => {
    const [ann, full] = [await app.person(['viewer'], 'Ann'), await app.person(['viewer'], 'Full')];
    const id = await deal({ name: 'Bcc: eve@example.com' });
    expect(
      outcome(await act(app.admin, 'deal', await deal({ name: 'Refused' }), 'announce', { to: [ann.id] })),
    ).toBe('422 RULE_BROKEN');
    await app.admin.run('deal', id, 'announce', { to: [ann.id, full.id] });
    await comesTo('ann@example.com', { status: 'delivered', attempts: 1 });
    const [{ raw }, ...others] = mails.filter(({ to }) => to === 'ann@example.com');
    expect(others).toEqual([]);
    for (const line of [
      'From: app@example.com',
      'Subject: Test: Bcc: eve@example.com closes',
      'Content-Type: text/plain',
      'at hidden.',
      `https://app.example/r/deal/${id}`,
    ])
      expect(raw).toContain(line);

    await comesTo('full@example.com', { status: 'pending', result: expect.stringContaining('Mailbox full') });
    mailboxIsFull = false;
    await app.admin.post(`/deliveries/${(await deliveryTo('full@example.com')).id}/retry`);
    await comesTo('full@example.com', { status: 'delivered' });
  });

  it("signs a webhook with the operator's secret, or else with the app's own", async () => {
    expect(outcome(await act(app.admin, 'deal', await deal({ name: 'Refused' }), 'send_signed'))).toBe(
      '422 RULE_BROKEN',
    );
    const id = await deal({ name: 'Tée "☕"' });
    for (const name of ['signed', 'own']) await app.admin.run('deal', id, `send_${name}`);
    for (const name of ['signed', 'own'])
      await comesTo(name, { status: 'delivered', result: 'The receiver answered 204.' });
    const [[signed, ...others], [own]] = [postsTo('/signed'), postsTo('/own')];
    expect(others).toEqual([]);
    expect(new Webhook(SECRET).verify(signed.body, signed.headers)).toEqual({
      name: 'Tée "☕"',
      deal: { price: '5.00' },
    });

    const views = await itemsAt(app.admin, '/webhooks');
    expect(views[0].secret).toBeNull();
    expect(new Webhook(views[1].secret).verify(own.body, own.headers)).toEqual({});
    expect(() => new Webhook(SECRET).verify(own.body, own.headers)).toThrow();
  });

  it('follows no redirect, waits only so long, and needs an address from the operator', async () => {
    const id = await deal();
    for (const name of ['silent', 'moved', 'unset']) await app.admin.run('deal', id, `send_${name}`);
    await comesTo('moved', { status: 'pending', result: expect.stringContaining('307, a redirect') });
    await comesTo('unset', { status: 'pending', result: 'UNSET is not set to an http or https address.' });
    await comesTo('silent', { status: 'pending', result: expect.stringContaining('no answer within 3 s') });
    expect(postsTo('/elsewhere')).toEqual([]);
  });

  it('waits longer after each failure, gives up, and lets an admin try again', async () => {
    await app.admin.run('deal', await deal(), 'send_flaky');
    const { id } = await deliveryTo('flaky');
    const waits = [];
    // The receiver's status counts the attempts. The second comes by itself, and an admin brings the others forward.
    for (let status = 501; status < 510; status++) {
      await comesTo('flaky', { result: `The receiver answered ${status}.` });
      const { next_at } = await deliveryTo('flaky');
      waits.push(next_at && (Date.parse(next_at) - Date.now()) / 1000);
      if (status < 509) await app.admin.post(`/deliveries/${id}/retry`);
    }
    expect(waits.slice(1, -1).map((seconds) => Math.ceil(seconds / 30) * 30)).toEqual([
      30, 300, 1800, 7200, 18_000, 36_000, 36_000,
    ]);
    expect(await itemsAt(app.admin, '/deliveries', { status: 'failed' })).toMatchObject([
      { id, attempts: 10, next_at: null },
    ]);

    const other = await app.person(['viewer']);
    for (const reply of [
      await other.get('/deliveries'),
      await other.get('/webhooks'),
      await other.post(`/deliveries/${id}/retry`),
    ])
      expect(outcome(reply)).toBe('403 FORBIDDEN');
    expect(outcome(await app.admin.post(`/deliveries/${id}/retry`))).toBe('204');
    await comesTo('flaky', { status: 'delivered', attempts: 11 });
    expect(postsTo('/flaky').map(({ headers }) => headers['webhook-id'])).toEqual(Array(11).fill(id));
  });
});
