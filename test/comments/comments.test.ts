import { beforeAll, expect, it } from 'vitest';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';

const APP = definition(`
entities:
  task:
    fields:
      name: text
      secret: text
      owner: { type: ref, to: user, initial: me }
      status: { type: state, values: [draft, sent, done, dropped] }
      cost: { type: integer, default: 1 }
  step:
    fields: { task: { type: ref, to: task, owned: true, inverse: steps }, name: text }
  memo:
    comments: [lead]
    fields: { name: text }
  wish:
    fields: { name: text }
workflows:
  task:
    send: { from: draft, to: sent }
    finish: { from: sent, to: done, when: cost < 100 }
    recall: { from: sent, to: draft }
    drop: { from: [draft, sent], to: dropped, inbox: false }
roles:
  worker:
    grants:
      - { entity: task, can: [read, create, update, delete, send, recall, drop], where: owner == me }
      - { entity: memo, can: [read] }
      - { entity: user, can: [read], fields: [name] }
  lead:
    grants:
      - { entity: task, can: [read, finish], where: status != 'draft', except: [secret] }
      - { entity: memo, can: [read] }
  public:
    grants:
      - { entity: wish, can: [create] }
`);

onBothDatabases('working together', (kind) => {
  const app = useApp(kind, APP, { NINEFOLD_MAX_PUBLIC_WRITES: '4', NINEFOLD_PROXIES: '1' });
  let ann: Client, ben: Client, lea: Client;
  beforeAll(async () => {
    [ann, ben, lea] = [
      await app.person(['worker'], 'Ann'),
      await app.person(['worker'], 'Ben'),
      await app.person(['lead'], 'Lea'),
    ];
  });
  /** A change that everyone hears of, so that all before it has been told. */
  const beacon = async () => `change memo ${(await app.admin.create('memo')).id}`;

  it('tells each listener of the readable records that changed, and never of values', async () => {
    const [anns, bens, leas] = await Promise.all([listen(ann), listen(ben), listen(lea)]);
    const start = await beacon();
    for (const one of [anns, bens, leas]) await one.until(start);
    const { id } = await ann.create('task', { name: 'Confidential' });
    const changed = `change task ${id}`;
    let last = await beacon();
    expect(await anns.until(last)).toEqual([changed, last]);
    expect(await leas.until(last)).toEqual([last]);
    await bens.until(last);

    await ann.run('task', id, 'send');
    await leas.until(changed);
    await ann.run('task', id, 'recall');
    await leas.until(changed);
    ok(await ann.delete(`/records/task/${id}`), 204);
    ok(await ann.post('/records/task?dry_run=true', {}), 201);
    last = await beacon();
    expect(await leas.until(last)).toEqual([last]);
    expect(await bens.until(last)).toEqual([last]);
    expect(new Set(await anns.until(last))).toEqual(new Set([changed, last]));
    expect(anns.stream.text).not.toContain('Confidential');
    for (const one of [anns, bens, leas]) one.close();
  });

  it('sums up a large change, for those who may read any of it', async () => {
    const dan = await app.person(['worker']);
    const [dans, bens] = await Promise.all([listen(dan), listen(ben)]);
    const start = await beacon();
    for (const one of [dans, bens]) await one.until(start);
    const requests = Array.from({ length: 600 }, () => ({ method: 'POST', path: '/records/task' }));
    ok(await dan.post('/batch?fields=id', { requests }));
    const last = await beacon();
    expect(await dans.until(last)).toEqual(['change task null', last]);
    expect(await bens.until(last)).toEqual([last]);
    for (const one of [dans, bens]) one.close();
  });

  it('follows a change of roles at once, and ends with the account', async () => {
    const eve = await app.person(['worker']);
    const events = await listen(eve);
    await app.admin.update('user', eve.id, { roles: ['lead'] });
    await events.until('app');
    await app.admin.update('user', eve.id, { active: false });
    await expect.poll(() => events.stream.ended, { timeout: 15_000 }).toBe(true);
    expect(outcome(await app.anonymous.get('/events'))).toBe('401 UNAUTHENTICATED');
  });

  it('keeps comments with the record, and tells those mentioned who may read it', async () => {
    const { id } = await ann.create('task', { name: 'Roof' });
    await ann.run('task', id, 'send');
    const path = `/records/task/${id}/comments`;
    const leas = await listen(lea);
    const comment = ok(
      await ann.post(path, { text: '@Lea and @Ben: <b>look</b>', mentions: [lea.id, ben.id, app.admin.id] }),
      201,
    );
    expect(comment).toMatchObject({
      by: { name: 'Ann' },
      unreached: ['Ben'],
      can: { update: true, delete: true },
    });
    expect(comment.mentions).toHaveLength(2);
    expect(await leas.until('notice')).toContain(`comment task ${id}`);
    leas.close();
    expect(ok(await lea.get('/notices')).items).toMatchObject([
      {
        message: 'Someone mentioned you on Roof: @Lea and @Ben: <b>look</b>',
        record: { entity: 'task', id },
      },
    ]);
    expect(ok(await ben.get('/notices')).items).toEqual([]);
    expect(outcome(await ben.get(path))).toBe('404 NOT_FOUND');
    expect(outcome(await ben.post(path, { text: 'Hello' }))).toBe('404 NOT_FOUND');
    expect(ok(await lea.get(path)).items).toMatchObject([
      { by: { name: null }, can: { update: false, delete: false } },
    ]);

    const one = `${path}/${comment.id}`;
    expect(outcome(await lea.send('PUT', one, { text: 'Mine now' }))).toBe('403 FORBIDDEN');
    expect(outcome(await lea.delete(one))).toBe('403 FORBIDDEN');
    const edited = ok(await ann.send('PUT', one, { text: '@Lea, please look', mentions: [lea.id] }));
    expect(edited).toMatchObject({ edited_at: expect.any(String), mentions: [{ id: lea.id, name: 'Lea' }] });
    expect(ok(await lea.get('/notices')).items).toHaveLength(1);
    expect(outcome(await ann.post(path, { text: '  ' }))).toBe('400 BAD_REQUEST');
    ok(await app.admin.delete(one), 204);
    expect(ok(await ann.get(path)).items).toEqual([]);
  });

  it('keeps comments to the roles that an entity names', async () => {
    const path = `/records/memo/${(await app.admin.create('memo')).id}/comments`;
    ok(await lea.post(path, { text: 'Between leads' }), 201);
    expect(outcome(await ann.get(path))).toBe('403 FORBIDDEN');
  });

  it('lists what waits for an action that the caller could run now', async () => {
    const fay = await app.person(['worker']);
    const [draft, cheap, dear] = [
      await fay.create('task'),
      await fay.create('task'),
      await fay.create('task', { cost: 500 }),
    ];
    for (const { id } of [cheap, dear]) await fay.run('task', id, 'send');
    const waiting = async (who: Client) =>
      ok(await who.get('/inbox')).groups.flatMap(
        ({ items }: { items: { record: { id: string }; actions: string[] }[] }) =>
          items.map(({ record, actions }) => `${record.id} ${actions}`),
      );
    expect(await waiting(fay)).toEqual([`${draft.id} send`]);
    expect(await waiting(lea)).toContain(`${cheap.id} finish`);
    expect((await waiting(lea)).join()).not.toContain(dear.id);
    expect(await waiting(app.admin)).toEqual([]);
  });

  it('searches every readable field of every readable record, best title first', async () => {
    const exact = await ann.create('task', {
      name: 'Zebra',
      secret: 'quagga',
      steps: [{ name: 'Feed the zebra' }],
    });
    await ann.create('task', { name: 'Paint a zebra' });
    await ann.run('task', exact.id, 'send');
    const found = async (who: Client, search: string) =>
      ok(await who.get('/search', { search })).groups.map(
        ({ entity, items }: { entity: string; items: { title: string }[] }) => [
          entity,
          ...items.map(({ title }) => title),
        ],
      );
    expect(await found(ann, 'ZEBRA')).toEqual([
      ['task', 'Zebra', 'Paint a zebra'],
      ['step', 'Feed the zebra'],
    ]);
    expect(await found(ann, 'quagga')).toEqual([['task', 'Zebra']]);
    expect(await found(lea, 'quagga')).toEqual([]);
    expect(await found(ben, 'zebra')).toEqual([]);
    expect(await found(app.anonymous, 'zebra')).toEqual([]);
  });

  it('lists in the trash what the caller could restore', async () => {
    const gus = await app.person(['worker']);
    const [first, second] = [
      await gus.create('task', { name: 'One', steps: [{ name: 'Line' }] }),
      await gus.create('task', { name: 'Two' }),
    ];
    for (const { id } of [second, first]) ok(await gus.delete(`/records/task/${id}`), 204);
    const page = ok(await gus.get('/trash/task', { limit: 1 }));
    expect(page.items).toMatchObject([{ _title: 'One', updated_by: gus.id }]);
    expect(ok(await gus.get('/trash/task', { after: page.next })).items).toMatchObject([{ _title: 'Two' }]);
    expect(ok(await gus.get('/trash/task', { search: 'two' })).items).toHaveLength(1);
    expect(ok(await gus.get('/trash/step')).items).toEqual([]);
    expect(ok(await ben.get('/trash/task')).items).toEqual([]);
    expect(outcome(await lea.get('/trash/task'))).toBe('403 FORBIDDEN');
  });

  it('saves views for oneself or for all', async () => {
    const view = { entity: 'task', screen: null, name: 'Mine', shared: false, query: 'sort=-cost' };
    const own = ok(await ann.post('/views', view), 201);
    const shared = ok(await ann.post('/views', { ...view, name: 'All', shared: true }), 201);
    expect(ok(await ann.get('/views', { entity: 'task' })).items).toEqual([shared, own]);
    expect(ok(await ben.get('/views', { entity: 'task' })).items).toEqual([
      { ...shared, mine: false, can_change: false },
    ]);
    expect(outcome(await ben.send('PUT', `/views/${shared.id}`, view))).toBe('403 FORBIDDEN');
    expect(outcome(await app.admin.delete(`/views/${own.id}`))).toBe('404 NOT_FOUND');
    expect(outcome(await lea.get('/views', { entity: 'user' }))).toBe('403 FORBIDDEN');
    expect(ok(await ann.send('PUT', `/views/${own.id}`, { ...view, query: '' })).query).toBe('');
    ok(await app.admin.delete(`/views/${shared.id}`), 204);
    expect(ok(await ben.get('/views', { entity: 'task' })).items).toEqual([]);
  });

  it('limits what one address writes without signing in, batches too', async () => {
    const request = { method: 'POST', path: '/records/wish' };
    await app.anonymous.create('wish');
    expect(outcome(await app.anonymous.post('/batch', { requests: Array(4).fill(request) }))).toBe(
      '429 RATE_LIMITED',
    );
    ok(await app.anonymous.post('/batch', { requests: [request, request] }));
    const refused = await app.anonymous.post('/records/wish');
    expect(refused.body.detail).toContain('NINEFOLD_MAX_PUBLIC_WRITES');
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    ok(await app.anonymous.post('/records/wish?dry_run=true'), 201);
    await ann.create('wish');
    expect(await app.admin.list('wish')).toHaveLength(4);
    const from = async (hops: string) =>
      (await app.anonymous.post('/records/wish', {}, { 'x-forwarded-for': hops })).status;
    expect([await from('192.0.2.1'), await from('192.0.2.2, 127.0.0.1')]).toEqual([201, 429]);
  });

  it('tells of a new definition', async () => {
    const events = await listen(ann);
    await app.instance.changes.apply(load(`${APP}\nconstants: { MORE: 1 }`));
    await events.until('app');
    events.close();
  });
});
