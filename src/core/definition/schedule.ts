/** A timer's cron schedule, and the common ones in a form that people can pick and read. */
import { Cron } from 'croner';

export const MINUTE_INTERVALS = ['1', '2', '3', '5', '10', '15', '20', '30'];
export const LAST_DAY = 'L';

export type Schedule =
  | { kind: 'minutes'; count: string }
  | { kind: 'hourly' }
  /** `time` is spelt 03:00. */
  | { kind: 'daily' | 'weekdays'; time: string }
  /** `day` is a weekday from 1 for Monday to 7, or a day of the month, or `LAST_DAY`. */
  | { kind: 'weekly' | 'monthly'; day: string; time: string };

/** Null where the text is no schedule, or one that never comes round. */
export function nextRun(cron: string, after: Date, timezone: string): Date | null {
  try {
    // The library would take text with a colon for a single date.
    return cron.includes(':') ? null : new Cron(cron, { timezone }).nextRun(after);
  } catch {
    return null;
  }
}

/** Null for any but the common ones. */
export function parseSchedule(cron: string): Schedule | null {
  const [isMinutes, count = '1'] = /^\*(?:\/(\d+))? \* \* \* \*$/.exec(cron) ?? [];
  if (isMinutes) return MINUTE_INTERVALS.includes(count) ? { kind: 'minutes', count } : null;
  if (cron === '0 * * * *') return { kind: 'hourly' };
  const [, minute, hour, day, weekday] =
    /^(\d\d?) (\d\d?) (\*|L|[1-9]\d?) \* (\*|[0-7]|1-5)$/.exec(cron) ?? [];
  if (!minute || !hour || !day || !weekday) return null;
  const time = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  if (day !== '*') return weekday === '*' ? { kind: 'monthly', day, time } : null;
  if (weekday === '*') return { kind: 'daily', time };
  if (weekday === '1-5') return { kind: 'weekdays', time };
  return { kind: 'weekly', day: weekday === '0' ? '7' : weekday, time };
}

export function printSchedule(schedule: Schedule): string {
  if (schedule.kind === 'hourly') return '0 * * * *';
  if (schedule.kind === 'minutes') return `${schedule.count === '1' ? '*' : `*/${schedule.count}`} * * * *`;
  const [hour, minute] = schedule.time.split(':').map(Number);
  const day = schedule.kind === 'monthly' ? schedule.day : '*';
  const weekday = schedule.kind === 'weekly' ? schedule.day : schedule.kind === 'weekdays' ? '1-5' : '*';
  return `${minute} ${hour} ${day} * ${weekday}`;
}
