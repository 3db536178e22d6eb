import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, it } from 'vitest';
import { browserAfter, PASSWORD, signIn } from '../auth/support.ts';
import { agentFor } from '../support/agent.ts';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases, scratchFolder } from '../support/databases.ts';
import { emptyPlace, withInstance } from '../support/deployment.ts';
import { listen } from '../support/events.ts';

const SOURCE = definition(`
entities:
  task:
    fields:
      name: text
      pay: decimal
roles:
  worker:
    grants: [{ entity: task, can: [read], except: [pay] }]
`);
const TOOLS = ['get_definition', 'get_format_reference', 'check_draft', 'propose_change'];

const adding = (field: string) => ({
  revision: 1,
  replacements: [{ old: 'name: text', new: `name: text\n      ${field}` }],
});

onBothDatabases('an admin’s agent', (kind) => {
  const app = useApp(kind, SOURCE);
  const waiting = async () => ok(await app.admin.get('/definition/proposals')).items;
  let agent: Awaited<ReturnType<typeof agentFor>>;
  beforeAll(async () => {
    writeFileSync(join(app.instance.folder, 'app.yaml'), SOURCE);
    await app.admin.create('task', { name: 'Sweep' });
    agent = await agentFor(app.admin);
  });
  beforeEach(async () => {
    for (const { id } of await waiting()) ok(await app.admin.delete(`/definition/proposals/${id}`), 204);
  });

  it('has tools that nobody else has', async () => {
    expect(await agent.tools()).toEqual(expect.arrayContaining(TOOLS));
    const other = await agentFor(await app.person(['worker']));
    expect((await other.tools()).filter((name) => TOOLS.includes(name))).toEqual([]);
    for (const name of TOOLS)
      expect(await other.call(name)).toMatchObject({
        refused: true,
        text: expect.stringContaining('not found'),
      });
  });

  it('reads the definition and the reference', async () => {
    expect(await agent.done('get_definition')).toEqual({ revision: 1, source: SOURCE, proposals: [] });
    const topics = {
      format: 'entities:',
      expressions: 'today',
      screens: 'board',
      automation: 'notify',
      changes: 'was:',
    };
    for (const [topic, word] of Object.entries({ ...topics, schema: '"no_overlap"' }))
      expect((await agent.done('get_format_reference', { topic })).text).toContain(word);
  });

  it('is told a draft’s faults, warnings and plan', async () => {
    expect(await agent.done('check_draft', adding('due: dat'))).toMatchObject({
      faults: [{ line: SOURCE.split('\n').indexOf('      name: text') + 2 }],
      plan: null,
    });
    const { warnings, plan } = await agent.done(
      'check_draft',
      adding('gross: { type: decimal, formula: pay * 2 }'),
    );
    expect(warnings).toMatchObject([{ code: 'FORMULA_DISCLOSES' }]);
    expect(plan.warnings[0].message).toBe(
      'Worker may not see “Pay” of Task, but could learn about it from the formula “Gross”. If that is a secret, hide the formula from them too.',
    );
    const blocked = await agent.done('check_draft', adding('due: { type: date, required: true }'));
    expect(blocked.plan.findings).toMatchObject([
      {
        message: '“Due” of Task is required, but would be empty in 1 record.',
        advice: expect.stringContaining('"fill"'),
      },
    ]);
    const vague = await agent.call('check_draft', {
      revision: 1,
      replacements: [{ old: 'pay', new: 'wage' }],
    });
    expect(vague).toMatchObject({ refused: true, text: expect.stringContaining('2 times') });
  });

  it('cannot propose a text with faults, no change, too long a summary or too many', async () => {
    const propose = (given: object) => agent.call('propose_change', { summary: 'More', ...given });
    expect((await propose(adding('due: dat'))).text).toContain('app.yaml:');
    expect((await propose({ revision: 1, source: SOURCE })).text).toContain('changes nothing');
    expect((await propose({ revision: 9, source: SOURCE })).text).toContain('no revision 9');
    expect((await propose({ ...adding('due: date'), summary: 'x'.repeat(501) })).refused).toBe(true);
    expect(await waiting()).toEqual([]);
    for (let number = 0; number < 20; number++)
      ok(
        await app.admin.post('/definition/proposals', {
          summary: 'More',
          revision: 1,
          source: `${SOURCE}# ${number}`,
        }),
        201,
      );
    expect((await propose(adding('due: date'))).text).toContain('20 proposals wait already');
  });

  it('keeps proposals in a backup', async () => {
    await agent.done('propose_change', { summary: 'Deadlines', ...adding('due: date') });
    const file = join(scratchFolder(), 'app.zip');
    await app.instance.backups.write(file);
    const restored = await withInstance(emptyPlace('SQLite'), async ({ backups, proposals }) => {
      await backups.restore(file, false);
      return proposals.list();
    });
    expect(restored).toEqual(await waiting());
  });

  it('proposes a change that admins hear of, and that only a person applies', async () => {
    const events = await listen(app.admin);
    const request = { summary: 'Tasks get a deadline.', ...adding('due: date') };
    const { id } = await agent.done('propose_change', request);
    await events.until('proposal');
    events.close();
    expect((await agent.done('propose_change', request)).id).toBe(id);
    expect(await waiting()).toMatchObject([{ id, author: 'Admin', summary: request.summary, revision: 1 }]);

    const { source, base } = ok(await app.admin.get(`/definition/proposals/${id}`));
    const { digest, applied } = ok(await app.admin.get('/definition'));
    expect([base, applied]).toEqual([SOURCE, SOURCE]);
    const body = { source, digest, approved: ok(await app.admin.post('/definition/plan', { source })) };
    const apply = (who: Client, key = 'first') =>
      who.post(`/definition/proposals/${id}/apply`, body, { 'idempotency-key': key });
    expect(outcome(await apply(app.admin))).toBe('403 FORBIDDEN');

    await app.person(['admin'], 'Olga', PASSWORD);
    const olga = browserAfter(app, await signIn(app, 'olga'));
    expect(ok(await apply(olga))).toMatchObject({ applied: true });
    expect(ok(await apply(olga))).toMatchObject({ applied: true });
    expect(outcome(await apply(olga, 'second'))).toBe('404 NOT_FOUND');
    expect(await waiting()).toEqual([]);

    const revisions = (language: string) =>
      olga.send('GET', '/definition/revisions?reworded=true', undefined, { 'accept-language': language });
    expect(ok(await revisions('en')).items[0]).toMatchObject({
      applied_by: 'olga@example.com',
      changes: [{ description: 'Adds the field “Due” of Task. Date.' }],
    });
    expect(ok(await revisions('de')).items[0].changes).toMatchObject([
      { description: 'Fügt das Feld „Due“ von Task hinzu. Datum.' },
    ]);
  });
});
