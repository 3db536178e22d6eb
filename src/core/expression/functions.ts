import Big from 'big.js';
import { characterCount } from '../fields/text.ts';
import { fold } from '../text/fold.ts';
import { sortKey } from '../text/sort-key.ts';
import { nullAware, strict, type PlainFunction } from './function-type.ts';
import { NUMBER_FUNCTIONS } from './number-functions.ts';
import { TIME_FUNCTIONS } from './time-functions.ts';

function textTest(test: (text: string, part: string) => boolean): PlainFunction {
  return nullAware(
    ['text', 'text'],
    'boolean',
    ([text, part]) => text !== null && part !== null && test(text, part),
  );
}

// Empty text is null, so null joins as nothing and has no characters.
const TEXT_FUNCTIONS = {
  concat: nullAware(['text', 'text'], 'text', ([a, b]) => (a ?? '') + (b ?? '') || null),
  length: nullAware(['text'], 'number', ([text]) => new Big(characterCount(text ?? ''))),
  contains: textTest((text, part) => text.includes(part)),
  starts_with: textTest((text, part) => text.startsWith(part)),
  ends_with: textTest((text, part) => text.endsWith(part)),
  /** Whether the folded text contains `part`, which is folded already. A search uses this. */
  mentions: textTest((text, part) => fold(text).includes(part)),
  fold: strict(['text'], 'text', ([text]) => fold(text) || null),
  // The locale of these two is always a literal.
  fold_in_locale: strict(['text', 'text'], 'text', ([text, locale]) => fold(text, locale) || null),
  sort_key: strict(['text', 'text'], 'text', ([text, locale]) => sortKey(text, locale)),
  lower: strict(['text'], 'text', ([text]) => text.toLowerCase()),
  upper: strict(['text'], 'text', ([text]) => text.toUpperCase()),
  boolean_text: strict(['boolean'], 'text', ([value]) => String(value)),
};

/** The meaning of every function on plain values. SQLite calls these very functions for what it lacks. */
export const FUNCTIONS = { ...NUMBER_FUNCTIONS, ...TEXT_FUNCTIONS, ...TIME_FUNCTIONS };

export type FunctionName = keyof typeof FUNCTIONS;
