import { isLiteralElement, parse } from '@formatjs/icu-messageformat-parser';
import type { Catalogue, Grammar, Topic } from './types.ts';

// The browser's build replaces this module with src/client/messages/locale-files.ts.

const FILES = import.meta.glob<string>('./*/*.json', {
  base: '../../locales',
  query: '?raw',
  import: 'default',
  eager: true,
});

interface Json {
  [key: string]: string | Json;
}

const read = (language: string, name: string): unknown =>
  JSON.parse(FILES[`./${language}/${name}.json`] ?? '{}');

/** The names of the folders in src/locales. */
export const LANGUAGES = [...new Set(Object.keys(FILES).map((path) => path.split('/')[1]!))];

/** Serves a locale that has no folder. */
export const FALLBACK_LANGUAGE: string = 'en';

function parseMessage(english: string, translated: string): Catalogue[string] {
  if (!/[{<']/.test(english + translated)) return translated;
  const elements = parse(translated);
  // English decides whether a message takes arguments, since a translation need not use them.
  const takesArguments = !(translated === english ? elements : parse(english)).every(isLiteralElement);
  return takesArguments
    ? elements
    : elements.map((element) => ('value' in element ? element.value : '')).join('');
}

export function parseMessages(english: Json, translated: Json = {}): Catalogue {
  return Object.fromEntries(
    Object.entries(english).map(([key, value]) => [
      key,
      typeof value === 'string'
        ? parseMessage(value, (translated[key] as string | undefined) ?? value)
        : parseMessages(value, translated[key] as Json | undefined),
    ]),
  );
}

/** English stands in for each message that the language lacks. */
export function readCatalogue(language: string, topic: Topic): Catalogue {
  return parseMessages(read('en', topic) as Json, read(language, topic) as Json);
}

export function readGrammar(language: string): Grammar {
  const defaults = { ...(read('en', 'language') as Grammar), name: language, listLocale: language };
  return { ...defaults, ...(read(language, 'language') as Partial<Grammar>) };
}

/** Outside the browser, every topic is there from the start. */
export const loadBuilderTopics = (): Promise<void> => Promise.resolve();
