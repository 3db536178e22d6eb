import { formatRecurrence } from '../../format/recurrence.ts';
import { faultsOf } from '../../messages/topics.ts';
import { accept, reject } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';
import { readRecurrence, writeRecurrence } from '../recurrence.ts';

export const recurrence: FieldType = {
  valueKind: 'text',
  givesDates: true,
  options: [],
  otherNames: ['rrule', 'repeat'],
  parse(input, field) {
    const rule = typeof input === 'string' ? readRecurrence(input) : null;
    return rule ? accept(writeRecurrence(rule)) : reject(faultsOf(field).recurrence);
  },
  jsonSchema: () => ({ type: 'string', description: 'An RFC 5545 rule, such as FREQ=MONTHLY;BYDAY=-1FR.' }),
  format(value, field, region) {
    const rule = readRecurrence(value);
    return rule ? formatRecurrence(region, rule, field.language) : value;
  },
  formatForTyping: (value) => value,
  neighbours: () => ['FREQ=DAILY', 'FREQ=WEEKLY'],
};
