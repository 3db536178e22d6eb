import type { FieldValue } from '../../../../core/protocol/records.ts';
import { asText, NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
import { textOf } from '../../../fields/registry.tsx';
import * as dates from '../../../formats/dates.ts';
import { numberForTyping, parseNumber } from '../../../formats/numbers.ts';
import type { Region } from '../../../formats/region.ts';
import { t } from '../../../messages/catalogue.ts';
import type { Field } from '../../../model/app.ts';
import { isBlank } from '../../../model/values.ts';

/** Text that a spreadsheet would run, with any apostrophes that mark it as text already. */
const LIKE_A_FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;
const YES = ['true', 'yes', 'y', 'x', '1', '✓', 'wahr', 'ja'];
const NO = ['false', 'no', 'n', '0', 'falsch', 'nein'];

export const folded = (text: string): string => text.trim().toLowerCase();

export function unreadable(typed: string, fault: string): Entry {
  return { value: null, typed, fault };
}

/** A cell as a spreadsheet in the app's locale reads it: numbers and dates as they are typed, and all else as it shows. */
export function clipboardText(field: Field, entry: Entry, region: Region): string {
  const marked = (text: string): string => (LIKE_A_FORMULA.test(text) ? `'${text}` : text);
  if (entry.fault) return marked(entry.typed ?? '');
  if (isBlank(entry.value)) return '';
  switch (field.type) {
    case 'integer':
    case 'decimal':
      return numberForTyping(region, asText(entry.value));
    case 'date':
      return dates.dateForTyping(region, asText(entry.value));
    case 'time':
      return dates.timeForTyping(asText(entry.value));
    case 'datetime': {
      const { date, time } = dates.wallClock(region, asText(entry.value));
      return `${dates.dateForTyping(region, date)} ${dates.timeForTyping(time)}`;
    }
    default:
      return marked(textOf(field, entry, region));
  }
}

export function unmarked(text: string): string {
  return text.startsWith("'") && LIKE_A_FORMULA.test(text) ? text.slice(1) : text;
}

function readNumber(field: Field, text: string, region: Region): string | null {
  const bare = text.replace(field.unit ?? field.currency ?? '', '').trim();
  // Accountants put a loss in brackets.
  return (
    parseNumber(region, bare.replace(/^\((.*)\)$/, '-$1'))?.replace(/\.0*$|(\.\d*[1-9])0+$/, '$1') ?? null
  );
}

function readChoices(field: Field, text: string): Entry {
  const choices = field.values ?? [];
  const find = (name: string): string[] => {
    const labelled = choices.filter(({ label }) => folded(label) === folded(name));
    const found =
      labelled.length > 0 ? labelled : choices.filter(({ value }) => folded(value) === folded(name));
    return found.map(({ value }) => value);
  };
  const parts = field.multiple ? text.split(/(?<=[,;\n])/) : [text];
  const values: string[] = [];
  while (parts.length > 0) {
    // A label may itself hold a comma, so the longest run of parts that is a label wins.
    const name = (count: number): string =>
      parts
        .slice(0, count)
        .join('')
        .replace(/[,;\n]$/, field.multiple ? '' : '$&');
    let count = Math.min(parts.length, 10);
    while (count > 1 && find(name(count)).length === 0) count--;
    const found = find(name(count));
    if (found.length > 1) return unreadable(text, t.paste.severalChoices(field.label, name(count).trim()));
    if (found.length === 0 && name(count).trim())
      return unreadable(text, t.paste.noChoice(field.label, name(count).trim()));
    values.push(...found);
    parts.splice(0, count);
  }
  return { value: field.multiple ? [...new Set(values)] : (values[0] ?? null) };
}

/** Pasted text as an entry of any field but a ref. Text that is no value stays as it came, with the reason. */
export function pastedEntry(field: Field, pasted: string, region: Region): Entry {
  const text = unmarked(pasted);
  if (text.trim() === '') return NO_ENTRY;
  const { label } = field;
  const or = (value: FieldValue, fault: () => string): Entry =>
    value === null ? unreadable(text, fault()) : { value };
  const today = (): string => dates.dateForTyping(region, dates.today(region));
  switch (field.type) {
    case 'integer':
    case 'decimal':
      return or(readNumber(field, text, region), () =>
        t.field.notANumber(label, numberForTyping(region, field.scale ? '1234.5' : '1234')),
      );
    case 'date':
      return or(dates.parseDate(region, text.replace(/[\sT]0?0:00(:00)?\s*$/, '')), () =>
        t.field.notADate(label, today()),
      );
    case 'time':
      return or(dates.parseTime(text), () => t.field.notATime(label, '09:30'));
    case 'datetime':
      return or(dates.parseDatetime(region, text), () => t.field.notADatetime(label, `${today()} 09:30`));
    case 'boolean':
      return or(YES.includes(folded(text)) || (NO.includes(folded(text)) ? false : null), () =>
        t.paste.notYesOrNo(label),
      );
    case 'choice':
    case 'state':
      return readChoices(field, text);
    default:
      return { value: text };
  }
}
