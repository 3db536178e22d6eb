import type { Entity, Field, Row } from '../../../core/definition/model.ts';
import {
  isBoolean,
  isEmpty,
  parseFieldValue,
  sameValue,
  traitsOf,
} from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Choosing } from '../../records/read/choices.ts';
import { withoutHiddenLinks } from '../../records/read/links.ts';
import { listRecords } from '../../records/read/list.ts';
import type { Reader } from '../../records/read/reader.ts';

const MOST_TRIED = 12;

/** Values with which to try a change of a field. */
export interface Samples {
  values: FieldValue[];
  /** Whether these, the current value and the empty value are all that the field can hold. */
  areAll: boolean;
  /** Whether it has a value that could be taken away. */
  canBeEmptied: boolean;
}

type Candidates = Pick<Samples, 'values' | 'areAll'>;

/** The first records that a picker would offer the person. */
export async function choicesOf(reader: Reader, target: Entity, choosing: Choosing): Promise<Candidates> {
  const { access, limits } = reader.caller;
  if (!access.may('read', target)) return { values: [], areAll: true };
  const limit = Math.min(MOST_TRIED, limits.pageRecords);
  const { items, next } = await listRecords(reader, target, { ...choosing, fields: ['id'], limit });
  return { values: items.map(({ id }) => id), areAll: next === null };
}

async function candidates(reader: Reader, field: Field, row: Row): Promise<Candidates> {
  const present = row[field.name] ?? null;
  const choices = field.values?.map(({ value }) => value);
  // The person tries what they can see of a list.
  const chosen = (await withoutHiddenLinks(reader, field, present ?? [])) as string[];
  const toggled = (choice: string): string[] =>
    chosen.includes(choice) ? chosen.filter((one) => one !== choice) : [...chosen, choice];
  if (field.target) {
    const choosing = { for: `${field.entity.name}.${field.name}`, record: row.id as string };
    const { values, areAll } = await choicesOf(reader, field.target, choosing);
    if (!field.multiple) return { values, areAll };
    return { values: (values as string[]).map(toggled), areAll: values.length === 0 };
  }
  if (isBoolean(field)) return { values: [true, false], areAll: true };
  if (choices && !field.multiple)
    return { values: choices.slice(0, MOST_TRIED), areAll: choices.length <= MOST_TRIED };
  // Values next to the present one are the likeliest to pass the app's rules.
  const inputs =
    choices?.slice(0, MOST_TRIED).map(toggled) ??
    traitsOf(field).neighbours?.(present, field, reader.caller.evalContext.now) ??
    [];
  const parsed = inputs.map((input) => parseFieldValue(field, input));
  return { values: parsed.flatMap((one) => (one.ok ? [one.value] : [])), areAll: false };
}

export async function samplesFor(reader: Reader, field: Field, row: Row): Promise<Samples> {
  const { values, areAll } = await candidates(reader, field, row);
  const present = row[field.name];
  return {
    values: values.filter((value) => !isEmpty(value) && !sameValue(value, present)),
    areAll,
    canBeEmptied: !field.required && !isEmpty(present),
  };
}
