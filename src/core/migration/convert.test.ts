import { expect, it } from 'vitest';
import { Converter } from './convert.ts';

const convert = (items, to, timezone = 'UTC') =>
  new Converter({
    to: { name: 'x', label: 'X', required: false, ...to },
    locale: 'de-DE',
    timezone,
    thisYear: 2026,
    find: () => undefined,
  }).convert(items);

it.each([
  ['-2.5', undefined, -3, false],
  ['-0.004', 2, '0.00', false],
  ['9.995', 2, '10.00', false],
  ['12.500', 1, '12.5', true],
  ['1.250', 3, '1.250', true],
  ['007', undefined, 7, false],
  ['+4917012345678', undefined, 4917012345678, false],
  ['3.33333333333333', 2, '3.33', false],
])('converts %s to the scale %s', (text, scale, value, exact) => {
  const type = scale === undefined ? 'integer' : 'decimal';
  expect(convert([text], { type, scale })).toEqual({ ok: true, value, exact });
});

it.each([
  ['2026-03-01T00:00:00.000Z', 'date', '2026-02-28', false],
  ['2026-03-01T05:00:00.000Z', 'date', '2026-03-01', true],
  ['2026-03-01T05:30:00.000Z', 'time', '00:30:00', false],
  ['2026-03-08 02:30', 'datetime', '2026-03-08T07:30:00.000Z', false],
  ['2026-03-01T05:00:00.123456Z', 'datetime', '2026-03-01T05:00:00.123Z', false],
])("converts %s to a %s on the app's clock", (text, type, value, exact) => {
  expect(convert([text], { type }, 'America/New_York')).toEqual({ ok: true, value, exact });
});

it('joins several values so that they can be told apart', () => {
  expect(convert(['a', 'b'], { type: 'text' })).toMatchObject({ value: 'a, b', exact: true });
  expect(convert(['a, b', 'c'], { type: 'text' })).toMatchObject({ value: 'a, b; c', exact: true });
  expect(convert([',;|', 'c'], { type: 'text' })).toMatchObject({ exact: false });
});
