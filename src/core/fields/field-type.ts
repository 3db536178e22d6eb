import type { Region } from '../format/region.ts';
import type { FieldValue } from '../protocol/records.ts';
import type { ReadingContext, Spelling, TypeReader } from '../values/reading.ts';
import type { FieldSpec, Parsed } from './field-spec.ts';

/** The kinds of value that expressions, both databases and spreadsheets know. Every field type holds one of them. */
export type ValueKind = 'text' | 'number' | 'boolean' | 'date' | 'time' | 'datetime' | 'record';

export interface FormattedField extends FieldSpec {
  /** Set for the entity's key or title, which is a name even when it is a number. */
  identifies?: boolean;
}

/** Everything that differs between types of field. Other code asks these traits, and never tests a type's name. */
export interface FieldType {
  /* Storage */

  /** Decides the column's type, the operators in expressions, the cell in a workbook and the way of converting. */
  valueKind: ValueKind;
  /** A number with `scale` places, which is a string in JSON. Any other number is whole. */
  fixedPoint?: true;
  /** A value may be too long for an index, and counts towards the size of its record. */
  unbounded?: true;
  /** Values that differ only in case are equal. */
  ignoresCase?: true;
  /** The part of the engine that looks after the values: actions, a counter, or the file store. */
  keptBy?: 'workflow' | 'counter' | 'fileStore';

  /* The definition */

  /** The keys that this type takes besides those of every field. */
  options: readonly string[];
  requiredOption?: 'to' | 'values';
  /** What other tools call it, so that the check can suggest this type. */
  otherNames?: readonly string[];
  /** An entity with no `title` takes the first of its fields that have the lowest rank. */
  titleRank?: number;

  /* The API */

  /** Validates a non-empty JSON value and returns its canonical form. */
  parse(input: unknown, field: FieldSpec): Parsed;
  /** Whether `parse` and `jsonSchema` deal with the whole list of a `multiple` field, rather than one item. */
  parsesLists?: true;
  /** Whether `parse` takes every value of its kind, where the field sets no limits. */
  takesAnyValue?: true;
  jsonSchema(field: FieldSpec): Record<string, unknown>;
  /** The schemas of spellings that a caller may send, but is never sent. */
  alsoAccepts?: Record<string, unknown>[];

  /* Text for people, and from them */

  /** Writes a value in the app's locale. Without it, the value shows as it is stored. */
  format?(value: string, field: FormattedField, region: Region): string;
  /** Writes a value for a text box or the clipboard, where that differs from how it shows. */
  formatForTyping?(value: string, region: Region): string;
  /** Reads what is typed, pasted or imported. Without it, the value is the text without its outer spaces. */
  reader?(field: FieldSpec, spelling: Spelling, context: ReadingContext): TypeReader;
  /** Writes out what people leave out when they type, before it is read. */
  expandShorthand?(typed: string, locale: string, thisYear: () => string): string;
  /** The question that a column may have to settle before its texts can be read. */
  ambiguity?: 'DATE_ORDER' | 'DECIMAL_MARK';
  /** A column has few different values, so an import remembers what it has read. */
  repeats?: true;
  /** An import takes a cell's hyperlink, rather than its text. */
  takesHyperlink?: true;
  /** Whether a value would mean something else once its field is converted to a number. */
  isMisreadAsNumber?(value: string): boolean;

  /* Finding and listing records */

  /** How a search matches a word. Choices and refs are found by their labels and titles instead. */
  search?: 'contains' | 'equals';
  /** Whether shorter values sort first, so that 9 comes before 10. */
  sortsByLength?(field: FieldSpec): boolean;
  /** It may hold paragraphs, and so is left out of default columns and makes no groups. */
  multiline?: true;
  /** Whether a value is a rule that gives a series of dates. */
  givesDates?: true;
  /** It helps to tell records of the same title apart. */
  distinguishes?: true;
  /** Values next to the present one, with which "Why can't they?" tries a change. */
  neighbours?(present: FieldValue, field: FieldSpec, now: string): unknown[];
}
