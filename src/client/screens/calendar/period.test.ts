import { expect, it } from 'vitest';
import { daysOf, readPeriod, stepped } from './period.ts';
import { within } from './schedule.ts';

const BERLIN = { locale: 'de-DE', timezone: 'Europe/Berlin' };

it("starts a week on the locale's day, and fills a month up to whole weeks", () => {
  const march = { span: 'month', date: '2026-03-15' } as const;
  expect(daysOf(march, BERLIN)).toEqual({ start: '2026-02-23', end: '2026-04-06' });
  expect(daysOf(march, { ...BERLIN, locale: 'en-US' })).toEqual({ start: '2026-03-01', end: '2026-04-05' });
  expect(stepped({ span: 'month', date: '2026-01-31' }, 1).date).toBe('2026-02-28');
});

it('asks for the 23 hours of the day on which the clocks go forward', () => {
  const schedule = { from: { name: 'starts' }, to: undefined, allDay: false };
  expect(within(schedule, { span: 'day', date: '2026-03-29' }, BERLIN)).toBe(
    'starts < datetime("2026-03-29T22:00:00.000Z") && (starts >= datetime("2026-03-28T23:00:00.000Z"))',
  );
});

it.each(['view=year&date=2026-02-30', 'date=9999-12-31'])('falls back to today from %s', (query) => {
  const read = (text: string) => readPeriod(new URLSearchParams(text), BERLIN, 'week');
  expect(read(query)).toEqual(read(''));
});
