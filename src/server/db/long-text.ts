import type { Term } from './dialect.ts';
import { digits, sql, tooComplex } from './sql.ts';

/*
 * An expression can build a text that is too large for the heap. So the database cuts a computed text to one
 * character more than the limit, and a result of that length is refused.
 */

/** In characters. More than a record may hold. */
export const LONGEST_COMPUTED = 32 * 1024 * 1024;

export const isFreeText = ({ type }: Term): boolean => type.kind === 'text' && !type.choices;

export function cutAfter(most: number, term: Term): Term {
  return isFreeText(term) ? { ...term, sql: sql`substr(${term.sql}, 1, ${digits(most + 1)})` } : term;
}

export function requireUncut<T>(most: number, value: T): T {
  if (typeof value === 'string' && value.length > most) throw tooComplex();
  return value;
}
