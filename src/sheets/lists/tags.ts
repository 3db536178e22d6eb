import { hasAny, OPEN_WORDS, setOf, singular } from '../header-words.ts';

/** The items of a cell, and how many rows have that cell. */
export interface CellItems {
  items: string[];
  count: number;
}

const MOST_TAGS = 100;
const LONGEST_TAG = 50;
const MOST_WORDS = 5;
const TAG_WORDS = setOf('tag label keyword skill topic genre schlagwort schlagworter stichwort stichworter');
const ADDRESS_WORDS = setOf('location place venue anschrift adresse');

/** Whether the items are few and short enough to be the values of a choice. */
export function mayBeTags(cells: CellItems[]): boolean {
  const all = new Set(cells.flatMap(({ items }) => items));
  const isShort = [...all].every((item) => item.length <= LONGEST_TAG && !item.includes('\n'));
  return isShort && all.size <= MOST_TAGS && cells.some(({ items }) => items.length > 1);
}

/**
 * Tags come back in other company and at other places in the list. The parts of "Leeds, UK" and "Lee, Ann" keep their
 * places, and those of a sentence do not come back.
 */
export function areTags(cells: CellItems[], words: string[]): boolean {
  const last = words.slice(-1).map(singular);
  const saysTags = hasAny(last, TAG_WORDS);
  if (!mayBeTags(cells) || hasAny(words.slice(-1), OPEN_WORDS) || hasAny(last, ADDRESS_WORDS)) return false;
  const lists = cells.filter(({ items }) => items.length > 1);
  const listed = [...new Set(lists.flatMap(({ items }) => items))];
  const share = (test: (item: string) => boolean): number => listed.filter(test).length / listed.length;
  const isCut = (item: string): boolean => item.includes('(') !== item.includes(')');
  if (
    listed.some(isCut) ||
    share((item) => !/\p{L}/u.test(item) || item.split(' ').length > MOST_WORDS) > 0.25
  )
    return false;

  const distinct = new Set(cells.flatMap(({ items }) => items)).size;
  const uses = cells.reduce((sum, { items, count }) => sum + items.length * count, 0);
  if (saysTags) return uses > distinct * 1.2;
  const first = new Set(cells.map(({ items }) => items[0]));
  const later = new Set(lists.flatMap(({ items }) => items.slice(1)));
  const moves = share((item) => first.has(item) && later.has(item));
  return lists.length >= 2 && uses >= distinct * 2 && moves >= 0.5;
}
