import Big from 'big.js';
import { Decimal } from 'decimal.js';
import { DECIMAL_DIGITS, fixed } from '../fields/numbers.ts';
import { fallible, nullAware, strict, type PlainFunction } from './function-type.ts';
import { Overflow } from './values.ts';

export const QUOTIENT_PLACES = 12;
export const MAX_PLACES = 36;

const Dividing = Big();
Dividing.DP = QUOTIENT_PLACES;
Dividing.RM = Big.roundHalfUp;

/** Every number in an expression has at most 18 digits before the point and 36 after it. */
export function inRange(value: Big, digits = DECIMAL_DIGITS): Big {
  const rounded = value.round(MAX_PLACES, Big.roundHalfUp);
  if (rounded.e >= digits) throw new Overflow();
  return rounded;
}

function arithmetic(apply: (a: Big, b: Big) => Big | null): PlainFunction {
  return fallible(
    strict(['number', 'number'], 'number', ([a, b]) => {
      const result = apply(a, b);
      return result && inRange(result);
    }),
  );
}

function rounding(awayFromZeroWhen: 1 | -1): PlainFunction {
  return fallible(
    strict(['number'], 'number', ([x]) =>
      inRange(x.round(0, x.s === awayFromZeroWhen ? Big.roundUp : Big.roundDown)),
    ),
  );
}

export const quotient = (a: Big, b: Big): Big | null => (b.eq(0) ? null : new Big(new Dividing(a).div(b)));

/** A power is rounded to these places first, so that it ends alike however many more an implementation works out. */
export const POWER_GUARD_PLACES = 24;

const Precise = Decimal.clone({ precision: DECIMAL_DIGITS + POWER_GUARD_PLACES + 8 });

function power(base: Big, exponent: Big): Big | null {
  const precise = new Precise(base.toFixed());
  const result = exponent.eq('0.5') ? precise.sqrt() : precise.pow(exponent.toFixed());
  if (result.isNaN() || (base.eq(0) && exponent.lt(0))) return null;
  if (!result.isFinite() || result.e >= DECIMAL_DIGITS) throw new Overflow();
  return new Big(result.toDecimalPlaces(POWER_GUARD_PLACES).toFixed(QUOTIENT_PLACES));
}

/** The number, the least whole digits, the least and the most places, the two separators, and the text on each side. */
const formatNumber = nullAware(
  ['number', 'number', 'number', 'number', 'text', 'text', 'text', 'text'],
  'text',
  ([number, leastWhole, leastPlaces, mostPlaces, separator, mark, before, after]) => {
    if (number === null) return null;
    const [, sign, digits, rest = ''] = /^(-?)0*(\d*)(?:\.(\d*?)0*)?$/.exec(
      fixed(number, Number(mostPlaces)),
    )!;
    const whole = digits!.padStart(Number(leastWhole), '0').replace(/\B(?=(\d{3})+$)/g, separator ?? '');
    const places = rest.padEnd(Number(leastPlaces), '0');
    return [sign, before, whole, places && mark, places, after].join('') || null;
  },
);

export const NUMBER_FUNCTIONS = {
  add: arithmetic((a, b) => a.plus(b)),
  subtract: arithmetic((a, b) => a.minus(b)),
  multiply: arithmetic((a, b) => a.times(b)),
  divide: arithmetic(quotient),
  remainder: arithmetic((a, b) => (b.eq(0) ? null : a.mod(b))),
  round: arithmetic((x, places) => x.round(places.toNumber(), Big.roundHalfUp)),
  round_up: arithmetic((x, places) => x.round(places.toNumber(), Big.roundUp)),
  round_down: arithmetic((x, places) => x.round(places.toNumber(), Big.roundDown)),
  modulo: arithmetic((a, b) => (b.eq(0) ? null : a.mod(b).plus(b).mod(b))),
  power: arithmetic(power),
  sign: strict(['number'], 'number', ([x]) => new Big(x.cmp(0))),
  format_number: formatNumber,
  floor: rounding(-1),
  ceil: rounding(1),
  negate: strict(['number'], 'number', ([x]) => x.neg()),
  abs: strict(['number'], 'number', ([x]) => x.abs()),
  /** What a decimal formula of that scale holds. */
  to_decimal: arithmetic((x, scale) =>
    inRange(x.round(scale.toNumber(), Big.roundHalfUp), DECIMAL_DIGITS - scale.toNumber()),
  ),
  /** What an integer formula holds. */
  to_integer: fallible(
    strict(['number'], 'number', ([x]) => {
      const whole = x.round(0, Big.roundHalfUp);
      if (whole.abs().gt(Number.MAX_SAFE_INTEGER)) throw new Overflow();
      return whole;
    }),
  ),
  /** A negative scale means as few decimal places as the value needs. */
  number_text: strict(['number', 'number'], 'text', ([x, scale]) =>
    fixed(x, scale.lt(0) ? undefined : scale.toNumber()),
  ),
};
