import { compile, tagsOf } from '../../core/messages/compile.ts';
import { languageOf } from '../../core/messages/languages.ts';
import { readCatalogue, readGrammar } from '../../core/messages/locale-files.ts';
import { recordMessages } from '../../core/messages/topics.ts';
import type { Messages, Topic } from '../../core/messages/types.ts';

export type Catalogue = Messages<'ui'>;

/** The language that the server chose for this page. */
export const LANGUAGE = languageOf(typeof document === 'undefined' ? 'en' : document.documentElement.lang);

/** A label as it reads inside a sentence: "Order Details" becomes "order details", and "IBAN" stays. */
const lower = (label: string): string => label.replace(/(?<!\S)\p{Lu}(?=\p{Ll})/gu, (c) => c.toLowerCase());

const tags = tagsOf({ ...readGrammar(LANGUAGE), listLocale: LANGUAGE }, lower);

export const compileTopic = <Name extends Topic>(name: Name): Messages<Name> =>
  compile(readCatalogue(LANGUAGE, name), LANGUAGE, tags) as Messages<Name>;

/** The product's own words on its pages, from src/locales. An app's own words come from its definition. */
export const t = compileTopic('ui');

export const { typeNames } = recordMessages(LANGUAGE);

/** The words of totals, pivots and charts, some of which an export has too. */
export const reportWords = compileTopic('reports');
