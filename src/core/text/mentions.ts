import { fold } from './fold.ts';

export interface Person {
  id: string;
  name: string;
}

/** What follows an `@`, as it was typed, and the people whom that can mean. */
export interface TypedMention {
  typed: string;
  people: Person[];
  /** Whether it is a whole name, and not a first name alone. */
  isWhole: boolean;
}

const MOST_NAMES = 50;

/** An `@` inside an e-mail or a web address starts no mention. */
const MENTION = /(?<![\w.+/-])@(?=([\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,59}))/gu;

/** A name ends where no letter follows, nor a hyphen and a letter as in Ann-Marie, nor the rest of an address. */
const NAME_END = /(?<=[^\s])(?![\p{L}\p{M}\p{N}]|[-@.]\p{L})/gu;
const LONGEST_NAME = 200;

const simplified = (text: string): string =>
  fold(text)
    .replace(/[^\S\n]+/g, ' ')
    .trim();

/** The first word after each `@`. Whoever is mentioned has a name that starts with one of them. */
export function mentionedWords(text: string): string[] {
  const words = [...text.matchAll(MENTION)].map(([, word]) => word!);
  return [...new Set(words)].slice(0, MOST_NAMES);
}

/** The mentions in a text, in any case and with or without accents. The longest name wins, and else a first name will do. */
export function mentionsIn(text: string, people: Person[]): TypedMention[] {
  const names = people.map((person) => ({ person, name: simplified(person.name) }));
  const found = new Map<string, TypedMention>();
  for (const { index } of [...text.matchAll(MENTION)].slice(0, MOST_NAMES)) {
    const rest = text.slice(index + 1, index + 1 + LONGEST_NAME);
    const starts = [...rest.matchAll(NAME_END)].map((end) => rest.slice(0, end.index)).reverse();
    for (const typed of starts) {
      const wanted = simplified(typed);
      const whole = names.filter(({ name }) => name === wanted);
      const meant = whole.length > 0 ? whole : names.filter(({ name }) => name.startsWith(`${wanted} `));
      if (meant.length === 0) continue;
      found.set(typed, { typed, people: meant.map(({ person }) => person), isWhole: whole.length > 0 });
      break;
    }
  }
  return [...found.values()];
}
