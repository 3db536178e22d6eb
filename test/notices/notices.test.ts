import { afterAll, beforeAll, expect, it } from 'vitest';
import { storedText } from '../auth/support.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { startMailbox } from '../support/mailbox.ts';
import { itemsAt, noticesOf, PATIENTLY } from '../workflows/support.ts';

const APP = definition(`
entities:
  client:
    fields: { name: text, open: { type: boolean, default: true } }
  invoice:
    fields:
      name: text
      amount: integer
      owner: { type: ref, to: user }
      client: { type: ref, to: client }
      private: { type: boolean, default: false }
      secret: text
      shown: { type: text, formula: "private ? 'Private' : secret" }
  task:
    fields: { name: text, owner: { type: ref, to: user }, invoice: { type: ref, to: invoice, inverse: tasks } }
workflows:
  invoice:
    tell: { do: [{ notify: owner, message: 'Invoice {name} for {amount}' }] }
    detail: { do: [{ notify: owner, message: "{client.name}|{shown}|{tasks.map(t, t.name).join(',')}" }] }
    count: { do: [{ notify: owner, message: '{db.task.size()} tasks' }] }
    thank: { do: [{ notify: owner, message: 'Thanks from {me.name}' }] }
    withdraw: { do: [{ notify: owner, message: '{name} was withdrawn' }, { delete: self }] }
roles:
  clerk:
    grants:
      - { entity: invoice, can: [read], where: owner == me, except: [amount, secret] }
      - { entity: client, can: [read], where: open }
      - { entity: task, can: [read], where: owner == me }
  finance: { grants: [{ entity: invoice, can: [read], where: owner == me, except: [secret] }] }
  lead: { grants: [{ entity: task, can: [read] }] }
  colleague: { grants: [{ entity: user, can: [read], fields: [name] }] }
`);

