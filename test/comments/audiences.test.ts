import { beforeAll, describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { handbookOf } from '../../src/core/handbook/handbook.ts';
import { toMarkdown } from '../../src/core/handbook/markdown.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { after } from '../definition/edit-support.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';

const APP = definition(`
entities:
  booking:
    fields: { room: text, purpose: text, status: { type: state, values: [asked, refused] }, host: { type: ref, to: user, initial: me } }
  extra:
    fields: { booking: { type: ref, to: booking, owned: true, inverse: extras }, name: text }
  case:
    comments: "handler == me || (open && has_role('reception'))"
    history: handler == me
    fields: { name: text, open: boolean, handler: { type: ref, to: user }, scan: file }
  step:
    fields: { case: { type: ref, to: case, owned: true, inverse: steps }, name: text }
  fee:
    history: false
    fields: { case: { type: ref, to: case, owned: true, inverse: fees }, name: text }
  memo:
    comments: [auditor]
    history: reception
    fields: { name: text }
  sign:
    comments: true
    fields: { name: text }
workflows:
  booking:
    refuse: { to: refused }
roles:
  staff:
    grants:
      - { entity: booking, can: [read, create], where: host == me }
      - { entity: booking, can: [read], fields: [room, extras] }
      - { entity: case, can: [read] }
      - { entity: memo, can: [read] }
      - { entity: user, can: [read], fields: [name] }
  reception:
    grants:
      - { entity: booking, can: [read], except: [purpose] }
      - { entity: case, can: [read], fields: [name] }
      - { entity: memo, can: [read] }
  auditor: {}
  public:
    grants: [{ entity: sign, can: [read], fields: [name] }]
`);

onBothDatabases('comments and history', (kind) => {
  const app = useApp(kind, APP);
  let ann: Client, ben: Client, rita: Client;
  beforeAll(async () => {
    ann = await app.person(['staff'], 'Ann');
    ben = await app.person(['staff'], 'Ben');
    rita = await app.person(['reception'], 'Rita');
  });
  /** What each of them is answered, which the record's permissions must foretell. */
  const statuses = (path: string, part: string, ...people: Client[]) =>
    Promise.all(
      people.map(async (who) => {
        const { status } = await who.get(`${path}/${part}`);
        expect(ok(await who.get(`${path}/permissions`))[part]).toBe(status === 200);
        return status;
      }),
    );
  const pathOf = async (who: Client, entity: string, values = {}) =>
    `/records/${entity}/${(await who.create(entity, values)).id}`;

  it('keeps comments from someone who reads only listed fields, on every path', async () => {
    const booking = await ann.create('booking', { room: 'Attic', extras: [{ name: 'Tea' }] });
    const path = `/records/booking/${booking.id}`;
    const [bens, ritas] = await Promise.all([listen(ben), listen(rita)]);
    const body = { text: 'A dismissal, @Ben @Rita', mentions: [ben.id, rita.id] };
    const comment = ok(await ann.post(`${path}/comments`, body), 201);
    expect(comment.unreached).toEqual(['Ben']);
    expect(await statuses(path, 'comments', ann, ben, rita)).toEqual([200, 403, 200]);
    expect(await statuses(`/records/extra/${booking.extras[0].id}`, 'comments', ann, ben)).toEqual([
      200, 403,
    ]);
    expect(await statuses(path, 'history', ben)).toEqual([200]);
    const refusals = [
      await ben.post(`${path}/comments`, { text: 'Hello' }),
      await ben.send('PUT', `${path}/comments/${comment.id}`, { text: 'Hello' }),
      await ben.delete(`${path}/comments/${comment.id}`),
      await ben.get(`${path}/comments/readers`),
    ];
    expect(refusals.map(outcome)).toEqual(Array(4).fill('403 FORBIDDEN'));
    expect(ok(await ben.get('/notices'))).toMatchObject({ items: [], unread: 0 });

    const last = `change memo ${(await app.admin.create('memo')).id}`;
    await ritas.until(`comment booking ${booking.id}`);
    await bens.until(last);
    expect(bens.stream.text).not.toMatch(/event: (comment|notice)/);
    for (const stream of [bens, ritas]) stream.close();
  });

  it('names no action on a state that is hidden', async () => {
    const { id } = await ann.create('booking', { room: 'Cellar' });
    await app.admin.run('booking', id, 'refuse');
    const actionsFor = async (who: Client) => (await who.history('booking', id)).map(({ action }) => action);
    expect([await actionsFor(ann), await actionsFor(ben)]).toEqual([['refuse', 'create'], ['create']]);
  });

  it('follows a condition, roles or true in place of the default', async () => {
    const path = await pathOf(app.admin, 'case', { handler: ann.id });
    expect(await statuses(path, 'comments', ann, ben, rita, app.admin)).toEqual([200, 403, 403, 200]);
    ok(await app.admin.patch(path, { handler: ben.id, open: true }));
    expect(await statuses(path, 'comments', ann, ben, rita)).toEqual([403, 200, 200]);
    expect(await statuses(path, 'history', ann, ben, rita, app.admin)).toEqual([403, 200, 403, 200]);

    const [memo, auditor] = [await pathOf(app.admin, 'memo'), await app.person(['staff', 'auditor'])];
    expect(await statuses(memo, 'comments', ann, auditor)).toEqual([403, 200]);
    expect(await statuses(memo, 'history', ann, rita)).toEqual([403, 200]);
    expect(outcome(await (await app.person(['auditor'])).get(`${memo}/comments`))).toBe('404 NOT_FOUND');
    const sign = await pathOf(app.admin, 'sign');
    expect(await statuses(sign, 'comments', ann, app.anonymous)).toEqual([200, 401]);
  });

  it('hides the past of lines and files with the history', async () => {
    const file = async (text: string) => ok(await app.admin.post('/files?name=a.txt', text), 201).id;
    const [old, fresh] = [await file('old'), await file('new')];
    const values = { handler: ann.id, scan: old, steps: [{ name: 'Call' }], fees: [{ name: 'Postage' }] };
    const { id, steps, fees } = await app.admin.create('case', values);
    await app.admin.update('case', id, { scan: fresh });
    expect(await statuses(`/records/step/${steps[0].id}`, 'history', ann, ben)).toEqual([200, 403]);
    expect(await statuses(`/records/fee/${fees[0].id}`, 'history', ann, app.admin)).toEqual([403, 200]);
    const listsIn = async (who: Client) =>
      (await who.history('case', id)).flatMap(({ lines }) => lines.map(({ list }) => list));
    expect([await listsIn(ann), await listsIn(app.admin)]).toEqual([['steps'], ['steps', 'fees']]);
    const downloads = [ann.get(`/files/${old}`), ben.get(`/files/${old}`), ben.get(`/files/${fresh}`)];
    expect((await Promise.all(downloads)).map(({ status }) => status)).toEqual([200, 404, 200]);
  });

  it('says who will read, as far as the writer can know', async () => {
    const readers = async (who: Client, path: string) => ok(await who.get(`${path}/comments/readers`));
    const none = { everyone: false, roles: ['Admin'], people: [], some_of: [], others: false };
    const booking = await pathOf(ann, 'booking');
    expect(await readers(ann, booking)).toEqual({ ...none, roles: ['Reception', 'Admin'] });
    expect((await readers(app.admin, booking)).people).toEqual(['Ann']);
    expect(await readers(rita, booking)).toMatchObject({ people: [], others: true });

    const path = await pathOf(app.admin, 'case', { handler: ann.id });
    expect(await readers(ann, path)).toEqual(none);
    ok(await app.admin.patch(path, { open: true }));
    expect((await readers(ann, path)).roles).toEqual(['Reception', 'Admin']);
    // Rita may read neither `open` nor `handler`.
    expect(await readers(rita, path)).toEqual({ ...none, some_of: ['Staff', 'Reception'] });
    expect(await readers(app.admin, await pathOf(app.admin, 'memo'))).toEqual({
      ...none,
      some_of: ['Auditor'],
    });
    expect((await readers(ann, await pathOf(app.admin, 'sign'))).everyone).toBe(true);
  });

  it('are in the plan', async () => {
    const planned = async (source: string) =>
      (await app.instance.changes.plan(load(source))).access.map(({ message }) => message);
    const messages = await planned(
      APP.replace('  booking:\n', '  booking:\n    comments: true\n    history: false\n'),
    );
    expect(messages).toEqual(
      expect.arrayContaining([
        expect.stringMatching(
          /^Someone with the role “Staff” can now read the comments on .*bookings.*: Ben, 3 records/,
        ),
        expect.stringMatching(
          /^Someone with the role “Reception” can no longer read the history of bookings: Rita, 3 records/,
        ),
        expect.stringMatching(/^Someone with the role “Staff” can no longer read the history of extras/),
      ]),
    );
    expect(await planned(APP.replace('history: reception', 'history: [reception]'))).toEqual([]);
  });
});

describe('the keys comments and history', () => {
  it.each([
    ['comments: recepton', 'There is no role "recepton".'],
    ['history: handlr == me', 'handlr'],
    ['history: name', 'true or false'],
    ['comments: old.open', 'old'],
  ])('refuse %s', (line, message) => {
    const source = APP.replace(/^ {4}comments: ".*\n.*\n/m, `    ${line}\n`);
    expect(loadDefinition(source).problems).toMatchObject([{ message: expect.stringContaining(message) }]);
  });

  it('are in the handbook', () => {
    const text = toMarkdown(handbookOf(load(APP), DEFAULT_LIMITS));
    expect(text).toContain('The history of cases is for admins, and for those who read the record, where');
    expect(text).toContain(
      'Comments on memos are for admins, and for those who read the record and have the role Auditor.',
    );
    expect(text).toContain('Only admins read the history of fees.');
  });

  it('follow renames, and can be set and removed by an edit', () => {
    const renamed = after(
      APP,
      { kind: 'rename_field', entity: 'case', from: 'handler', to: 'clerk' },
      { kind: 'rename_role', from: 'reception', to: 'desk' },
    );
    expect(renamed).toContain(
      `comments: "clerk == me || (open && has_role('desk'))"\n    history: clerk == me`,
    );
    expect(renamed).toContain('history: desk');

    const set = (entity: string, value?) => ({ kind: 'set', path: ['entities', entity, 'history'], value });
    for (const readers of [false, ['staff'], "room == 'Attic'"]) {
      const changed = after(APP, set('booking', readers));
      expect(load(changed).document.entities.booking.history).toEqual(readers);
      expect(after(changed, set('booking'))).toBe(APP);
    }
    const onUsers = after(APP, set('user', false));
    expect(load(after(onUsers, set('user'))).user.audiences.history).toBeNull();
  });
});
