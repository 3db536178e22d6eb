import { afterAll, beforeAll, expect, it } from 'vitest';
import { storedText } from '../auth/support.ts';
import { definition, useApp } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { startMailbox } from '../support/mailbox.ts';
import { resultOf, sendFile } from '../import-export/support.ts';
import { itemsAt } from '../workflows/support.ts';

const APP = definition(`
entities:
  job:
    fields:
      name: text
      owner: { type: ref, to: user, initial: me }
      price: decimal
      private: boolean
      secret: { type: text, default: Slate }
      shown: { type: text, formula: "private == true ? 'Private' : secret" }
      scan: file
      ticks: { type: integer, default: 0 }
  vote: { fields: { answer: text } }
workflows:
  job:
    tick: { every: '0 0 0 1 1 * 2900', when: "name == 'ticked'", do: [{ set: { ticks: ticks + 1 } }] }
roles:
  worker:
    grants:
      - { entity: job, can: [read], where: owner == me, except: [price, secret] }
      - { entity: job, can: [create, update] }
      - { entity: user, can: [read], fields: [name] }
  pricing: { grants: [{ entity: job, can: [read], where: owner == me, except: [secret] }] }
  public: { grants: [{ entity: vote, can: [create] }] }
`);

onBothDatabases('a repeat with an Idempotency-Key', (kind) => {
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  const environment = { NINEFOLD_URL: 'https://app.example', NINEFOLD_PROXIES: '1' };
  beforeAll(async () => void Object.assign(environment, (mailbox = await startMailbox()).environment));
  afterAll(() => mailbox.stop());
  const app = useApp(kind, APP, environment);

  let keys = 0;
  /** The same caller, who sends one key with every request. */
  const keyed = (who: Client, headers = {}) =>
    new Client(who.url, { ...who.headers, 'idempotency-key': `key ${++keys}`, ...headers }, who.id);

  it('shows no field, formula or record that has been hidden since', async () => {
    const worker = await app.person(['worker', 'pricing']);
    const [alone, inBatch] = [keyed(worker), keyed(worker)];
    const body = { name: 'Roof', price: '70' };
    const requests = [{ method: 'POST', path: '/records/job', body }];
    const repeat = async () => [
      await alone.create('job', body),
      ok(await inBatch.post('/batch', { requests })).responses[0].body,
    ];
    const first = await repeat();
    const changeBoth = (values) => Promise.all(first.map(({ id }) => app.admin.update('job', id, values)));
    await changeBoth({ price: '80' });
    expect(await repeat()).toEqual(first);

    await changeBoth({ private: true });
    expect((await repeat()).map(({ shown }) => shown)).toEqual(['Private', 'Private']);
    await changeBoth({ private: null });
    await app.admin.update('user', worker.id, { roles: ['worker'] });
    for (const job of await repeat()) expect([job.name, 'price' in job]).toEqual(['Roof', false]);
    await changeBoth({ owner: app.admin.id });
    expect(await repeat()).toEqual(first.map(({ id }) => ({ id })));
    await app.admin.update('user', worker.id, { roles: [] });
    expect(await repeat()).toEqual(first.map(({ id }) => ({ id })));
    expect(await app.admin.list('job', { filter: "name == 'Roof'" })).toHaveLength(2);
  });

  it("is never taken for another guest's", async () => {
    const vote = async (answer: string, address: string, guest?: string) =>
      app.anonymous.post(
        '/records/vote',
        { answer },
        { 'idempotency-key': '1', 'x-forwarded-for': address, ...(guest && { 'ninefold-guest': guest }) },
      );
    const idOf = async (...given: Parameters<typeof vote>) => ok(await vote(...given), 201).id;
    const guests: Parameters<typeof vote>[] = [
      ['yes', '192.0.2.1'],
      ['no', '192.0.2.1'],
      ['yes', '192.0.2.2'],
      ['yes', '192.0.2.1', 'one tab'],
      ['yes', '192.0.2.1', 'another tab'],
    ];
    const ids = await Promise.all(guests.map((guest) => idOf(...guest)));
    expect(new Set(ids).size).toBe(5);
    expect(await Promise.all(guests.map((guest) => idOf(...guest)))).toEqual(ids);
    expect(await idOf('yes', '192.0.2.9', 'one tab')).toBe(ids[3]);
    expect((await vote('no', '192.0.2.1', 'one tab')).body.errors).toMatchObject([
      { code: 'BAD_VALUE', header: 'Idempotency-Key' },
    ]);
    expect(await app.admin.list('vote')).toHaveLength(5);
  });

  it('makes, changes and deletes a comment once, and does not keep its text', async () => {
    const [worker, outsider] = [await app.person(['worker']), await app.person([], 'Outsider')];
    const job = await worker.create('job', { name: 'Wall' });
    const path = `/records/job/${job.id}/comments`;
    const [posting, editing, deleting] = [keyed(worker), keyed(worker), keyed(worker)];
    const body = { text: 'Damp @Admin @Outsider', mentions: [app.admin.id, outsider.id] };
    const replies = await Promise.all([1, 2, 3].map(async () => ok(await posting.post(path, body), 201)));
    expect(replies[0].unreached).toEqual(['Outsider']);
    expect(replies).toEqual([replies[0], replies[0], replies[0]]);
    expect(await itemsAt(worker, path)).toHaveLength(1);
    expect(await itemsAt(app.admin, '/notices')).toHaveLength(1);

    const one = `${path}/${replies[0].id}`;
    ok(await editing.send('PUT', one, { text: 'Second' }));
    ok(await worker.send('PUT', one, { text: 'Third' }));
    expect(ok(await editing.send('PUT', one, { text: 'Second' })).text).toBe('Third');

    await app.admin.update('job', job.id, { owner: app.admin.id });
    expect(outcome(await posting.post(path, body))).toBe('404 NOT_FOUND');
    await app.admin.update('job', job.id, { owner: worker.id });
    expect([outcome(await deleting.delete(one)), outcome(await deleting.delete(one))]).toEqual([
      '204',
      '204',
    ]);
    expect(outcome(await posting.post(path, body))).toBe('404 NOT_FOUND');
    expect(await storedText(app)).not.toMatch(/Second|Third/);
  });

  it('stores a file once, and knows other bytes from the same', async () => {
    const sender = keyed(app.admin);
    const send = (bytes: string) => sender.post('/files?name=a.txt', bytes);
    const first = ok(await send('one'), 201);
    expect(ok(await send('one'), 201)).toEqual(first);
    expect(outcome(await send('two'))).toBe('422 BAD_VALUE');
    expect((await app.admin.get(`/files/${first.id}`)).text).toBe('one');
  });

  it('saves and deletes a view once', async () => {
    const [saving, deleting] = [keyed(app.admin), keyed(app.admin)];
    const save = async () => ok(await saving.post('/views', { entity: 'job', name: 'Mine', query: '' }), 201);
    const view = await save();
    expect(await save()).toEqual(view);
    expect(await itemsAt(app.admin, '/views', { entity: 'job' })).toHaveLength(1);
    ok(await deleting.delete(`/views/${view.id}`), 204);
    ok(await deleting.delete(`/views/${view.id}`), 204);
  });

  it('uploads and imports a sheet once', async () => {
    const [sending, importing] = [keyed(app.admin), keyed(app.admin)];
    const send = async () => ok(await sendFile(sending, 'jobs.csv', 'name\nImported\nImported\n'), 201).id;
    const upload = await send();
    expect(await send()).toBe(upload);
    expect(await resultOf(importing, '/import/job', { upload, dry_run: true })).toMatchObject({
      saved: false,
    });
    const first = await resultOf(importing, '/import/job', { upload });
    expect(first).toMatchObject({ saved: true, created: 2 });
    expect(await resultOf(importing, '/import/job', { upload })).toEqual(first);
    expect(await app.admin.list('job', { filter: "name == 'Imported'" })).toHaveLength(2);
  });

  it('runs a timer once', async () => {
    const { id } = await app.admin.create('job', { name: 'ticked' });
    const running = keyed(app.admin);
    const first = ok(await running.post('/timers/job.tick/run'));
    expect(ok(await running.post('/timers/job.tick/run'))).toEqual(first);
    expect((await app.admin.read('job', id)).ticks).toBe(1);
  });

  it('gives one token a new secret, stores neither, and does not bring back a revoked one', async () => {
    const worker = await app.person(['worker']);
    const [making, revoking] = [keyed(worker), keyed(worker)];
    const make = () => making.post('/auth/tokens', { name: 'Script' });
    const [lost, second] = [ok(await make(), 201), ok(await make(), 201)];
    const statusOf = async ({ token }) =>
      (await new Client(app.url, { authorization: `Bearer ${token}` }).get('/inbox')).status;
    expect([second.id, await statusOf(lost), await statusOf(second)]).toEqual([lost.id, 401, 200]);
    expect(await storedText(app)).not.toMatch(new RegExp(`${lost.token}|${second.token}`));
    ok(await revoking.delete(`/auth/tokens/${lost.id}`), 204);
    ok(await revoking.delete(`/auth/tokens/${lost.id}`), 204);
    expect(outcome(await make())).toBe('404 NOT_FOUND');
  });

  it('mails one link, and stores none', async () => {
    const person = await app.person([], 'Invited', 'a long enough password');
    const [mailing, showing, forgetful] = [keyed(app.admin), keyed(app.admin), keyed(app.anonymous)];
    for (let tries = 0; tries < 2; tries++) {
      const { link } = ok(await showing.post(`/auth/users/${person.id}/link`, {}), 201);
      expect(await storedText(app)).not.toContain(link.split('#')[1]);
      ok(await mailing.post(`/auth/users/${person.id}/link`, { mail: true }), 201);
      ok(await forgetful.post('/auth/forgotten-password', { email: 'invited@example.com' }), 204);
    }
    const deliveries = await itemsAt(app.admin, '/deliveries');
    expect(deliveries.filter(({ target }) => target === 'invited@example.com')).toHaveLength(2);
  });

  it('begins one viewing', async () => {
    const [viewing, { id: user }] = [keyed(app.admin), await app.person([])];
    const first = ok(await viewing.post('/viewings', { user }), 201);
    expect(ok(await viewing.post('/viewings', { user }), 201)).toEqual(first);
  });

  it('tells of an applied change, not of a conflict with itself', async () => {
    const { source, digest } = ok(await app.admin.get('/definition'));
    const edit = { source: source.replace('answer: text', 'answer: text, why: text') };
    const approved = ok(await app.admin.post('/definition/plan', edit));
    const applying = keyed(app.admin);
    const first = ok(await applying.post('/definition/apply', { ...edit, digest, approved }));
    expect(first.applied).toBe(true);
    expect(ok(await applying.post('/definition/apply', { ...edit, digest, approved }))).toEqual(first);
  });
});
