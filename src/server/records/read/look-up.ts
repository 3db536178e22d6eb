import { setImmediate } from 'node:timers/promises';
import { fieldOf, type Entity, type Field, type Row } from '../../../core/definition/model.ts';
import { call, integerLiteral, literal, oneOf, path } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { BOOLEAN, typeOfField } from '../../../core/expression/types.ts';
import { fromJson } from '../../../core/expression/values.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { selectRecords, type RecordQuery, type SelectedRecord } from '../../db/entities/select.ts';
import { idsWithHistory } from '../../db/stores/history.ts';
import type { Reader } from './reader.ts';

const VALUES_PER_QUERY = 1000;
/** Nobody names a record by a longer text, and the limit keeps a page of them small. */
const LONGEST_NAME = 1000;

function selection(field: Field, values: FieldValue[]): Pick<RecordQuery, 'ids' | 'where'> {
  if (field.name === 'id') return { ids: values.filter(looksLikeId) };
  const type = typeOfField(field);
  const options = values.map((value) => literal(fromJson(value, type), type));
  return { where: [oneOf(path(field.entity, [field]), options)] };
}

/** For each value, the readable records that have it, with their `id`, `version` and any `further` fields. */
export async function recordsWith(
  { caller, connection }: Reader,
  field: Field,
  values: FieldValue[],
  further: Field[] = [],
): Promise<Map<FieldValue, Row[]>> {
  const { entity } = field;
  const fields = [...new Set([fieldOf(entity, 'id'), fieldOf(entity, 'version'), field, ...further])];
  const distinct = [...new Set(values)].filter((value) => value !== null);
  const found = new Map<FieldValue, Row[]>();
  for (let start = 0; start < distinct.length; start += VALUES_PER_QUERY) {
    const query = { entity, fields, ...selection(field, distinct.slice(start, start + VALUES_PER_QUERY)) };
    for (const { row } of await selectRecords(connection, caller.view, query)) {
      const value = row[field.name] ?? null;
      if (!found.has(value)) found.set(value, []);
      found.get(value)?.push(row);
    }
  }
  return found;
}

function isShort(text: Expression): Expression {
  const operands: [Expression, Expression] = [call('length', [text]), integerLiteral(LONGEST_NAME)];
  return { kind: 'compare', operator: '<=', operands, type: BOOLEAN };
}

/** All that a query selects in the caller's view, a page at a time. Other requests get a turn between the pages. */
async function* pagesOf(
  { caller, connection }: Reader,
  query: RecordQuery,
): AsyncGenerator<SelectedRecord[]> {
  let position: FieldValue[] | undefined;
  do {
    const last = position;
    const window = { limit: VALUES_PER_QUERY, after: last && (() => last) };
    const page = await selectRecords(connection, caller.view, { ...query, ...window });
    yield page;
    position = page[VALUES_PER_QUERY - 1]?.position();
    if (position) await setImmediate();
  } while (position);
}

/** The `id` and these fields of every record in the caller's view, except those where one of them is a long text. */
export async function* shortValuesOfAll(
  reader: Reader,
  entity: Entity,
  fields: Field[],
): AsyncGenerator<Row[]> {
  const where = fields
    .map((field) => path(entity, [field]))
    .filter(({ type }) => type.kind === 'text')
    .map(isShort);
  for await (const page of pagesOf(reader, { entity, where, fields: [fieldOf(entity, 'id'), ...fields] }))
    yield page.map(({ row }) => row);
}

/** A text about each record in the caller's view, or each of `ids`, with its id. Empty and long ones are left out. */
export async function* textsOfAll(
  reader: Reader,
  entity: Entity,
  text: Expression,
  ids?: string[],
): AsyncGenerator<[id: string, text: string][]> {
  const query = { entity, ids, where: [isShort(text)], fields: [fieldOf(entity, 'id')], extras: [text] };
  for await (const page of pagesOf(reader, query))
    yield page.flatMap(({ row, extras: [value] }) =>
      typeof value === 'string' ? [[row.id as string, value]] : [],
    );
}

/** Of the ids, those that no record of any entity has ever had. Only an admin may know, so for others there are none. */
export async function unusedIds({ caller, connection }: Reader, ids: string[]): Promise<Set<string>> {
  if (!caller.access.isAdmin || ids.length === 0) return new Set();
  const used = new Set(await idsWithHistory(connection, ids));
  return new Set(ids.filter((id) => !used.has(id)));
}
