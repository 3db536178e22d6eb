import { expect, it } from 'vitest';
import { ok, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('searching everything', (kind) => {
  const { app, team } = useTasksApp(kind);

  it('searches every readable field of every readable record, best title first', async () => {
    const { ann, ben, lea } = team;
    const exact = await ann.create('task', {
      name: 'Zebra',
      secret: 'quagga',
      steps: [{ name: 'Feed the zebra' }],
    });
    await ann.create('task', { name: 'Paint a zebra' });
    await ann.run('task', exact.id, 'send');
    const found = async (who: Client, search: string) =>
      ok(await who.get('/search', { search })).groups.map(
        ({ entity, items }: { entity: string; items: { title: string }[] }) => [
          entity,
          ...items.map(({ title }) => title),
        ],
      );
    expect(await found(ann, 'ZEBRA')).toEqual([
      ['task', 'Zebra', 'Paint a zebra'],
      ['step', 'Feed the zebra'],
    ]);
    expect(await found(ann, 'quagga')).toEqual([['task', 'Zebra']]);
    expect(await found(lea, 'quagga')).toEqual([]);
    expect(await found(ben, 'zebra')).toEqual([]);
    expect(await found(app.anonymous, 'zebra')).toEqual([]);
  });
});
