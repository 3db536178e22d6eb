import { expect, it } from 'vitest';
import { daysOf } from './periods.ts';

it.each([
  ['today', '2024-03-31', '2024-03-31'],
  ['this_week', '2024-03-25', '2024-03-31'],
  ['last_week', '2024-03-18', '2024-03-24'],
  ['last_month', '2024-02-01', '2024-02-29'],
  ['this_quarter', '2024-01-01', '2024-03-31'],
  ['last_quarter', '2023-10-01', '2023-12-31'],
  ['last_year', '2023-01-01', '2023-12-31'],
  ['..2024-01-05', '', '2024-01-05'],
])('gives the days of %s on a Sunday at the end of a quarter', (text, ...days) => {
  expect(daysOf(text, '2024-03-31')).toEqual(days);
});

it('takes no other text for a period', () => {
  expect(['', 'constructor', '2024-01-05'].map((text) => daysOf(text, '2024-03-31'))).toEqual([
    null,
    null,
    null,
  ]);
});
