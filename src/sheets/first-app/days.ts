import { readDate } from '../../core/values/date-text.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { THIS_YEAR } from '../values/this-year.ts';

const DAY_MS = 86_400_000;

/** The different days of a column of dates, counted from 1970. Where there are very many, only the first few. */
export function daysOf({ column: { profile }, dates }: DraftColumn): number[] {
  const texts = profile.values ? [...profile.values.keys()] : profile.samples;
  return texts.flatMap((text) => {
    const day = readDate(text, THIS_YEAR)?.[dates.value ?? 'dmy'];
    return day ? [Date.parse(day.slice(0, 10)) / DAY_MS] : [];
  });
}
