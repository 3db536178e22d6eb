import fc from 'fast-check';
import { expect, it } from 'vitest';
import { convertValues } from './convert.ts';

const convert = (text: string, scale: number | undefined) =>
  convertValues([text], {
    to: { name: 'x', label: 'X', required: false, type: scale === undefined ? 'integer' : 'decimal', scale },
    timezone: 'UTC',
  });

it.each([
  ['-2.5', undefined, -3, false],
  ['-0.004', 2, '0.00', false],
  ['9.995', 2, '10.00', false],
  ['12.500', 1, '12.5', true],
  ['007', undefined, 7, false],
])('converts %s to the scale %s', (text, scale, value, exact) => {
  expect(convert(text, scale)).toEqual({ value, exact });
});

it('converts a number alike with and without a plus sign, which takes the long way', () => {
  const text = fc.stringMatching(/^(0|[1-9]\d{0,10})(\.[04599]{1,8})?$/);
  const scale = fc.constantFrom(undefined, 0, 1, 2, 6, 7);
  fc.assert(
    fc.property(
      text,
      scale,
      (one, places) => void expect(convert(one, places)).toEqual(convert(`+${one}`, places)),
    ),
    { seed: 1, numRuns: 500 },
  );
});
