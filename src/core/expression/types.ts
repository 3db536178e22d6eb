import type { Entity, Input } from '../definition/model.ts';
import type { Choice, FieldSpec } from '../fields/field-spec.ts';
import { hasChoices, ignoresCase, traitsOf } from '../fields/field-types.ts';

export type Type =
  | { kind: 'null' | 'boolean' | 'date' | 'time' | 'datetime' }
  /** `scale` is the number of places that it prints with; a quotient has none, and prints as short as it can. */
  | { kind: 'number'; scale?: number }
  /** An e-mail address equals any text that differs from it only in case. */
  | { kind: 'text'; choices?: Choice[]; isEmail?: true }
  | { kind: 'record'; entity: Entity }
  | { kind: 'list'; of: Type };

export type Kind = Type['kind'];

export const NULL: Type = { kind: 'null' };
export const BOOLEAN: Type = { kind: 'boolean' };
export const INTEGER: Type = { kind: 'number', scale: 0 };
export const TEXT: Type = { kind: 'text' };
const EMAIL: Type = { kind: 'text', isEmail: true };
export const DATE: Type = { kind: 'date' };
export const TIME: Type = { kind: 'time' };
export const DATETIME: Type = { kind: 'datetime' };

function typeOfOneValue(field: Input): Type {
  const { valueKind: kind, fixedPoint } = traitsOf(field);
  if (kind === 'number') return fixedPoint ? { kind, scale: field.scale } : INTEGER;
  if (kind !== 'text' && kind !== 'record') return { kind };
  if (hasChoices(field)) return { kind: 'text', choices: field.values };
  if (ignoresCase(field)) return EMAIL;
  return field.target ? { kind: 'record', entity: field.target } : TEXT;
}

export function typeOfField(field: Input): Type {
  return field.multiple ? { kind: 'list', of: typeOfOneValue(field) } : typeOfOneValue(field);
}

/** The plainest field that holds single values of this type. */
export function fieldFor(type: Type, label = ''): FieldSpec {
  const field = { name: 'key', label, required: false };
  if (type.kind === 'record') return { ...field, type: 'ref', to: type.entity.name };
  if (type.kind === 'text' && type.choices) return { ...field, type: 'choice', values: type.choices };
  if (type.kind === 'number')
    return type.scale === 0
      ? { ...field, type: 'integer' }
      : { ...field, type: 'decimal', scale: type.scale };
  return { ...field, type: type.kind === 'list' || type.kind === 'null' ? 'text' : type.kind };
}

export function isEmail(type: Type): boolean {
  return type.kind === 'text' && type.isEmail === true;
}

export function scaleOf(type: Type): number | undefined {
  return type.kind === 'number' ? type.scale : 0;
}

export function widerScale(a: Type, b: Type): number | undefined {
  const [left, right] = [scaleOf(a), scaleOf(b)];
  return left === undefined || right === undefined ? undefined : Math.max(left, right);
}

export function isOrdered(type: Type): boolean {
  return ['null', 'number', 'text', 'date', 'time', 'datetime'].includes(type.kind);
}

/** The type that holds values of both, if there is one. */
export function commonType(a: Type, b: Type): Type | null {
  if (a.kind === 'null') return b;
  if (b.kind === 'null') return a;
  if (a.kind === 'number' && b.kind === 'number') return { kind: 'number', scale: widerScale(a, b) };
  if (a.kind === 'text' && b.kind === 'text') {
    if (isEmail(a) || isEmail(b)) return EMAIL;
    return a.choices === b.choices ? a : TEXT;
  }
  if (a.kind === 'record' && b.kind === 'record') return a.entity === b.entity ? a : null;
  if (a.kind === 'list' || b.kind === 'list') return null;
  if ([a.kind, b.kind].sort().join() === 'date,datetime') return DATETIME;
  return a.kind === b.kind ? a : null;
}

export function describeType(type: Type): string {
  switch (type.kind) {
    case 'null':
      return 'null';
    case 'boolean':
      return 'true or false';
    case 'text':
      return type.choices ? 'a choice' : 'text';
    case 'record':
      return `a record of ${type.entity.name}`;
    case 'list':
      return type.of.kind === 'record' ? `a list of ${type.of.entity.name} records` : 'a list';
    default:
      return `a ${type.kind}`;
  }
}
