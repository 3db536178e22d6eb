import { expect, it } from 'vitest';
import {
  checkFromNowEdits,
  onlyWarnEdits,
  takeBackEdits,
} from '../../src/client/builder/remedies/remedy-edits.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS as limits } from '../../src/core/limits.ts';
import { definition, load, startApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  room: { fields: { name: text } }
  booking:
    fields:
      name: text
      room: { type: ref, to: room }
      first: date
      last: date
      guests: integer
`);

onBothDatabases('a plan that is blocked', (kind) => {
  it('names the records that stand in the way, and has a way on', async () => {
    const app = await startApp(kind, SOURCE);
    try {
      const { admin } = app;
      const plan = async (source: string) => (await admin.post('/definition/plan', { source })).body;
      const [hall, barn] = [
        await admin.create('room', { name: 'Hall' }),
        await admin.create('room', { name: 'Barn' }),
      ];
      for (const [name, room, first, last, guests] of [
        ['A', hall, '01', '03', 1],
        ['B', barn, '01', '03', 2],
        ['C', hall, '10', '11', 2e9],
        ['D', barn, '03', '04', 3],
        ['E', hall, '02', '02', 4],
      ])
        await admin.create('booking', {
          name,
          room: room.id,
          first: `2030-01-${first}`,
          last: `2030-01-${last}`,
          guests,
        });
      const applied = load(SOURCE);

      const clashing = `${SOURCE}rules: { booking: [{ no_overlap: { from: first, to: last, per: [room] } }] }\n`;
      const [clash] = (await plan(clashing)).findings;
      expect(clash.samples.map(({ title }) => title).join('')).toMatch(/^(AEBD|BDAE)$/);
      const draft = { app: load(clashing), applied, limits };
      expect(
        await plan(makeEdit(draft, ...checkFromNowEdits(draft.app, ['rules', 'booking', 0])).source),
      ).toMatchObject({
        verdict: 'ready',
        findings: [{ kind: 'broken_check', count: 4 }],
      });

      const cubed = load(`${SOURCE}      cube: { type: integer, formula: guests * guests * guests }\n`);
      expect((await plan(cubed.source)).findings).toMatchObject([
        {
          subject: 'booking.cube',
          message: expect.stringContaining('“Cube” of Booking'),
          samples: [{ title: 'C' }],
        },
      ]);
      const cube = cubed.entities.get('booking')!.fields.get('cube')!;
      const overflowing = { app: cubed, applied, limits };
      expect(makeEdit(overflowing, ...takeBackEdits(overflowing, cube)).source).toBe(SOURCE);
      const rule = `${SOURCE}rules: { booking: [{ always: guests * guests * guests > 0 }] }\n`;
      expect((await plan(rule)).findings).toMatchObject([
        { kind: 'fault', rule: 'rules.booking.0', samples: [{ title: 'C' }] },
      ]);

      const picked = await plan(`${SOURCE}rules: { booking: [{ check: "room != '${barn.id}'" }] }\n`);
      expect(picked.changes[0].description).toContain('Room is not “Barn”');
      expect(picked.findings[0].message).toContain('Room is not “Barn”');
    } finally {
      await app.stop();
    }
  });
});

it('offers no weaker rule for the circles in a tree', () => {
  const app = load(
    definition('entities: { place: { fields: { within: { type: ref, to: place, tree: true } } } }'),
  );
  const path = ['entities', 'place', 'fields', 'within'];
  expect([onlyWarnEdits(app, path), checkFromNowEdits(app, path)]).toEqual([[], []]);
});
