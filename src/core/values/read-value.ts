import { accept, reject, type FieldSpec, type Parsed } from '../fields/field-spec.ts';
import { emptyValue } from '../fields/field-types.ts';
import { readBoolean } from './boolean-text.ts';
import { readClock } from './date-text.ts';
import type { Written } from './number-text.ts';
import { choiceReader } from './read-choice.ts';
import { dateReader } from './read-date.ts';
import { numberReader } from './read-number.ts';
import { valueWords, type ReadingContext, type Spelling, type TypeReader } from './reading.ts';

/**
 * Gives a value as a caller of the API would send it, or a whole sentence on why the text is none. The field's limits
 * are for the write path to judge. For a ref, the value is the text by which it names its target.
 */
export type ValueReader = (written: Written) => Parsed;

const SPACE = /[\s\u200b\u2060]/;

/** Unlike `trim`, it also takes off the spaces of no width, which come along with text from a web page. */
export function withoutOuterSpaces(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (start < end && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const textOf = (written: Written): string => (typeof written === 'string' ? written : written.text);

function typeReader(field: FieldSpec, spelling: Spelling, context: ReadingContext): TypeReader {
  const words = valueWords(context.locale);
  const or = (value: string | boolean | null, fault: string): Parsed =>
    value === null ? reject(fault) : accept(value);
  switch (field.type) {
    case 'integer':
    case 'decimal':
      return numberReader(field, spelling, context);
    case 'date':
    case 'datetime':
      return dateReader(field, spelling, context);
    case 'time':
      return (text) => or(readClock(text), words.time);
    case 'boolean':
      return (text) => or(readBoolean(text), words.yesOrNo);
    case 'choice':
    case 'state':
      return choiceReader(field, spelling, context);
    // The indentation and line ends of a long text are part of it, and a ref's target decides how it is named.
    case 'longtext':
    case 'ref':
      return (_text, written) => accept(textOf(written));
    default:
      return accept;
  }
}

/** The one reader of values from text. Typing, paste, import, `init` and the conversion of a field all use it. */
export function valueReader(field: FieldSpec, spelling: Spelling, context: ReadingContext): ValueReader {
  const read = typeReader(field, spelling, context);
  const empty = accept(emptyValue(field));
  return (written) => {
    const text = withoutOuterSpaces(textOf(written));
    if (text === '') return empty;
    const parsed = read(text, written);
    return parsed.ok ? parsed : reject(`${field.label} ${parsed.message}.`);
  };
}
