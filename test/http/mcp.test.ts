import { beforeAll, expect, it } from 'vitest';
import { agentFor } from '../support/agent.ts';
import { EXPENSES, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = `${EXPENSES.replace(
  '\n  expense:\n    - check',
  '\n    - { check: total <= 500, warn: true, message: That is a lot. }$&',
)}
calls:
  spent:
    input: { above: { type: decimal, required: true } }
    returns: { total: "db.claim.filter(c, c.total > input.above).sum(c, c.total)" }
`.replace('\nroles:\n', '\nroles:\n  reader:\n    grants: [{ entity: category, can: [read] }]\n');

onBothDatabases('MCP', (kind) => {
  const app = useApp(kind, SOURCE);
  let ann, boss, annByHttp, category;
  const claimOf = (amount) => ({
    entity: 'claim',
    values: { purpose: 'Trip', lines: [{ description: 'Train', category, amount }] },
  });
  beforeAll(async () => {
    const manager = await app.person(['manager']);
    annByHttp = await app.person(['employee'], 'Ann');
    await app.admin.update('user', annByHttp.id, { manager: manager.id });
    category = (await app.admin.create('category', { name: 'Travel', limit: 800 })).id;
    [ann, boss] = [await agentFor(annByHttp), await agentFor(manager)];
  });

  it('describes only what the holder of the token may use', async () => {
    expect(ann.client.getInstructions()).toContain('You act as Ann');
    const { entities, queries } = await ann.done('describe_app');
    expect(entities.find(({ name }) => name === 'claim').actions).toEqual(['submit']);
    expect(queries).toMatchObject([{ name: 'spent', input: [{ name: 'above', type: 'decimal' }] }]);
    const claim = await ann.done('describe_entity', { entity: 'claim' });
    expect(claim.fields.find(({ name }) => name === 'status').values).toContain('draft');
    expect(JSON.stringify([entities, claim])).not.toContain('audit_note');
    expect((await ann.call('describe_entity', { entity: 'clam' })).text).toContain('claim');

    const reader = await agentFor(await app.person(['reader']));
    expect(await ann.tools()).toContain('create_record');
    expect((await reader.tools()).filter((name) => /create|update|delete|action/.test(name))).toEqual([]);
  });

  it('takes a claim from its draft to its approval, under the same rules as the API', async () => {
    expect(await ann.refusal('create_record', claimOf('900'))).toBe('422 OVER_LIMIT@lines.0.amount');
    const { id, version } = await ann.done('create_record', claimOf('12.50'));
    const claim = { entity: 'claim', id };
    expect(await boss.refusal('get_record', claim)).toBe('404 NOT_FOUND');
    await ann.done('update_record', { ...claim, values: { purpose: 'Fair' }, version });
    expect(await ann.refusal('update_record', { ...claim, values: { purpose: 'x' }, version })).toBe(
      '412 STALE_VERSION',
    );
    await ann.done('run_action', { ...claim, action: 'submit' });
    expect(await ann.refusal('update_record', { ...claim, values: { purpose: 'x' } })).toMatch(/^422 LOCKED/);
    expect(await ann.refusal('run_action', { ...claim, action: 'approve' })).toBe('403 FORBIDDEN');
    expect((await boss.done('get_permissions', claim)).actions).toContainEqual({
      name: 'approve',
      blocked: null,
    });
    expect(await boss.refusal('run_action', { ...claim, action: 'reject' })).toBe('422 REQUIRED@reason');
    await boss.done('run_action', { ...claim, action: 'reject', input: { reason: 'No receipt' } });
    await ann.done('run_action', { ...claim, action: 'submit' });
    await boss.done('run_action', { ...claim, action: 'approve' });

    expect((await ann.call('get_record', claim)).value).toEqual(await annByHttp.read('claim', id));
    expect((await ann.done('get_history', { ...claim, limit: 1 })).items).toMatchObject([
      { action: 'approve' },
    ]);
  });

  it('lists, pages, totals and answers named queries over readable records alone', async () => {
    const own = await app.person(['employee']);
    const agent = await agentFor(own);
    for (const amount of [1, 20, 300]) await own.create('claim', claimOf(amount).values);
    await app.admin.create('claim', claimOf(400).values);
    const filter = `total > 5 && owner.id == '${own.id}' && created_at > today - days(30)`;
    const query = { entity: 'claim', filter, sort: ['-total', 'purpose'], fields: ['total'], limit: 1 };
    const first = await agent.done('list_records', { ...query, count: true });
    expect(first).toMatchObject({ items: [{ total: '300.00' }], total: 2 });
    expect(await agent.done('list_records', { ...query, after: first.next })).toMatchObject({
      items: [{ total: '20.00' }],
      next: null,
    });
    expect(
      (await agent.done('aggregate_records', { entity: 'claim', group: ['status'], sum: ['total'] })).groups,
    ).toEqual([{ key: 'draft', count: 3, sum: { total: '321.00' } }]);
    expect(Number((await agent.done('run_query', { name: 'spent', input: { above: 5 } })).total)).toBe(320);
  });

  it('tries a write out, asks before a warning, does a repeat once, and undoes a delete', async () => {
    const count = async () => (await annByHttp.list('claim')).length;
    const before = await count();
    expect(await ann.done('create_record', { ...claimOf(5), dry_run: true })).toMatchObject({
      dry_run: true,
      would_give: { total: '5.00' },
    });
    expect(await ann.refusal('create_record', claimOf(600))).toMatch(/^409/);
    expect(await count()).toBe(before);
    const confirmed = { ...claimOf(600), confirm: true, idempotency_key: 'once' };
    const { id } = await ann.done('create_record', confirmed);
    expect((await ann.done('create_record', confirmed)).id).toBe(id);
    expect(await ann.done('delete_record', { entity: 'claim', id })).toEqual({ deleted: true });
    expect(await count()).toBe(before);
    await ann.done('restore_record', { entity: 'claim', id, confirm: true });
    expect(await count()).toBe(before + 1);
  });

  it('refuses a misspelt argument, a bad filter, and an id that is a path', async () => {
    for (const [name, given, cause] of [
      ['list_records', { entity: 'claim', where: 'total > 5' }, 'where'],
      ['list_records', { entity: 'claim', filter: 'totl > 5' }, 'total'],
      ['get_record', { entity: '..', id: 'app' }, 'entity'],
      ['delete_record', { entity: 'claim', id: '../../auth/tokens/1' }, 'id'],
    ])
      expect(await ann.call(name, given)).toMatchObject({
        refused: true,
        text: expect.stringContaining(cause as string),
      });
  });

  it('needs a token that is still valid, and keeps no session', async () => {
    await expect(agentFor(app.anonymous)).rejects.toThrow('Send an API token');
    const person = await app.person(['employee']);
    const agent = await agentFor(person);
    expect(agent.client.transport!.sessionId).toBeUndefined();
    expect((await person.get('/mcp')).status).toBe(405);
    const [{ id }] = ok(await person.get('/auth/tokens')).items;
    await person.delete(`/auth/tokens/${id}`);
    await expect(agent.call('describe_app')).rejects.toThrow('UNAUTHENTICATED');
  });
});
