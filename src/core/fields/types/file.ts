import type { FileJson } from '../../protocol/files.ts';
import { faultsOf } from '../../messages/topics.ts';
import { accept, reject } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';
import { looksLikeId } from '../ref.ts';

/** Inside the product a file is its id. A caller may give that, or the object that they were given. */
export const file: FieldType = {
  valueKind: 'text',
  keptBy: 'fileStore',
  options: ['accept', 'max_size', 'multiple'],
  otherNames: ['image', 'attachment'],
  parse(input, field) {
    const id = typeof input === 'object' ? (input as Partial<FileJson>).id : input;
    return looksLikeId(id) ? accept(id) : reject(faultsOf(field).file);
  },
  jsonSchema: () => ({
    type: 'object',
    properties: {
      id: { type: 'string' },
      name: { type: 'string' },
      size: { type: 'integer' },
      type: { type: 'string' },
    },
    required: ['id'],
  }),
};
