import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Reply } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { ONCE, VARIED } from './probes.ts';
import { changeWhatIsHidden, picker, startTwins, type Cast, type Twin } from './twins.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 7);
const ROUNDS = Number(process.env.NINEFOLD_TEST_RUNS ?? 2);
const TRIES = 6;

onBothDatabases('two databases that differ only in what a role may not read', (kind) => {
  let cast: Cast, twins: readonly Twin[];
  beforeAll(async () => void ({ cast, twins } = await startTwins(kind)));
  afterAll(() => Promise.all(twins.map((twin) => twin.stop())));

  it('are asked on every route', () => {
    const routes = twins[0]!.routes.filter(
      ({ method, path }) => method !== 'ALL' && path.startsWith('/api/'),
    );
    const served = new Set(routes.map(({ method, path }) => `${method} ${path.slice('/api'.length)}`));
    expect([...served].sort()).toEqual([...Object.keys(VARIED), ...Object.keys(ONCE), 'GET /events'].sort());
  });

  it('give that role the same answers', { timeout: 600_000 }, async () => {
    const pick = picker(SEED);
    const known = new Set(Object.values(cast.ids).flat());
    /** What each twin makes by itself differs by chance alone: new ids, and the time. */
    const comparable = ({ status, text }: Reply) =>
      `${status} ${text}`
        .replace(/\b0[\da-v]{25}\b|[\da-f]{8}-[\da-f-]{27}/g, (id) => (known.has(id) ? id : 'NEW'))
        .replace(/(?!2020)\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]+Z?/g, 'NOW')
        .replace(/\{"progress".*\n/g, '');
    const twinMarks = [100, 100];
    const statuses = new Set<number>();

    for (let round = 0; round < ROUNDS; round++) {
      const streams = await Promise.all(twins.map(({ clerk }) => listen(clerk)));
      /** A change that the clerk hears of, with the events that came before it. */
      const mark = (index: number) =>
        Promise.all(
          twins.map(async ({ admin }, side) => {
            await admin.update('deal', cast.own[index]!, { margin: ++twinMarks[side]! });
            return [...new Set(await streams[side]!.until(`change deal ${cast.own[index]}`))].sort();
          }),
        );
      // A stream may begin with changes from just before it was opened.
      await mark(0);
      for (const stream of streams) stream.skip();
      await mark(1);
      for (const twin of twins)
        await changeWhatIsHidden(twin, cast, pick, new Date(Date.UTC(2020, 0, 1, 0, round)));
      const [heard, heardByTwin] = await mark(0);
      expect(heard).toEqual(heardByTwin);
      for (const stream of streams) stream.close();

      const probes = [
        ...Array.from({ length: TRIES }, () => Object.entries(VARIED)).flat(),
        ...Object.entries(ONCE),
      ];
      for (const [route, probe] of [...probes, ...Array(TRIES * 3).fill(probes[0])]) {
        const ask = probe(pick, cast);
        const [a, b] = await Promise.all(
          twins.map(async ({ clerk }) => [await ask(clerk)].flat() as Reply[]),
        );
        expect(a!.map(comparable), route).toEqual(b!.map(comparable));
        for (const { status } of a!) statuses.add(status);
      }
    }
    expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 403, 404, 422]));
    expect([...statuses].filter((status) => status >= 500)).toEqual([]);
    const [a, b] = await Promise.all(twins.map(({ admin }) => admin.list('deal', { fields: 'margin' })));
    expect(a).not.toEqual(b);
  });
});
