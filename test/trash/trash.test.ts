import { expect, it } from 'vitest';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('the trash', (kind) => {
  const { app, team } = useTasksApp(kind);

  it('lists in the trash what the caller could restore', async () => {
    const { ben, lea } = team;
    const gus = await app.person(['worker']);
    const [first, second] = [
      await gus.create('task', { name: 'One', steps: [{ name: 'Line' }] }),
      await gus.create('task', { name: 'Two' }),
    ];
    for (const { id } of [second, first]) ok(await gus.delete(`/records/task/${id}`), 204);
    const page = ok(await gus.get('/trash/task', { limit: 1 }));
    expect(page.items).toMatchObject([{ _title: 'One', updated_by: gus.id }]);
    expect(ok(await gus.get('/trash/task', { after: page.next })).items).toMatchObject([{ _title: 'Two' }]);
    expect(ok(await gus.get('/trash/task', { search: 'two' })).items).toHaveLength(1);
    expect(ok(await gus.get('/trash/step')).items).toEqual([]);
    expect(ok(await ben.get('/trash/task')).items).toEqual([]);
    expect(outcome(await lea.get('/trash/task'))).toBe('403 FORBIDDEN');
  });
});
