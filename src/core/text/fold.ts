import { alphabetOf } from './alphabet.ts';
import { isAscii, plainLetters } from './plain.ts';
import { NO_SPELLINGS } from './spellings.ts';

/** A regular expression for the parts of Korean syllables and voiced kana. They are joined again, so that a part does not match. */
export const SYLLABLE_PARTS = '[\\u1160-\\u11ff]|\\u3099|\\u309a';
const FIND_SYLLABLE_PART = new RegExp(SYLLABLE_PARTS);

/**
 * Normalising a run of combining marks takes quadratic time, so long text is processed in pieces that end
 * after a whole letter.
 */
const PIECE = /.{1,200}[\p{M}\u1160-\u11ff\uff9e\uff9f]{0,30}/gsu;

/**
 * Text as a search compares it, without its case, accents and widths: `Zürich` and `ZURICH` are both `zurich`.
 * With a locale, the letters that are its own, such as Swedish å, stay different from all others.
 */
export function fold(text: string, locale?: string): string {
  if (isAscii(text)) return text.toLowerCase();
  const own = locale === undefined ? NO_SPELLINGS : alphabetOf(locale).ownLetters;
  const foldPiece = (piece: string): string => {
    const plain = plainLetters(own.applyTo(piece.normalize('NFKD').toLowerCase()));
    return FIND_SYLLABLE_PART.test(plain) ? plain.normalize('NFC') : plain;
  };
  return text.length <= 200 ? foldPiece(text) : text.replace(PIECE, foldPiece);
}

/**
 * A search for one of the locale's own letters matches only that letter: in Swedish `far` finds får, but
 * `får` does not find far.
 */
export function hasOwnLetter(text: string, locale: string): boolean {
  return fold(text, locale) !== fold(text);
}

/** Whether a search for what was typed finds the text. */
export function includesLoosely(text: string, typed: string, locale: string): boolean {
  if (!fold(text).includes(fold(typed))) return false;
  return !hasOwnLetter(typed, locale) || fold(text, locale).includes(fold(typed, locale));
}
