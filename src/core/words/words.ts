import { de } from './de.ts';
import { en } from './en.ts';

/** What the product itself tells the people who use an app. Faults that only a programmer meets are in English alone. */
export type Words = typeof en;

export function wordsFor(locale: string): Words {
  return /^de\b/.test(locale) ? de : en;
}
