import { expect } from 'vitest';
import { enrol, PASSWORD } from '../auth/support.ts';
import { definition, load, type TestApp } from '../support/app.ts';
import { Client, ok } from '../support/client.ts';
import { importing } from '../import-export/support.ts';
import { itemsAt, PATIENTLY } from '../workflows/support.ts';

/* An app that uses all that is stored. What is here goes into the next release's databases, so none of it may change with the date. */

export const FIRST_DEFINITION = definition(`
entities:
  customer:
    key: code
    fields:
      code: { type: text, unique: true }
      name: text
  order:
    fields:
      subject: text
      number: { type: sequence, pattern: 'O-{0000}' }
      status: { type: state, values: [open, sent] }
      customer: { type: ref, to: customer }
      owner: { type: ref, to: user, initial: me }
      note: longtext
      contact: email
      rate: { type: decimal, scale: 4 }
      urgent: boolean
      due: date
      called: datetime
      opens: time
      size: { type: choice, values: [small, large] }
      tags: { type: choice, values: [a, b], multiple: true }
      scan: file
      photos: { type: file, multiple: true }
      total: { type: decimal, formula: 'lines.sum(l, l.price * l.quantity)' }
  line:
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      quantity: integer
      price: decimal
workflows:
  order:
    send:
      from: open
      to: sent
      do: [{ notify: owner, message: '{number} was sent.' }, { call: tell }]
    hurry: { every: '0 0 0 1 1 * 2900', from: open, when: 'urgent == null', do: [{ set: { urgent: true } }] }
roles:
  clerk:
    grants:
      - { entity: order, can: [read, create, update], where: owner == me, except: [rate] }
      - { entity: customer, can: [read] }
calls:
  tell: { entity: order, post: { env: RECEIVER }, body: { number: number } }
`);

export const DEFINITION = FIRST_DEFINITION.replace('subject: text', 'title: { type: text, was: subject }');

const signIn = { email: 'clerk@example.com', password: PASSWORD };
const repeated = { key: 'kept', path: '/records/customer', body: { code: 'C0', name: 'Müller & Söhne' } };

/** Fills the app through its API, and gives what a later test needs to know of it. */
export async function fill({ admin, person, instance }: TestApp) {
  const clerk = await person(['clerk'], 'Clerk', signIn.password);
  const gone = await person(['clerk'], 'Gone');
  await admin.update('user', gone.id, { active: false });

  const customer = ok(
    await admin.post(repeated.path, repeated.body, { 'idempotency-key': repeated.key }),
    201,
  );
  expect(await importing(admin, 'customer', 'code,name\nC1,Harbour Works\nC2,東京商事\n')).toMatchObject({
    saved: true,
  });
  const attach = async (name: string) =>
    ok(await admin.post(`/files?name=${name}`, `${name}: Größe\n\u0000`), 201);
  const first = await admin.create('order', {
    subject: 'Harbour crane',
    customer: customer.id,
    owner: clerk.id,
    note: 'Line\nbreak \u2028 "😀" \\ \'',
    contact: 'desk@example.com',
    rate: '-99999999999999.9999',
    urgent: false,
    due: '0001-01-01',
    called: '2026-03-01T08:30:00.123Z',
    opens: '23:59',
    size: 'large',
    tags: ['a', 'b'],
    scan: await attach('old.txt'),
    photos: [await attach('one.png'), await attach('two.png')],
    lines: [
      { quantity: 2, price: '10.05' },
      { quantity: 0, price: '0' },
    ],
  });
  await admin.update('order', first.id, {
    subject: 'Harbour cranes',
    scan: await attach('new.txt'),
    lines: [{ id: first.lines[0].id, quantity: 3 }],
  });
  await instance.changes.apply(load(DEFINITION), { by: 'admin@example.com' });

  await clerk.create('order', { title: 'Rope' });
  await admin.create('order', { title: 'Hidden from the clerk' });
  const trashed = await admin.create('order', { title: 'Mistake', lines: [{ quantity: 1, price: '1' }] });
  ok(await admin.delete(`/records/order/${trashed.id}`), 204);
  await admin.run('order', first.id, 'send');
  ok(await admin.post('/timers/order.hurry/run'));
  ok(
    await clerk.post(`/records/order/${first.id}/comments`, { text: 'Please look', mentions: [admin.id] }),
    201,
  );
  for (const shared of [true, false])
    ok(
      await admin.post('/views', { entity: 'order', name: `Shared: ${shared}`, shared, query: 'sort=-due' }),
      201,
    );
  ok(await new Client(admin.url).post('/auth/sign-in', signIn));
  const { secret, recoveryCodes } = await enrol(await person([], 'Careful', PASSWORD));
  const secondFactor = {
    email: 'careful@example.com',
    secret,
    recoveryCode: recoveryCodes[0],
    usedAt: Date.now(),
  };
  // Mail is dropped, and the webhook has no address yet.
  await expect
    .poll(() => itemsAt(admin, '/deliveries'), PATIENTLY)
    .toMatchObject([{ kind: 'webhook', result: expect.any(String) }]);

  const callers = { admin: admin.headers, clerk: clerk.headers, gone: gone.headers };
  return {
    callers,
    signIn,
    secondFactor,
    repeated,
    trashed: trashed.id,
    nextNumber: 'O-0005',
    ...(await answersOf({ admin, clerk, gone })),
  };
}

async function answersOf(callers: Record<string, Client>) {
  const { admin } = callers;
  const paths = [
    '/search?search=harbour',
    '/notices',
    '/views?entity=order',
    '/aggregate/order?group=status&sum=total',
  ];
  paths.push('/timer-runs', '/access-log', '/webhooks', '/definition/revisions/1');
  for (const entity of ['user', 'customer', 'order', 'line']) {
    paths.push(`/records/${entity}`, `/trash/${entity}`);
    for (const { id } of await admin.list(entity))
      paths.push(...['', '/history', '/comments'].map((part) => `/records/${entity}/${id}${part}`));
  }
  const [order] = await admin.list('order');
  const history = JSON.stringify(await admin.history('order', order.id));
  for (const [, id] of history.matchAll(/"id":"(\w+)","name":"\w+\.\w+"/g)) paths.push(`/files/${id}`);

  const answers = [];
  for (const [caller, client] of Object.entries(callers))
    for (const path of caller === 'gone' ? ['/records/order'] : new Set(paths)) {
      // The receiver's host is a setting.
      const { status, body, text } = await client.get(path);
      const kept =
        path === '/webhooks' && body.items
          ? { items: body.items.map(({ secret }) => ({ secret })) }
          : (body ?? text);
      answers.push({ caller, path, status, ...(status === 200 && { body: kept }) });
    }
  return { answers };
}
