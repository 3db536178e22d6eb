import { plainText, type Filling } from '../handbook/prose.ts';
import type { Facts } from './parts/part.ts';

/** The sentences about a part that held before a change, and those that hold after it. */
export interface Contrast {
  before: string[];
  now: string[];
}

const textsOf = (sentences: Filling[]): string[] => sentences.map(plainText).filter(Boolean);
const without = (texts: string[], others: string[]): string[] =>
  texts.filter((text) => !others.includes(text));

/** What is worth saying of a part that comes or goes. */
export function mainSentences({ main, list }: Facts): string[] {
  return textsOf([...main, list && list.items.length > 0 && list.say({ items: list.items, how: 'all' })]);
}

function contrastOfLists({ list: was }: Facts, { list: is }: Facts): Contrast {
  const [old, fresh] = [was?.items ?? [], is?.items ?? []];
  const [more, less] = [without(fresh, old), without(old, fresh)];
  const whole = (list: Facts['list']): string[] => mainSentences({ main: [], list });
  // An empty list stands for a default, whose items are not known here.
  if (old.length === 0 || fresh.length === 0) return { before: whole(was), now: whole(is) };
  if (more.length + less.length === 0) return { before: [], now: without(whole(is), whole(was)) };
  return {
    before: [],
    now: textsOf([
      more.length > 0 && is!.say({ items: more, how: 'more' }),
      less.length > 0 && is!.say({ items: less, how: 'less' }),
    ]),
  };
}

export function contrastOf(was: Facts, is: Facts): Contrast {
  const [old, fresh] = [was, is].map(({ main, minor = [] }) => textsOf([...main, ...minor])) as [
    string[],
    string[],
  ];
  const lists = contrastOfLists(was, is);
  let [before, now] = [without(old, fresh), without(fresh, old)];
  // The same steps may have changed places.
  if (before.length + now.length === 0)
    [before, now] = [
      old.filter((text, at) => text !== fresh[at]),
      fresh.filter((text, at) => text !== old[at]),
    ];
  return { before: [...before, ...lists.before], now: [...now, ...lists.now] };
}
