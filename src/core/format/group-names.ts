import { isBoolean, isLink } from '../fields/field-types.ts';
import type { Messages } from '../messages/types.ts';
import type { GroupingView, Pivot } from '../protocol/pivots.ts';
import type { FieldValue } from '../protocol/records.ts';
import type { Period } from '../protocol/selection.ts';
import { formatFieldValue } from './field-value.ts';
import { dateFormat, type Region } from './region.ts';

type Words = Messages<'reports'>;

/** What a group is called, and a shorter name for where there is less room. */
type Names = [name: string, short: string];

function periodNames(start: string, period: Period, { locale }: Region, words: Words): Names {
  const written = (style: Intl.DateTimeFormatOptions): string =>
    dateFormat(locale, style).format(new Date(start));
  const year = start.slice(0, 4);
  if (period === 'day' || period === 'week')
    return [written({ dateStyle: 'medium' }), written({ day: 'numeric', month: 'short' })];
  if (period === 'month')
    return [written({ month: 'long', year: 'numeric' }), written({ month: 'short', year: 'numeric' })];
  const name =
    period === 'year' ? year : words.quarter({ quarter: Math.ceil(Number(start.slice(5, 7)) / 3), year });
  return [name, name];
}

export function groupNames(
  { key: field, period }: Pick<GroupingView, 'key' | 'period'>,
  { key, title }: { key: FieldValue; title?: string | null },
  region: Region,
  words: Words,
): Names {
  const only = (name: string): Names => [name, name];
  if (key === null) return only(words.blank);
  if (period) return periodNames(key as string, period, region, words);
  if (isLink(field)) return only(title ?? words.hidden);
  if (isBoolean(field)) return only(key ? words.yes : words.no);
  return only(formatFieldValue(key, field, region) || words.blank);
}

export const groupingLabel = (
  { label, period }: Pick<GroupingView, 'label' | 'period'>,
  words: Words,
): string => (period ? words.byPeriod({ label, period }) : label);

/** Such as "Sum of amount". */
export const figureLabel = (
  { total, value: { label } }: Pick<Pivot, 'total' | 'value'>,
  words: Words,
): string => (total === 'count' ? words.count({ plural: label }) : words.figure({ total, label }));

/**
 * For each heading, the names of all its keys. A heading has the title of its last key alone, so the others come from
 * the subtotals that it belongs to.
 */
export function headingNames(
  headings: Pivot['columns'],
  groupings: GroupingView[],
  region: Region,
  words: Words,
): string[][] {
  const named = new Map(
    headings
      .filter(({ keys }) => keys.length > 0)
      .map(({ keys, title }) => [
        JSON.stringify(keys),
        groupNames(groupings[keys.length - 1]!, { key: keys.at(-1)!, title }, region, words)[0],
      ]),
  );
  return headings.map(({ keys }) =>
    keys.map((_, last) => named.get(JSON.stringify(keys.slice(0, last + 1)))!),
  );
}
