import { expect, it } from 'vitest';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { definition, useApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { act, batch, column, told } from './support.ts';

const APP = definition(`
entities:
  site:
    fields: { name: text, most_guests: integer, strict: boolean }
  room:
    fields:
      name: text
      seats: integer
      site: { type: ref, to: site, inverse: rooms, on_delete: clear }
      guests: { type: integer, formula: "parties.sum(p, p.guests)" }
  party:
    fields:
      room: { type: ref, to: room, inverse: parties }
      guests: integer
      vip: boolean
  team:
    fields: { name: text }
  member:
    fields:
      team: { type: ref, to: team, owned: true, inverse: members }
      leads: boolean
  booking:
    fields:
      desk: text
      starts: datetime
      ends: datetime
      status: { type: state, values: [booked, cancelled] }
  stay:
    fields: { bed: text, first: date, last: date }
  lease:
    fields: { flat: text, first: date, last: date }
  wish:
    fields: { low: integer, high: integer }
  badge:
    fields:
      site: { type: ref, to: site }
      code: text
  asset:
    fields:
      tag: { type: sequence, pattern: "A-{000}", editable: true }
      serial: { type: text, unique: true }
      leased: boolean
workflows:
  booking:
    cancel: { from: booked, to: cancelled }
    reinstate: { from: cancelled, to: booked }
rules:
  site:
    - always: rooms.sum(r, r.guests) <= most_guests
      when: most_guests != null
      message: "{name} is full."
  party:
    - { always: guests <= room.seats, when: room.seats != null, error: TOO_MANY, field: guests }
    - { always: room.site != null, when: vip, error: NO_SITE }
    - { always: "room.name != 'Cellar'", warn: "!vip", error: DAMP }
  team:
    - { always: "members.filter(m, m.leads).size() == 1", error: ONE_LEAD }
  booking:
    - { no_overlap: { from: starts, to: ends, per: [desk] }, when: status != 'cancelled' }
  stay:
    - { no_overlap: { from: first, to: last, per: [bed] }, message: "Taken until {it.last}." }
  lease:
    - no_overlap: { from: first, to: last, per: [flat], open_ended: true }
  wish:
    - { no_overlap: { from: low, to: high }, warn: true }
    - { check: low >= 0, warn: low > -10, error: NEGATIVE }
  badge:
    - { unique: [site, code], when: site.strict }
  asset:
    - { unique: [tag], error: SAME_TAG }
    - { unique: [serial], when: leased, error: SAME_LEASE }
roles:
  guest:
    grants:
      - { entity: stay, can: [read, create], where: created_by == me }
errors:
  TOO_MANY: "{room.name} seats {room.seats}."
  NO_SITE: They need an address.
  DAMP: It is damp.
  ONE_LEAD: A team has one lead.
  NEGATIVE: That is below zero.
  SAME_TAG: That tag is in use.
  SAME_LEASE: That one is leased already.
`);

onBothDatabases('invariants', (kind) => {
  const app = useApp(kind, APP);
  const make = async (entity, values = {}) => (await app.admin.create(entity, values)).id;
  const post = async (entity, values) => outcome(await app.admin.post(`/records/${entity}`, values));
  const patch = async (entity, id, values) =>
    outcome(await app.admin.patch(`/records/${entity}/${id}`, values));

  it('hold from the record and from the one that it refers to', async () => {
    const room = await make('room', { name: 'Attic', seats: 4 });
    expect(await post('party', { room, guests: 5 })).toBe('422 TOO_MANY@guests');
    const party = await make('party', { room, guests: 4 });
    expect(told(await app.admin.patch(`/records/room/${room}`, { seats: 3 }))).toBe(
      '422 TOO_MANY: Attic seats 3.',
    );
    const both = await batch(
      app.admin,
      ['PATCH', `/records/room/${room}`, { seats: 3 }],
      ['PATCH', `/records/party/${party}`, { guests: 3 }],
    );
    expect(outcome(both)).toBe('200');
  });

  it('hold through two lists and a formula, on a change, a move and a restore', async () => {
    const site = await make('site', { name: 'North', most_guests: 10 });
    const [here, away] = [await make('room', { site }), await make('room')];
    const [party, other] = [
      await make('party', { room: here, guests: 8 }),
      await make('party', { room: away, guests: 3 }),
    ];
    expect(told(await app.admin.post('/records/party', { room: here, guests: 3 }))).toBe(
      '422 RULE_BROKEN: North is full.',
    );
    expect(await patch('party', party, { guests: 11 })).toBe('422 RULE_BROKEN');
    expect(await patch('party', other, { room: here })).toBe('422 RULE_BROKEN');
    expect(await patch('room', away, { site })).toBe('422 RULE_BROKEN');
    expect(await patch('site', site, { most_guests: 7 })).toBe('422 RULE_BROKEN');

    expect(outcome(await app.admin.delete(`/records/party/${party}`))).toBe('204');
    expect(await patch('room', away, { site })).toBe('200');
    expect(outcome(await app.admin.post(`/records/party/${party}/restore`))).toBe('422 RULE_BROKEN');
  });

  it('blame the request of a batch that leads to the broken record', async () => {
    const rooms = [];
    for (const guests of [1, 4, 1, 4, 1]) {
      rooms.push(await make('room', { seats: 4 }));
      await make('party', { room: rooms.at(-1), guests });
    }
    const shrunk = await batch(
      app.admin,
      ...rooms.map((id) => ['PATCH', `/records/room/${id}`, { seats: 2 }]),
    );
    expect(shrunk.body.errors).toMatchObject([{ request: 1 }, { request: 3 }]);
  });

  it('are each tested once in an import, at a checkpoint or at its end', async () => {
    const records = await app.instance.definitions.current();
    const [stay, team] = ['stay', 'team'].map((name) => records.app.entities.get(name));
    const seen = [];
    const imported = records.write(OPERATOR, async (writer) => {
      for (const request of [0, 1, 2]) {
        await writer.create(team, {}, { request });
        await writer.create(stay, { bed: 'z', first: '2030-01-01', last: '2030-01-01' }, { request });
        await writer.checkpoint();
        await writer.checkpoint();
        seen.push(writer.violations.length);
      }
    });
    const { violations } = await imported.catch((refusal) => refusal);
    expect(seen).toEqual([0, 1, 2]);
    expect(violations.filter(({ code }) => code === 'ONE_LEAD').map(({ request }) => request)).toEqual([
      0, 1, 2,
    ]);
    expect(violations).toHaveLength(5);
  });

  it('hold when a deletion clears a ref', async () => {
    const site = await make('site');
    await make('party', { room: await make('room', { site }), vip: true });
    expect(outcome(await app.admin.delete(`/records/site/${site}`))).toBe('422 NO_SITE');
  });

  it('hold on lines that are written with their parent or alone', async () => {
    expect(await post('team', {})).toBe('422 ONE_LEAD');
    const { id, members } = await app.admin.create('team', { members: [{ leads: true }, {}] });
    expect(await patch('member', members[1].id, { leads: true })).toBe('422 ONE_LEAD');
    expect(outcome(await app.admin.delete(`/records/member/${members[0].id}`))).toBe('422 ONE_LEAD');
    expect(await patch('team', id, { members: [{ id: members[1].id, leads: true }] })).toBe('200');
    expect(outcome(await app.admin.delete(`/records/team/${id}`))).toBe('204');
  });

  it('look only at the records that a change affects', async () => {
    const [cellar, attic] = [await make('room', { name: 'Cellar' }), await make('room', { name: 'Loft' })];
    expect(outcome(await app.admin.post('/records/party?confirm=true', { room: cellar }))).toBe('201');
    await make('party', { room: attic });
    // The party in the cellar would warn again if it were looked at.
    expect(await patch('room', attic, { name: 'Attic' })).toBe('200');
    expect(await patch('room', cellar, { site: await make('site') })).toBe('200');
    expect(await patch('room', attic, { name: 'Cellar' })).toBe('409 DAMP');
  });

  it('find a refusal behind many warnings', async () => {
    const room = await make('room', { site: await make('site') });
    const parties = Array.from({ length: 12 }, (_, index) => [
      'POST',
      '/records/party',
      { room, vip: index === 11 },
    ]);
    expect(outcome(await batch(app.admin, ...parties))).toBe('200');
    expect(await patch('room', `${room}?confirm=true`, { name: 'Cellar' })).toBe('422 DAMP');
  });

  const span = (desk, from, to) => ({
    desk,
    starts: `2030-01-01T${from}:00:00Z`,
    ends: to && `2030-01-01T${to}:00:00Z`,
  });

  it('refuse every kind of overlap, but not times that touch', async () => {
    await make('booking', span('a', 12, 14));
    const tries = {
      '11-13': 422,
      '13-15': 422,
      '11-15': 422,
      '12-14': 422,
      '12-13': 422,
      '10-12': 201,
      '14-16': 201,
    };
    for (const [hours, status] of Object.entries(tries))
      expect(await post('booking', span('a', ...hours.split('-'))), hours).toBe(
        status === 201 ? '201' : '422 OVERLAP@starts',
      );
    for (const values of [span('b', 12, 14), span(null, 12, 14), span(null, 12, 14), span('a', 12, null)])
      expect(await post('booking', values)).toBe('201');
  });

  it('count a record again when it is reinstated or restored', async () => {
    const [first, second] = [
      await make('booking', span('c', 10, 12)),
      await make('booking', span('c', 12, 14)),
    ];
    expect(await patch('booking', first, span('c', 10, 13))).toBe('422 OVERLAP@starts');
    await app.admin.run('booking', first, 'cancel');
    await app.admin.delete(`/records/booking/${second}`);
    await make('booking', span('c', 11, 13));
    expect(outcome(await act(app.admin, 'booking', first, 'reinstate'))).toBe('422 OVERLAP@starts');
    expect(outcome(await app.admin.post(`/records/booking/${second}/restore`))).toBe('422 OVERLAP@starts');
  });

  it('judge a batch by its end, and blame the later of two', async () => {
    const [first, second] = [
      await make('booking', span('d', 10, 12)),
      await make('booking', span('d', 12, 14)),
    ];
    const swap = await batch(
      app.admin,
      ['PATCH', `/records/booking/${first}`, span('d', 12, 14)],
      ['PATCH', `/records/booking/${second}`, span('d', 10, 12)],
    );
    expect(outcome(swap)).toBe('200');
    const twins = await batch(
      app.admin,
      ['POST', '/records/booking', span('e', 10, 20)],
      ['POST', '/records/booking', span('e', 12, 13)],
    );
    expect(twins.body.errors).toMatchObject([{ code: 'OVERLAP', request: 1 }]);
  });

  it('include the last date, and name the other record only to those who may read it', async () => {
    await make('stay', { bed: 'a', first: '2030-01-01', last: '2030-01-03' });
    const next = { bed: 'a', first: '2030-01-03', last: '2030-01-03' };
    expect((await app.admin.post('/records/stay', next)).body.detail).toBe('Taken until Jan 3, 2030.');
    expect((await (await app.person(['guest'])).post('/records/stay', next)).body.detail).toBe(
      'Taken until hidden.',
    );
    expect(await post('stay', { bed: 'a', first: '2030-01-04', last: '2030-01-04' })).toBe('201');
  });

  it('let a span with no end run on for ever where it is open-ended', async () => {
    const lease = (first, last = null) => ({
      flat: 'a',
      first: first && `${first}-01-01`,
      last: last && `${last}-01-01`,
    });
    await make('lease', lease(2010, 2015));
    expect(await post('lease', lease(2005))).toBe('422 OVERLAP@first');
    const running = await make('lease', lease(2020));
    for (const values of [lease(2030), lease(2018), lease(2030, 2031), lease(2016, 2020)])
      expect(await post('lease', values)).toBe('422 OVERLAP@first');
    for (const values of [lease(2016, 2019), lease(null)]) expect(await post('lease', values)).toBe('201');
    await app.admin.update('lease', running, { last: '2025-01-01' });
    await make('lease', lease(2030));
    expect(await patch('lease', running, { last: null })).toBe('422 OVERLAP@first');
  });

  it('hold a write back for its warnings until it is confirmed, but never pass an error', async () => {
    await make('wish', { low: 0, high: 100 });
    const held = await app.admin.post('/records/wish', { low: -1, high: 5 });
    expect([held.body.code, outcome(held)]).toEqual(['NEEDS_CONFIRMATION', '409 NEGATIVE OVERLAP@low']);
    expect(await post('wish?confirm=true', { low: -10, high: 5 })).toBe('422 NEGATIVE');
    expect(await post('wish', { low: -10, high: 5 })).toBe('422 NEGATIVE');
    expect(await post('wish?confirm=true', { low: 50, high: 60 })).toBe('201');
    // The first to end after it starts is clear of it, but the long one is not.
    expect(await post('wish', { low: 10, high: 20 })).toBe('409 OVERLAP@low');
    expect(await column(app.admin, 'wish', 'low')).toEqual([0, 50]);
  });

  it('retest unique when another record makes its "when" true', async () => {
    const site = await make('site');
    await make('badge', { site, code: 'x' });
    const twin = await make('badge', { site, code: 'x' });
    expect(await patch('site', site, { strict: true })).toBe('422 NOT_UNIQUE');
    await app.admin.update('badge', twin, { code: 'y' });
    expect(await patch('site', site, { strict: true })).toBe('200');
    expect(await patch('badge', twin, { code: 'x' })).toBe('422 NOT_UNIQUE@code');
  });

  it("give the app's own error in place of a field's", async () => {
    const { tag } = await app.admin.create('asset', { serial: 's', leased: true });
    expect(await post('asset', { tag })).toBe('422 SAME_TAG@tag');
    expect(await post('asset', { serial: 's', leased: true })).toBe('422 SAME_LEASE@serial');
    expect(await post('asset', { serial: 's' })).toBe('422 NOT_UNIQUE@serial');
  });
});
