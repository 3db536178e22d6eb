import * as dates from '../../format/dates.ts';
import { readClock } from '../../values/date-text.ts';
import { dateReader } from '../../values/read-date.ts';
import { valueMessages } from '../../messages/topics.ts';
import { fullTime, withYear } from '../../values/shorthand.ts';
import { accept, reject } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';
import { canonicalDate, canonicalDatetime, canonicalTime, TIME } from '../times.ts';

const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];

function parser(canonical: (text: string) => string | null, expected: string): FieldType['parse'] {
  return (input) => {
    const value = typeof input === 'string' ? canonical(input) : null;
    return value === null ? reject(`must be ${expected}`) : accept(value);
  };
}

/** Two moments a step on either side of one, and the part of each that the field holds. */
function around(moment: string, stepMs: number, from: number, to?: number): string[] {
  return [stepMs, -stepMs].map((step) => new Date(Date.parse(moment) + step).toISOString().slice(from, to));
}

export const date: FieldType = {
  valueKind: 'date',
  options: [],
  parse: parser(canonicalDate, 'a date, such as 2026-03-01'),
  jsonSchema: () => ({ type: 'string', format: 'date' }),
  format: (value, _field, region) => dates.formatDate(region, value),
  formatForTyping: (value, region) => dates.dateForTyping(region, value),
  reader: (field, spelling, context) => dateReader(field, spelling, context, false),
  expandShorthand: withYear,
  ambiguity: 'DATE_ORDER',
  repeats: true,
  neighbours: (present, _field, now) => around(String(present ?? now), DAY_MS, 0, 10),
};

export const time: FieldType = {
  valueKind: 'time',
  options: [],
  parse: parser(canonicalTime, 'a time, such as 09:30'),
  jsonSchema: () => ({ type: 'string', pattern: TIME.source }),
  format: (value, _field, region) => dates.formatTime(region, value),
  formatForTyping: dates.timeForTyping,
  reader:
    (field, _spelling, { locale }) =>
    (text) => {
      const value = readClock(text);
      return value === null ? reject(valueMessages(field.language ?? locale).time) : accept(value);
    },
  expandShorthand: fullTime,
  repeats: true,
  neighbours: (present) => around(`2000-01-01T${String(present ?? '12:00')}Z`, MINUTE_MS, 11, 16),
};

export const datetime: FieldType = {
  valueKind: 'datetime',
  options: [],
  otherNames: ['timestamp'],
  parse: parser(canonicalDatetime, 'a date and time with its offset, such as 2026-03-01T08:30:00Z'),
  jsonSchema: () => ({ type: 'string', format: 'date-time' }),
  format: (value, _field, region) => dates.formatDatetime(region, value),
  formatForTyping: (value, region) => dates.datetimeForTyping(region, value),
  reader: (field, spelling, context) => dateReader(field, spelling, context, true),
  expandShorthand: withYear,
  ambiguity: 'DATE_ORDER',
  neighbours: (present, _field, now) => around(String(present ?? now), MINUTE_MS, 0),
};
