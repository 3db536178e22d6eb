import {
  declaredFields,
  isStored,
  type Entity,
  type Field,
  type Row,
} from '../../../core/definition/model.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';
import {
  emptyValue,
  isEmpty,
  isSequence,
  isState,
  requiredMessage,
} from '../../../core/fields/field-types.ts';
import { numberInSeries, placeInSeries, seriesOn } from '../../../core/fields/sequence.ts';
import { dateAt } from '../../../core/expression/time-functions.ts';
import { advanceSeries, nextInSeries } from '../../db/stores/sequences.ts';
import type { RequestLocation, Transaction } from './transaction.ts';
import { computeValue } from '../inputs.ts';
import { initialOf, noteInitial } from '../running-numbers.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

const fillOrders = new WeakMap<Entity, Field[]>();

/** The stored fields, each after those that its `initial` reads. */
function fillOrder(entity: Entity): Field[] {
  const known = fillOrders.get(entity);
  if (known) return known;
  const [entered, order] = [new Set<Field>(), [] as Field[]];
  const visit = (field: Field): void => {
    if (field.entity !== entity || field.system || !isStored(field) || entered.has(field)) return;
    entered.add(field);
    if (field.initial) fieldsRead(field.initial).forEach(visit);
    order.push(field);
  };
  declaredFields(entity).forEach(visit);
  fillOrders.set(entity, order);
  return order;
}

/** If a typed value is higher than its sequence's counter, the counter is advanced to it. */
export async function advanceTypedSequences(
  { unitOfWork }: Transaction,
  fields: Field[],
  values: Row,
): Promise<void> {
  for (const field of fields) {
    const value = isSequence(field) && values[field.name];
    const place = typeof value === 'string' ? placeInSeries(field.pattern!, value) : null;
    if (place) await advanceSeries(await unitOfWork.connection(), field, place.series, place.count);
  }
}

async function nextNumber({ unitOfWork, caller }: Transaction, field: Field, row: Row): Promise<string> {
  const { now, timezone } = caller.evalContext;
  const day = row.created_at === now ? caller.evalContext.today : dateAt(row.created_at as string, timezone);
  const series = seriesOn(field.pattern!, day);
  return numberInSeries(series, await nextInSeries(await unitOfWork.connection(), field, series));
}

/**
 * Builds a new record from the given values, and fills the rest with the first state, sequence numbers,
 * defaults and `initial`. The fields in `later` are checked for a value only at the end of the transaction.
 */
export async function newRecord(
  transaction: Transaction,
  plan: RequestLocation & { entity: Entity; id: string; values: Row },
  later: ReadonlySet<Field>,
): Promise<Row> {
  const { entity, id, values } = plan;
  const { now, me } = transaction.caller.evalContext;
  const row: Row = { id, version: 1, created_at: now, created_by: me?.id ?? null, ...values };
  row.updated_at = row.created_at!;
  row.updated_by = row.created_by!;
  for (const field of fillOrder(entity)) {
    if (Object.hasOwn(values, field.name)) continue;
    row[field.name] = emptyValue(field);
    if (transaction.isFaulty(id, field)) continue;

    if (isState(field)) row[field.name] = field.values![0]!.value;
    else if (isSequence(field)) row[field.name] = await nextNumber(transaction, field, row);
    else if (field.default !== undefined) row[field.name] = field.default;
    else if (field.initial) {
      const { unitOfWork } = transaction;
      const initial = await initialOf(unitOfWork, field);
      const parsed = await computeValue(
        initial,
        inLanguage(field, transaction.caller.language),
        unitOfWork.about(entity, row),
      );
      if (parsed.ok) row[field.name] = parsed.value;
      else transaction.refuseValue(plan, field, { code: 'BAD_VALUE', message: parsed.message });
      await noteInitial(unitOfWork, field, row[field.name]);
    }
    if (field.required && isEmpty(row[field.name]) && !later.has(field) && !transaction.isFaulty(id, field)) {
      transaction.refuseValue(plan, field, {
        code: 'REQUIRED',
        message: requiredMessage(field, transaction.caller.language),
      });
    }
  }
  return row;
}