onBothDatabases('a notice', (kind) => {
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  const environment = { NINEFOLD_URL: 'https://app.example' };
  beforeAll(async () => void Object.assign(environment, (mailbox = await startMailbox()).environment));
  afterAll(() => mailbox.stop());
  const app = useApp(kind, APP, environment);

  const invoiceOf = async (owner: Client, values = {}) =>
    (await app.admin.create('invoice', { name: 'R-1', amount: 70, owner: owner.id, ...values })).id;
  const run = (id: string, action: string) => app.admin.run('invoice', id, action);
  const giveRoles = (who: Client, ...roles: string[]) => app.admin.update('user', who.id, { roles });
  const deliveriesTo = async (address: string) =>
    (await itemsAt(app.admin, '/deliveries')).filter(({ target }) => target === address);
  /** The messages, after checking that the unread count agrees. */
  async function told(who: Client) {
    const messages = await noticesOf(who);
    expect(ok(await who.get('/notices', { limit: 1 })).unread).toBe(messages.length);
    return messages;
  }
  async function mention(who: Client, id: string, text: string) {
    const path = `/records/invoice/${id}/comments`;
    return `${path}/${ok(await app.admin.post(path, { text, mentions: [who.id] }), 201).id}`;
  }

  it('goes and comes back with its record, and hides a value that is taken away', async () => {
    const ann = await app.person(['clerk', 'finance']);
    const [kept, id] = [await invoiceOf(ann, { name: 'R-0' }), await invoiceOf(ann)];
    for (const one of [kept, id, id, id]) await run(one, 'tell');
    await giveRoles(ann, 'clerk');
    expect((await told(ann)).at(-1)).toBe('Invoice R-1 for hidden');
    await app.admin.update('invoice', id, { owner: null });
    expect(await told(ann)).toEqual(['Invoice R-0 for hidden']);
    expect(ok(await ann.get('/notices', { limit: 1 }))).toMatchObject({ items: [{}], next: null });
    ok(await app.admin.delete(`/records/invoice/${kept}`), 204);
    expect(await told(ann)).toEqual([]);

    await app.admin.update('invoice', id, { owner: ann.id, amount: 80 });
    await giveRoles(ann, 'finance');
    expect(await told(ann)).toEqual(Array(3).fill('Invoice R-1 for 70'));
  });

  it('hides what it read beyond a ref, through a mask, from a list or from a large table', async () => {
    const ann = await app.person(['clerk', 'lead']);
    const client = (await app.admin.create('client', { name: 'Acme' })).id;
    const id = await invoiceOf(ann, { client, secret: 'Merger' });
    const task = await app.admin.create('task', { name: 'Call', invoice: id, owner: ann.id });
    const requests = Array(60).fill({ method: 'POST', path: '/records/task' });
    ok(await app.admin.post('/batch?fields=id', { requests }));
    await run(id, 'count');
    expect(await told(ann)).toEqual(['61 tasks']);
    await giveRoles(ann, 'clerk');
    await run(id, 'detail');
    expect(await told(ann)).toEqual(['hidden tasks', 'Acme|Merger|Call']);
    await giveRoles(ann, 'clerk', 'lead');
    expect(await told(ann)).toEqual(['61 tasks', 'Acme|Merger|Call']);
    await giveRoles(ann, 'clerk');
    await app.admin.update('client', client, { open: false });
    await app.admin.update('invoice', id, { private: true });
    await app.admin.update('task', task.id, { owner: null });
    expect((await told(ann))[1]).toBe('hidden|hidden|hidden');
  });

  it('tells someone who may not read the record only what they can read whole', async () => {
    const out = await app.person(['colleague'], 'Out');
    const id = await invoiceOf(out);
    for (const action of ['tell', 'detail', 'thank']) await run(id, action);
    expect(await itemsAt(out, '/notices')).toMatchObject([{ message: 'Thanks from Admin', record: null }]);
    expect(await deliveriesTo('out@example.com')).toHaveLength(1);
    await giveRoles(out);
    expect(await told(out)).toEqual([]);
  });

  it('outlasts a deletion that it tells of', async () => {
    const ann = await app.person(['clerk']);
    await run(await invoiceOf(ann), 'withdraw');
    expect(await itemsAt(ann, '/notices')).toMatchObject([{ message: 'R-1 was withdrawn', record: null }]);
  });

  it('follows its comment, and leaves nothing of a text that is gone', async () => {
    const ann = await app.person(['clerk', 'colleague'], 'Ann');
    const id = await invoiceOf(ann);
    const [first, second] = [await mention(ann, id, '@Ann Rude'), await mention(ann, id, '@Ann Wrong')];
    expect((await mailbox.take('ann@example.com')).raw).toContain('Admin mentioned you on R-1: @Ann');
    ok(await app.admin.send('PUT', first, { text: '@Ann Polite' }));
    ok(await app.admin.send('PUT', second, { text: 'For nobody' }));
    await giveRoles(ann, 'clerk');
    expect(await told(ann)).toEqual(['Someone mentioned you on R-1: @Ann Polite']);

    const events = await listen(ann);
    ok(await app.admin.delete(first), 204);
    await events.until('notice');
    events.close();
    expect(await told(ann)).toEqual([]);
    expect(await storedText(app)).not.toMatch(/Rude|Wrong|Polite|mentioned you/);
  });

  it('is mailed as its recipient may read it when the mail leaves', async () => {
    const [ben, cem] = [await app.person(['clerk', 'finance'], 'Ben'), await app.person(['clerk'], 'Cem')];
    const [kept, lost] = [await invoiceOf(ben), await invoiceOf(ben, { name: 'Lost' })];
    mailbox.isDown = true;
    for (const id of [kept, lost, await invoiceOf(cem)]) await run(id, 'tell');
    const [edited, deleted] = [
      await mention(ben, kept, '@Ben Before'),
      await mention(ben, kept, '@Ben Gone'),
    ];
    ok(await app.admin.send('PUT', edited, { text: '@Ben After' }));
    ok(await app.admin.delete(deleted), 204);
    await app.admin.update('invoice', lost, { owner: null });
    await app.admin.update('user', ben.id, { roles: ['clerk'], email: 'moved@example.com' });
    await app.admin.update('user', cem.id, { active: false });
    const waiting = async () => itemsAt(app.admin, '/deliveries', { status: 'pending' });
    // An attempt that began before these changes must have ended before the mail server is back.
    await expect.poll(async () => (await waiting()).every(({ result }) => result), PATIENTLY).toBe(true);
    mailbox.mails.length = 0;
    mailbox.isDown = false;
    for (const { id } of await waiting()) await app.admin.post(`/deliveries/${id}/retry`);
    await expect.poll(waiting, PATIENTLY).toEqual([]);
    const sent = mailbox.mails.map(({ to, raw }) => `${to} ${/^Subject: Test: (.*)/m.exec(raw)![1]}`);
    expect([...new Set(sent)].sort()).toEqual([
      'moved@example.com Invoice R-1 for hidden',
      'moved@example.com Someone mentioned you on R-1: @Ben After',
    ]);
  });

  it('follows a renamed field, and goes with a dropped one', async () => {
    const ann = await app.person(['finance']);
    await run(await invoiceOf(ann), 'tell');
    const renamed = APP.replace('amount: integer', 'total: { type: integer, was: amount }')
      .replace('{amount}', '{total}')
      .replace('[amount,', '[total,');
    expect((await app.instance.changes.apply(load(renamed))).applied).toBe(true);
    expect(await told(ann)).toEqual(['Invoice R-1 for 70']);
    await giveRoles(ann, 'clerk');
    expect(await told(ann)).toEqual(['Invoice R-1 for hidden']);

    await giveRoles(ann, 'finance');
    const dropped = APP.replace('      amount: integer\n', '')
      .replace('{amount}', '')
      .replace('amount, ', '');
    expect((await app.instance.changes.apply(load(dropped), { allowDataLoss: true })).applied).toBe(true);
    expect(await told(ann)).toEqual(['Invoice R-1 for hidden']);
  });
});
