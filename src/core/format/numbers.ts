import type { FieldSpec } from '../fields/field-spec.ts';
import { numberFormat, type Region } from './region.ts';

export interface NumberStyle {
  scale?: number;
  shown_places?: number;
  currency?: string;
  unit?: string;
  measured_by?: FieldSpec['measured_by'];
}

function partOf(
  region: Pick<Region, 'locale'>,
  type: string,
  options: Intl.NumberFormatOptions = {},
): string {
  const parts = numberFormat(region.locale, options).formatToParts(1234567.5);
  return parts.find((part) => part.type === type)?.value ?? '';
}

/** Four digits stay together, since they are as often a year as a count. */
export function formatInteger(region: Region, value: number | string): string {
  return numberFormat(region.locale, { useGrouping: 'min2' }).format(value as Intl.StringNumericLiteral);
}

export const placesShown = ({ scale, shown_places: shown }: NumberStyle): number | undefined =>
  shown === undefined ? scale : Math.min(shown, scale ?? shown);

/** Up to this scale, numbers show all their places, as prices do. */
const PLACES_ALWAYS_SHOWN = 2;

/** A finer scale only leaves room, so 8.00000 shows as 8. Undefined gives a currency its own places. */
function leastPlaces(style: NumberStyle): number | undefined {
  const { scale = 0, shown_places: shown, currency } = style;
  // One scale serves all of the field's currencies, and yen have no cents.
  if (shown === undefined && currency && style.measured_by) return undefined;
  if (shown !== undefined || scale <= PLACES_ALWAYS_SHOWN) return placesShown(style);
  return currency ? undefined : 0;
}

/** The style of one record's value, where the field takes its currency or unit from another. */
export function measuredIn<Style extends Pick<FieldSpec, 'currency' | 'unit' | 'measured_by'>>(
  style: Style,
  measure: string | null | undefined,
): Style {
  if (!style.measured_by || !measure) return style;
  const isCode = style.measured_by.as === 'currency' && /^[a-z]{3}$/i.test(measure);
  return { ...style, ...(isCode ? { currency: measure.toUpperCase() } : { unit: measure }) };
}

/** Intl takes the digits as text, so no float ever touches them. */
export function formatDecimal(region: Region, digits: string, style: NumberStyle): string {
  const [{ currency, unit }, scale] = [style, placesShown(style)];
  const text = numberFormat(region.locale, {
    minimumFractionDigits: leastPlaces(style),
    maximumFractionDigits: scale,
    ...(currency && { style: 'currency', currency }),
  }).format(digits as Intl.StringNumericLiteral);
  return unit ? `${text}${unit === '%' ? '' : '\u00a0'}${unit}` : text;
}

export function currencySign(region: Pick<Region, 'locale'>, currency: string): string {
  return partOf(region, 'currency', { style: 'currency', currency });
}

export function numberForTyping(region: Region, digits: string): string {
  const places = digits.split('.')[1]?.length ?? 0;
  const needed = places > PLACES_ALWAYS_SHOWN ? digits.replace(/\.?0+$/, '') : digits;
  return needed.replace('.', partOf(region, 'decimal'));
}
