import { accept, reject, type FieldSpec, type Parsed } from '../fields/field-spec.ts';
import { aboutValue, emptyValue, traitsOf } from '../fields/field-types.ts';
import type { RawValue } from './number-text.ts';
import { writtenText, type ReadingContext, type Spelling } from './reading.ts';

/**
 * Returns a value in the API's format, or a whole sentence on why the text is not one. The write path checks
 * the field's limits. For a ref, the value is the text that names its target.
 */
export type ValueReader = (written: RawValue) => Parsed;

const SPACE = /[\s\u200b\u2060]/;

/** Unlike `trim`, it also takes off the spaces of no width, which come along with text from a web page. */
export function withoutOuterSpaces(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (start < end && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** The one reader of values from text. Typing, paste, import, `init` and the conversion of a field all use it. */
export function valueReader(field: FieldSpec, spelling: Spelling, context: ReadingContext): ValueReader {
  const read = traitsOf(field).reader?.(field, spelling, context) ?? accept;
  const empty = accept(emptyValue(field));
  return (written) => {
    const text = withoutOuterSpaces(writtenText(written));
    if (text === '') return empty;
    const parsed = read(text, written);
    return parsed.ok ? parsed : reject(aboutValue(field, parsed.message));
  };
}
