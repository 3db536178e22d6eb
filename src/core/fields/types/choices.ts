import { choiceReader } from '../../values/read-choice.ts';
import { faultsOf } from '../../messages/topics.ts';
import { accept, reject, type FieldSpec, type Parsed } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';

const VALUES_SHOWN = 12;

function valuesOf(field: FieldSpec): string[] {
  return (field.values ?? []).map((choice) => choice.value);
}

function rejectAsUnknown(values: string[], lead: string): Parsed {
  const more = values.length > VALUES_SHOWN ? ', …' : '';
  return reject(`${lead}: ${values.slice(0, VALUES_SHOWN).join(', ')}${more}`);
}

export const choice: FieldType = {
  valueKind: 'text',
  options: ['values', 'multiple'],
  requiredOption: 'values',
  otherNames: ['enum', 'select'],
  parsesLists: true,
  parse(input, field) {
    const values = valuesOf(field);
    const known = (item: unknown): item is string => typeof item === 'string' && values.includes(item);
    if (!field.multiple) return known(input) ? accept(input) : rejectAsUnknown(values, faultsOf(field).oneOf);
    const given = Array.isArray(input) && new Set<unknown>(input);
    if (!given || ![...given].every(known)) return rejectAsUnknown(values, faultsOf(field).listOf);
    return accept(values.filter((value) => given.has(value)));
  },
  jsonSchema(field) {
    const one = { type: 'string', enum: valuesOf(field) };
    return field.multiple ? { type: 'array', items: one } : one;
  },
  format: (value, field) => field.values?.find((one) => one.value === value)?.label ?? value,
  reader: choiceReader,
  repeats: true,
};

export const state: FieldType = { ...choice, keptBy: 'workflow', options: ['values'], otherNames: [] };
