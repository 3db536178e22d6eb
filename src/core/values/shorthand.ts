import { hasDots } from './date-text.ts';
import { localeSpelling } from './locale-spelling.ts';
import { plainDigits } from './number-text.ts';

/*
 * Expands typed shorthands, such as `5 Jan` without a year and `930` without a colon. This is only for
 * typing, where people see the result. In a file or on the clipboard, the first could be of any year, and the
 * second any number.
 */

const TIME = /^(\d{1,2})(?:[:.h]?(\d\d))?(?:[:.](\d\d))? ?(?:([ap])\.? ?m?\.?)?$/i;
const DAY_AND_TIME = /^(.*?)(,? (?:at |um |à )?\d{1,2}(?::\d\d| ?[ap]\.?m).*)?$/i;
const DAY_AND_MONTH = /^(\d\d?)[-/. ] ?(\d\d?)\.?$/;

const tidied = (typed: string): string => plainDigits(typed).trim().replace(/ +/g, ' ');

export function fullTime(typed: string): string {
  const text = tidied(typed);
  const [, hour, minute = '00', second = '00', half] = TIME.exec(text) ?? [];
  return hour === undefined ? text : `${hour}:${minute}:${second}${half ? ` ${half}m` : ''}`;
}

export function withYear(typed: string, locale: string, thisYear: () => string): string {
  const [text, year] = [tidied(typed), thisYear()];
  const [, day = text, time = ''] = DAY_AND_TIME.exec(text) ?? [];
  if (/^\D*\d\d?\D*$/.test(day)) return /\p{L}{3}/u.test(day) ? `${day} ${year}${time}` : text;
  const [, first, second] = DAY_AND_MONTH.exec(day) ?? [];
  if (first === undefined) return text;
  const { dates, yearFirst } = localeSpelling(locale);
  const isDayFirst = dates === 'dmy' || (hasDots(day) && !yearFirst);
  return isDayFirst ? `${year}-${second}-${first}${time}` : `${year}-${first}-${second}${time}`;
}
