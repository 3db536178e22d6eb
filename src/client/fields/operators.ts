import type { Region } from '../../core/format/region.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Catalogue } from '../messages/catalogue.ts';
import type { Field } from '../model/app.ts';

export type OperatorName = keyof Catalogue['filter']['operators'];

/** One way to filter on a field. */
export interface Operator {
  name: OperatorName;
  /** How the control for the value differs from the field's own. Null where no value is asked for. */
  operand: Partial<Field> | null;
  /** Null for a value that does not fit, as one from a mangled URL. */
  expression(path: string, value: FieldValue, region: Region): string | null;
}

type Literal = (value: FieldValue) => string | null;

export const quoted: Literal = (value) => (typeof value === 'string' ? JSON.stringify(value) : null);

export function comparisons(literal: Literal, signs: Partial<Record<OperatorName, string>>): Operator[] {
  return Object.entries(signs).map(([name, sign]) => ({
    name: name as OperatorName,
    operand: {},
    expression(path, value) {
      const written = literal(value);
      return written && `${path} ${sign} ${written}`;
    },
  }));
}

export function withoutValue(name: OperatorName, expression: (path: string) => string): Operator {
  return { name, operand: null, expression };
}

export const EMPTINESS = [
  withoutValue('empty', (path) => `${path} == null`),
  withoutValue('filled', (path) => `${path} != null`),
];
