import { expect, it } from 'vitest';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('saved views', (kind) => {
  const { app, team } = useTasksApp(kind);

  it('saves views for oneself or for all', async () => {
    const { ann, ben, lea } = team;
    const view = { entity: 'task', screen: null, name: 'Mine', shared: false, query: 'sort=-cost' };
    const own = ok(await ann.post('/views', view), 201);
    const shared = ok(await ann.post('/views', { ...view, name: 'All', shared: true }), 201);
    expect(ok(await ann.get('/views', { entity: 'task' })).items).toEqual([shared, own]);
    expect(ok(await ben.get('/views', { entity: 'task' })).items).toEqual([
      { ...shared, mine: false, can_change: false },
    ]);
    expect(outcome(await ben.send('PUT', `/views/${shared.id}`, view))).toBe('403 FORBIDDEN');
    expect(outcome(await app.admin.delete(`/views/${own.id}`))).toBe('404 NOT_FOUND');
    expect(outcome(await lea.get('/views', { entity: 'user' }))).toBe('403 FORBIDDEN');
    expect(ok(await ann.send('PUT', `/views/${own.id}`, { ...view, query: '' })).query).toBe('');
    ok(await app.admin.delete(`/views/${shared.id}`), 204);
    expect(ok(await ben.get('/views', { entity: 'task' })).items).toEqual([]);
  });
});
