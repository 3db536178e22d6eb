import pluralize from 'pluralize';
import { fold } from '../../core/text/fold.ts';
import { headerWords, ID_WORDS, setOf, wordsOf } from '../header-words.ts';
import { columnLabels, RECORD_ID_HEADER } from '../table/column-mapping.ts';
import type { DraftColumn, DraftTable } from './draft.ts';

const ABBREVIATIONS = setOf('id url sku uuid guid iban isbn ean vat gps ip');
/** A word in capitals that is longer than this is taken for an ordinary one. */
const LONGEST_ABBREVIATION = 4;

/** The words of a header that a program wrote, such as `shipVia`, `SHIP_VIA` or `CUSTOMERID`. Null for any other. */
function wordsOfCode(header: string): string[] | null {
  if (!/^[\p{L}\p{M}\d_]+$/u.test(header) || !/\p{L}/u.test(header)) return null;
  const words = header
    // One small letter before a capital is part of a word, as in pH and kWh.
    .replace(/(\p{Ll}{2}|\p{Lu}\p{Ll})(?=\p{Lu})/gu, '$1_')
    .replace(/(\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/gu, '$1_')
    .split('_')
    .filter(Boolean);
  const last = words.at(-1)!;
  const endsInId = /^[a-z]+id$/i.test(last) && headerWords(last).length > 1 && !/^[A-Z][a-z]+$/.test(header);
  return endsInId ? [...words.slice(0, -1), last.slice(0, -2), 'id'] : words;
}

function asWords(header: string): string {
  const words = wordsOfCode(header);
  if (!words) return header;
  const isShouted = !/\p{Ll}/u.test(header) && (words.length > 1 || header.length > LONGEST_ABBREVIATION);
  const spelled = words.map((word, index) => {
    const lower = word.toLowerCase();
    if (ABBREVIATIONS.has(lower)) return word.toUpperCase();
    if (!isShouted && /^.+\p{Lu}/u.test(word)) return word;
    return index === 0 ? word.charAt(0).toUpperCase() + lower.slice(1) : lower;
  });
  return spelled.join(' ');
}

/** A link shows the record and not its number, so "Customer ID" becomes "Customer". */
function withoutIdWord(label: string): string {
  const [, stem, last = ''] = /^(.*\p{L}.*?)[\s-]+(\S+)$/u.exec(label) ?? [];
  return stem && ID_WORDS.has(wordsOf(last).join('')) ? stem : label;
}

/** The labels of all of a table's columns. A header is reworded only where no other column would get that label. */
export function fieldLabels({ table, allColumns }: DraftTable): string[] {
  const stated = ({ correction }: DraftColumn): string | undefined => correction.label?.trim() || undefined;
  const reworded = (labels: string[], reword: (label: string, column: DraftColumn) => string): string[] => {
    const wanted = allColumns.map((column, id) => stated(column) ?? reword(labels[id]!, column));
    const isTaken = (label: string): boolean =>
      label === RECORD_ID_HEADER || wanted.indexOf(label) !== wanted.lastIndexOf(label);
    return wanted.map((label, id) => stated(allColumns[id]!) ?? (isTaken(label) ? labels[id]! : label));
  };
  return reworded(reworded(columnLabels(table.columns), asWords), (label, { target }) =>
    target ? withoutIdWord(label) : label,
  );
}

export function tableLabels({ correction, subject }: DraftTable): { label: string; plural: string } {
  const label = correction.label?.trim();
  // "Auftrag" is the singular of the table's own name, "Aufträge", which therefore stays.
  const isItsSingular =
    label && subject.plural.length > label.length && fold(subject.plural).startsWith(fold(label));
  const implied = label && !isItsSingular && (/[a-z]$/i.test(label) ? pluralize.plural(label) : label);
  return { label: label || subject.label, plural: correction.plural?.trim() || implied || subject.plural };
}
