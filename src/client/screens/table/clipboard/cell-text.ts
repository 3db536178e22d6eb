import { isLinkList, traitsOf } from '../../../../core/fields/field-types.ts';
import type { Region } from '../../../../core/format/region.ts';
import { joinNames } from '../../../../core/values/name-lists.ts';
import { asText, NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
import { entryReader } from '../../../fields/read-entry.ts';
import { titlesIn } from '../../../fields/ref.tsx';
import { textOf } from '../../../fields/registry.tsx';
import type { Field } from '../../../model/app.ts';
import { isBlank } from '../../../model/values.ts';

/** Text that a spreadsheet would run, with any apostrophes that mark it as text already. */
const LIKE_A_FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;

export const folded = (text: string): string => text.trim().toLowerCase();

export function unreadable(typed: string, fault: string): Entry {
  return { value: null, typed, fault };
}

/** A cell as a spreadsheet in the app's locale reads it: numbers and dates as they are typed, and all else as it shows. */
export function clipboardText(field: Field, entry: Entry, region: Region): string {
  const marked = (text: string): string => (LIKE_A_FORMULA.test(text) ? `'${text}` : text);
  if (entry.fault) return marked(entry.typed ?? '');
  if (isBlank(entry.value)) return '';
  if (isLinkList(field)) return marked(joinNames(titlesIn(entry, field)));
  return (
    traitsOf(field).formatForTyping?.(asText(entry.value), region) ?? marked(textOf(field, entry, region))
  );
}

export function unmarked(text: string): string {
  return text.startsWith("'") && LIKE_A_FORMULA.test(text) ? text.slice(1) : text;
}

/** Reads the texts that are pasted into one column, of any field but a ref. */
export function pastedReader(field: Field, column: string[], region: Region): (pasted: string) => Entry {
  const read = entryReader(field, column.map(unmarked), region);
  return (pasted) => (pasted.trim() === '' ? NO_ENTRY : read(unmarked(pasted)));
}

export function pastedEntry(field: Field, pasted: string, region: Region): Entry {
  return pastedReader(field, [pasted], region)(pasted);
}
