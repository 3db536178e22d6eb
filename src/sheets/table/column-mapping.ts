import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { isFreeText, isLink, isPicked, traitsOf } from '../../core/fields/field-types.ts';
import { headerWords, ID_WORDS, wordsOf } from '../header-words.ts';
import { isCertainMarker } from '../values/null-markers.ts';
import { headerText } from './header.ts';
import type { Binding } from './record-reader.ts';
import {
  columnName,
  settleDateOrder,
  settleDecimalMark,
  settleMarkers,
  type StatedSpelling,
} from './spelling.ts';
import type { SheetColumn, SheetTable, TableOptions } from './table.ts';

/** The headers, numbered where they are repeated: `Colour`, `Colour (2)`. */
export function columnLabels(columns: SheetColumn[]): string[] {
  const counts = new Map<string, number>();
  return columns.map(columnName).map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

const squeezedNames = new Map<string, string>();

/** Every header is compared with every field, so the spelling of each is worked out once. */
function squeezed(name: string): string {
  if (squeezedNames.size > 10_000) squeezedNames.clear();
  const spelling = squeezedNames.get(name) ?? (wordsOf(name).join('') || name);
  squeezedNames.set(name, spelling);
  return spelling;
}

export function namesSame(a: string, b: string): boolean {
  return squeezed(a) === squeezed(b);
}

/** An export's header for `id`, which cannot be "ID": a source's own key is often labelled so. */
export const RECORD_ID_HEADER = 'Record ID';

type Target = FieldSpec & { system: boolean };

const labelOf = (field: Target): string => (field.name === 'id' ? RECORD_ID_HEADER : headerText(field.label));

/** From the strictest to the loosest. */
const MATCHES: ((header: string, field: Target) => boolean)[] = [
  (header, field) => !field.system && header === labelOf(field) && header !== RECORD_ID_HEADER,
  (header, field) =>
    field.system ? header === RECORD_ID_HEADER && field.name === 'id' : header === field.name,
  (header, field) => !field.system && namesSame(header, field.label),
  (header, field) => !field.system && namesSame(header, field.name),
  (header, field) => namesSame(header, field.name) || namesSame(header, labelOf(field)),
  (header, field) =>
    isLink(field) &&
    [field.name, field.label].some((name) =>
      namesSame(
        headerWords(header)
          .filter((word) => !ID_WORDS.has(word))
          .join(' '),
        name,
      ),
    ),
];

/** The field that each column's header names, by label or by name. No field is given twice. */
export function matchHeaders<Field extends Target>(table: SheetTable, fields: Field[]): (Field | null)[] {
  const matched = table.columns.map((): Field | null => null);
  // JSON has names for keys, and there `id` is the record's own, whatever else is labelled so.
  const byName = table.source.exact ? [(header: string, field: Target) => header === field.name] : [];
  for (const isMatch of [...byName, ...MATCHES]) {
    for (const headers of [columnLabels(table.columns), table.columns.map(columnName)]) {
      headers.forEach((header, index) => {
        matched[index] ??= fields.find((field) => !matched.includes(field) && isMatch(header, field)) ?? null;
      });
    }
  }
  return matched;
}

/** Recognises a row as the header when all of its cells name fields. */
export function headerRecogniser(fields: Target[]): TableOptions['recognise'] {
  const known = new Set(fields.flatMap((field) => [squeezed(labelOf(field)), squeezed(field.name)]));
  return (names) => {
    if (!names.every((name) => name === '' || known.has(squeezed(name)))) return null;
    return names.includes(RECORD_ID_HEADER) ? 'export' : 'header';
  };
}

/** Settles how each column spells its values, given the fields that they go to. `file` has the table and its siblings. */
export function bindColumns<Field extends FieldSpec>(
  table: SheetTable,
  file: SheetTable[],
  fields: (Field | null)[],
  stated: StatedSpelling,
): { bindings: Binding<Field>[]; notices: string[] } {
  const pairs = table.columns.flatMap((column, index) =>
    fields[index] ? [{ column, field: fields[index] }] : [],
  );
  const valueColumns = pairs
    .filter(({ field }) => !isFreeText(field) && !isPicked(field))
    .map(({ column }) => column);
  const notices: string[] = [];
  const bindings = pairs.map(({ column, field }) => {
    const decimal = settleDecimalMark(column, table, file, stated);
    const dates = settleDateOrder(column, file, stated);
    const { ambiguity } = traitsOf(field);
    const guess = ambiguity && { DECIMAL_MARK: decimal, DATE_ORDER: dates }[ambiguity];
    if (guess?.assumed && guess.why) notices.push(`${columnName(column)}: ${guess.why}`);
    const markers = [...settleMarkers(column, isFreeText(field) || isLink(field), valueColumns)].filter(
      (marker) =>
        isCertainMarker(marker) || !field.values?.some(({ value, label }) => [value, label].includes(marker)),
    );
    return {
      column,
      field,
      spelling: { decimal: decimal.value, dates: dates.value, markers: new Set(markers) },
    };
  });
  return { bindings, notices };
}
