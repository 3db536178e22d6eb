import { expect, it } from 'vitest';
import { LONGEST_INDEXED } from '../../src/server/db/search-words.ts';
import { definition, useApp } from '../support/app.ts';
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

onBothDatabases('searching a text that is too long for the index', (kind) => {
  const app = useApp(kind, definition('entities: { letter: { fields: { name: text, body: longtext } } }'));

  it('finds its words and no others, also after it has shrunk or grown', async () => {
    const { admin } = app;
    const long = (ending: string) => 'and so on '.repeat(LONGEST_INDEXED / 8) + ending;
    const found = async (search: string) =>
      (await admin.list('letter', { search, fields: 'name' })).map(({ name }) => name);
    const first = await admin.create('letter', { name: 'First', body: long('Zürich') });
    const second = await admin.create('letter', { name: 'Second', body: 'Zurich' });
    expect(await found('zurich')).toEqual(['First', 'Second']);
    expect(await found('first')).toEqual(['First']);
    expect(await found('qzx')).toEqual([]);
    ok(await admin.patch(`/records/letter/${first.id}`, { body: 'Geneva' }));
    ok(await admin.patch(`/records/letter/${second.id}`, { body: long('Geneva') }));
    expect(await found('zurich')).toEqual([]);
    expect(await found('geneva')).toEqual(['First', 'Second']);
  });
});
