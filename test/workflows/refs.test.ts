import { expect, it } from 'vitest';
import { definition, load, useApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { act, column, told } from './support.ts';

const APP = definition(`
entities:
  country:
    fields: { name: text }
  city:
    define:
      is_open: "!closed"
    fields:
      name: text
      closed: boolean
      secret: boolean
      country: { type: ref, to: country, inverse: cities, on_delete: cascade }
  trip:
    define:
      is_mine: created_by == me
      is_abroad: city != null && !(city in country.cities)
      may_move: is_mine && !is_abroad
    fields:
      country: { type: ref, to: country, on_delete: clear }
      city: { type: ref, to: city, where: it.country == country && it.is_open }
      done: boolean
  halt:
    fields:
      trip: { type: ref, to: trip, owned: true, inverse: halts }
      city: { type: ref, to: city, where: it.country == trip.country }
  unit:
    fields:
      name: text
      parent: { type: ref, to: unit, on_delete: cascade }
      path: { type: text, formula: "ancestors(self, 'parent').map(a, a.name).join('<')" }
      below: { type: text, formula: "descendants(self, 'parent').map(d, d.name).join(',')" }
      hidden: boolean
workflows:
  trip:
    move:
      when: may_move
      input: { to: { type: ref, to: city, where: it.country == country && it != city } }
      do: [{ set: { city: input.to } }]
rules:
  trip:
    - lock: done
  city:
    - { check: "name != 'Capital'", on: [delete], message: "{name} stays." }
  unit:
    - { check: "!(self in ancestors(self, 'parent'))", warn: true, field: parent, message: That is a circle. }
roles:
  agent:
    grants:
      - { entity: country, can: [read] }
      - { entity: city, can: [read], where: "!secret" }
      - { entity: trip, can: [read, create, update, move], where: is_mine }
      - { entity: unit, can: [read], where: "!hidden" }
`);

onBothDatabases('refs', (kind) => {
  const app = useApp(kind, APP);
  const make = async (entity, values = {}) => (await app.admin.create(entity, values)).id;
  const remove = async (entity, id) => outcome(await app.admin.delete(`/records/${entity}/${id}`));

  async function atlas() {
    const [italy, spain] = [await make('country'), await make('country')];
    const city = (name, country, more = {}) => make('city', { name, country, ...more });
    const [rome, pisa, vigo] = [
      await city('Rome', italy),
      await city('Pisa', italy),
      await city('Vigo', spain),
    ];
    await city('Pompeii', italy, { closed: true });
    await city('Hideout', italy, { secret: true });
    return { italy, spain, rome, pisa, vigo, ann: await app.person(['agent']) };
  }

  it('are held to "where" when the choice is made', async () => {
    const { ann, italy, spain, rome, pisa, vigo } = await atlas();
    expect(outcome(await ann.post('/records/trip', { country: italy, city: vigo }))).toBe(
      '422 BAD_VALUE@city',
    );
    const halts = [{ city: pisa }, { city: vigo }];
    expect(outcome(await ann.post('/records/trip', { country: italy, halts }))).toBe(
      '422 BAD_VALUE@halts.1.city',
    );
    const { id } = await ann.create('trip', { country: italy, city: rome });
    expect(outcome(await ann.patch(`/records/trip/${id}`, { country: spain }))).toBe('422 BAD_VALUE@city');
    expect(outcome(await act(ann, 'trip', id, 'move', { to: rome }))).toBe('422 BAD_VALUE@to');
    await app.admin.update('city', rome, { closed: true });
    expect(outcome(await ann.patch(`/records/trip/${id}`, { halts: [{ city: pisa }] }))).toBe('200');
    expect((await ann.run('trip', id, 'move', { to: pisa })).city).toBe(pisa);
  });

  it('are offered by a picker for the form as it stands, within what the caller may read', async () => {
    const { ann, italy, spain, rome } = await atlas();
    const offered = (query, values?) =>
      column(ann, 'city', 'name', { ...query, ...(values && { with: JSON.stringify(values) }) });
    const { id: record } = await ann.create('trip', { country: italy, city: rome });
    expect(await offered({ for: 'trip.city' }, { country: italy })).toEqual(['Rome', 'Pisa']);
    expect(await offered({ for: 'trip.city', record, search: 'pis' })).toEqual(['Pisa']);
    expect(await offered({ for: 'trip.city', record }, { country: spain })).toEqual(['Vigo']);
    expect(await offered({ for: 'trip.move.to', record })).toEqual(['Pisa', 'Pompeii']);
    expect(await offered({ for: 'halt.city' }, { trip: { country: spain } })).toEqual(['Vigo']);
    expect(await offered({ for: 'halt.city' }, { trip: { id: record } })).toEqual([
      'Rome',
      'Pisa',
      'Pompeii',
    ]);

    const bob = await app.person(['agent']);
    expect(outcome(await bob.get('/records/city', { for: 'trip.city', record }))).toBe('404 NOT_FOUND');
    for (const query of [{ for: 'trip.country' }, { record }, { for: 'trip.city', with: '[' }])
      expect(outcome(await ann.get('/records/city', query))).toBe('400 BAD_REQUEST');
  });

  it('use a define in the definition, and nowhere else', async () => {
    const { ann, italy, pisa } = await atlas();
    const trip = await ann.create('trip', { country: italy });
    expect(trip).not.toHaveProperty('is_mine');
    expect(outcome(await ann.get('/records/trip', { filter: 'is_mine' }))).toBe('400 BAD_REQUEST');
    expect(outcome(await act(app.admin, 'trip', trip.id, 'move', { to: pisa }))).toBe('422 RULE_BROKEN');
  });

  it('restrict, clear or cascade a deletion, and a restore brings back what went with it', async () => {
    const { italy, rome, pisa } = await atlas();
    const [visit, plan] = [
      await make('trip', { country: italy, city: rome }),
      await make('trip', { country: italy }),
    ];
    expect(await remove('city', rome)).toBe('409 IN_USE');
    expect(await remove('country', italy)).toBe('409 IN_USE');
    expect([await remove('trip', visit), await remove('city', pisa), await remove('country', italy)]).toEqual(
      ['204', '204', '204'],
    );
    expect(await app.admin.read('trip', plan)).toMatchObject({ country: null, version: 2 });
    expect(outcome(await app.admin.get(`/records/city/${rome}`))).toBe('404 NOT_FOUND');
    expect(outcome(await app.admin.post(`/records/city/${rome}/restore`))).toBe('422 BAD_VALUE@country');

    expect(outcome(await app.admin.post(`/records/country/${italy}/restore`))).toBe('200');
    expect(await column(app.admin, 'city', 'name', { filter: `country == '${italy}'` })).toEqual([
      'Rome',
      'Pompeii',
      'Hideout',
    ]);
  });

  it('do not let a deletion pass the locks and checks of what it reaches', async () => {
    const [visited, ruled] = [await make('country'), await make('country')];
    await make('trip', { country: visited, done: true });
    await make('city', { name: 'Capital', country: ruled });
    expect(await remove('country', visited)).toBe('422 LOCKED');
    expect(told(await app.admin.delete(`/records/country/${ruled}`))).toBe('422 RULE_BROKEN: Capital stays.');
  });

  it('form trees, which end at a cycle', async () => {
    const a = await make('unit', { name: 'a' });
    const b = await make('unit', { name: 'b', parent: a, hidden: true });
    const c = await make('unit', { name: 'c', parent: b });
    await make('unit', { name: 'd', parent: a });
    expect(await column(app.admin, 'unit', 'path')).toEqual([null, 'a', 'b<a', 'a']);
    expect(await column(app.admin, 'unit', 'below')).toEqual(['b,d,c', 'c', null, null]);
    const filter = `'${a}' in ancestors(self, 'parent')`;
    expect(await column(app.admin, 'unit', 'name', { filter })).toEqual(['b', 'c', 'd']);
    expect(await column(await app.person(['agent']), 'unit', 'name', { filter })).toEqual(['d']);

    for (const parent of [a, c])
      expect(outcome(await app.admin.patch(`/records/unit/${a}`, { parent }))).toBe('409 RULE_BROKEN@parent');
    expect(await app.admin.update('unit', `${a}?confirm=true`, { parent: c })).toMatchObject({
      path: 'c<b<a',
      below: 'b,d,c,a',
    });
    expect(await remove('unit', b)).toBe('204');
    expect(await app.admin.list('unit')).toEqual([]);
  });

  it('keep in the trash a record that a changed definition would not take', async () => {
    const [long, nameless] = [await make('unit', { name: 'long' }), await make('unit')];
    for (const id of [long, nameless]) await remove('unit', id);
    const stricter = APP.replace(/name: text(?=\s+parent)/, 'name: { type: text, required: true, max: 2 }');
    await app.instance.changes.apply(load(stricter));
    expect(outcome(await app.admin.post(`/records/unit/${long}/restore`))).toBe('422 BAD_VALUE@name');
    expect(outcome(await app.admin.post(`/records/unit/${nameless}/restore`))).toBe('422 REQUIRED@name');
  });
});
