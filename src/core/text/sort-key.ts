import { alphabetOf } from './alphabet.ts';
import { isAscii, plainLetters } from './plain.ts';

/** Keeps index entries and cursors short. */
export const SORTED_CHARACTERS = 200;

/** Stands between a key's letters and its accents, and is less than any character in real text. */
export const BEFORE_ACCENTS = '\u0001';

/** An accent counts as this character plus its place among the locale's, and so as more than any letter. */
export const FIRST_ACCENT = 0x10ff00;

export function sortedPart(text: string): string {
  if (text.length <= SORTED_CHARACTERS) return text;
  return [...text.slice(0, 2 * SORTED_CHARACTERS)].slice(0, SORTED_CHARACTERS).join('');
}

/**
 * A text whose order by code point is the order that a reader of the locale expects of the texts themselves. Letters
 * decide first, and accents only between equal letters. Case does not count.
 */
export function sortKey(text: string, locale: string): string {
  const { order, accents, hasDotlessI, keepsAsciiOrder } = alphabetOf(locale);
  if (keepsAsciiOrder && isAscii(text)) return sortedPart(text).toLowerCase();
  const apart = sortedPart(text).normalize('NFKD');
  const lowered = (hasDotlessI ? apart.replaceAll('I\u0307', 'i').replaceAll('I', 'ı') : apart).toLowerCase();
  const letters = plainLetters(order.applyTo(lowered));
  if (letters === lowered) return sortedPart(letters);
  const ranked = lowered.replace(/[\u0300-\u036f]/g, (accent) =>
    accents.includes(accent) ? String.fromCodePoint(FIRST_ACCENT + accents.indexOf(accent)) : accent,
  );
  return sortedPart(letters + BEFORE_ACCENTS + ranked);
}

/** By code point, as both databases order UTF-8. JavaScript's own order differs above U+FFFF. */
export function compareCodePoints(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** Orders two texts as a sorted list has them. */
export function compareText(a: string, b: string, locale: string): number {
  return compareCodePoints(sortKey(a, locale), sortKey(b, locale));
}
