import { Temporal } from 'temporal-polyfill';

const MOMENT =
  /^(today|now|monday|\d{4}-\d\d-\d\d)?((?:\s*[+-]\s*\d+\s*[a-z]+)*)(?:[T\s]*(\d\d:\d\d(?::\d\d)?))?$/;
const SHIFT = /([+-])\s*(\d+)\s*([a-z]+?)s?\b/g;
const UNITS = ['minute', 'hour', 'day', 'week', 'month', 'year'];

/** Reads `2026-03-02 14:30`, `today`, `-3 days` or `monday +2 weeks 09:00`. Gives null for anything else. */
export function readMoment(text: string, clock: Date, timezone: string): Temporal.ZonedDateTime | null {
  const [matched, base = 'now', shifts = '', time] = MOMENT.exec(text.trim()) ?? [];
  if (!matched) return null;
  try {
    const now = Temporal.Instant.fromEpochMilliseconds(clock.getTime()).toZonedDateTimeISO(timezone);
    const day = base === 'monday' ? now.subtract({ days: now.dayOfWeek - 1 }) : base === 'today' ? now : null;
    let moment =
      base === 'now' ? now : (day?.startOfDay() ?? Temporal.PlainDate.from(base).toZonedDateTime(timezone));
    for (const [, sign, count, unit = ''] of shifts.matchAll(SHIFT)) {
      if (!UNITS.includes(unit)) return null;
      moment = moment.add({ [`${unit}s`]: Number(`${sign}${count}`) });
    }
    return time ? moment.withPlainTime(time) : moment;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
