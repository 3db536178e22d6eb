import Big from 'big.js';
import { DECIMAL_DIGITS, fixed } from '../fields/numbers.ts';
import { fallible, strict, type PlainFunction } from './function-type.ts';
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

export const NUMBER_FUNCTIONS = {
  add: arithmetic((a, b) => a.plus(b)),
  subtract: arithmetic((a, b) => a.minus(b)),
  multiply: arithmetic((a, b) => a.times(b)),
  divide: arithmetic((a, b) => (b.eq(0) ? null : new Big(new Dividing(a).div(b)))),
  remainder: arithmetic((a, b) => (b.eq(0) ? null : a.mod(b))),
  round: arithmetic((x, places) => x.round(places.toNumber(), Big.roundHalfUp)),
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
