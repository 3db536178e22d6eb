import {
  isPlainRecurrence,
  untilDate,
  WEEKDAYS,
  writeRecurrence,
  type Recurrence,
} from '../fields/recurrence.ts';
import { languageOf } from '../messages/languages.ts';
import { recordMessages } from '../messages/topics.ts';
import { formatDate } from './dates.ts';
import { dateFormat, type Region } from './region.ts';

const WORKDAYS = WEEKDAYS.slice(0, 5).join();

/** The first of January 2024 was a Monday. */
export const weekdayName = (day: string, language: string, weekday: 'long' | 'short' = 'long'): string =>
  dateFormat(language, { weekday, timeZone: 'UTC' }).format(Date.UTC(2024, 0, 1 + WEEKDAYS.indexOf(day)));

/** Such as "Every month on the last Friday". A rule with rarer parts shows as it is written. */
export function formatRecurrence(region: Region, rule: Recurrence, tag = region.locale): string {
  if (!isPlainRecurrence(rule)) return writeRecurrence(rule);
  const { FREQ, INTERVAL = '1', BYDAY, BYMONTHDAY, COUNT, UNTIL } = rule;
  const language = languageOf(tag);
  const words = recordMessages(language).recurrence;
  let text = words.every({ unit: FREQ, count: Number(INTERVAL) });
  if (BYDAY === WORKDAYS && INTERVAL === '1') text = words.workdays;
  else if (BYDAY && FREQ === 'WEEKLY') {
    const days = BYDAY.split(',').map((day) => weekdayName(day, language));
    text = words.onDays({ every: text, days: new Intl.ListFormat(language).format(days) });
  } else if (BYDAY) {
    const place = BYDAY.startsWith('-') ? 'last' : `nth${BYDAY.charAt(0)}`;
    text = words.onWeekday({ every: text, place, day: weekdayName(BYDAY.slice(-2), language) });
  } else if (BYMONTHDAY) text = words.onDate({ every: text, day: BYMONTHDAY.replace('-1', 'last') });
  if (COUNT) return words.times({ rule: text, count: Number(COUNT) });
  return UNTIL ? words.until({ rule: text, date: formatDate(region, untilDate(UNTIL)!) }) : text;
}
