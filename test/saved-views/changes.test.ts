import { expect, it } from 'vitest';
import { screenEdits } from '../../src/client/builder/screens/screen-edits.ts';
import { formOf } from '../../src/client/builder/screens/screen-form.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const BEFORE = definition(`
entities:
  team:
    fields: { name: text }
  task:
    fields:
      name: text
      cost: decimal
      kind: { type: choice, values: [a, b] }
      team: { type: ref, to: team }
`);
const AFTER = definition(`
entities:
  team:
    fields: { called: { type: text, was: name } }
  job:
    was: task
    fields:
      subject: { type: text, was: name }
      size: { was: kind, type: choice, values: [a, c], map: { b: c } }
      crew: { was: team, type: ref, to: team }
`);

onBothDatabases('a saved view', (kind) => {
  const app = useApp(kind, BEFORE);

  it('follows renamed fields and mapped values, and keeps the place of a filter that is lost', async () => {
    const query =
      'where=kind:any:b%0A&where=cost:over:1&sort=-name,cost&columns=name,cost,team.name,created_at&pinned=name&widths=name:90&group=kind';
    ok(
      await app.admin.post('/views', { entity: 'task', screen: null, name: 'Dear', shared: false, query }),
      201,
    );
    await app.instance.changes.apply(load(AFTER), { allowDataLoss: true });
    expect(ok(await app.admin.get('/views', { entity: 'job' })).items).toMatchObject([
      {
        query:
          'where=size:any:c%0A&where=_:unavailable&sort=-subject&columns=subject,crew.called,created_at&pinned=subject&widths=subject:90&group=size',
      },
    ]);
  });
});

onBothDatabases('a saved view with groups', (kind) => {
  const app = useApp(kind, BEFORE);

  it('follows renames inside groups and on the right side', async () => {
    const query =
      'where=(any&where=name:is@team.name&where=(not_all&where=created_by:is@me&where=cost:over@cost&where=)&where=)&where=created_at:from@today-7days';
    ok(await app.admin.post('/views', { entity: 'task', name: 'Grouped', query }), 201);
    await app.instance.changes.apply(load(AFTER), { allowDataLoss: true });
    const [view] = ok(await app.admin.get('/views', { entity: 'job' })).items;
    expect(decodeURIComponent(view.query)).toBe(
      query.replace('name:is@team.name', 'subject:is@crew.called').replace('cost:over@cost', '_:unavailable'),
    );
  });
});

onBothDatabases('a saved view with a hidden field in a group', (kind) => {
  const grants = '[{ entity: task, can: [read], fields: [name] }]';
  const app = useApp(kind, `${BEFORE}roles:\n  clerk: { grants: ${grants} }\n`);

  it('withholds that condition, on whichever side the field stands', async () => {
    const query = 'where=(any&where=cost:over:9&where=name:is@team.name&where=name:is:x&where=)';
    ok(await app.admin.post('/views', { entity: 'task', name: 'All', shared: true, query }), 201);
    const [view] = ok(await (await app.person(['clerk'])).get('/views', { entity: 'task' })).items;
    expect(decodeURIComponent(view.query)).toBe(
      'where=(any&where=_:unavailable&where=_:unavailable&where=name:is:x&where=)',
    );
  });
});

onBothDatabases('a saved view of converted fields', (kind) => {
  const typed = (fields: string) =>
    definition(`
entities:
  team:
    fields: { name: text }
  task:
    fields: { ${fields} }
`);
  const app = useApp(kind, typed('hours: integer, cost: decimal, team: { type: ref, to: team }'));

  it('keeps only the filters whose values mean what they did', async () => {
    const query = 'where=hours:over:1&where=cost:not:5&where=team:not:abc&where=team:filled';
    ok(
      await app.admin.post('/views', { entity: 'task', screen: null, name: 'V', shared: false, query }),
      201,
    );
    await app.instance.changes.apply(load(typed('hours: decimal, cost: text, team: text')), {
      allowDataLoss: true,
    });
    expect(ok(await app.admin.get('/views', { entity: 'task' })).items).toMatchObject([
      { query: 'where=hours:over:1&where=_:unavailable&where=_:unavailable&where=team:filled' },
    ]);
  });
});

onBothDatabases('a saved view of a screen', (kind) => {
  const source = `${BEFORE}screens:\n  open: { type: table, entity: task }\n  home: { type: dashboard, tiles: [{ screen: open }] }\n`;
  const app = useApp(kind, source);

  it('stays with it, as its address and its tiles do, when the builder renames it', async () => {
    ok(
      await app.admin.post('/views', { entity: 'task', screen: 'open', name: 'Dear', query: 'sort=cost' }),
      201,
    );
    const draft = { app: load(source), applied: load(source), limits: DEFAULT_LIMITS };
    const renamed = makeEdit(
      draft,
      ...screenEdits(draft, { ...formOf(draft.app, 'open')!, codeName: 'todo' }),
    );
    expect(renamed.source).toMatch(
      /todo: \{ type: table, label: Open, path: "?\/open"?, entity: task \}.*screen: todo/s,
    );
    const { changes } = await app.instance.changes.apply(renamed);
    expect(changes.filter(({ kind }) => kind !== 'edit')).toMatchObject([{ kind: 'rename' }]);
    expect(ok(await app.admin.get('/views', { entity: 'task' })).items).toMatchObject([{ screen: 'todo' }]);
  });
});

onBothDatabases('a saved pivot', (kind) => {
  const grants = '[{ entity: task, can: [read], fields: [name] }]';
  const app = useApp(kind, `${BEFORE}roles:\n  clerk: { grants: ${grants} }\n`);

  it('withholds a hidden value that it lies within, and follows renames', async () => {
    const query =
      'within=["",["kind","b"]]&totals=cost:avg&show=bar&down=team.name,cost,created_at:month&across=kind&figure=cost:sum';
    ok(await app.admin.post('/views', { entity: 'task', name: 'Costs', shared: true, query }), 201);
    const [withheld] = ok(await (await app.person(['clerk'])).get('/views', { entity: 'task' })).items;
    expect(withheld.query).toMatch(/^where=_:unavailable&totals=/);
    await app.instance.changes.apply(load(AFTER), { allowDataLoss: true });
    const [view] = ok(await app.admin.get('/views', { entity: 'job' })).items;
    expect(decodeURIComponent(view.query)).toBe(
      'within=["",["size","c"]]&show=bar&down=crew.called,created_at:month&across=size',
    );
  });
});
