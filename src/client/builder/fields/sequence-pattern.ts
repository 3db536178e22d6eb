/** A running number's pattern as the answers of its form, and back. */

const DATE_PARTS = ['{year}', '{month}', '{day}'];
const PATTERN = /^([^{}]*)(?:\{year\}(?:([^{}]*)(\{month\})(?:\2(\{day\}))?)?([^{}]*))?\{(0+)\}([^{}]*)$/;

export interface SequenceParts {
  before: string;
  /** How many of year, month and day it holds. */
  dateParts: number;
  withinDate: string;
  afterDate: string;
  digits: number;
  after: string;
}

/** Null for a pattern with its parts in another order. */
export function sequencePartsOf(pattern: string): SequenceParts | null {
  const [whole, before, withinDate, month, day, afterDate, zeros, after] = PATTERN.exec(pattern) ?? [];
  if (whole === undefined) return null;
  return {
    before: before!,
    dateParts: [afterDate, month, day].filter((part) => part !== undefined).length,
    withinDate: withinDate ?? '-',
    afterDate: afterDate ?? '-',
    digits: zeros!.length,
    after: after!,
  };
}

export function patternOf({
  before,
  dateParts,
  withinDate,
  afterDate,
  digits,
  after,
}: SequenceParts): string {
  const date = dateParts === 0 ? '' : DATE_PARTS.slice(0, dateParts).join(withinDate) + afterDate;
  return `${before}${date}{${'0'.repeat(digits)}}${after}`;
}
