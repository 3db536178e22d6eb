import { afterAll, beforeAll, expect, it } from 'vitest';
import { Client, ok, outcome, type Reply } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { startMailbox } from '../support/mailbox.ts';
import { adminRequests, OWN_AFFAIRS, WRONG_SECRETS } from './other-routes.ts';
import { REVEALING, SUCCEEDING, type Ask } from './probes.ts';
import { changeWhatIsHidden, picker, SOURCE, startTwins, WORDS, type Cast, type Twin } from './twins.ts';
import { keyedWrites, mentionClerk, ACCESS_CHANGES } from './wider-access.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 7);
const ROUNDS = Number(process.env.NINEFOLD_TEST_RUNS ?? 1);
const LONG = { timeout: 600_000 };

/** An import streams its refusal under status 200. */
const isSuccess = ({ status, text }: Reply) => status < 300 && !/^\{"problem"/m.test(text);

onBothDatabases('two databases that differ only in what a role may not read', (kind) => {
  const pick = picker(SEED);
  let fixtures: Cast, twins: readonly Twin[], known: Set<string>;
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  let changes = 0;

  async function changeBoth() {
    const at = new Date(Date.UTC(2020, 0, 1, 0, changes++));
    for (const [side, twin] of twins.entries()) await changeWhatIsHidden(twin, fixtures, pick, { at, side });
  }

  beforeAll(async () => {
    mailbox = await startMailbox();
    ({ fixtures, twins } = await startTwins(kind, {
      ...mailbox.environment,
      NINEFOLD_URL: 'https://app.example',
    }));
    known = new Set([...Object.values(fixtures.ids).flat(), ...fixtures.trashed]);
    await changeBoth();
  });
  afterAll(async () => {
    await Promise.all(twins.map((twin) => twin.stop()));
    await mailbox.stop();
  });

  /** What each twin makes by itself differs by chance alone: new ids, secrets, and the time. */
  const comparable = ({ status, text }: Reply) =>
    `${status} ${text}`
      .replace(/nf_[\w-]+|(?<=\/feeds\/)[\w-]+/g, 'SECRET')
      .replace(/\b0[\da-v]{25}\b|[\da-f]{8}-[\da-f-]{27}/g, (id) => (known.has(id) ? id : 'NEW'))
      .replace(/(?!2020)\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]+Z?/g, 'NOW')
      .replace(/\{"progress".*\n/g, '');

  async function askBoth(ask: Ask) {
    const [a, b] = await Promise.all(twins.map(async ({ clerk }) => [await ask(clerk)].flat()));
    return { replies: a!, sides: [a!.map(comparable), b!.map(comparable)] as const };
  }

  async function expectAlike(ask: Ask, label: string) {
    const { replies, sides } = await askBoth(ask);
    expect(sides[0], label).toEqual(sides[1]);
    // A malformed request is refused before it could leak anything.
    expect(replies.filter(({ status }) => status === 400 || status >= 500).map(comparable), label).toEqual(
      [],
    );
    return replies;
  }

  async function tellsApart(asks: Ask[]) {
    for (const ask of asks) {
      const { sides } = await askBoth(ask);
      if (sides[0].join() !== sides[1].join()) return true;
    }
    return false;
  }

  /** Whether a reply succeeded with a record's id, a word of its text, or the section that its values hide. */
  const hasData = (reply: Reply) =>
    isSuccess(reply) &&
    [...known, ...WORDS, 'Admin', '"sections":["Client"'].some((mark) => reply.text.includes(mark));

  it('tell a listener of the same changes', LONG, async () => {
    const streams = await Promise.all(twins.map(({ clerk }) => listen(clerk)));
    let margin = 100;
    /** A change that the clerk hears of, with the events that came before it. */
    const mark = (index: number) => {
      margin++;
      return Promise.all(
        twins.map(async ({ admin }, side) => {
          await admin.update('deal', fixtures.own[index]!, { margin });
          return [...new Set(await streams[side]!.until(`change deal ${fixtures.own[index]}`))].sort();
        }),
      );
    };
    // A stream may begin with changes from just before it was opened.
    await mark(1);
    // The streams stay open while the clerk's access grows and shrinks.
    for (const isWider of [true, false]) {
      for (const twin of twins) await ACCESS_CHANGES['a role'](twin, fixtures, isWider);
      for (const stream of streams) await stream.until('app');
    }
    await mark(2);
    for (const stream of streams) stream.skip();
    await mark(3);
    await changeBoth();
    // In one twin alone, so that any word of them makes a difference.
    for (const path of [
      `deal/${fixtures.shared[1]}`,
      `deal/${fixtures.hidden[1]}`,
      `client/${fixtures.ids.client[2]}`,
    ])
      ok(await twins[0]!.admin.post(`/records/${path}/comments`, { text: 'alpha' }), 201);
    // Events that are sent together are not in order, so a second mark makes sure that all have come.
    const [first, second] = [await mark(1), await mark(2)];
    const [heard, heardByTwin] = [0, 1].map((side) =>
      [...new Set([...first[side]!, ...second[side]!])].sort(),
    );
    expect(heard).toEqual(heardByTwin);
    expect(heard).toEqual(
      expect.arrayContaining([
        `change deal ${fixtures.shared[0]}`,
        `comment deal ${fixtures.own[0]}`,
        'notice',
      ]),
    );
    for (const stream of streams) stream.close();
  });

  it('can be told apart on every route that reads records, by someone who may read more', LONG, async () => {
    for (const twin of twins) await ACCESS_CHANGES['a role'](twin, fixtures, true);
    const blind = [];
    for (const [route, probe] of Object.entries(REVEALING))
      if (!(await tellsApart(probe(pick, fixtures)))) blind.push(route);
    for (const twin of twins) await ACCESS_CHANGES['a role'](twin, fixtures, false);
    expect(blind).toEqual([]);
  });

  it.each(Object.entries(ACCESS_CHANGES))(
    'keep nothing of access that %s gave and took away',
    LONG,
    async (_, changeAccess) => {
      const writes = keyedWrites(fixtures);
      const notices: Ask = (clerk) => clerk.get('/notices', { limit: 1000 });
      for (const [side, twin] of twins.entries()) {
        await changeAccess(twin, fixtures, true);
        await mentionClerk(twin, fixtures, side);
      }
      const differing = [];
      for (const ask of [...writes, notices]) {
        const { replies, sides } = await askBoth(ask);
        expect(replies.filter((reply) => !isSuccess(reply)).map(comparable)).toEqual([]);
        differing.push(sides[0].join() !== sides[1].join());
      }
      // Only the clerk's own comments are the same in both.
      expect(differing).toEqual([true, true, false, true, true, false, true]);
      for (const twin of twins) await changeAccess(twin, fixtures, false);
      for (const [index, ask] of writes.entries()) await expectAlike(ask, `the repeat of write ${index}`);
      await expectAlike(notices, 'the notices');
    },
  );

  it('give that role the same answers, with data', LONG, async () => {
    const statuses = new Set<number>();
    const dataless = new Set<string>();
    for (let round = 0; round < ROUNDS; round++) {
      await changeBoth();
      for (const [route, probe] of Object.entries({ ...REVEALING, ...SUCCEEDING, ...OWN_AFFAIRS })) {
        const replies = [];
        for (const ask of probe(pick, fixtures)) replies.push(...(await expectAlike(ask, route)));
        if (!replies.some(route in REVEALING ? hasData : isSuccess)) dataless.add(route);
        for (const { status } of replies) statuses.add(status);
      }
    }
    expect([...dataless]).toEqual([]);
    expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 403, 404, 422]));
  });

  it('look alike to an admin who tries a draft as that role, unless the draft opens more', LONG, async () => {
    const withField = SOURCE.replace(
      '      note: text\n',
      '      note: text\n      aside: { type: text, fill: note }\n',
    );
    async function tryDraft(text: string) {
      const viewers = new Map<Client, Client>();
      for (const { admin, clerk } of twins) {
        const { source, digest } = ok(await admin.get('/definition'));
        ok(await admin.send('PUT', '/definition/draft', { text, base: { source, digest } }), 204);
        const { id } = ok(await admin.post('/viewings', { user: clerk.id, draft: true }), 201);
        viewers.set(clerk, new Client(admin.url, { ...admin.headers, 'ninefold-viewing': id }, clerk.id));
      }
      return (ask: Ask): Ask =>
        (clerk) =>
          ask(viewers.get(clerk)!);
    }
    const asides: Ask = (clerk) => clerk.get('/records/deal', { sort: 'aside', fields: 'name,aside' });
    const asViewer = await tryDraft(withField);
    expect((await expectAlike(asViewer(asides), 'the new field')).every(hasData)).toBe(true);
    // The probes of some routes write first, which a viewing refuses.
    for (const route of ['GET /records/:entity', 'GET /aggregate/:entity', 'GET /search', 'GET /tiles/:name'])
      for (const ask of REVEALING[route]!(pick, fixtures).slice(0, 12))
        await expectAlike(asViewer(ask), route);
    const asWiderViewer = await tryDraft(withField.replace('where: owner == me }', 'where: "true" }'));
    expect(await tellsApart([asWiderViewer(asides)])).toBe(true);
  });

  it('refuse a wrong secret alike', async () => {
    const outcomes = {};
    for (const [route, { body }] of Object.entries(WRONG_SECRETS)) {
      const [method, path] = route.replace(':id', fixtures.ids.user[2]!).split(' ') as [string, string];
      const [reply] = await expectAlike((clerk) => clerk.send(method, path, body), route);
      outcomes[route] = { outcome: outcome(reply!) };
    }
    expect(WRONG_SECRETS).toMatchObject(outcomes);
  });

  it('refuse that role what an admin may ask, and have no route besides', LONG, async () => {
    const { admin, clerk, routes } = twins[0]!;
    const [token] = ok(await admin.get(`/auth/users/${fixtures.ids.user[2]}/tokens`)).items;
    const requests = await adminRequests(admin, fixtures, token.id);
    for (const { route, ask, answer } of requests) {
      expect(outcome(await ask(clerk)), route).toBe('403 FORBIDDEN');
      expect(outcome(await ask(admin)), route).toMatch(answer);
    }
    const served = routes
      .filter(({ method, path }) => method !== 'ALL' && path.startsWith('/api/'))
      .map(({ method, path }) => `${method} ${path.slice('/api'.length)}`);
    const asked = Object.keys({ ...REVEALING, ...SUCCEEDING, ...OWN_AFFAIRS, ...WRONG_SECRETS });
    expect([...new Set(served)].sort()).toEqual(
      [...asked, ...requests.map(({ route }) => route), 'GET /events'].sort(),
    );
  });
});
