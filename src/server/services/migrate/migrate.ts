import { fieldOf, type App, type Entity, type Field, type Row } from '../../../core/definition/model.ts';
import { dateAt } from '../../../core/expression/time-functions.ts';
import { isEmpty, parseFieldValue, requiredMessage } from '../../../core/fields/field-types.ts';
import { numberInSeries, placeInSeries, seriesOn } from '../../../core/fields/sequence.ts';
import type { Migration } from '../../../core/migration/compare.ts';
import type { Connection } from '../../db/database.ts';
import { findClashes } from '../../db/entities/clashes.ts';
import { fillColumn, updateRow } from '../../db/entities/mutate.ts';
import { addStorage, updateIndexes } from '../../db/entities/schema.ts';
import { selectRecords } from '../../db/entities/select.ts';
import { advanceSeries, nextInSeries } from '../../db/stores/sequences.ts';
import type { Caller } from '../../records/actor.ts';
import { brokenWhere } from '../../records/write/invariants.ts';

const ROWS_PER_PAGE = 5000;

/** All rows, oldest first. The trash is included, because its records can come back. */
async function* allRows(
  connection: Connection,
  caller: Caller,
  entity: Entity,
  fields: Field[],
): AsyncGenerator<Row> {
  const query = {
    entity,
    fields: [fieldOf(entity, 'id'), ...fields],
    trash: 'too' as const,
    limit: ROWS_PER_PAGE,
  };
  let page = await selectRecords(connection, caller.authority, query);
  for (let last = page.at(-1); last; last = page.at(-1)) {
    for (const { row } of page) yield row;
    const { position } = last;
    page = await selectRecords(connection, caller.authority, { ...query, after: () => position });
  }
}

/** Existing records get what a new one would: the default, the first state, or the next number. */
async function fillNewField(connection: Connection, caller: Caller, field: Field): Promise<void> {
  const { entity } = field;
  const value = field.type === 'state' ? field.values?.[0]?.value : field.default;
  if (value !== undefined) await fillColumn(connection, field, value);
  if (field.type !== 'sequence') return;
  for await (const row of allRows(connection, caller, entity, [fieldOf(entity, 'created_at')])) {
    const series = seriesOn(field.pattern!, dateAt(row.created_at as string, caller.app.timezone));
    const number = numberInSeries(series, await nextInSeries(connection, field, series));
    await updateRow(connection, entity, row.id as string, { [field.name]: number });
  }
}

async function testValues(connection: Connection, caller: Caller, field: Field): Promise<string[]> {
  let count = 0;
  let example = '';
  for await (const row of allRows(connection, caller, field.entity, [field])) {
    const parsed = parseFieldValue(field, row[field.name]);
    const fault = !parsed.ok
      ? parsed.message
      : field.required && isEmpty(parsed.value)
        ? requiredMessage(field)
        : null;
    if (fault && count++ === 0) example = fault;
    // Values that are there already must not be counted out again.
    const place =
      field.type === 'sequence' && !fault ? placeInSeries(field.pattern!, row[field.name] as string) : null;
    if (place) await advanceSeries(connection, field, place.series, place.count);
  }
  const records = count === 1 ? '1 record' : `${count} records`;
  return count === 0 ? [] : [`${field.entity.name}.${field.name} would not fit ${records}: ${example}`];
}

async function testInvariant(
  connection: Connection,
  caller: Caller,
  entity: Entity,
  rule: Migration['invariants'][number]['rule'],
): Promise<string[]> {
  if (rule.kind === 'always') {
    const [broken] = await selectRecords(connection, caller.authority, {
      entity,
      fields: [fieldOf(entity, 'id')],
      where: brokenWhere(rule),
      limit: 1,
    });
    return broken
      ? [`Records of ${entity.name} break the rule in line ${rule.line}, such as ${broken.row.id as string}.`]
      : [];
  }
  const [clash] = await findClashes(connection, caller.circumstances, entity, rule, { limit: 1 });
  const how =
    rule.kind === 'unique'
      ? `share their ${rule.fields.map((field) => field.name).join(' and ')}`
      : 'overlap';
  return clash ? [`Records of ${entity.name} ${how}, such as ${clash.id} and ${clash.other}.`] : [];
}

/** Changes the tables, and gives the reasons why the records do not allow it. With any, the caller must roll back. */
export async function migrate(
  connection: Connection,
  caller: Caller,
  migration: Migration,
): Promise<string[]> {
  const app: App = caller.app;
  const { newEntities, newFields, narrowedFields, invariants } = migration;
  await addStorage(connection, newEntities, newFields);
  await updateIndexes(connection, app);
  for (const field of newFields) await fillNewField(connection, caller, field);

  const obstacles: string[] = [];
  const mayBeEmpty = newFields.filter(
    (field) => field.required && field.default === undefined && !['state', 'sequence'].includes(field.type),
  );
  for (const field of [...mayBeEmpty, ...narrowedFields])
    obstacles.push(...(await testValues(connection, caller, field)));
  for (const { entity, rule } of invariants)
    obstacles.push(...(await testInvariant(connection, caller, entity, rule)));
  return obstacles;
}
