import { fieldOf, type Field, type Row } from '../../../core/definition/model.ts';
import { literal, oneOf, path } from '../../../core/expression/build.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { fromJson } from '../../../core/expression/values.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { selectRecords, type RecordQuery } from '../../db/entities/select.ts';
import { idsWithHistory } from '../../db/stores/history.ts';
import type { Reader } from './reader.ts';

const VALUES_PER_QUERY = 1000;

function selection(field: Field, values: FieldValue[]): Pick<RecordQuery, 'ids' | 'where'> {
  if (field.name === 'id') return { ids: values.filter(looksLikeId) };
  const type = typeOfField(field);
  const options = values.map((value) => literal(fromJson(value, type), type));
  return { where: [oneOf(path(field.entity, [field]), options)] };
}

/** By each of the values, the `id` and `version` of the records in the caller's view that have it. */
export async function recordsWith(
  { caller, connection }: Reader,
  field: Field,
  values: FieldValue[],
): Promise<Map<FieldValue, Row[]>> {
  const { entity } = field;
  const fields = [...new Set([fieldOf(entity, 'id'), fieldOf(entity, 'version'), field])];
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

/** Of the ids, those that no record of any entity has ever had. Only an admin may know, so for others there are none. */
export async function unusedIds({ caller, connection }: Reader, ids: string[]): Promise<Set<string>> {
  if (!caller.access.isAdmin || ids.length === 0) return new Set();
  const used = new Set(await idsWithHistory(connection, ids));
  return new Set(ids.filter((id) => !used.has(id)));
}
