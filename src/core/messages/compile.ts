import type { MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import { IntlMessageFormat } from 'intl-messageformat';
import { inSentence } from '../definition/names.ts';
import { prose } from '../handbook/prose.ts';
import type { Prose } from '../protocol/handbook.ts';
import type { Catalogue, Grammar } from './types.ts';

type Values = Record<string, unknown>;

/** Gets what stands between `<tag>` and `</tag>`: a text, or a list argument and any text after it. */
type Tag = (content: [string | string[], string?]) => string | (string | string[])[];

const forEachText =
  (change: (text: string) => string): Tag =>
  ([content = '']) => [Array.isArray(content) ? content.map(change) : change(content)];

function inflect(phrase: string, starts: Record<string, string>): string {
  const [start = '', inflected = ''] = Object.entries(starts).find(([one]) => phrase.startsWith(one)) ?? [];
  return inflected + phrase.slice(start.length);
}

/** The tags that a language's messages may use. */
export function tagsOf(
  { quotes, listLocale, inflections }: Grammar,
  lower = inSentence,
): Record<string, Tag> {
  const list =
    (type: Intl.ListFormatType): Tag =>
    ([items]) =>
      new Intl.ListFormat(listLocale, { type }).format([items].flat());
  return {
    and: list('conjunction'),
    or: list('disjunction'),
    join: ([items, separator]) => [items].flat().join(separator),
    lower: forEachText(lower),
    quote: forEachText((text) => quotes.join(text)),
    ...Object.fromEntries(
      Object.entries(inflections).map(([name, starts]) => [
        name,
        forEachText((text) => inflect(text, starts)),
      ]),
    ),
  };
}

/** ICU cannot ask whether `roles` is there, or how long it is, so a message also gets `hasRoles` and `rolesCount`. */
function withDerived(values: Values, tags: Values): Values {
  const derived = Object.create(tags) as Values;
  for (const [name, value] of Object.entries(values)) {
    const count = Array.isArray(value) ? value.length : Number(Boolean(value) || value === 0);
    derived[`has${name[0]!.toUpperCase()}${name.slice(1)}`] = count > 0;
    derived[`${name}Count`] = count;
  }
  return Object.assign(derived, values);
}

function compileMessage(elements: MessageFormatElement[], language: string, tags: Values): unknown {
  let format: IntlMessageFormat | undefined;
  const pieces = (values: Values): unknown[] =>
    [(format ??= new IntlMessageFormat(elements, language)).format(withDerived(values, tags))].flat(2);
  const rich = (values: Values): Prose => prose`${pieces(values) as Prose}`;
  return Object.assign((values: Values) => pieces(values).join(''), { rich });
}

/** Gives the catalogue the shape of `Messages`. An argument's value is never read as ICU syntax. */
export function compile(catalogue: Catalogue, language: string, tags: Values): unknown {
  return Object.fromEntries(
    Object.entries(catalogue).map(([key, entry]) => {
      if (typeof entry === 'string') return [key, entry];
      return [
        key,
        Array.isArray(entry) ? compileMessage(entry, language, tags) : compile(entry, language, tags),
      ];
    }),
  );
}
