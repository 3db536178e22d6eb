import type Big from 'big.js';

interface ValueOfKind {
  boolean: boolean;
  number: Big;
  text: string;
  date: string;
  time: string;
  datetime: string;
}

export type PlainKind = keyof ValueOfKind;
export type PlainValue = ValueOfKind[PlainKind];

type FunctionArguments<P extends PlainKind[], Extra> = { [I in keyof P]: ValueOfKind[P[I]] | Extra };

export interface PlainFunction {
  parameters: PlainKind[];
  result: PlainKind;
  /** Whether it can throw `Overflow`. */
  fallible: boolean;
  apply(values: (PlainValue | null)[], timezone: string): PlainValue | null;
}

/** A function that sees null arguments itself. */
export function nullAware<const P extends PlainKind[], R extends PlainKind>(
  parameters: P,
  result: R,
  apply: (values: FunctionArguments<P, null>, timezone: string) => ValueOfKind[R] | null,
): PlainFunction {
  return { parameters, result, fallible: false, apply: apply };
}

/** A function that gives null when any argument is null. */
export function strict<const P extends PlainKind[], R extends PlainKind>(
  parameters: P,
  result: R,
  apply: (values: FunctionArguments<P, never>, timezone: string) => ValueOfKind[R] | null,
): PlainFunction {
  return {
    parameters,
    result,
    fallible: false,
    apply: (values, timezone) =>
      values.includes(null) ? null : apply(values as FunctionArguments<P, never>, timezone),
  };
}

export function fallible(plain: PlainFunction): PlainFunction {
  return { ...plain, fallible: true };
}
