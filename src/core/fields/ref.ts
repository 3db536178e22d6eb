import { accept, reject, type FieldType } from './field-spec.ts';

/** Whether the text could be a record's id at all. Ids are opaque to callers, so this is deliberately loose. */
export function looksLikeId(input: unknown): input is string {
  return typeof input === 'string' && /^[\w-]{1,64}$/.test(input);
}

export const ref: FieldType = {
  options: ['to', 'inverse', 'owned', 'where', 'on_delete'],
  parse: (input) => (looksLikeId(input) ? accept(input) : reject('must be the id of a record')),
  jsonSchema: (field) => ({ type: 'string', description: `The id of a record of ${field.to}.` }),
};
