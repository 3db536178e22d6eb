import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { definition, useApp, type TestApp } from './support/app.ts';
import { outcome, type Client } from './support/client.ts';
import { onBothDatabases } from './support/databases.ts';

const PAGE = readFileSync(new URL('../docs/reference/recipes.md', import.meta.url), 'utf8');
const BLOCKS = new Map(
  [...PAGE.matchAll(/^## (.+)$[^]*?^```yaml\n([^]*?)^```/gm)].map(([, title, block]) => [title!, block!]),
);
const tested: string[] = [];

/** Tests the block under this heading of the page. */
function recipe(title: string, tests: (app: TestApp) => void) {
  tested.push(title);
  onBothDatabases(title, (kind) => tests(useApp(kind, definition(BLOCKS.get(title) ?? ''))));
}

const attempt = async (who: Client, entity: string, id: string, action: string, input = {}) =>
  outcome(await who.post(`/records/${entity}/${id}/actions/${action}`, input));

const daysFromNow = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

recipe('Approval tiers', (app) => {
  let ann: Client, lead: Client, director: Client;

  beforeAll(async () => {
    ann = await app.person(['staff']);
    lead = await app.person(['staff']);
    director = await app.person(['staff']);
    await app.admin.create('tier', { above: 5000, approver: director.id });
    await app.admin.create('tier', { above: 100, approver: lead.id });
  });

  const submit = async (who: Client, amount: number) =>
    who.run('order', (await who.create('order', { amount })).id, 'submit');

  it('asks only the tiers that the amount passes', async () => {
    expect((await submit(ann, 100)).status).toBe('approved');
    const { id, status } = await submit(ann, 5000);
    expect(status).toBe('submitted');
    expect((await lead.run('order', id, 'sign')).status).toBe('approved');
  });

  it('takes signatures from the lowest tier up', async () => {
    const { id } = await submit(ann, 5000.01);
    expect(await attempt(director, 'order', id, 'sign')).toBe('403 FORBIDDEN');
    expect((await lead.run('order', id, 'sign')).status).toBe('submitted');
    expect(await attempt(lead, 'order', id, 'sign')).toBe('403 FORBIDDEN');
    expect((await director.run('order', id, 'sign')).status).toBe('approved');
  });

  it('refuses signing or raising your own order', async () => {
    const { id } = await submit(lead, 200);
    expect(await attempt(lead, 'order', id, 'sign')).toBe('422 OWN_ORDER');
    expect(outcome(await lead.patch(`/records/order/${id}`, { amount: 9000 }))).toMatch(/^422 LOCKED/);
  });
});

recipe('No double booking', (app) => {
  const newRoom = async () => (await app.admin.create('room', { name: 'Attic' })).id;
  const book = (room: string, from: number, to: number) =>
    app.admin.post('/records/booking', {
      purpose: 'Chess',
      room,
      starts: `2030-05-06T${from}:00:00Z`,
      ends: `2030-05-06T${to}:00:00Z`,
    });

  it('refuses a clash in one room until the first is cancelled', async () => {
    const room = await newRoom();
    const first = await book(room, 10, 12);
    expect((await book(room, 11, 13)).body.errors).toMatchObject([
      { code: 'ROOM_TAKEN', message: 'Attic is taken for Chess.' },
    ]);
    expect(outcome(await book(await newRoom(), 11, 13))).toBe('201');
    await app.admin.run('booking', first.body.id, 'cancel');
    expect(outcome(await book(room, 11, 13))).toBe('201');
  });

  it('lets one start as another ends, but not end before it starts', async () => {
    const room = await newRoom();
    expect(outcome(await book(room, 10, 12))).toBe('201');
    expect(outcome(await book(room, 12, 13))).toBe('201');
    expect(outcome(await book(room, 16, 15))).toBe('422 ENDS_TOO_EARLY@ends');
  });

  it('accepts one of several that arrive at once', async () => {
    const room = await newRoom();
    const replies = await Promise.all([1, 2, 3, 4].map(() => book(room, 10, 12)));
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 422, 422, 422]);
  });
});

recipe('Stock never below zero', (app) => {
  it('holds when a movement is added, changed, moved or deleted', async () => {
    const { admin } = app;
    const tea = await admin.create('product', { name: 'Tea' });
    const rice = await admin.create('product', { name: 'Rice' });
    const delivery = await admin.create('movement', { product: tea.id, quantity: 5 });
    await admin.create('movement', { product: tea.id, quantity: -5 });

    const path = `/records/movement/${delivery.id}`;
    for (const reply of [
      await admin.post('/records/movement', { product: tea.id, quantity: -1 }),
      await admin.patch(path, { quantity: 4 }),
      await admin.patch(path, { product: rice.id }),
      await admin.delete(path),
    ]) {
      expect(reply.body.errors).toMatchObject([
        { code: 'OUT_OF_STOCK', message: 'There is not enough Tea in stock.' },
      ]);
    }
    expect((await admin.read('product', tea.id)).in_stock).toBe(0);
  });
});

