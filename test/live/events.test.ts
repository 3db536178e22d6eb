import { expect, it } from 'vitest';
import { load } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { TASKS, useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('live events', (kind) => {
  const { app, team } = useTasksApp(kind);
  /** A change that everyone hears of, so that all before it has been told. */
  const beacon = async () => `change memo ${(await app.admin.create('memo')).id}`;

  it('tells each listener of the readable records that changed, and never of values', async () => {
    const { ann, ben, lea } = team;
    const [anns, bens, leas] = await Promise.all([listen(ann), listen(ben), listen(lea)]);
    const start = await beacon();
    for (const one of [anns, bens, leas]) await one.until(start);
    const { id } = await ann.create('task', { name: 'Confidential' });
    const changed = `change task ${id}`;
    let last = await beacon();
    expect(await anns.until(last)).toEqual([changed, last]);
    expect(await leas.until(last)).toEqual([last]);
    await bens.until(last);

    await ann.run('task', id, 'send');
    await leas.until(changed);
    await ann.run('task', id, 'recall');
    await leas.until(changed);
    ok(await ann.delete(`/records/task/${id}`), 204);
    ok(await ann.post('/records/task?dry_run=true', {}), 201);
    last = await beacon();
    expect(await leas.until(last)).toEqual([last]);
    expect(await bens.until(last)).toEqual([last]);
    expect(new Set(await anns.until(last))).toEqual(new Set([changed, last]));
    expect(anns.stream.text).not.toContain('Confidential');
    for (const one of [anns, bens, leas]) one.close();
  });

  it('sums up a large change, for those who may read any of it', async () => {
    const { ben } = team;
    const dan = await app.person(['worker']);
    const [dans, bens] = await Promise.all([listen(dan), listen(ben)]);
    const start = await beacon();
    for (const one of [dans, bens]) await one.until(start);
    const requests = Array.from({ length: 600 }, () => ({ method: 'POST', path: '/records/task' }));
    ok(await dan.post('/batch?fields=id', { requests }));
    const last = await beacon();
    expect(await dans.until(last)).toEqual(['change task null', last]);
    expect(await bens.until(last)).toEqual([last]);
    for (const one of [dans, bens]) one.close();
  });

  it('follows a change of roles at once, and ends with the account', async () => {
    const eve = await app.person(['worker']);
    const events = await listen(eve);
    await app.admin.update('user', eve.id, { roles: ['lead'] });
    await events.until('app');
    await app.admin.update('user', eve.id, { active: false });
    await expect.poll(() => events.stream.ended, { timeout: 15_000 }).toBe(true);
    expect(outcome(await app.anonymous.get('/events'))).toBe('401 UNAUTHENTICATED');
  });

  it('tells of a new definition', async () => {
    const { ann } = team;
    const events = await listen(ann);
    await app.instance.changes.apply(load(`${TASKS}\nconstants: { MORE: 1 }`));
    await events.until('app');
    events.close();
  });
});
