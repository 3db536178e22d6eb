/** Rules of RFC 5545 that repeat by days or longer, such as `FREQ=MONTHLY;BYDAY=-1FR`. */
import { canonicalDate } from './times.ts';

export const FREQUENCIES = ['DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'] as const;
export const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

/** A rule's parts by their names. */
export type Recurrence = { FREQ: (typeof FREQUENCIES)[number] } & Partial<
  Record<Exclude<keyof typeof PARTS, 'FREQ'>, string>
>;

const LONGEST_RULE = 500;

const upTo =
  (most: number, canBeNegative = false) =>
  (text: string): boolean =>
    (canBeNegative ? /^[+-]?\d+$/ : /^\d+$/).test(text) &&
    Number(text) !== 0 &&
    Math.abs(Number(text)) <= most;

const listOf =
  (isItem: (text: string) => boolean) =>
  (text: string): boolean =>
    text.split(',').every(isItem);

const isWeekday = (text: string): boolean => WEEKDAYS.includes(text);

export const untilDate = (text: string): string | null =>
  canonicalDate(text.replace(/^(\d{4})(\d\d)(\d\d)(T\d{6}Z?)?$/, '$1-$2-$3'));

/** In the order in which a rule is written. */
const PARTS = {
  FREQ: (text: string) => FREQUENCIES.some((known) => known === text),
  INTERVAL: upTo(1000),
  BYMONTH: listOf(upTo(12)),
  BYWEEKNO: listOf(upTo(53, true)),
  BYYEARDAY: listOf(upTo(366, true)),
  BYMONTHDAY: listOf(upTo(31, true)),
  BYDAY: listOf((day) => isWeekday(day.slice(-2)) && (day.length === 2 || upTo(53, true)(day.slice(0, -2)))),
  BYSETPOS: listOf(upTo(366, true)),
  WKST: isWeekday,
  COUNT: upTo(10_000),
  UNTIL: (text: string) => /^\d{8}(T|$)/.test(text) && untilDate(text) !== null,
};

type PartName = keyof typeof PARTS;
const isPartName = (name: string): name is PartName => Object.hasOwn(PARTS, name);

/** The combinations that the standard forbids. */
function isContradictory(rule: Recurrence): boolean {
  const { FREQ, BYDAY = '', BYMONTHDAY, BYYEARDAY, BYWEEKNO, BYMONTH, BYSETPOS } = rule;
  const isCounted = /\d/.test(BYDAY);
  return [
    rule.COUNT && rule.UNTIL,
    isCounted && (FREQ === 'DAILY' || FREQ === 'WEEKLY' || BYWEEKNO),
    BYMONTHDAY && FREQ === 'WEEKLY',
    (BYYEARDAY ?? BYWEEKNO) && FREQ !== 'YEARLY',
    BYSETPOS && !(BYDAY || (BYMONTHDAY ?? BYYEARDAY ?? BYWEEKNO ?? BYMONTH)),
  ].some(Boolean);
}

/** Null for a text that is no such rule. It may be in small letters, and start with `RRULE:`. */
export function readRecurrence(text: string): Recurrence | null {
  if (text.length > LONGEST_RULE) return null;
  const parts: Partial<Record<PartName, string>> = {};
  const written = text
    .replace(/\s/g, '')
    .toUpperCase()
    .replace(/^RRULE:/, '');
  for (const part of written.split(';').filter(Boolean)) {
    const [, name = '', value = ''] = /^(\w+)=(.+)$/.exec(part) ?? [];
    if (!isPartName(name) || name in parts || !PARTS[name](value)) return null;
    parts[name] = value;
  }
  const rule = parts as Recurrence;
  return parts.FREQ && !isContradictory(rule) ? rule : null;
}

export function writeRecurrence(rule: Recurrence): string {
  return Object.keys(PARTS)
    .filter(isPartName)
    .filter((name) => rule[name] && !(name === 'INTERVAL' && rule[name] === '1'))
    .map((name) => `${name}=${rule[name]}`)
    .join(';');
}

/** Whether it has only the parts that a form offers: some weekdays, or one day of the month. */
export function isPlainRecurrence({ FREQ, BYDAY, BYMONTHDAY, ...rest }: Recurrence): boolean {
  if (Object.keys(rest).some((name) => !['INTERVAL', 'COUNT', 'UNTIL'].includes(name))) return false;
  if (FREQ === 'WEEKLY') return true;
  if (FREQ !== 'MONTHLY') return !BYDAY && !BYMONTHDAY;
  return BYDAY ? !BYMONTHDAY && /^([1-4]|-1)[A-Z]{2}$/.test(BYDAY) : /^(\d+|-1)?$/.test(BYMONTHDAY ?? '');
}
