import { numberFormat, type Region } from './region.ts';

export interface NumberStyle {
  scale?: number;
  shown_places?: number;
  currency?: string;
  unit?: string;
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

/** Intl takes the digits as text, so no float ever touches them. */
export function formatDecimal(region: Region, digits: string, style: NumberStyle): string {
  const [{ currency, unit }, scale] = [style, placesShown(style)];
  const text = numberFormat(region.locale, {
    minimumFractionDigits: scale,
    maximumFractionDigits: scale,
    ...(currency && { style: 'currency', currency }),
  }).format(digits as Intl.StringNumericLiteral);
  return unit ? `${text}${unit === '%' ? '' : '\u00a0'}${unit}` : text;
}

export function currencySign(region: Pick<Region, 'locale'>, currency: string): string {
  return partOf(region, 'currency', { style: 'currency', currency });
}

export function numberForTyping(region: Region, digits: string): string {
  return digits.replace('.', partOf(region, 'decimal'));
}
