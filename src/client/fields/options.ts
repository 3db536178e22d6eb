import { isLink } from '../../core/fields/field-types.ts';
import { fold } from '../../core/text/fold.ts';
import { t } from '../messages/catalogue.ts';
import type { Field } from '../model/app.ts';
import { asList, type Entry } from './field-ui.ts';

/** A record or a choice that a picker offers. */
export interface Option {
  value: string;
  label: string;
  /** Tells records of the same title apart. */
  detail?: string;
  /** How many records are above it, where the list is an outline. */
  depth?: number;
  /** What else it is called in full, such as a record's key. */
  aliases?: string[];
  /** A record's unique texts, such as a barcode. They count where nothing has the text as its name. */
  codes?: string[];
}

/** What a typed text fits. */
export interface Matches {
  /** The best come first. */
  options: Option[];
  /** Whether more fit than are listed. */
  more?: boolean;
  /** The options whose whole name equals the text. */
  named: Option[];
  /** If no name equals the text, the only option that contains it. */
  completion?: Option;
  /** Whether the text names a record that may not be chosen here. */
  barred?: boolean;
}

export const optionsOf = ({ values = [] }: Field): Option[] =>
  values.map(({ value, label }) => ({ value, label }));

const tidied = (text: string): string => text.normalize().trim().replace(/\s+/g, ' ');
const caseless = (text: string): string => tidied(text).toLowerCase();
export const simplified = (text: string): string => fold(tidied(text));

/** The options with this name. An exact match comes before those that differ in case or accents. */
export function namedBy(options: Option[], text: string): Option[] {
  // Accents are often left out, but whoever types one means it: får is not far.
  const isPlain = simplified(text) === caseless(text);
  for (const spelling of isPlain ? [tidied, caseless, simplified] : [tidied, caseless]) {
    const wanted = spelling(text);
    const named = options.filter(({ label, aliases = [] }) =>
      [label, ...aliases].some((name) => spelling(name) === wanted),
    );
    if (named.length > 0) return named;
  }
  return [];
}

const onlyOne = (options: Option[]): Option | undefined => (options.length === 1 ? options[0] : undefined);

/** Matches the text against a list that is fully loaded. */
export function matchesAmong(all: Option[], text: string): Matches {
  const part = simplified(text);
  if (part === '') return { options: all, named: [] };
  const holding = all.filter(({ label }) => simplified(label).includes(part));
  const starting = holding.filter(({ label }) => simplified(label).startsWith(part));
  // People do not see a choice's value, so it counts only where the text cannot be meant as part of a label.
  const valued = all.filter(({ value }) => simplified(value) === part);
  const labelled = namedBy(all, text);
  const named = labelled.length > 0 || holding.length > 0 ? labelled : valued;
  return {
    options: [...new Set([...named, ...starting, ...holding, ...valued])],
    named,
    completion: onlyOne([...new Set([...(starting.length > 0 ? starting : holding), ...valued])]),
  };
}

/** Enter and Tab accept the completion of a name. Merely leaving the control does not. */
export type CommitTrigger = 'accept' | 'leave';

/** The one option that a text stands for, if there is no doubt. */
export function matchingOption({ named, completion }: Matches, leaving: CommitTrigger): Option | undefined {
  if (named.length > 0) return onlyOne(named);
  return leaving === 'accept' ? completion : undefined;
}

export function entryOfOption(field: Field, { value, label }: Option, before: Entry): Entry {
  if (field.multiple) {
    const titles = isLink(field) ? { ...before.titles, [value]: label } : undefined;
    return { value: [...new Set([...asList(before.value), value])], ...(titles && { titles }) };
  }
  return isLink(field) ? { value, title: label } : { value };
}

/** Text that stands for no one option stays as it was typed, with the reason. */
export function unmatchedEntry(field: Field, typed: string, fault: string, before: Entry): Entry {
  return field.multiple ? { ...before, typed, fault } : { value: null, typed, fault };
}

function faultOfMatches({ label }: Field, text: string, { options, named, barred }: Matches): string {
  if (barred) return t.picker.barred({ label, text });
  if (named.length > 1) return t.picker.sharedName({ label, text });
  return options.length > 0 ? t.picker.notWhole({ label, text }) : t.picker.unknown({ label, text });
}

/** What a picker holds once `text` has been typed over `before`. */
export function typedEntry(
  field: Field,
  text: string,
  matches: Matches,
  leaving: CommitTrigger,
  before: Entry,
): Entry {
  const option =
    matches.named.find(({ value }) => value === before.value) ?? matchingOption(matches, leaving);
  return option
    ? entryOfOption(field, option, before)
    : unmatchedEntry(field, text, faultOfMatches(field, text, matches), before);
}
