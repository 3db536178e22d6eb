import type { WorkingHours } from '../protocol/screens.ts';
import type { Cursor } from './cursor.ts';

const RANGE = /^(\d\d?)(?::([0-5]\d))?\s*[-–]\s*(\d\d?)(?::([0-5]\d))?$/;

const clock = (hour: string, minute = '00'): string => `${hour.padStart(2, '0')}:${minute}`;

/** Reads "08:00-18:00", and "8-18" alike. Null where the text is no range of times. */
export function parseHours(text: string): WorkingHours | null {
  const [, fromHour, fromMinute, toHour, toMinute] = RANGE.exec(text.trim()) ?? [];
  if (!fromHour || !toHour) return null;
  const hours = { from: clock(fromHour, fromMinute), to: clock(toHour, toMinute) };
  return hours.from < '24:00' && hours.to <= '24:00' ? hours : null;
}

export function loadHours(cursor: Cursor | undefined): WorkingHours | undefined {
  const text = cursor?.text();
  if (!cursor || text === undefined) return undefined;
  const hours = parseHours(text);
  if (!hours)
    return cursor.report('BAD_VALUE', `"${text}" is not a range of hours.`, 'Write it like 08:00-18:00.');
  if (hours.from < hours.to) return hours;
  return cursor.report(
    'BAD_VALUE',
    `Working hours end after they start, and "${text}" does not.`,
    'Use the 24-hour clock, up to 24:00. For work through the night, leave "hours" out.',
  );
}