recipe('A balance', (app) => {
  it('transfers both entries or neither, within the overdraft', async () => {
    const { admin } = app;
    const { id } = await admin.create('account', { name: 'Club', overdraft: 20 });
    const payee = (await admin.create('account', { name: 'Shop' })).id;
    await admin.create('entry', { account: id, amount: 100 });
    const balances = async () => (await admin.list('account', { sort: 'name' })).map((row) => row.balance);

    expect(await attempt(admin, 'account', id, 'transfer', { payee, amount: 120.01 })).toBe('422 OVERDRAWN');
    expect(await balances()).toEqual(['100.00', '0.00']);
    await admin.run('account', id, 'transfer', { payee, amount: 120 });
    expect(await balances()).toEqual(['-20.00', '120.00']);
    expect(outcome(await admin.patch(`/records/account/${id}`, { overdraft: 10 }))).toBe('422 OVERDRAWN');
  });

  it('keeps even an admin from rewriting an entry', async () => {
    const { id } = await app.admin.create('account', { name: 'Till' });
    const path = `/records/entry/${(await app.admin.create('entry', { account: id, amount: 5 })).id}`;
    expect(outcome(await app.admin.patch(path, { amount: 50 }))).toMatch(/^422 LOCKED/);
    expect(outcome(await app.admin.delete(path))).toBe('422 LOCKED');
  });
});

recipe('An SLA', (app) => {
  beforeAll(async () => {
    for (const weekday of [1, 2, 3, 4, 5]) {
      await app.admin.create('shift', { weekday, opens: '09:00', closes: '17:00' });
    }
    await app.admin.create('holiday', { falls_on: '2024-04-01' });
  });

  it('counts working hours over a weekend, a holiday and a change of the clocks', async () => {
    // Friday 15:00 in Berlin, and then Tuesday 15:00 in summer time.
    const ticket = await app.admin.create('ticket', { subject: 'Old', received_at: '2024-03-29T14:00:00Z' });
    expect(ticket).toMatchObject({ due_at: '2024-04-02T13:00:00.000Z', late: true });
    expect((await app.admin.create('ticket', { subject: 'New' })).late).toBe(false);
  });

  it('tells the owner of a late ticket once', async () => {
    await app.admin.create('ticket', { subject: 'Printer', received_at: '2024-05-06T08:00:00Z' });
    // The real clock may bring a tick of its own meanwhile, which must change nothing.
    const chase = () => app.admin.post('/timers/ticket.chase/run').then(({ status }) => status);
    await expect.poll(chase).toBe(200);
    await expect.poll(chase).toBe(200);
    const { items } = (await app.admin.get('/notices')).body;
    expect(items.map(({ message }) => message).sort()).toEqual(['Old is late.', 'Printer is late.']);
  });
});

recipe('Delegation', (app) => {
  async function office(firstDay: number, lastDay: number) {
    const boss = await app.person(['staff']);
    const deputy = await app.person(['staff']);
    const ann = await app.person(['staff']);
    for (const { id } of [ann, deputy]) await app.admin.update('user', id, { manager: boss.id });
    const period = { first_day: daysFromNow(firstDay), last_day: daysFromNow(lastDay) };
    await boss.create('delegation', { deputy: deputy.id, ...period });
    const { id } = await ann.create('request', { subject: 'A desk' });
    return { boss, deputy, ann, period, id };
  }

  it('lets the deputy approve during the period', async () => {
    const { deputy, id } = await office(-2, 2);
    expect(await deputy.run('request', id, 'approve')).toMatchObject({ approved_by: deputy.id });
  });

  it.each([
    ['before', 3, 5],
    ['after', -5, -3],
  ])('leaves it to the manager %s the period', async (_, firstDay, lastDay) => {
    const { boss, deputy, id } = await office(firstDay, lastDay);
    expect(await attempt(deputy, 'request', id, 'approve')).toBe('404 NOT_FOUND');
    expect(await attempt(boss, 'request', id, 'approve')).toBe('200');
  });

  it('cannot be taken, passed on or used on your own request', async () => {
    const { boss, deputy, period, id } = await office(-2, 2);
    const other = await app.person(['staff']);
    const taken = await other.post('/records/delegation', { giver: boss.id, deputy: other.id, ...period });
    expect(outcome(taken)).toBe('403 FORBIDDEN');
    await deputy.create('delegation', { deputy: other.id, ...period });
    expect(await attempt(other, 'request', id, 'approve')).toBe('404 NOT_FOUND');
    const own = await deputy.create('request', { subject: 'A raise' });
    expect(await attempt(deputy, 'request', own.id, 'approve')).toBe('422 OWN_REQUEST');
  });
});

describe('the page', () => {
  it('has no recipe without a test', () => expect([...BLOCKS.keys()]).toEqual(tested));
});
