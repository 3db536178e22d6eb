import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fileOf } from '../sheets/files.ts';
import { lines } from '../sheets/infer.ts';
import { definition, useApp } from '../support/app.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases, scratchFolder } from '../support/databases.ts';
import { importing } from './support.ts';

const ROOMS = definition(`
entities:
  room:
    key: name
    fields:
      name: { type: text, unique: true }
      seats: integer
      door: { type: integer, unique: true }
      note: longtext
  booking:
    fields:
      room: { type: ref, to: room }
      starts: date
      ends: date
      guests: integer
      large: { type: boolean, readonly: true }
rules:
  booking:
    - { always: guests <= room.seats, message: "{room.name} is too small.", field: guests }
    - no_overlap: { from: starts, to: ends, per: [room] }
    - { check: guests > 1, warn: true, message: Only one guest., field: guests }
workflows:
  booking:
    mark: { on: [create], when: guests > 5, do: [{ set: { large: true } }] }
`);

const bookings = (room: string, ...rows: [from: number, to: number, guests: number][]) =>
  lines('Room,Starts,Ends,Guests', rows.length, (n) => {
    const [from, to, guests] = rows[n - 1];
    return `${room},2024-05-${from},2024-05-${to},${guests}`;
  });
const brief = (rows) => rows.map(({ row, column, message }) => [row, column, message]);

onBothDatabases("an import and the app's rules", (kind) => {
  const app = useApp(kind, ROOMS);
  const booked = (room: string) => app.admin.list('booking', { filter: `room.name == '${room}'` });

  it('is held to invariants and overlaps, among its own rows too', async () => {
    await app.admin.create('room', { name: 'Attic', seats: 8 });
    const file = bookings('Attic', [10, 12, 2], [12, 13, 2], [20, 20, 9]);
    expect(brief((await importing(app.admin, 'booking', file)).refused)).toEqual([
      [3, 'Starts', 'This overlaps another booking.'],
      [4, 'Guests', 'Attic is too small.'],
    ]);
    expect(await booked('Attic')).toEqual([]);
  });

  it('waits for warnings to be confirmed, and runs triggers', async () => {
    await app.admin.create('room', { name: 'Barn', seats: 8 });
    const file = bookings('Barn', [10, 10, 6], [11, 11, 1]);
    const warned = await importing(app.admin, 'booking', file);
    expect(warned).toMatchObject({ saved: false, created: 0, refused: [] });
    expect(brief(warned.warned)).toEqual([[3, 'Guests', 'Only one guest.']]);
    expect(await booked('Barn')).toEqual([]);
    expect(await importing(app.admin, 'booking', file, { confirm: true })).toMatchObject({
      saved: true,
      warned: [],
    });
    expect((await booked('Barn')).map(({ large }) => large)).toEqual([true, null]);

    const shrunk = await importing(app.admin, 'room', 'Name,Seats\nBarn,5\n', { match: 'name' });
    expect(brief(shrunk.refused)).toEqual([[2, null, 'Barn is too small.']]);
  });

  it('lets a far later row free the value that an earlier one takes', async () => {
    await importing(app.admin, 'room', 'Name,Door\nr1,1\nr2,2\n');
    const between = lines('r1,2,', 40, (n) => `filler ${n},,${'x'.repeat(4000)}`);
    const file = `Name,Door,Note\n${between}r2,1,\n`;
    expect(await importing(app.admin, 'room', file, { match: 'name' })).toMatchObject({
      updated: 2,
      refused: [],
    });
  });
});

it('--historical skips triggers and checks but no invariant, and --confirm accepts warnings', async () => {
  const app = scratchFolder();
  writeFileSync(join(app, 'app.yaml'), ROOMS);
  const run = (entity: string, content: string, ...flags: string[]) =>
    ninefold(['import', app, entity, fileOf('rows.csv', content), ...flags]);
  await run('room', 'Name,Seats\nHall,8\n');

  expect(await run('booking', bookings('Hall', [10, 12, 2], [11, 11, 9]), '--historical')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Row 3, Starts .*overlaps.*\nRow 3, Guests \("9"\): Hall is too small/),
  });
  expect((await run('booking', bookings('Hall', [10, 10, 6], [11, 11, 1]), '--historical')).status).toBe(0);

  const file = bookings('Hall', [20, 20, 6], [21, 21, 1]);
  expect(await run('booking', file)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /^Row 3, Guests \("1"\): Only one guest.\n.*1 row has a warning.*--confirm/,
    ),
  });
  expect((await run('booking', file, '--confirm')).stdout).toBe('2 rows read: 2 added.\n');
  const { stdout } = await ninefold(['export', app, 'booking', '--json']);
  expect(JSON.parse(stdout).map(({ large }) => large)).toEqual([null, null, true, null]);
});
