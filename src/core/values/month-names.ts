interface CalendarNames {
  months: Map<string, number>;
  weekdays: Set<string>;
}

/** The languages whose dates are read in any app. */
const LANGUAGES = ['en-US', 'en-GB', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'pl', 'ru', 'tr'];
const SHORTEST_START = 3;

function collect(languages: string[]): CalendarNames {
  const names: CalendarNames = { months: new Map([['mrz', 3]]), weekdays: new Set() };
  for (const language of languages) {
    for (const width of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, {
        day: 'numeric',
        month: width,
        weekday: width,
        calendar: 'gregory',
        timeZone: 'UTC',
      });
      for (let month = 0; month < 12; month++) {
        // The first days of a year's months fall on every day of the week.
        for (const { type, value } of format.formatToParts(Date.UTC(2001, month, 1))) {
          const word = value.toLowerCase().replace('.', '');
          if (type === 'weekday') names.weekdays.add(word);
          if (type === 'month' && !names.months.has(word)) names.months.set(word, month + 1);
        }
      }
    }
  }
  return names;
}

const collected = new Map<string | undefined, CalendarNames>();

function namesOf(locale?: string): CalendarNames {
  if (!collected.has(locale)) collected.set(locale, collect(locale ? [locale] : LANGUAGES));
  return collected.get(locale)!;
}

function monthStarting(word: string, { months }: CalendarNames): number | undefined {
  const found = new Set([...months].flatMap(([name, month]) => (name.startsWith(word) ? month : [])));
  return found.size === 1 && word.length >= SHORTEST_START ? [...found][0] : undefined;
}

/** A word in lower case. The locale's own names come first: listopad is October in Croatia, and November in Poland. */
export function monthNamed(word: string, locale?: string): number | undefined {
  const own = namesOf(locale);
  if (!locale) return own.months.get(word);
  return own.months.get(word) ?? monthStarting(word, own) ?? namesOf().months.get(word);
}

export function isWeekday(word: string, locale?: string): boolean {
  return namesOf(locale).weekdays.has(word) || namesOf().weekdays.has(word);
}
