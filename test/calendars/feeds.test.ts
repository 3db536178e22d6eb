import { beforeAll, expect, it } from 'vitest';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  room:
    fields: { name: text, open: { type: boolean, default: true }, seats: integer }
  booking:
    fields:
      name: text
      room: { type: ref, to: room, where: "it.open && (guests == null || it.seats >= guests)" }
      guests: integer
      starts: datetime
      ends: datetime
      host: { type: ref, to: user, initial: me }
      note: text
      cancelled: { type: boolean, default: false }
  trip:
    fields: { name: text, first: date, last: date, kind: { type: choice, values: [by_train, by_air] } }
roles:
  staff:
    grants:
      - { entity: room, can: [read] }
      - { entity: booking, can: [read], where: host == me, except: [note] }
      - { entity: booking, can: [create], where: host == me }
  reception:
    grants: [{ entity: [room, booking, trip], can: [read] }]
screens:
  day: { type: calendar, entity: booking, where: "!cancelled", from: starts, to: ends, by: room, card: [name, note, room.seats] }
  hosts: { type: timeline, entity: booking, from: starts, by: host }
  trips: { type: timeline, path: /away, label: Away, entity: trip, from: first, to: last, by: kind }
`);

const eventsIn = (text: string) =>
  text
    .replaceAll('\r\n\t', '')
    .split('BEGIN:VEVENT\r\n')
    .slice(1)
    .map((event) => Object.fromEntries(event.split('\r\n').map((line) => line.split(/:(.*)/).slice(0, 2))));

onBothDatabases('a calendar by resource', (kind) => {
  const app = useApp(kind, SOURCE);
  let ann: Client, hall: { id: string };
  const subscribe = async (who: Client, screen: string) => ok(await who.post('/feeds', { screen }), 201);
  const read = ({ path }) => app.anonymous.get(path.slice('/api'.length));
  const titles = async (feed) => eventsIn((await read(feed)).text).map((event) => event.SUMMARY);

  beforeAll(async () => {
    ann = await app.person(['staff'], 'Ann');
    hall = await app.admin.create('room', { name: 'Hall', seats: 40 });
    await app.admin.create('room', { name: 'Cellar', open: false });
    const times = { starts: '2090-07-01T08:00:00Z', ends: '2090-07-01T09:30:00Z', room: hall.id };
    await app.admin.create('booking', { ...times, name: 'Tea; cake, too', note: 'Secret', host: ann.id });
    await app.admin.create('booking', { ...times, name: 'Off', host: ann.id, cancelled: true });
    await app.admin.create('booking', { name: 'Board', starts: '2001-01-01T08:00:00Z' });
    await app.admin.create('booking', { name: 'Undated', ends: times.ends });
    await app.admin.create('trip', { name: 'Oslo', first: '2026-02-27', last: '2026-02-28', kind: 'by_air' });
    await app.admin.create('trip', { name: 'Gone', first: '2026-01-01', last: '9999-12-31' });
  });

  it('lists the resources that can be chosen, and tells who sees all that takes them up', async () => {
    const dayOf = async (who: Client) => ok(await who.get('/app')).screens.find(({ name }) => name === 'day');
    expect(await dayOf(ann)).toMatchObject({ by: 'room', complete: false, adds_own_only: false });
    expect(ok(await ann.get('/app')).screens[1]).toMatchObject({ by: 'host', adds_own_only: true });
    const { complete, resources } = await dayOf(await app.person(['reception']));
    expect(complete).toBe(true);
    expect((await ann.list('room', { screen: resources })).map(({ name }) => name)).toEqual(['Hall']);
    const filter = `(room in ["${hall.id}"] || room == null)`;
    expect(await app.admin.list('booking', { filter })).toHaveLength(4);
  });

  it("is a feed of what its subscriber may read now, which ends with the subscriber's access", async () => {
    const feed = await subscribe(ann, 'day');
    const reply = await read(feed);
    expect(reply.headers.get('content-type')).toBe('text/calendar; charset=utf-8');
    expect(reply.text).toMatch(/^BEGIN:VCALENDAR\r\n.*\r\nEND:VCALENDAR\r\n$/s);
    expect(eventsIn(reply.text)).toMatchObject([
      { SUMMARY: 'Tea\\; cake\\, too · 40 · Hall', DTSTART: '20900701T080000Z', DTEND: '20900701T093000Z' },
    ]);
    expect(reply.text).not.toContain('Secret');

    await app.admin.update('user', ann.id!, { roles: ['reception'] });
    expect(await titles(feed)).toEqual(['Tea\\; cake\\, too · Secret · 40 · Hall', 'Board']);
    await app.admin.update('user', ann.id!, { roles: [] });
    expect(outcome(await read(feed))).toBe('404 NOT_FOUND');
    await app.admin.update('user', ann.id!, { roles: ['staff'] });
    expect(await titles(feed)).toHaveLength(1);
    for (const active of [false, true]) {
      await app.admin.update('user', ann.id!, { active });
      expect(outcome(await read(feed))).toBe('404 NOT_FOUND');
    }
  });

  it('has one address for a person and a screen, which only they revoke and which opens nothing else', async () => {
    const bo = await app.person(['staff']);
    expect(outcome(await bo.post('/feeds', { screen: 'trips' }))).toBe('404 NOT_FOUND');
    const [old, feed] = [await subscribe(bo, 'day'), await subscribe(bo, 'day')];
    expect([(await read(old)).status, (await read(feed)).status]).toEqual([404, 200]);
    expect(ok(await bo.get('/feeds')).items).toEqual([
      { id: feed.id, screen: 'day', created_at: feed.created_at },
    ]);

    const secret = feed.path.split('/')[3];
    const asToken = await app.anonymous.send('GET', '/records/room', undefined, {
      authorization: `Bearer ${secret}`,
    });
    expect(asToken.status).toBe(401);
    expect(outcome(await app.admin.delete(`/feeds/${feed.id}`))).toBe('404 NOT_FOUND');
    ok(await bo.delete(`/feeds/${feed.id}`), 204);
    expect((await read(feed)).status).toBe(404);
    const log = await app.admin.get('/access-log', { user: bo.id!, kind: 'feed_created,feed_revoked' });
    expect(ok(log).items.map(({ detail }) => detail)).toEqual(Array(4).fill({ screen: 'Day' }));
  });

  it("gives dates as whole days, keeps people's text as text, and follows a renamed screen", async () => {
    const feed = await subscribe(app.admin, 'trips');
    await app.admin.create('trip', { name: 'A\u2028B\\n'.repeat(100), first: '2020-01-01' });
    await app.instance.changes.apply(load(SOURCE.replace('trips: {', 'journeys: {')), {});
    expect(eventsIn((await read(feed)).text)).toMatchObject([
      { SUMMARY: 'Gone', 'DTEND;VALUE=DATE': '99991231' },
      { SUMMARY: 'Oslo · By air', 'DTSTART;VALUE=DATE': '20260227', 'DTEND;VALUE=DATE': '20260301' },
      { SUMMARY: `${'A B\\\\n'.repeat(60)}…`, 'DTEND;VALUE=DATE': '20200102' },
    ]);
  });
});
