import { fold, hasOwnLetter } from '../text/fold.ts';
import { and, call, equal, or, textLiteral } from './build.ts';
import type { Expression } from './expression.ts';

/** How a text must match what someone typed: it contains that, starts with it, or equals it. */
export type MatchMode = 'part' | 'start' | 'whole';

function matchesFolded(match: MatchMode, text: Expression, typed: Expression): Expression {
  if (match === 'whole') return equal(text, typed);
  return call(match === 'part' ? 'contains' : 'starts_with', [text, typed]);
}

/** The condition that the text matches regardless of case, accents and widths. A search applies it to each word. */
export function matchesLoosely(
  match: MatchMode,
  text: Expression,
  typed: Expression,
  locale: string,
): Expression {
  const known = typed.kind === 'literal' ? ((typed.value as string | null) ?? '') : null;
  const inLocale = (one: Expression): Expression => call('fold_in_locale', [one, textLiteral(locale)]);
  const plain = known === null ? call('fold', [typed]) : textLiteral(fold(known));
  const own = known === null ? inLocale(typed) : textLiteral(fold(known, locale));

  const loosely =
    match === 'part' ? call('mentions', [text, plain]) : matchesFolded(match, call('fold', [text]), plain);
  const withOwnLetters = matchesFolded(match, inLocale(text), own);
  if (known === null) return and([loosely, or([equal(plain, own), withOwnLetters])]);
  return hasOwnLetter(known, locale) ? and([loosely, withOwnLetters]) : loosely;
}
