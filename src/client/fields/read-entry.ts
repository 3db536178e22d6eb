import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { traitsOf, valueKindOf } from '../../core/fields/field-types.ts';
import { canonicalDatetime } from '../../core/fields/times.ts';
import type { Region } from '../../core/format/region.ts';
import { ColumnSpelling } from '../../core/values/column-spelling.ts';
import { valueReader } from '../../core/values/read-value.ts';
import { WallClock } from '../../core/values/wall-clock.ts';
import { today } from '../model/today.ts';
import type { Entry } from './field-ui.ts';

/**
 * Reads the texts of one `column`, which together may settle how each is meant. Text that is not a valid
 * value is kept, with the reason.
 */
export function entryReader(field: FieldSpec, column: string[], region: Region): (text: string) => Entry {
  const { locale, timezone } = region;
  const thisYear = Number(today(region).slice(0, 4));
  const spelling = new ColumnSpelling(field, locale, thisYear);
  for (const text of column) spelling.add(text);
  const context = { locale, thisYear, clock: new WallClock(timezone) };
  const read = valueReader(field, { ...spelling.settle(), labels: true }, context);
  return (text) => {
    const parsed = read(text);
    if (!parsed.ok) return { value: null, typed: text, fault: parsed.message };
    const { value } = parsed;
    // A filter finds its entry again by the text that stands in the address.
    if (typeof value === 'number') return { value: String(value) };
    // Screens compare and show an instant in its stored spelling.
    const isInstant = valueKindOf(field) === 'datetime' && typeof value === 'string';
    return { value: isInstant ? (canonicalDatetime(value) ?? value) : value };
  };
}

/** What a control holds while its text is being typed. */
export function typedEntry(field: FieldSpec, typed: string, region: Region): Entry {
  const text =
    traitsOf(field).expandShorthand?.(typed, region.locale, () => today(region).slice(0, 4)) ?? typed;
  return { ...entryReader(field, [text], region)(text), typed };
}
