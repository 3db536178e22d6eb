import type { DateOrder, DecimalMark } from '../protocol/import-export.ts';

/** How the people of a locale write dates and numbers. */
export interface LocaleSpelling {
  /** Where the year comes first, this is the order of the day and the month after it. */
  dates: DateOrder;
  yearFirst: boolean;
  decimal: DecimalMark;
  /** The thousands separator. */
  group: string;
}

const known = new Map<string, LocaleSpelling>();

function lookUp(locale: string): LocaleSpelling {
  const date = new Intl.DateTimeFormat(locale, { calendar: 'gregory' }).formatToParts(0);
  const place = (part: string): number => date.findIndex(({ type }) => type === part);
  const number = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1234567.5);
  const mark = (part: string): string => number.find(({ type }) => type === part)?.value ?? '';
  return {
    dates: place('day') < place('month') ? 'dmy' : 'mdy',
    yearFirst: place('year') < place('month'),
    decimal: mark('decimal') === ',' ? 'comma' : 'point',
    group: mark('group'),
  };
}

export function localeSpelling(locale: string): LocaleSpelling {
  if (!known.has(locale)) known.set(locale, lookUp(locale));
  return known.get(locale)!;
}

/** A plain number such as `12.5`, with the decimal mark that people of the locale type. */
export function withDecimalMark(plain: string, locale = 'en'): string {
  return localeSpelling(locale).decimal === 'comma' ? plain.replace('.', ',') : plain;
}
