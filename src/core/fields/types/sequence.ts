import type { FieldType } from '../field-type.ts';
import { hasDateParts } from '../sequence.ts';
import { parsePlainText } from './text.ts';

export const sequence: FieldType = {
  valueKind: 'text',
  keptBy: 'counter',
  options: ['pattern', 'editable'],
  titleRank: 2,
  parse: parsePlainText,
  takesAnyValue: true,
  jsonSchema: () => ({ type: 'string' }),
  search: 'contains',
  sortsByLength: (field) => !hasDateParts(field.pattern ?? ''),
  distinguishes: true,
};
