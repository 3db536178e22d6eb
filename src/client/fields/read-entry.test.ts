import { describe, expect, test } from 'vitest';
import { dateForTyping, formatDate, formatDatetime } from '../../core/format/dates.ts';
import { formatDecimal, numberForTyping } from '../../core/format/numbers.ts';
import { today } from '../model/today.ts';
import { typedEntry } from './read-entry.ts';

const region = (locale, timezone = 'Europe/Berlin') => ({ locale, timezone });
const LOCALES =
  'en-GB en-US de-DE de-CH de-AT fr-FR fr-CA sv-SE en-IN ja-JP ar-EG hu-HU ko-KR bg-BG hr-HR fi-FI pl-PL he-IL nl-NL pt-BR'.split(
    ' ',
  );

const typing =
  (type, more = {}) =>
  (where, typed) =>
    typedEntry({ name: 'x', label: 'X', required: false, type, ...more }, typed, where).value;
const [parseNumber, parseDate, parseDatetime] = [
  typing('decimal', { scale: 3 }),
  typing('date'),
  typing('datetime'),
];
const parseTime = (typed) => typing('time')(region('en-GB'), typed);

describe('numbers', () => {
  test.each([
    ['en-GB', '1,234.50', '1234.50'],
    ['en-GB', '€ 12', '12'],
    ['en-GB', '-.5', '-0.5'],
    ['de-DE', '1.234,5', '1234.5'],
    ['fr-FR', '1 234,5', '1234.5'],
    ['fr-FR', '12.5', '12.5'],
    ['en-GB', '12,50', '12.50'],
    ['de-DE', '12.50', '12.50'],
    ['de-DE', '0.125', '0.125'],
    ['en-GB', '1,250', '1250'],
    ['de-DE', '1,250', '1.250'],
    ['de-DE', '1.250', '1250'],
    ['fr-FR', '1.250', null],
    ['de-CH', '1,250', null],
    ['en-GB', '12.', '12'],
    ['en-GB', '1,2,3', null],
    ['en-GB', '1e3', null],
    ['en-GB', '-', null],
  ])('in %s, %s reads as %s', (locale, typed, digits) => {
    expect(parseNumber(region(locale), typed)).toBe(digits);
  });

  test.each(LOCALES)('in %s, 18 digits survive being shown and typed', (locale) => {
    const digits = '-1234567890123456.78';
    expect(parseNumber(region(locale), formatDecimal(region(locale), digits, { scale: 2 }))).toBe(digits);
    expect(parseNumber(region(locale), numberForTyping(region(locale), digits))).toBe(digits);
  });

  test.each(LOCALES)('in %s, an amount can be typed as it is shown', (locale) => {
    for (const currency of ['EUR', 'USD', 'CAD', 'CHF', 'SEK', 'PLN', 'HUF']) {
      const shown = formatDecimal(region(locale), '-1234.50', { scale: 2, currency });
      expect(typing('decimal', { scale: 2, currency })(region(locale), shown), shown).toBe('-1234.50');
    }
  });
});

describe('dates and times', () => {
  test.each([
    ['en-GB', '1/3/2026', '2026-03-01'],
    ['en-US', '1/3/2026', '2026-01-03'],
    ['en-US', 'Mar 1, 2026', '2026-03-01'],
    ['de-DE', '1. März 26', '2026-03-01'],
    ['en-GB', '2026-03-01', '2026-03-01'],
    ['en-GB', '8.12.85', '1985-12-08'],
    ['en-GB', '30/02/2026', null],
    ['en-GB', '1/3/202', null],
    ['en-GB', 'soon', null],
    ['en-GB', '5 10 Jan', null],
    ['en-GB', '5 Septe 2026', '2026-09-05'],
    ['hr-HR', '5. listopada 2026.', '2026-10-05'],
    ['ja-JP', '26/03/01', '2026-03-01'],
    ['ja-JP', '26/3/1', '2026-03-01'],
    ['hu-HU', '26. márc. 12.', '2026-03-12'],
    ['ja-JP', '03/04/2026', null],
    ['en-GB', '3/26', null],
  ])('in %s, %s reads as %s', (locale, typed, date) => {
    expect(parseDate(region(locale), typed)).toBe(date);
  });

  test.each(LOCALES)('in %s, a date in a form reads back as itself', (locale) => {
    expect(parseDate(region(locale), dateForTyping(region(locale), '2026-03-01'))).toBe('2026-03-01');
  });

  test.each([
    ['en-GB', '3/4', '04-03'],
    ['en-US', '3/4', '03-04'],
    ['ja-JP', '3/4', '03-04'],
    ['de-DE', '3.4.', '04-03'],
    ['en-US', 'Jan 5', '01-05'],
  ])('in %s, %s is of this year', (locale, typed, day) => {
    const year = today(region(locale)).slice(0, 4);
    expect(parseDate(region(locale), typed)).toBe(`${year}-${day}`);
    expect(parseDatetime(region(locale, 'UTC'), `${typed} 10:30`).slice(4)).toBe(`-${day}T10:30:00.000Z`);
  });

  test.each([
    ['9', '09:00:00'],
    ['930', '09:30:00'],
    ['12:05 am', '00:05:00'],
    ['9.30 PM', '21:30:00'],
    ['24:00', null],
    ['13 pm', null],
  ])('the time %s reads as %s', (typed, time) => {
    expect(parseTime(typed)).toBe(time);
  });

  test("a datetime is on the app's clock, and a plain date is on none", () => {
    expect(parseDatetime(region('en-GB'), '01/07/2026 09:30')).toBe('2026-07-01T07:30:00.000Z');
    expect(formatDatetime(region('en-GB'), '2026-01-01T23:30:00.000Z')).toBe('2 Jan 2026, 00:30');
    expect(formatDate(region('en-GB', 'Pacific/Honolulu'), '2026-03-01')).toBe('1 Mar 2026');
  });
});
