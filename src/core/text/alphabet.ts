import { isAscii, plainLetters } from './plain.ts';
import { Spellings } from './spellings.ts';

/*
 * SQLite cannot call `Intl.Collator`, and an index needs a key rather than a comparison. So the collator is asked once
 * where a locale puts each letter, and the answers become spellings that sort in that order by code point: in Swedish,
 * å is spelt as z and a character that is greater than any in real text.
 */

export interface Alphabet {
  /** Respells the letters that do not sort as their plain forms do. */
  order: Spellings;
  /** Gives each letter of its own, such as Spanish ñ, one character that a search tells from all others. */
  ownLetters: Spellings;
  /** The common accents, in the order in which they tell otherwise equal words apart. */
  accents: string;
  /** Whether I is the capital of ı, as in Turkish. */
  hasDotlessI: boolean;
  /** Whether ASCII text sorts simply by its lower case. That is not so where ch is a letter, for example. */
  keepsAsciiOrder: boolean;
}

interface WritingSystem {
  /** The letters that most languages have in the order of their code points. */
  basic: string[];
  others: string[];
}

type Compare = (a: string, b: string) => number;

const range = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index));
const combinations = (firsts: string[], seconds: string[]): string[] =>
  firsts.flatMap((first) => seconds.map((second) => first + second));

// Both are in the last plane, which Unicode leaves to private use.
const [FIRST_OWN_LETTER, FIRST_RANK] = [0x10f000, 0x10f800];

const isRanked = (place: string): boolean => [...place].some((one) => one.codePointAt(0)! >= FIRST_RANK);

/** Hungarian ddzs. */
const LONGEST_LETTER = 4;

const A_TO_Z = range(0x61, 0x7a);
const ACCENTS = [...range(0x300, 0x30c), '\u031b', '\u0323', '\u0326', '\u0327', '\u0328'];
const [GRAPHEME_JOINER, VOICED, HALF_VOICED] = ['\u034f', '\u3099', '\u309a'];

const LATIN: WritingSystem = {
  basic: A_TO_Z,
  others: [...range(0xdf, 0x17e), ...'ơưșțəɛɔ', ...range(0x1ea1, 0x1ef9)],
};
const CYRILLIC: WritingSystem = {
  basic: range(0x430, 0x44f).filter((letter) => letter !== 'й'),
  others: [...range(0x450, 0x45f), ...'йґғқңүұһәө'],
};

/** These are looked at only for a locale that is written in them, which keeps the others' statements short. */
const LOCAL_SCRIPTS: Record<string, WritingSystem> = {
  Arab: { basic: [...range(0x627, 0x63a), ...range(0x641, 0x64a)], others: [...'ءآأؤإئپچژکگیٹڈڑںھہے'] },
  Jpan: {
    basic: [
      ...'あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん',
    ],
    others: [...'ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ'],
  },
  // A vowel that is written before its consonant sorts after it.
  Thai: { basic: range(0xe01, 0xe2e), others: combinations(range(0xe40, 0xe44), range(0xe01, 0xe2e)) },
};

/** Marks that belong to a word's spelling but not to its place, and those that open a Spanish sentence. */
const FOR_ALL_LOCALES = { [VOICED]: '', [HALF_VOICED]: '', '¿': '!', '¡': '!' };

/** The sequences that count as one letter, such as Czech ch. A joiner between their parts would keep them apart. */
function digraphsOf(compare: Compare): string[] {
  return [...combinations(A_TO_Z, A_TO_Z), 'dž', 'dzs']
    .filter((letters) => compare(letters, letters.slice(0, -1) + GRAPHEME_JOINER + letters.slice(-1)) !== 0)
    .map((letters) => letters.normalize('NFKD'));
}

