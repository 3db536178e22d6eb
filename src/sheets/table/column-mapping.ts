import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { headerWords, ID_WORDS, wordsOf } from '../header-words.ts';
import { isCertainMarker } from '../values/null-markers.ts';
import type { Binding } from './record-reader.ts';
import {
  columnName,
  settleDateOrder,
  settleDecimalMark,
  settleMarkers,
  type StatedSpelling,
} from './spelling.ts';
import type { Column, Table } from './table.ts';

/** The headers, numbered where they are repeated: `Colour`, `Colour (2)`. */
export function columnLabels(columns: Column[]): string[] {
  const counts = new Map<string, number>();
  return columns.map(columnName).map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

function squeezed(name: string): string {
  return wordsOf(name).join('') || name;
}

/** From the strictest to the loosest. */
const MATCHES: ((header: string, field: FieldSpec) => boolean)[] = [
  (header, field) => header === field.label,
  (header, field) => header === field.name,
  (header, field) => squeezed(header) === squeezed(field.label),
  (header, field) => squeezed(header) === squeezed(field.name),
  (header, field) =>
    field.type === 'ref' &&
    headerWords(header)
      .filter((word) => !ID_WORDS.has(word))
      .join('') === squeezed(field.name),
];

/** The field that each column's header names, by label or by name. No field is given twice. */
export function matchHeaders<Field extends FieldSpec>(table: Table, fields: Field[]): (Field | null)[] {
  const labels = columnLabels(table.columns);
  const matched = table.columns.map((): Field | null => null);
  // JSON has names for keys, and there `id` is the record's own, whatever else is labelled so.
  const matches = table.source.exact ? MATCHES.slice(1) : MATCHES;
  for (const isMatch of matches) {
    for (const headers of [labels, table.columns.map(columnName)]) {
      headers.forEach((header, index) => {
        matched[index] ??= fields.find((field) => !matched.includes(field) && isMatch(header, field)) ?? null;
      });
    }
  }
  return matched;
}

const WORD_TYPES = ['text', 'longtext', 'choice', 'state', 'sequence', 'ref'];

/** Settles how each column spells its values, given the fields that they go to. `file` has the table and its siblings. */
export function bindColumns<Field extends FieldSpec>(
  table: Table,
  file: Table[],
  fields: (Field | null)[],
  stated: StatedSpelling,
): { bindings: Binding<Field>[]; notices: string[] } {
  const pairs = table.columns.flatMap((column, index) =>
    fields[index] ? [{ column, field: fields[index] }] : [],
  );
  const valueColumns = pairs
    .filter(({ field }) => !WORD_TYPES.includes(field.type))
    .map(({ column }) => column);
  const notices: string[] = [];
  const bindings = pairs.map(({ column, field }) => {
    const decimal = settleDecimalMark(column, table, file, stated);
    const dates = settleDateOrder(column, file, stated);
    const guess = { integer: decimal, decimal, date: dates, datetime: dates }[field.type as string];
    if (guess?.assumed && guess.why) notices.push(`${columnName(column)}: ${guess.why}`);
    const isText = field.type === 'text' || field.type === 'longtext' || field.type === 'sequence';
    const markers = [...settleMarkers(column, isText || field.type === 'ref', valueColumns)].filter(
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
