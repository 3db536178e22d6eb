import { Spellings } from './spellings.ts';

/* Text without its case, accents and widths, in the same way for every language. */

const pairs = (from: string, to: string): [string, string][] => [...from].map((one) => [one, to]);

const KATAKANA = { first: 0x30a1, count: 86, toHiragana: -0x60 };

/** What Unicode does not take apart into a letter and an accent, and the punctuation that keyboards lack. */
export const PLAIN_SPELLINGS = new Spellings(
  Object.fromEntries([
    ...Object.entries({ ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', ø: 'o', ł: 'l', ħ: 'h', ı: 'i' }),
    // The forms that Greek and Hebrew letters take at the end of a word.
    ...[...'ςךםןףץ'].map((final): [string, string] => [final, String.fromCharCode(final.charCodeAt(0) + 1)]),
    ...pairs('đð', 'd'),
    ...pairs('‘’‚‛‹›ʻʼ', "'"),
    ...pairs('“”„‟«»', '"'),
    ...pairs('‐‒–—―−', '-'),
    ...Array.from({ length: KATAKANA.count }, (_, index): [string, string] => [
      String.fromCharCode(KATAKANA.first + index),
      String.fromCharCode(KATAKANA.first + index + KATAKANA.toHiragana),
    ]),
  ]),
);

/**
 * A regular expression for accents, for the vowel points of Hebrew and Arabic, and for characters that do not show.
 * The marks of other scripts, such as the vowels of Hindi, are part of a word's spelling.
 */
export const IGNORED = `[${[
  '\\u0300-\\u0337\\u0339-\\u036f',
  '\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4\\u05c5\\u05c7',
  '\\u0640\\u064b-\\u065f\\u0670',
  '\\u00ad\\u200b-\\u200f\\u202a-\\u202e\\u2060\\ufe00-\\ufe0f\\ufeff',
].join('')}]`;

// eslint-disable-next-line no-misleading-character-class -- each mark is meant by itself
const FIND_IGNORED = new RegExp(IGNORED, 'gu');

export const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);

/** Takes text that is in lower case, and whose accents are characters of their own (NFKD). */
export function plainLetters(lowered: string): string {
  return PLAIN_SPELLINGS.applyTo(lowered.replace(FIND_IGNORED, ''));
}
