import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY, HOUR, hoursToShow } from '../wall-time.ts';
import { dragged, occupancy } from './gestures.ts';
import { layOut } from './layout.ts';

const OFFICE = { from: '08:00', to: '18:00' };
const hours = (start: number, end: number) => ({ start: start * HOUR, end: end * HOUR });

it('gives every entry of the period a place on the axis, and no two the same', () => {
  const entry = fc
    .tuple(
      fc.integer({ min: -DAY, max: 3 * DAY }),
      fc.oneof(fc.integer({ min: 1, max: 120 }), fc.integer({ min: 1, max: 4 * DAY })),
    )
    .map(([start, length]) => ({ start, end: start + length }));
  const cases = [
    fc.array(entry, { maxLength: 12 }),
    fc.constantFrom('rows', 'columns'),
    fc.constantFrom(1, 7, 92),
  ] as const;
  const overlap = (a, z) =>
    Math.min(a.offset + a.size, z.offset + z.size) - Math.max(a.offset, z.offset) > 0.5;
  fc.assert(
    fc.property(...cases, (entries, orientation, days) => {
      const period = { start: 0, end: days * DAY };
      const { lanes, length } = layOut(
        { orientation, period, allDay: false, hours: OFFICE, along: 700, across: 500 },
        [entries],
      );
      const { bars } = lanes[0]!;
      expect(bars).toHaveLength(entries.filter(({ start, end }) => end > 0 && start < period.end).length);
      expect(
        bars.filter(
          ({ along }) => along.offset < 0 || along.size < 9 || along.offset + along.size > length + 0.5,
        ),
      ).toEqual([]);
      expect(
        bars.filter((a) =>
          bars.some((z) => a !== z && overlap(a.along, z.along) && overlap(a.across, z.across)),
        ),
      ).toEqual([]);
    }),
    { seed: 16, numRuns: 200 },
  );
});

it('widens the working hours to the entries outside them', () => {
  const shown = (...entries) => hoursToShow(OFFICE, entries, { start: 0, end: DAY });
  expect(shown(hours(8, 18), hours(-30, 50))).toEqual(hours(8, 18));
  expect(shown(hours(6.5, 7), hours(19, 20.25))).toEqual(hours(6, 21));
  expect(shown(hours(-2, 2))).toEqual(hours(1, 18));
});

it('moves by quarter hours or days, and never turns an entry round', () => {
  expect(dragged(hours(9, 10), 'whole', HOUR, 0, 37)).toEqual(hours(9.5, 10.5));
  expect(dragged(hours(9, 10), 'end', HOUR, 0, -300)).toEqual(hours(9, 9.25));
  expect(dragged(hours(9, 34), 'start', DAY, 0, 5 * DAY)).toEqual(hours(33, 34));
});

it('tells until when a resource is free or busy', () => {
  const day = [hours(14, 15), hours(9, 10), hours(10, 11.5), hours(23, 26)];
  expect([9, 11.5, 23].map((hour) => occupancy(day, hour * HOUR))).toEqual([
    { isBusy: true, until: 11.5 * HOUR },
    { isBusy: false, until: 14 * HOUR },
    { isBusy: true, until: null },
  ]);
});
