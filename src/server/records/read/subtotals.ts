/** Works a pivot's subtotals out from its finest groups, so that the records are read once. */
import Big from 'big.js';
import type { Summary } from '../../../core/definition/screens.ts';
import { path } from '../../../core/expression/build.ts';
import { inRange } from '../../../core/expression/number-functions.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { toJson } from '../../../core/expression/values.ts';
import { isNumeric } from '../../../core/fields/field-types.ts';
import type { PivotCell } from '../../../core/protocol/pivots.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Measure, SelectedGroup } from '../../db/entities/aggregate.ts';
import { asFieldValue, average, unitOf } from './aggregate.ts';

/** What to ask of each group. An average is a sum and a count, since averages cannot be averaged. */
export function measuresOf({ entity, measure }: Summary): Measure[] {
  if (!measure) return [];
  const of = path(entity, measure.path);
  const unit = unitOf(of);
  const operations: Measure['operation'][] = measure.total === 'avg' ? ['sum', 'count'] : [measure.total];
  return [
    ...operations.map((operation) => ({ operation, of })),
    ...(unit ? (['min', 'max'] as const).map((operation) => ({ operation, of: unit })) : []),
  ];
}

const sumOf = (values: FieldValue[]): Big =>
  values.reduce((sum, value) => sum.plus(value as string), new Big(0));

/** The figure of all the records of these groups, which were selected with `measuresOf`. */
export function figureOf({ measure }: Summary, groups: SelectedGroup[]): Omit<PivotCell, 'column'> {
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  if (!measure) return { value: count, count };
  const field = measure.path.at(-1)!;
  const filled = (place: number): FieldValue[] =>
    groups.map(({ measures }) => measures.at(place)!).filter((value) => value !== null);

  const units = new Set(field.measuredBy ? [...filled(-2), ...filled(-1)] : []);
  if (units.size > 1) return { value: null, count, unit: null };
  const unit = field.measuredBy && String([...units][0] ?? '').trim();

  const values = filled(0);
  if (measure.total === 'avg')
    return { value: average(sumOf(values).toFixed(), sumOf(filled(1)).toFixed(), field), count, unit };
  if (measure.total === 'sum')
    return { value: asFieldValue(toJson(inRange(sumOf(values)), typeOfField(field)), field), count, unit };
  // The databases order text by its bytes.
  const compare = (a: FieldValue, b: FieldValue): number =>
    isNumeric(field)
      ? new Big(a as string).cmp(b as string)
      : Buffer.from(String(a)).compare(Buffer.from(String(b)));
  const sign = measure.total === 'min' ? -1 : 1;
  const extreme = values.reduce(
    (best, value) => (sign * compare(value, best) > 0 ? value : best),
    values[0] ?? null,
  );
  return { value: asFieldValue(extreme, field), count, unit };
}
