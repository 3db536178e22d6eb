import Big from 'big.js';
import type { Entity, Input, Row } from '../definition/model.ts';
import { isDecimal } from '../fields/field-types.ts';
import { fixed } from '../fields/numbers.ts';
import type { FieldValue } from '../protocol/records.ts';
import { compareCodePoints } from '../text/sort-key.ts';
import { scaleOf, typeOfField, type Type } from './types.ts';

export class RecordValue {
  constructor(
    readonly entity: Entity,
    readonly id: string,
    /** Values that stand in for the stored ones: the record as it was, or as it is about to be. */
    readonly row?: Row,
  ) {}

  static of(entity: Entity, row: Row): RecordValue {
    return new RecordValue(entity, row.id as string, row);
  }
}

/** Dates, times and datetimes are their JSON strings, which order correctly as text. Empty text is null. */
export type Value = null | boolean | string | Big | RecordValue | Value[];

/** A number or date has left the range that expressions work in. */
export class Overflow extends Error {
  constructor(
    readonly of: 'range' | 'statement' | 'row' | 'list' | 'series' | 'workingTime' | 'recurrence' = 'range',
    readonly most = 0,
  ) {
    super(of);
  }
}

export function fromJson(value: FieldValue | FieldValue[], type: Type): Value {
  if (value === null) return type.kind === 'list' ? [] : null;
  if (Array.isArray(value)) return value.map((item) => fromJson(item, type.kind === 'list' ? type.of : type));
  if (type.kind === 'record') return new RecordValue(type.entity, value as string);
  return type.kind === 'number' ? new Big(value as string | number) : (value as string | boolean);
}

/** Whole numbers are JSON numbers where those are exact; other numbers are strings, rounded to the type's scale. */
export function toJson(value: Value, type: Type): FieldValue {
  if (value instanceof RecordValue) return value.id;
  if (Array.isArray(value))
    return value.map((item) => toJson(item, type.kind === 'list' ? type.of : type) as string);
  if (!(value instanceof Big)) return value;
  const text = fixed(value, scaleOf(type));
  return scaleOf(type) === 0 && Number.isSafeInteger(Number(text)) ? Number(text) : text;
}

export function toFieldValue(value: Value, field: Input): FieldValue {
  if (value instanceof Big && isDecimal(field)) return fixed(value, field.scale);
  return value === null && field.multiple ? [] : toJson(value, typeOfField(field));
}

/** Orders two values of one type, neither null. */
export function compareValues(a: Value, b: Value): number {
  if (a instanceof Big) return a.cmp(b as Big);
  if (typeof a === 'boolean') return Number(a) - Number(b);
  const text = (value: Value): string => (value instanceof RecordValue ? value.id : (value as string));
  return compareCodePoints(text(a), text(b));
}
