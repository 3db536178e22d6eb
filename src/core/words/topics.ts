import type { Overflow } from '../expression/values.ts';
import { expressions as expressionsDe } from './de/expressions.ts';
import { handbook as handbookDe } from './de/handbook.ts';
import { plan as planDe } from './de/plan.ts';
import { reasons as reasonsDe } from './de/reasons.ts';
import { refusals as refusalsDe } from './de/refusals.ts';
import { sheets as sheetsDe } from './de/sheets.ts';
import { storage as storageDe } from './de/storage.ts';
import { expressions } from './en/expressions.ts';
import { handbook } from './en/handbook.ts';
import { plan } from './en/plan.ts';
import { reasons } from './en/reasons.ts';
import { refusals } from './en/refusals.ts';
import { sheets } from './en/sheets.ts';
import { storage } from './en/storage.ts';
import { isGerman } from './words.ts';

// The catalogues that only the server speaks from, and that the browser need not load.

const topic =
  <Words>(en: Words, de: Words) =>
  (locale?: string): Words =>
    isGerman(locale) ? de : en;

export const refusalWords = topic(refusals, refusalsDe);
export const sheetWords = topic(sheets, sheetsDe);
export const planWords = topic(plan, planDe);
export const expressionWords = topic(expressions, expressionsDe);
export const handbookWords = topic(handbook, handbookDe);
export const reasonWords = topic(reasons, reasonsDe);
export const storageWords = topic(storage, storageDe);

export type SheetWords = typeof sheets;
export type PlanWords = typeof plan;
export type ExpressionWords = typeof expressions;
export type HandbookWords = typeof handbook;
export type ReasonWords = typeof reasons;

/** A refusal's message, for code that does not know the app's locale. */
export const said =
  (say: (words: typeof refusals) => string) =>
  (locale?: string): string =>
    say(refusalWords(locale));

export const aboutOverflow = ({ of, most }: Overflow): ((locale?: string) => string) =>
  said((words) => words.overflow[of](most));
