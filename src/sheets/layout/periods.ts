import { readDate } from '../../core/values/date-text.ts';
import { THIS_YEAR } from '../values/this-year.ts';

export type PeriodKind = 'year' | 'quarter' | 'month' | 'week' | 'date';

export interface Period {
  kind: PeriodKind;
  /** For a month without a year, its number from 0. */
  month?: number;
}

const LANGUAGES = 'en de fr es it pt nl sv da nb fi pl cs ru tr ja zh ko'.split(' ');
let months: Map<string, number> | undefined;

function monthNamed(name: string): number | undefined {
  months ??= new Map([
    ...LANGUAGES.toReversed().flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const format = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        return Array.from({ length: 12 }, (_, index): [string, number] => [
          format.format(Date.UTC(2001, index)).toLowerCase().replace(/\.$/, ''),
          index,
        ]);
      }),
    ),
    ['sept', 8],
    ['mrz', 2],
  ]);
  return months.get(name.toLowerCase().replace(/\.$/, ''));
}

const YEAR = String.raw`(?:FY ?)?(?:19|20)\d\d`;
const SHORT_YEAR = String.raw`(?:${YEAR}|(?:FY ?|['’])?\d\d)`;
const WITH_YEAR = new RegExp(
  `^(?:${YEAR}[-/ ]*(\\D.*)|(.*?(?:[^\\d\\s'’/-]|\\d(?=[-/ ])))[-/ ]*${SHORT_YEAR})$`,
  'i',
);

/** The kind of period that a header names: `2024`, `Q1`, `March`, `Mar-24`, `Week 7` or a date. */
export function periodOf(text: string): Period | null {
  if (text.length > 25) return null;
  if (new RegExp(String.raw`^(?:${YEAR}(?:[-/–]\d\d|[-/–]${YEAR})?|FY ?\d\d)$`, 'i').test(text))
    return { kind: /^\d{4}[-/](?:0[1-9]|1[0-2])$/.test(text) ? 'month' : 'year' };
  if (/^(?:0?[1-9]|1[0-2])[./](?:19|20)\d\d$/.test(text)) return { kind: 'month' };
  const [, after, before] = WITH_YEAR.exec(text) ?? [];
  for (const name of [text, after ?? before ?? '']) {
    if (/^(?:q|qtr\.?|quarter|quartal) ?[1-4]$/i.test(name)) return { kind: 'quarter' };
    if (/^(?:wk|week|kw|cw|woche) ?[0-5]?\d$/i.test(name)) return { kind: 'week' };
    const month = monthNamed(name);
    if (month !== undefined) return name === text ? { kind: 'month', month } : { kind: 'month' };
  }
  return readDate(text, THIS_YEAR) && !text.includes(':') ? { kind: 'date' } : null;
}
