import { expect, it } from 'vitest';
import { ok, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('the inbox', (kind) => {
  const { app, team } = useTasksApp(kind);

  it('lists what waits for an action that the caller could run now', async () => {
    const { lea } = team;
    const fay = await app.person(['worker']);
    const [draft, cheap, dear] = [
      await fay.create('task'),
      await fay.create('task'),
      await fay.create('task', { cost: 500 }),
    ];
    for (const { id } of [cheap, dear]) await fay.run('task', id, 'send');
    const waiting = async (who: Client) =>
      ok(await who.get('/inbox')).groups.flatMap(
        ({ items }: { items: { record: { id: string }; actions: string[] }[] }) =>
          items.map(({ record, actions }) => `${record.id} ${actions}`),
      );
    expect(await waiting(fay)).toEqual([`${draft.id} send`]);
    expect(await waiting(lea)).toContain(`${cheap.id} finish`);
    expect((await waiting(lea)).join()).not.toContain(dear.id);
    expect(await waiting(app.admin)).toEqual([]);
  });
});
