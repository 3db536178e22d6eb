import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { isDecimal, valueKindOf } from '../../core/fields/field-types.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import { offsetText, type WallClock } from '../../core/values/wall-clock.ts';

/** Records to export. In the rows, a ref is the text by which a spreadsheet names its target. */
export interface ExportTable {
  name: string;
  columns: { header: string; field: FieldSpec }[];
  rows: AsyncIterable<FieldValue[][]>;
  clock: WallClock;
}

/** An instant as the app's clocks show it, with the offset that makes it unambiguous. */
export function localDatetime(iso: string, clock: WallClock): string {
  const instant = Date.parse(iso);
  const ahead = clock.offsetAt(instant);
  const [shown, offset] = [new Date(instant + ahead).toISOString(), offsetText(ahead)];
  const text = offset === null || !/^(?!0000)\d{4}-/.test(shown) ? iso : shown.slice(0, -1) + offset;
  return text.replace('.000', '');
}

/** A value as the text that an import reads back as the same value. */
export function exportText(value: FieldValue, field: FieldSpec, clock: WallClock): string {
  if (value === null) return '';
  if (!Array.isArray(value))
    return valueKindOf(field) === 'datetime' ? localDatetime(String(value), clock) : String(value);
  const isPlain = value.every((item) => !/[;\n]|^\[/.test(item));
  return isPlain ? value.join('; ') : JSON.stringify(value);
}

/** A ref's column is an integer one if its target's key is, but may still hold text for a target without a key. */
export function isNumber(value: FieldValue, field: FieldSpec): boolean {
  return isDecimal(field) || typeof value === 'number';
}
