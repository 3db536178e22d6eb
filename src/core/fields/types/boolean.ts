import { readBoolean } from '../../values/boolean-text.ts';
import { valueMessages } from '../../messages/topics.ts';
import { accept, reject } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';

export const boolean: FieldType = {
  valueKind: 'boolean',
  options: [],
  otherNames: ['bool'],
  parse: (input) => (typeof input === 'boolean' ? accept(input) : reject('must be true or false')),
  jsonSchema: () => ({ type: 'boolean' }),
  reader:
    (field, _spelling, { locale }) =>
    (text) => {
      const value = readBoolean(text);
      return value === null ? reject(valueMessages(field.language ?? locale).yesOrNo) : accept(value);
    },
  repeats: true,
};
