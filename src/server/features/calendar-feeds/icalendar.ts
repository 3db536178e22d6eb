import { setImmediate } from 'node:timers/promises';
import type { DateArray, EventAttributes } from 'ics';
import QuickLRU from 'quick-lru';
import type { FeedEntry } from './entries.ts';

const LONGEST_TEXT = 300;
const DAY_MS = 86_400_000;
const LAST_DAY = Date.parse('9999-12-31');
/** The library checks each event at length, so other requests get their turn between this many. */
const EVENTS_AT_ONCE = 50;
const FOOTER = 'END:VCALENDAR\r\n';

/** Programs ask for much the same events again and again. The key is all that an event says, so this gives nobody more than they have read. */
const written = new QuickLRU<string, string>({ maxSize: 5000 });

/** The format has no way to write control characters, and a lone carriage return would start a line of its own. */
function plain(text: string): string {
  const letters = [...text.slice(0, 2 * LONGEST_TEXT + 2).replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')];
  return letters.length > LONGEST_TEXT ? `${letters.slice(0, LONGEST_TEXT).join('')}…` : letters.join('');
}

function dayAt(time: number): DateArray {
  const day = new Date(Math.min(time, LAST_DAY));
  return [day.getUTCFullYear(), day.getUTCMonth() + 1, day.getUTCDate()];
}

const inUtc = (instant: string): string => instant.replace(/[-:]|\.\d+/g, '');

function timesOf({ start, end, allDay }: FeedEntry): EventAttributes {
  const last = end !== null && end > start ? end : null;
  if (allDay) return { start: dayAt(Date.parse(start)), end: dayAt(Date.parse(last ?? start) + DAY_MS) };
  return last ? { start: inUtc(start), end: inUtc(last) } : { start: inUtc(start), duration: { hours: 1 } };
}

/** The entries as an iCalendar file. Each leads to its record's page at `origin`. */
export async function writeCalendar(name: string, entries: FeedEntry[], origin: string): Promise<string> {
  const { createEvents } = await import('ics');
  const events = entries
    // The library cannot spell a year of fewer than four digits, and one such typing slip must not end the feed.
    .filter(({ start }) => start >= '1000')
    .map((entry) => ({
      ...timesOf(entry),
      uid: `${entry.id}@ninefold`,
      title: plain(entry.title),
      description: [...entry.details.map(plain), origin + entry.path].join('\n'),
    }));

  function write(some: EventAttributes[]): string {
    const { error, value } = createEvents(some, {
      productId: '-//Ninefold//Calendar feed//EN',
      calName: plain(name),
    });
    if (error) throw error;
    return value!.slice(0, -FOOTER.length);
  }
  const header = write([]);
  const texts = new Map(events.map((event) => [event, written.get(JSON.stringify(event))]));
  const missing = events.filter((event) => texts.get(event) === undefined);
  for (let done = 0; done < missing.length; done += EVENTS_AT_ONCE) {
    const some = missing.slice(done, done + EVENTS_AT_ONCE);
    const parts = write(some)
      .slice(header.length)
      .split(/(?<=\r\nEND:VEVENT\r\n)/);
    for (const [index, event] of some.entries()) {
      texts.set(event, parts[index]);
      written.set(JSON.stringify(event), parts[index]!);
    }
    await setImmediate();
  }
  return header + [...texts.values()].join('') + FOOTER;
}
