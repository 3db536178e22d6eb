import { readVerbatim } from '../../values/reading.ts';
import { accept, reject } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';
import { looksLikeId } from '../ref.ts';

export const ref: FieldType = {
  valueKind: 'record',
  options: [
    'to',
    'multiple',
    'inverse',
    'inverse_label',
    'owned',
    'tree',
    'where',
    'on_delete',
    'conversation',
  ],
  requiredOption: 'to',
  otherNames: ['reference', 'link'],
  parse: (input) => (looksLikeId(input) ? accept(input) : reject('must be the id of a record')),
  jsonSchema: (field) => ({ type: 'string', description: `The id of a record of ${field.to}.` }),
  // The text is matched against the target's key and title later, so it is kept as written.
  reader: () => readVerbatim,
};
