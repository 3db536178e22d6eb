import { accept, reject, type FieldType } from './field-spec.ts';

export const boolean: FieldType = {
  options: [],
  parse: (input) => (typeof input === 'boolean' ? accept(input) : reject('must be true or false')),
  jsonSchema: () => ({ type: 'boolean' }),
};
