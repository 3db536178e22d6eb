import { DEFAULT_SCALE } from '../../core/fields/numbers.ts';
import { SECONDS_IN, type DurationUnit } from '../../core/values/duration-text.ts';
import { hasAny, setOf } from '../header-words.ts';
import type { ColumnFacts } from './column-type.ts';

const HOURS_WORDS = setOf('hours hrs worked overtime stunden arbeitszeit uberstunden heures horas');
const DURATION_WORDS = setOf('duration elapsed spent downtime dauer duree duracion');
const MOMENT_WORDS = setOf('start end from to until in out opening closing beginn ende von bis');
/** With these places, even a number of hours still tells the second. */
const FINE_SCALE = 4;

/** The unit in which a column of durations is counted. Null for any other column, times of day among them. */
export function durationUnit({ column: { profile }, words }: ColumnFacts): DurationUnit | null {
  const { duration, time, number } = profile;
  if (!duration.all || number.point.all) return null;
  if (duration.unit) return duration.unit;
  if (time.all && hasAny(words, MOMENT_WORDS)) return null;
  if (hasAny(words, HOURS_WORDS)) return 'h';
  // A song of 3:45 does not last for hours.
  if (duration.hasTwoParts) return null;
  return !time.all || hasAny(words, DURATION_WORDS) ? 'h' : null;
}

export function durationScale({ column }: ColumnFacts, unit: DurationUnit): number {
  const { exactIn } = column.profile.duration;
  return exactIn && SECONDS_IN[exactIn] >= SECONDS_IN[unit] ? DEFAULT_SCALE : FINE_SCALE;
}
