import { beforeAll, expect, it } from 'vitest';
import { definition, load, useApp } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const NOTES = definition(`
entities:
  note:
    fields:
      text: text
      secret: text
      size: text
      scan: file
      owner: { type: ref, to: user }
workflows:
  note:
    remind: { do: [{ notify: owner, message: "Look at {text}" }] }
roles:
  writer:
    grants:
      - { entity: note, can: [read, update, remind], where: owner == me, except: [secret] }
`);

/** Renames nearly everything, converts, adds, and sorts and searches by what has no index yet. */
const DRAFT = definition(`
entities:
  memo:
    was: note
    fields:
      words: { type: text, was: text }
      hidden: { type: text, was: secret }
      size: integer
      paper: { type: file, was: scan }
      owner: { type: ref, to: user }
      topic: { type: text, fill: "'About ' + text" }
      double: { formula: size * 2 }
  shelf:
    fields: { name: text }
workflows:
  memo:
    remind: { do: [{ notify: owner, message: "Look at {words}" }] }
screens:
  memos: { type: table, entity: memo, sort: [topic] }
roles:
  author:
    was: writer
    grants:
      - { entity: memo, can: [read, update, remind], where: owner == me || size > 5, except: [hidden] }
      - { entity: shelf, can: [read] }
  auditor:
    grants: [{ entity: memo, can: [read] }]
`);

onBothDatabases('a draft', (kind) => {
  const app = useApp(kind, NOTES);
  let ann: Client, own, base;

  const keep = async (text: string) =>
    ok(await app.admin.send('PUT', '/definition/draft', { text, base }), 204);
  const withHeader = (who: Client, header: object) => new Client(app.url, { ...who.headers, ...header });
  async function tryAs(user: string, roles?: string[]) {
    const { id } = ok(await app.admin.post('/viewings', { user, draft: true, roles }), 201);
    return withHeader(app.admin, { 'ninefold-viewing': id });
  }

  beforeAll(async () => {
    ann = await app.person(['writer'], 'Ann');
    const scan = ok(await app.admin.post('/files?name=scan.txt', 'hi'), 201).id;
    own = await app.admin.create('note', { text: 'Hers', secret: 'hush', size: '2', owner: ann.id, scan });
    await app.admin.update('note', own.id, { secret: 'hush hush', size: '3' });
    await app.admin.create('note', { text: 'Big', secret: 'hush', size: '9' });
    await app.admin.create('note', { text: 'Small', secret: 'hush', size: '1' });
    await app.admin.run('note', own.id, 'remind');
    const { source, digest } = ok(await app.admin.get('/definition'));
    base = { source, digest };
  });

  it('is kept for its own admin until it is discarded, faults and all', async () => {
    const text = 'format: [\0';
    await keep(text);
    expect(ok(await app.admin.get('/definition/draft')).draft).toEqual({ text, base });
    expect(ok(await (await app.person(['admin'])).get('/definition/draft')).draft).toBeNull();
    expect(outcome(await app.admin.post('/viewings', { user: ann.id, draft: true }))).toMatch(/^422/);
    ok(await app.admin.delete('/definition/draft'), 204);
    expect(ok(await app.admin.get('/definition/draft')).draft).toBeNull();
  });

  it('is read by a header, for admins and for reading alone', async () => {
    // The tables stay as they are, but this sort and this search have no index.
    await keep(
      NOTES.replace('size: text', 'size: text\n      shout: { formula: text.upper() }')
        .replace('      secret: text\n', '')
        .replace(', except: [secret]', '') +
        'screens:\n  notes: { type: table, entity: note, sort: [text] }\n',
    );
    const header = { 'ninefold-draft': 'true' };
    const reader = withHeader(app.admin, header);
    const shouts = async (query) => (await reader.list('note', query)).map(({ shout }) => shout);
    expect(await shouts({ sort: 'text' })).toEqual(['BIG', 'HERS', 'SMALL']);
    expect(await shouts({ search: 'small' })).toEqual(['SMALL']);
    for (const reply of [
      await reader.patch(`/records/note/${own.id}`, { text: 'Changed' }),
      await withHeader(ann, header).get('/records/note'),
      await withHeader(app.anonymous, header).get('/records/note'),
    ])
      expect(outcome(reply)).toBe('403 FORBIDDEN');
  });

  it('takes a role that only it has, and ends its viewing once it has a fault', async () => {
    await keep(DRAFT);
    expect(
      outcome(await app.admin.post('/viewings', { user: ann.id, draft: true, roles: ['none'] })),
    ).toMatch(/^422/);
    const viewer = await tryAs(ann.id, ['auditor']);
    expect(await viewer.list('memo', { filter: "hidden == 'hush'" })).toHaveLength(2);
    await keep('format: 1');
    expect(outcome(await viewer.get('/app'))).toMatch(/^422/);
    expect(ok(await app.admin.get('/viewings')).items[0]).toMatchObject({
      draft: true,
      roles: ['auditor'],
      until: expect.toSatisfy((until) => until <= new Date().toISOString()),
    });
  });

  it('shows a person just what they get once it is applied, and changes nothing', async () => {
    await keep(DRAFT);
    const viewer = await tryAs(ann.id);
    const paths = [
      '/records/memo?sort=topic&count=true',
      '/records/memo?search=about%20big',
      '/records/shelf',
      ...['', '/history', '/permissions', '/comments'].map((part) => `/records/memo/${own.id}${part}`),
      `/files/${own.scan.id}`,
      '/aggregate/memo?sum=double',
      '/export/memo',
      '/search?search=hers',
      '/inbox',
      '/views?entity=memo',
    ];
    const seenBy = (who: Client) =>
      Promise.all(paths.map((path) => who.get(path).then(({ status, text }) => [path, status, text])));
    const seen = await seenBy(viewer);
    expect(seen.filter(([, status]) => status !== 200)).toEqual([]);
    expect(JSON.parse(seen[0]![2] as string).items).toMatchObject([
      { topic: 'About Big', double: 18 },
      { words: 'Hers' },
    ]);
    expect(`${seen.join()} ${JSON.stringify(ok(await viewer.get('/notices')))}`).not.toMatch(/hush|Small/);
    const { screens, entities, me, viewed_by } = ok(await viewer.get('/app'));
    expect(viewed_by.draft).toBe(true);
    expect(outcome(await viewer.patch(`/records/memo/${own.id}`, { words: 'Changed' }))).toBe(
      '403 FORBIDDEN',
    );
    expect(outcome(await viewer.get('/events'))).toBe('403 FORBIDDEN');
    expect(await ann.list('note')).toMatchObject([{ text: 'Hers', size: '3' }]);

    expect((await app.instance.changes.apply(load(DRAFT))).applied).toBe(true);
    expect(await seenBy(ann)).toEqual(seen);
    expect(ok(await ann.get('/app'))).toMatchObject({ screens, entities, me });
  });
});
