import { expect, test } from 'vitest';
import { totalledInLines } from './sums.ts';

const EUR = { currency: 'EUR' };

test.each([
  [{ betrag: {} }, ['betrag']],
  [{ soll: EUR, haben: EUR, kurs: {} }, ['soll', 'haben']],
  [
    { stunden: { unit: 'h' }, satz: EUR, rabatt: { unit: '%' }, lohn: { ...EUR, computed: true } },
    ['stunden', 'lohn'],
  ],
  [{ breite: {}, laenge: {} }, []],
])('lines of %j total %j', (decimals, totalled) => {
  const fields = Object.entries(decimals).map(([name, more]) => ({ name, type: 'decimal', ...more }));
  expect(totalledInLines(fields).map(({ name }) => name)).toEqual(totalled);
});
