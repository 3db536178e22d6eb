/*
 * What `screen=` selects. That is a name, or a JSON list of a name and what narrows it down, such as
 * `["to_pay", ["spent_on:month", "2026-03-01"], "total > 100"]`. An empty name stands for all records.
 */

export const PERIODS = ['day', 'week', 'month', 'quarter', 'year'] as const;
export type Period = (typeof PERIODS)[number];

/** A filter, or a grouping with one of its keys. A number stands for that one of the screen's own groupings, from 0. */
export type Narrowing = string | [grouping: string | number, key: string];

export interface NarrowedSelection {
  name: string;
  narrowings: Narrowing[];
}

const BY_PERIOD = new RegExp(`^([\\w.]+):(${PERIODS.join('|')})$`);

/** In an address, a grouping is a path, with a period after a date: `spent_on:month`. */
export function readGrouping(text: string): { path: string; period?: Period } {
  const [, path = text, period] = BY_PERIOD.exec(text) ?? [];
  return { path, period: period as Period | undefined };
}

export const writeGrouping = (path: string, period?: string): string => (period ? `${path}:${period}` : path);

export function groupingExpression(text: string): string {
  const { path, period } = readGrouping(text);
  return period ? `start_of(${path}, '${period}')` : path;
}

const isNarrowing = (item: unknown): item is Narrowing =>
  typeof item === 'string' ||
  (Array.isArray(item) && ['string', 'number'].includes(typeof item[0]) && typeof item[1] === 'string');

/** Anything but such a list is taken for a name. */
export function readSelection(text: string): NarrowedSelection {
  const plain = { name: text, narrowings: [] };
  if (!text.startsWith('[')) return plain;
  try {
    const [name, ...narrowings] = JSON.parse(text) as unknown[];
    return typeof name === 'string' && narrowings.every(isNarrowing) ? { name, narrowings } : plain;
  } catch {
    return plain;
  }
}

export function narrowed(selection: string, ...more: Narrowing[]): string {
  const { name, narrowings } = readSelection(selection);
  return more.length > 0 ? JSON.stringify([name, ...narrowings, ...more]) : selection;
}
