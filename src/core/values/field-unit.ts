import type { FieldSpec } from '../fields/field-spec.ts';
import {
  isKnownSymbol,
  plainDigits,
  readNumber,
  unitOf,
  type NumberText,
  type RawValue,
} from './number-text.ts';

/** What a field's numbers are counted in. */
export interface FieldUnit {
  /** A currency's code, `%` or another unit. */
  name: string;
  /** The ways to write it, the longest first. */
  signs: string[];
}

const PERCENT_LABEL = /%|percent|per cent|\bpct\b|prozent/i;
/** Unicode's sign for any currency, which here stands in for the field's own unit. */
const ANY_UNIT = '¤';

function currencySigns(currency: string, locale: string): string[] {
  // The narrow sign is the one that a currency has at home, which others may share: `$` for CAD, `kr` for SEK.
  const signs = [locale, 'en'].flatMap((language) =>
    (['symbol', 'narrowSymbol'] as const).flatMap((currencyDisplay) =>
      new Intl.NumberFormat(language, { style: 'currency', currency, currencyDisplay })
        .formatToParts(0)
        .flatMap(({ type, value }) => (type === 'currency' ? plainDigits(value) : [])),
    ),
  );
  return [...new Set([currency, currency.toLowerCase(), ...signs])].sort((a, b) => b.length - a.length);
}

/** Whether a field without the unit `%` seems to hold percentages all the same, as 15 or as 0.15. */
export function suggestsPercent({ label, max }: FieldSpec): boolean {
  return max === undefined
    ? PERCENT_LABEL.test(label)
    : Number(max) === 100 || (Number(max) > 1 && PERCENT_LABEL.test(label));
}

/** The currency or unit that the field declares, or else that its label ends in: "Price (€)", "Weight [kg]". */
export function fieldUnit(field: FieldSpec, locale: string, isWhole: boolean): FieldUnit | null {
  if (field.currency) return { name: field.currency, signs: currencySigns(field.currency, locale) };
  if (field.unit) return { name: field.unit, signs: [plainDigits(field.unit)] };
  // A whole number cannot be a fraction.
  if (isWhole && suggestsPercent(field)) return { name: '%', signs: ['%'] };
  const [, bracketed, bare] = /[([]([^\s%]{1,4})[)\]]$|\s(\p{Sc}|[A-Z]{3})$/u.exec(field.label) ?? [];
  const sign = bracketed ?? bare;
  if (sign === undefined || !isKnownSymbol(sign)) return null;
  const name = unitOf(sign);
  return { name: sign, signs: [sign, ...(/^[A-Z]{3}$/.test(name) ? currencySigns(name, locale) : [])] };
}

/**
 * Reads a text that is meant as a number of the field. So it may have zeros in front, a decimal mark with nothing after
 * it, and the field's own unit, whatever that is. For that unit, the symbol is its name.
 */
export function numberIn(written: RawValue, unit: FieldUnit | null): NumberText | null {
  const number = readNumber(written);
  if (number) {
    const { symbol } = number;
    const isOwn = symbol !== '' && unit?.signs.some((sign) => [symbol, unitOf(symbol)].includes(sign));
    return isOwn ? { ...number, symbol: unit!.name } : number;
  }
  const text = plainDigits(typeof written === 'string' ? written : written.text)
    .trim()
    .replace(/^([+-]?) ?0*(?=\d)/, '$1')
    .replace(/(?<=\d)[.,]$/, '');
  for (const sign of unit?.signs ?? []) {
    const marked = readNumber(text.replace(sign, ANY_UNIT));
    if (marked?.symbol === ANY_UNIT) return { ...marked, symbol: unit!.name };
  }
  return readNumber(text);
}
