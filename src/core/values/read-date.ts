import { accept, reject, type FieldSpec, type Parsed } from '../fields/field-spec.ts';
import { canonicalDatetime } from '../fields/times.ts';
import { hasDots, outermostDay, readCompactDate, readDate, yearOrHour, type DateText } from './date-text.ts';
import { valueMessages } from '../messages/topics.ts';
import type { ReadingContext, Spelling, TypeReader } from './reading.ts';
import { offsetText, type WallClock } from './wall-clock.ts';

const EXAMPLE = Date.UTC(2026, 2, 25);

/** Reads a text that is meant as a date. */
export function dateIn(text: string, thisYear: number, locale: string): DateText | null {
  return readDate(text, thisYear, locale) ?? readDate(readCompactDate(text) ?? '', thisYear);
}

function exampleDate(locale: string): string {
  const digits = { day: '2-digit', month: '2-digit', year: 'numeric', numberingSystem: 'latn' } as const;
  return new Intl.DateTimeFormat(locale, { ...digits, calendar: 'gregory', timeZone: 'UTC' }).format(EXAMPLE);
}

function instantOf(
  day: string,
  date: DateText,
  { clock, adjusted }: Pick<ReadingContext, 'clock' | 'adjusted'>,
): string {
  const time = date.clock ?? '00:00:00';
  if (time.length > 12) adjusted?.({ kind: 'cutTime' });
  const written = `${day}T${time.slice(0, 12)}`;
  if (date.offset !== null) return written + date.offset;
  const shown = Date.parse(`${written}Z`);
  const instant = clock.instantOf(shown);
  if (date.clock !== null && instant + clock.offsetAt(instant) !== shown) adjusted?.({ kind: 'skippedTime' });
  const offset = offsetText(shown - instant);
  return offset === null ? new Date(instant).toISOString() : written + offset;
}

/** Whether the date is a moment that falls outside the years 1 to 9999 in UTC, and so cannot be stored. */
export function isBeyondYears(date: DateText, clock: WallClock): boolean {
  const day = outermostDay(date);
  return day !== null && canonicalDatetime(instantOf(day, date, { clock })) === null;
}

/** Reads the values of a date or a datetime. */
export function dateReader(
  field: FieldSpec,
  spelling: Spelling,
  context: ReadingContext,
  withTime: boolean,
): TypeReader {
  const { locale, thisYear } = context;
  const messages = valueMessages(field.language ?? locale);
  let example: string | undefined;
  const noDate = (): Parsed =>
    reject((withTime ? messages.datetime : messages.date)({ example: (example ??= exampleDate(locale)) }));

  return (text) => {
    const date = dateIn(text, thisYear, locale);
    if (date === null) return noDate();
    const doubtful = withTime ? yearOrHour(text, date) : null;
    if (doubtful !== null) return reject(messages.yearOrHour({ number: doubtful }));
    if (withTime && isBeyondYears(date, context.clock)) return reject(messages.beyondYears);

    const { dmy, mdy, ymd } = date;
    let day = spelling.yearFirst ? ymd : null;
    if (!day) {
      const isAmbiguous = dmy !== null && mdy !== null && dmy !== mdy;
      const order = spelling.dates ?? (isAmbiguous && hasDots(text) ? 'dmy' : null);
      if (order === null && isAmbiguous) return reject(messages.either({ one: dmy, other: mdy }));
      day = order === null ? (dmy ?? mdy) : date[order];
      if (day === null)
        return (dmy ?? mdy) ? reject(messages.otherOrder({ dayFirst: order === 'dmy' })) : noDate();
    }
    if (withTime) return accept(instantOf(day, date, context));
    return (date.clock ?? '00:00:00') === '00:00:00' ? accept(day) : reject(messages.hasTime);
  };
}
