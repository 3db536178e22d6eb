import type { FieldValue } from '../../../core/protocol/records.ts';
import { colorOf } from '../../fields/choice-colors.ts';
import type { Field } from '../../model/app.ts';

const PALETTE = ['indigo', 'teal', 'orange', 'pink', 'cyan', 'yellow', 'purple', 'lime'];

/** A palette index that depends on the value alone, so that the value always has the same colour. */
function paletteIndex(value: FieldValue): number {
  return [...String(value)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
}

/**
 * Colours for values that are displayed together: a choice's own, or else the first unused one from its
 * palette index. Their order does not matter while the palette lasts, so a value looks the same in a pie, in
 * the bars beside it and in a calendar.
 */
export function colorsFor(field: Field, values: FieldValue[]): Map<FieldValue, string> {
  const distinct = [...new Set(values)];
  const colors = new Map<FieldValue, string>();
  const used = new Set<string>();
  for (const value of [...distinct.slice(0, PALETTE.length).sort(), ...distinct.slice(PALETTE.length)]) {
    const place = paletteIndex(value);
    const options = PALETTE.map((_, step) => PALETTE[(place + step) % PALETTE.length]!);
    const given = value === null ? 'gray' : field.values && colorOf(field, String(value));
    const color = given ?? options.find((option) => !used.has(option)) ?? options[0]!;
    colors.set(value, color);
    used.add(color);
  }
  return colors;
}
