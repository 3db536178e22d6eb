import Big from 'big.js';
import { asGrouping } from '../../../core/definition/load-summaries.ts';
import { measureOn } from '../../../core/definition/measures.ts';
import type { Entity, Field } from '../../../core/definition/model.ts';
import { equal, literal, path, textLiteral } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { FUNCTIONS } from '../../../core/expression/functions.ts';
import { describeType, isOrdered, TEXT } from '../../../core/expression/types.ts';
import { isDecimal } from '../../../core/fields/field-types.ts';
import { fixed, placesOf } from '../../../core/fields/numbers.ts';
import { aboutLimit } from '../../../core/limits.ts';
import { badRequest, Refusal } from '../../../core/protocol/problems.ts';
import type { Aggregate, AggregateGroup, FieldValue } from '../../../core/protocol/records.ts';
import { TOTALS, type Total } from '../../../core/protocol/constants.ts';
import { refusalMessages } from '../../../core/messages/topics.ts';
import { selectGroups, type Measure } from '../../db/entities/aggregate.ts';
import type { Caller } from '../actor.ts';
import { titlesOf } from './fetch.ts';
import { callersExpression, conditionsOf, fieldPath, type Criteria } from './filter.ts';
import { requireReadable, withinReply, type Reader } from './reader.ts';
import { searchCandidates } from './search-words.ts';

const MAX_TOTALS = 500;

export type AggregateRequest = Criteria & { group?: string[] } & Partial<Record<Total, string[]>>;

export function average(
  sum: FieldValue | undefined,
  count: FieldValue | undefined,
  field: Field,
): string | null {
  const quotient = FUNCTIONS.divide.apply(
    [new Big(sum as string), new Big(count as number)],
    '',
  ) as Big | null;
  return quotient && fixed(quotient, Math.max(field.scale ?? 0, placesOf(quotient)));
}

export function asFieldValue(value: FieldValue | undefined, field: Field | undefined): FieldValue {
  return field && isDecimal(field) && typeof value === 'number' ? String(value) : (value ?? null);
}

/**
 * The currency or unit of each value that is not empty, where it varies. A missing one counts as a space, so that it
 * differs from the others.
 */
export function unitOf(value: Expression): Expression | null {
  if (value.kind !== 'field' || !value.field.measuredBy) return null;
  const unit = measureOn(value.operands[0], value.field.measuredBy);
  const known: Expression = { kind: 'coalesce', operands: [unit, textLiteral(' ')], type: TEXT };
  return {
    kind: 'conditional',
    operands: [equal(value, literal(null, value.type), true), literal(null, TEXT), known],
    type: TEXT,
  };
}

export interface Grouping {
  ids?: string[];
  where: Expression[];
  groups: Expression[];
  totals: { total: Total; name: string; path: Field[] }[];
}

export async function groupRecords(
  reader: Reader,
  entity: Entity,
  grouping: Grouping,
): Promise<AggregateGroup[]> {
  const { caller, connection } = reader;
  const { where, groups } = grouping;
  const measures: Measure[] = [];
  const totals = grouping.totals.map(({ total, name, path: fields }) => {
    const of = path(entity, fields);
    const index = measures.push({ operation: total === 'avg' ? 'sum' : total, of }) - 1;
    if (total === 'avg') measures.push({ operation: 'count', of });
    const unit = unitOf(of);
    const unitAt = unit && measures.push({ operation: 'min', of: unit }, { operation: 'max', of: unit }) - 2;
    return { total, name, field: fields.at(-1)!, index, unitAt };
  });
  const { replyRecords } = caller.limits;
  const selected = await selectGroups(connection, caller.view, {
    entity,
    ids: grouping.ids,
    where,
    groups,
    measures,
    limit: replyRecords + 1,
  });
  if (selected.length > replyRecords)
    throw new Refusal('TOO_LARGE', (locale) =>
      refusalMessages(locale).tooManyGroups({ limit: aboutLimit(caller.limits, 'replyRecords', locale) }),
    );

  const keyType = groups.length === 1 ? groups[0]?.type : undefined;
  const ids = selected.flatMap(({ keys: [key] }) => (typeof key === 'string' ? [key] : []));
  const titles = keyType?.kind === 'record' ? await titlesOf(reader, keyType.entity, ids) : null;
  const described = selected.map(({ keys: found, count, measures: values }) => {
    const keys = groups.map((key, index) =>
      asFieldValue(found[index], key.kind === 'field' ? key.field : undefined),
    );
    const group: AggregateGroup = { key: keys.length > 1 ? keys : (keys[0] ?? null), count };
    if (titles) group.title = titles[keys[0] as string] ?? null;
    for (const { total, name, field, index, unitAt } of totals) {
      const isMixed = unitAt !== null && values[unitAt] !== values[unitAt + 1];
      if (unitAt !== null) (group.units ??= {})[name] = isMixed ? null : String(values[unitAt] ?? '').trim();
      (group[total] ??= {})[name] = isMixed
        ? null
        : total === 'avg'
          ? average(values[index], values[index + 1], field)
          : asFieldValue(values[index], field);
    }
    return group;
  });
  return withinReply(caller, described);
}

/** The path to a field that has such a total. */
export function totalledPath(caller: Caller, entity: Entity, total: Total, name: string): Field[] {
  const fields = fieldPath(caller, entity, total, name);
  const { type } = path(entity, fields);
  if (total === 'sum' || total === 'avg' ? type.kind !== 'number' : !isOrdered(type))
    throw badRequest(`There is no ${total} of "${name}", which is ${describeType(type)}.`);
  return fields;
}

export async function aggregateRecords(
  reader: Reader,
  entity: Entity,
  request: AggregateRequest,
): Promise<Aggregate> {
  const { caller } = reader;
  requireReadable(caller, entity);
  const groups = (request.group ?? [])
    .map((text) => callersExpression(caller, entity, 'group', text))
    .map(asGrouping);
  const totals = TOTALS.flatMap((total) =>
    (request[total] ?? []).map((name) => ({ total, name, path: totalledPath(caller, entity, total, name) })),
  );
  if (totals.length + groups.length > MAX_TOTALS)
    throw badRequest(`Ask for at most ${MAX_TOTALS} totals and groupings.`);
  const where = conditionsOf(caller, entity, request);
  const ids = await searchCandidates(reader, entity, request.search);
  return { groups: await groupRecords(reader, entity, { ids, where, groups, totals }) };
}

/** Lets a database server share out the rest of this snapshot's queries among its cores. */
export async function useMoreCores({ connection }: Reader): Promise<void> {
  if (connection.dialect.useMoreCores) await connection.run(connection.dialect.useMoreCores);
}
