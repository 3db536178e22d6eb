import { expect, it } from 'vitest';
import { definition, load, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const app = (hidden: string) =>
  definition(`
entities:
  team:
    fields: { name: text, budget: integer }
  worker:
    fields: { name: text, salary: integer, team: { type: ref, to: team } }
roles:
  clerk:
    grants:
      - { entity: worker, can: [read], except: [${hidden}] }
      - { entity: team, can: [read], fields: [name] }
`);

onBothDatabases('the filters of a saved view', (kind) => {
  const site = useApp(kind, app('salary'));
  const view = { entity: 'worker', screen: null, name: 'Dear', shared: true };

  it('are withheld from someone who may not read their fields', async () => {
    const query =
      'where=name:starts:A&where=salary:over:91000&where=team.budget:is:7&where=team.name:is:Ops&sort=name';
    ok(await site.admin.post('/views', { ...view, query }), 201);
    const clerk = await site.person(['clerk'], 'Cleo');
    expect(ok(await clerk.get('/views', { entity: 'worker' })).items).toMatchObject([
      {
        query: 'where=name:starts:A&where=_:unavailable&where=_:unavailable&where=team.name:is:Ops&sort=name',
      },
    ]);
    expect(ok(await site.admin.get('/views', { entity: 'worker' })).items).toMatchObject([{ query }]);
  });

  it('outlast a renaming by an author who may no longer read them', async () => {
    const author = await site.person(['clerk'], 'Abe');
    const query = 'where=salary:over:5';
    const { id } = ok(await author.post('/views', { ...view, name: 'A', shared: false, query }), 201);
    const own = async () => ok(await author.get('/views', { entity: 'worker' })).items[0];
    const withheld = (await own()).query;
    expect(withheld).toBe('where=_:unavailable');
    const renamed = { ...view, name: 'B', shared: false, query: withheld };
    expect(ok(await author.send('PUT', `/views/${id}`, renamed))).toMatchObject(renamed);
    await site.instance.changes.apply(load(app('team')), {});
    expect(await own()).toMatchObject({ name: 'B', query });
  });
});
