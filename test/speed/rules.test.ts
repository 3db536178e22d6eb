import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { fill, watch } from './support.ts';

const ROWS = 3000;

const APP = definition(`
entities:
  room:
    fields: { floor: integer }
  booking:
    fields:
      room: { type: ref, to: room, inverse: bookings }
      code: text
      guest: text
      starts: date
      ends: date
  audit:
    fields: { floor: integer }
rules:
  room:
    - always: bookings.size() < 100
  booking:
    - unique: [code]
    - no_overlap: { from: starts, to: ends, per: [room] }
    - check: others.filter(o, o.guest == guest && o.starts >= starts).size() < 1
  audit:
    - check: "!db.booking.exists(b, b.room.floor == floor)"
`);

const day = (number) => new Date(Date.UTC(2030, 0, number)).toISOString().slice(0, 10);

onBothDatabases('a rule over siblings', (kind) => {
  const app = useApp(kind, APP);
  let rooms;

  beforeAll(async () => {
    rooms = await fill(app, 'room', ROWS / 3, (floor) => ({ floor }));
    await fill(app, 'booking', ROWS, (n) => ({
      room: rooms[n % rooms.length],
      code: `c${n}`,
      guest: `g${n}`,
      starts: day(n),
      ends: day(n),
    }));
    await app.instance.analyse();
  });

  async function plansOf(send) {
    const { reply, plan } = await watch(app, 'write', 'booking|room', send);
    return { outcome: outcome(reply), plan };
  }

  const SCAN = kind === 'SQLite' ? /SCAN t\d|AUTOMATIC/ : /Seq Scan/;

  it('finds them by an index, whether it passes or refuses', async () => {
    const book = (n) =>
      plansOf(() =>
        app.admin.post('/records/booking', {
          room: rooms[0],
          code: `c${n}`,
          guest: `g${n}`,
          starts: day(n),
          ends: day(n),
        }),
      );
    const [passed, refused] = [await book(ROWS), await book(0)];
    expect([passed.outcome, refused.outcome]).toEqual([
      '201',
      '422 NOT_UNIQUE@code OVERLAP@starts RULE_BROKEN',
    ]);
    for (const { plan } of [passed, refused]) {
      expect(plan).not.toMatch(SCAN);
      for (const column of ['code', 'guest', 'room'])
        expect(plan).toMatch(
          new RegExp(
            kind === 'SQLite' ? `INDEX _ix_booking_\\w+ \\(${column}=` : `Index Cond: \\(+${column} =`,
          ),
        );
    }
  });

  it('finds them by an index through a ref', async () => {
    const audit = await plansOf(() => app.admin.post('/records/audit', { floor: 7 }));
    expect(audit.outcome).toBe('422 RULE_BROKEN');
    expect(audit.plan).toContain('_ix_room_');
    expect(audit.plan).not.toMatch(SCAN);
  });
});
