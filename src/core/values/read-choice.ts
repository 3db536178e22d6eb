import { accept, reject, type FieldSpec } from '../fields/field-spec.ts';
import { valueMessages } from '../messages/topics.ts';
import { jsonList, splitNames } from './name-lists.ts';
import type { ReadingContext, Spelling, TypeReader } from './reading.ts';

/** A name in a text, and the values of the choices that are called so. */
export interface NamedChoice {
  name: string;
  values: string[];
}

const SEPARATOR = /([,;|\n])/;
/** A label may itself hold up to this many separators. */
const LONGEST_RUN = 10;
const SHOWN_LENGTH = 60;

const exactly = (text: string): string => text;
/** One spelling for texts that look the same: with composed accents, and plain spaces for no-break ones. */
export const asSeen = (text: string): string => text.normalize('NFC').replace(/[\u00a0\u202f]/g, ' ');
const loosely = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

/** Finds the names in a text: one, or for a `multiple` field a list of them, as people type one or as JSON. */
export function choiceFinder(field: FieldSpec, labels = false): (text: string) => NamedChoice[] {
  const keys: ('value' | 'label')[] = labels ? ['label', 'value'] : ['value', 'label'];
  const indexes = [exactly, asSeen, loosely].flatMap((spell) =>
    keys.map((key) => {
      const index = new Map<string, string[]>();
      for (const choice of field.values ?? [])
        index.set(spell(choice[key]), [...(index.get(spell(choice[key])) ?? []), choice.value]);
      return { spell, index };
    }),
  );
  const named = (name: string): NamedChoice => {
    const holder = indexes.find(({ spell, index }) => index.has(spell(name)));
    return { name: name.trim(), values: holder?.index.get(holder.spell(name)) ?? [] };
  };

  return (text) => {
    const whole = named(text);
    if (!field.multiple || whole.values.length > 0) return [whole];
    const list = jsonList(text);
    if (list) return list.map(named);
    const quoted = text.includes('"')
      ? splitNames(text, (name) => named(name).values.length > 0).map(named)
      : [];
    if (quoted.length > 0 && quoted.every(({ values }) => values.length > 0)) return quoted;
    // The names stand at the even places, with a separator between each two.
    const parts = text.split(SEPARATOR);
    const found: NamedChoice[] = [];
    for (let start = 0; start < parts.length;) {
      const run = (end: number): NamedChoice => named(parts.slice(start, end).join('').trim());
      let end = Math.min(parts.length, start + 2 * LONGEST_RUN + 1);
      while (end > start + 1 && run(end).values.length === 0) end -= 2;
      found.push(run(end));
      start = end + 1;
    }
    return found.filter(({ name }) => name !== '');
  };
}

/** Reads the values of a choice or a state. */
export function choiceReader(field: FieldSpec, { labels }: Spelling, { locale }: ReadingContext): TypeReader {
  const messages = valueMessages(field.language ?? locale);
  const find = choiceFinder(field, labels);
  return (text) => {
    const found = find(text);
    const unclear = found.find(({ values }) => values.length !== 1);
    if (unclear) {
      const shown = [...unclear.name.slice(0, 2 * SHOWN_LENGTH).replace(/\p{Cc}+/gu, ' ')]
        .slice(0, SHOWN_LENGTH)
        .join('');
      return reject(
        unclear.values.length === 0
          ? messages.noChoice({ text: shown })
          : messages.severalChoices({ text: shown }),
      );
    }
    const values = [...new Set(found.flatMap((one) => one.values))];
    return accept(field.multiple ? values : values[0]!);
  };
}