/** For each letter, decomposed, a spelling that sorts where the locale has the letter. */
function placesOf({ basic, others }: WritingSystem, compare: Compare): Map<string, string> {
  // A basic letter that the locale moves forward, as Estonian does z, needs a spelling like any other.
  const fixed = basic.filter((letter, index) =>
    basic.slice(0, index).every((one) => compare(one, letter) < 0),
  );
  const candidates = [...basic, ...others]
    .filter((letter) => /\p{Ll}|\p{Lo}/u.test(letter) && letter.normalize('NFKD') === letter.normalize('NFD'))
    .map((letter) => letter.normalize('NFKD'));
  const places = new Map<string, string>();
  let [after, rank] = [String.fromCodePoint(fixed[0]!.codePointAt(0)! - 1), 0];
  let previous: string | undefined;
  for (const letter of [...new Set(candidates)].sort(compare)) {
    const plain = plainLetters(letter);
    // German telephone books have ä as ae.
    const expansions = isAscii(letter) ? [] : [plain, `${plain}e`];
    const same = [...expansions, ...fixed].find(
      (spelling) => [...spelling].every((one) => fixed.includes(one)) && compare(letter, spelling) === 0,
    );
    if (same?.length === 1) [after, rank] = [same, 0];
    if (!same && (previous === undefined || compare(previous, letter) !== 0)) rank++;
    places.set(letter, same ?? after + String.fromCodePoint(FIRST_RANK + rank));
    previous = letter;
  }
  return places;
}

function orderOf(locale: string, compare: Compare): Spellings {
  const digraphs = digraphsOf(compare);
  const local = LOCAL_SCRIPTS[new Intl.Locale(locale).maximize().script ?? ''];
  const scripts = [{ ...LATIN, others: [...LATIN.others, ...digraphs] }, CYRILLIC, ...(local ? [local] : [])];
  const places = new Map(scripts.flatMap((script) => [...placesOf(script, compare)]));
  for (const digraph of digraphs) {
    // Hungarian writes szsz as ssz.
    const doubled = digraph[0]! + digraph;
    if (compare(doubled, digraph + digraph) === 0) places.set(doubled, places.get(digraph)!.repeat(2));
  }

  // A letter needs no entry where those for its parts already put it in its place.
  let order = new Spellings(FOR_ALL_LOCALES);
  for (let length = 1; length <= LONGEST_LETTER; length++) {
    const misplaced = [...places].filter(
      ([letter, place]) => letter.length === length && plainLetters(order.applyTo(letter)) !== place,
    );
    order = new Spellings({ ...order.table, ...Object.fromEntries(misplaced) });
  }
  return order;
}

/** Those that a search would otherwise take for a plain letter. Whoever types I may mean i or ı, so ı is not among them. */
function ownLettersOf(order: Spellings): Spellings {
  const own = Object.entries(order.table).filter(
    ([letter, place]) =>
      isRanked(place) && /^\p{Ll}\p{M}*$/u.test(letter) && plainLetters(letter) !== letter && letter !== 'ı',
  );
  // Vietnamese ậ is â with a tone, and so has the same character.
  const kinds = own.map(([letter, place]) => plainLetters(letter) + place);
  const characterOf = (index: number): string =>
    String.fromCodePoint(FIRST_OWN_LETTER + kinds.indexOf(kinds[index]!));
  return new Spellings(Object.fromEntries(own.map(([letter], index) => [letter, characterOf(index)])));
}

function deriveAlphabet(locale: string): Alphabet {
  // Without a second choice, a locale that has no order of its own would get this machine's.
  const locales = [locale, 'en'];
  const byLetter = new Intl.Collator(locales, { sensitivity: 'base' });
  const byAccent = new Intl.Collator(locales, { sensitivity: 'accent' });
  const order = orderOf(locale, (a, b) => byLetter.compare(a, b));
  const hasDotlessI = byLetter.compare('I', 'ı') === 0;
  return {
    order,
    ownLetters: ownLettersOf(order),
    accents: ACCENTS.toSorted((a, b) => byAccent.compare(`q${a}`, `q${b}`)).join(''),
    hasDotlessI,
    keepsAsciiOrder: !hasDotlessI && !Object.keys(order.table).some(isAscii),
  };
}

const alphabets = new Map<string, Alphabet>();

export function alphabetOf(locale: string): Alphabet {
  let alphabet = alphabets.get(locale);
  if (!alphabet) alphabets.set(locale, (alphabet = deriveAlphabet(locale)));
  return alphabet;
}
