import { expect, it } from 'vitest';
import { ok, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('the actions for some records', (kind) => {
  const { team } = useTasksApp(kind);

  it('are those whose state, grant and guard allow at least one that the caller may read', async () => {
    const { ann, ben, lea } = team;
    const [draft, cheap, dear] = [
      await ann.create('task'),
      await ann.create('task'),
      await ann.create('task', { cost: 500 }),
    ];
    for (const { id } of [cheap, dear]) await ann.run('task', id, 'send');
    const possible = async (who: Client, ...tasks: { id: string }[]) =>
      ok(await who.get('/actions/task', { ids: tasks.map(({ id }) => id).join() })).actions;
    expect(await possible(ann, draft)).toEqual(['send', 'drop']);
    expect(await possible(ann, draft, dear)).toEqual(['send', 'recall', 'drop']);
    expect(await possible(lea, dear)).toEqual([]);
    expect(await possible(lea, dear, cheap)).toEqual(['finish']);
    expect(await possible(ben, draft, { id: 'none' })).toEqual([]);
  });
});
