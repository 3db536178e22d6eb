import type { ValueKind } from '../fields/field-type.ts';

/** A stretch of a formula's text. */
export interface Span {
  start: number;
  end: number;
}

export type FaultCode =
  | 'arguments'
  | 'cell'
  | 'choiceOrder'
  | 'extraBracket'
  | 'format'
  | 'infix'
  | 'lookUp'
  | 'mismatch'
  | 'missingBracket'
  | 'nearFunction'
  | 'nearName'
  | 'needsList'
  | 'needsTotal'
  | 'notDate'
  | 'notLink'
  | 'separators'
  | 'textPlus'
  | 'thousands'
  | 'tooLong'
  | 'twoLists'
  | 'unclosedName'
  | 'unclosedText'
  | 'unexpected'
  | 'unfinished'
  | 'unknownFunction'
  | 'unknownName'
  | 'unknownValue'
  | 'wildcard'
  | 'wrongKind';

export interface FaultDetails {
  /** What it is about. Without it, that is the text of the span. */
  name?: string;
  /** What was probably meant, or what could be. */
  others?: string[];
  found?: ValueKind;
  wanted?: ValueKind;
  /** A replacement that would mend it. */
  fix?: Span & { text: string };
}

/** Why a formula cannot be translated. It has no words, so that whoever shows it can use the reader's language. */
export class FormulaFault extends Error {
  constructor(
    readonly code: FaultCode,
    readonly at: Span,
    readonly details: FaultDetails = {},
  ) {
    super(code);
  }
}

export function fault(code: FaultCode, { start, end }: Span, details?: FaultDetails): never {
  throw new FormulaFault(code, { start, end }, details);
}

export function orFault<Result>(work: () => Result): Result | FormulaFault {
  try {
    return work();
  } catch (error) {
    if (error instanceof FormulaFault) return error;
    throw error;
  }
}
