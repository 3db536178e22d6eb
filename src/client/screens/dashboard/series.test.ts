import { expect, it } from 'vitest';
import { withoutGaps } from './series.ts';

const filled = (period: 'day' | 'week' | 'quarter', ...keys: (string | null)[]) =>
  withoutGaps(
    keys.map((key) => ({ key, value: 1, count: 1, screen: '' })),
    period,
    0,
  ).map(({ key, value }) => `${String(key)}=${String(value)}`);

it('fills the periods that have no records, and keeps those with no date last', () => {
  expect(filled('week', '2025-12-22', '2026-01-05')).toEqual([
    '2025-12-22=1',
    '2025-12-29=0',
    '2026-01-05=1',
  ]);
  expect(filled('quarter', '2025-10-01', '2026-04-01', null)).toEqual([
    '2025-10-01=1',
    '2026-01-01=0',
    '2026-04-01=1',
    'null=1',
  ]);
  expect(filled('day', null)).toEqual(['null=1']);
});

it('does not stretch back to a stray date long ago', () => {
  expect(filled('day', '1900-01-01', '2024-02-28', '2024-03-01')).toEqual([
    '2024-02-28=1',
    '2024-02-29=0',
    '2024-03-01=1',
  ]);
});
