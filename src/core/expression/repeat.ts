import { readRecurrence, untilDate, writeRecurrence } from '../fields/recurrence.ts';
import { Overflow } from './values.ts';

const compact = (date: string): string => date.replaceAll('-', '');

/** The dates that a rule gives from one date to another. Without a rule, that is the first date alone. */
export async function repeatedDates(
  from: string,
  to: string | null,
  text: string | null,
  most: number,
): Promise<string[]> {
  if (to !== null && to < from) return [];
  if (text === null) return [from];
  const rule = readRecurrence(text);
  if (!rule) throw new Overflow('recurrence');
  const [last] = [to, rule.UNTIL && untilDate(rule.UNTIL)].filter(Boolean).sort();
  if (!last && !rule.COUNT) return [];

  // The library is large, and few apps need it.
  const { RRuleTemporal } = await import('rrule-temporal');
  // A rule cannot have both a count and an end, and only an end stops one that never matches.
  const bounded = last ? { ...rule, COUNT: undefined, UNTIL: `${compact(last)}T000000Z` } : rule;
  const wanted = Number(rule.COUNT ?? Infinity);
  try {
    const dates = new RRuleTemporal({
      rruleString: `DTSTART:${compact(from)}T000000Z\nRRULE:${writeRecurrence(bounded)}`,
      maxIterations: most + 1,
    }).all((_, index) => index < Math.min(wanted, most + 1));
    if (dates.length <= most && dates.every(({ year }) => year <= 9999))
      return dates.map((date) => date.toPlainDate().toString());
  } catch (error) {
    // The library has no class of its own for running past its limits.
    if (!/^Maximum /.test((error as Error).message)) throw error;
  }
  throw new Overflow('series', most);
}
