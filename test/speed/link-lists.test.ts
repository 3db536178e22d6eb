import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { fill, watch } from './support.ts';

const SOURCE = definition(`
entities:
  tool:
    fields: { name: text }
  job:
    fields:
      name: text
      owner: { type: ref, to: user }
      tools: { type: ref, to: tool, multiple: true, inverse: jobs }
      watchers: { type: ref, to: user, multiple: true }
roles:
  watcher:
    grants: [{ entity: job, can: [read], where: me in watchers }]
  worker:
    grants: [{ entity: job, can: [read], where: owner == me || me in watchers }]
`);
const ROWS = 9000;

onBothDatabases('what the database is asked about a multiple ref', (kind) => {
  const app = useApp(kind, SOURCE);
  const WHOLE_TABLE = kind === 'SQLite' ? /^SCAN t\d+\b(?! VIRTUAL)/m : /Seq Scan on (job|_ix_job)/;
  let watcher, worker, tools;

  beforeAll(async () => {
    [watcher, worker] = [await app.person(['watcher']), await app.person(['worker'])];
    const others = await fill(app, 'user', 598, (n) => ({ name: `P ${n}`, email: `p${n}@example.com` }));
    const people = [watcher.id, worker.id, ...others];
    tools = await fill(app, 'tool', 900, (n) => ({ name: `Tool ${n}` }));
    await fill(app, 'job', ROWS, (n) => ({
      owner: people[(n + 50) % 600],
      tools: [tools[n % 900], tools[(n + 7) % 900]],
      watchers: [people[n % 600]],
    }));
    await app.instance.analyse();
  });

  it.each([
    ['the records of a grant', () => watcher.get('/records/job', { count: true }), 15],
    ['the records of two grants', () => worker.get('/records/job', { count: true }), 30],
    ['a filter', () => app.admin.get('/records/job', { filter: `'${tools[9]}' in tools`, count: true }), 20],
    ['the inverse list', () => app.admin.get(`/records/tool/${tools[9]}`, { expand: 'jobs' }), 20],
  ])('for %s: the link index', async (_, ask, count) => {
    const { reply, plan } = await watch(app, 'read', 'job', async () => ok(await ask()));
    expect(reply.total ?? reply.jobs.length).toBe(count);
    // A co-routine is the page of one grant.
    const [pages, own] = [[...plan.matchAll(/^(?:CO-ROUTINE|MATERIALIZE) (t\d+)/gm)], plan.split('\n')];
    expect(own.filter((line) => !pages.some(([, name]) => line === `SCAN ${name}`)).join('\n')).not.toMatch(
      WHOLE_TABLE,
    );
    expect(plan).toMatch(/\(target ?=/);
  });
});
