import { LOWER_SNAKE, MAX_NAME_LENGTH } from './names.ts';

export type Schema = Record<string, unknown>;

/** The keys of one kind of map in the file. The loader and the JSON Schema for editors both follow these. */
export interface Shape {
  name: string;
  keys: Record<string, Schema>;
  required?: string[];
  /** A key with which those may be left out. */
  unless?: string;
}

export const SINGLE = { type: ['string', 'number', 'boolean'] };
export const text = (description: string): Schema => ({ description, type: ['string', 'number'] });
export const flag = (description: string): Schema => ({ description, type: 'boolean' });
export const expression = (description: string): Schema => ({ description, ...SINGLE });
export const either = (description: string, ...anyOf: Schema[]): Schema => ({ description, anyOf });
export const listOf = (items: Schema): Schema => ({ type: 'array', items });
export const names = (description: string): Schema => either(description, SINGLE, listOf(SINGLE));

export function schemaOf(shape: Shape): Schema {
  const { required = [], unless } = shape;
  return {
    type: 'object',
    properties: shape.keys,
    required: unless ? [] : required,
    ...(unless && { if: { not: { required: [unless] } }, then: { required } }),
    additionalProperties: false,
  };
}

export function named(description: string, values: Schema, pattern = LOWER_SNAKE): Schema {
  const propertyNames = { pattern: pattern.source, maxLength: MAX_NAME_LENGTH };
  return { description, type: ['object', 'null'], propertyNames, additionalProperties: values };
}

export const LABELLED = {
  label: text('What people see. Default: the name in sentence case.'),
  help: text('A sentence of explanation.'),
};
