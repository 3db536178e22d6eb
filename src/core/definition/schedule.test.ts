import { describe, expect, it } from 'vitest';
import { nextRun, parseSchedule, printSchedule, type Schedule } from './schedule.ts';

const FRIDAY_NOON = new Date('2027-02-05T11:00:00Z');

describe('a schedule', () => {
  it.each<[Schedule, string, string]>([
    [{ kind: 'minutes', count: '1' }, '* * * * *', '2027-02-05T11:01'],
    [{ kind: 'minutes', count: '15' }, '*/15 * * * *', '2027-02-05T11:15'],
    [{ kind: 'hourly' }, '0 * * * *', '2027-02-05T12:00'],
    [{ kind: 'daily', time: '03:00' }, '0 3 * * *', '2027-02-06T02:00'],
    [{ kind: 'weekdays', time: '08:30' }, '30 8 * * 1-5', '2027-02-08T07:30'],
    [{ kind: 'weekly', day: '7', time: '08:05' }, '5 8 * * 7', '2027-02-07T07:05'],
    [{ kind: 'monthly', day: '1', time: '00:00' }, '0 0 1 * *', '2027-02-28T23:00'],
    [{ kind: 'monthly', day: 'L', time: '18:00' }, '0 18 L * *', '2027-02-28T17:00'],
  ])('%j is %s', (schedule, cron, next) => {
    expect(printSchedule(schedule)).toBe(cron);
    expect(parseSchedule(cron)).toEqual(schedule);
    expect(nextRun(cron, FRIDAY_NOON, 'Europe/Berlin')?.toISOString()).toContain(next);
  });

  it.each(['*/7 * * * *', '0 8 * * 1,4', '0 8 1 * 1', '0 8 1 1 *', '15 * * * *'])('%s stays text', (cron) => {
    expect(parseSchedule(cron)).toBeNull();
    expect(nextRun(cron, FRIDAY_NOON, 'UTC')).not.toBeNull();
  });

  it.each(['', 'daily', '0 0 30 2 *', '2030-01-01T00:00:00'])('“%s” never runs', (cron) => {
    expect(nextRun(cron, FRIDAY_NOON, 'UTC')).toBeNull();
  });
});
