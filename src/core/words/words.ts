import { de } from './de.ts';
import { en } from './en.ts';

/** What the product itself tells the people who use an app. Faults that only a programmer meets are in English alone. */
export type Words = typeof en;

export const isGerman = (locale = 'en'): boolean => /^de\b/.test(locale);

export function wordsFor(locale?: string): Words {
  return isGerman(locale) ? de : en;
}

/** What can be said against a value of this field. */
export function faultsOf(field: { locale?: string }): Words['value'] {
  return wordsFor(field.locale).value;
}
