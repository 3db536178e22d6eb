import { detailFields } from '../../../core/access/details.ts';
import { declaredFields, type Entity, type Field, type Input } from '../../../core/definition/model.ts';
import { fieldsRead, usesVariable } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { isEmpty } from '../../../core/fields/field-types.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import { tooLarge } from '../../../core/limits.ts';
import type { DefaultRow, RecordDefaults } from '../../../core/protocol/records.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { parseValues } from './choices.ts';
import { fetchPage, titlesOf } from './fetch.ts';
import { FormRecord, type Known } from './form-record.ts';
import { MOST_ROWS, offeredRows } from './input-rows.ts';
import { projectionOf } from './projection.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import { withoutHiddenLinks } from './links.ts';
import type { Reader } from './reader.ts';

/** Which defaults are wanted: those of a new record with some unsaved values, or those of an action's inputs. */
export interface DefaultsQuery {
  with?: string;
  action?: string;
  record?: string;
}

async function withTitles(reader: Reader, known: [Input, Known][]): Promise<RecordDefaults> {
  const defaults: RecordDefaults = { values: {}, titles: {} };
  for (const [input, whole] of known) {
    const { name, target } = input;
    const value = await withoutHiddenLinks(reader, input, whole ?? null);
    if (isEmpty(value)) continue;
    defaults.values[name] = value;
    if (!target) continue;
    const titles = await titlesOf(reader, target, idsIn(value));
    const listed = idsIn(value).map((id) => titles[id] ?? null);
    defaults.titles[name] = input.multiple ? listed : listed[0]!;
  }
  return defaults;
}

/** The fields that the caller can fill and that some `initial` reads. A form asks again when one of them changes. */
function dependencies({ caller: { access } }: Reader, entity: Entity): string[] {
  const via = entity.ownedBy?.via;
  const read = new Set<Field>();
  for (const field of declaredFields(entity))
    if (field.initial && (access.mayRead(field) || access.mayWrite('create', field)))
      fieldsRead(field.initial, read);
  // The loop also visits what it adds, since a parent's field may itself start from another.
  for (const field of read)
    if (field.entity === via?.target && field.initial) fieldsRead(field.initial, read);
  return [...read].flatMap((field) => {
    if (!access.mayWrite('create', field) && !access.mayWrite('update', field)) return [];
    if (field.entity === entity) return field === via ? [] : [field.name];
    return field.entity === via?.target ? [`${via.name}.${field.name}`] : [];
  });
}

/** The rows that a table of inputs has on a record, each with what its cells start with. */
async function rowDefaults(reader: Reader, input: Input, self: RecordValue): Promise<DefaultRow[]> {
  const { app, access, messages, limits } = reader.caller;
  const [target, unitOfWork] = [input.target!, new UnitOfWork(reader.caller, reader.connection)];
  if (!access.may('read', target)) return [];
  const ids = await offeredRows(unitOfWork, input, self, 'caller');
  if (ids.length > MOST_ROWS)
    throw badRequest(messages.inputRows.tooMany({ label: input.label, most: MOST_ROWS }));
  const fields = ['id', ...detailFields(app, target, access).map(({ name }) => name)];
  const { fetched, isCut } = await fetchPage(
    reader,
    projectionOf(reader.caller, target, { fields }),
    { ids },
    true,
  );
  if (isCut) throw tooLarge(limits, 'replyBytes');
  const records = new Map(fetched.map(({ record }) => [record.id, record]));
  const rows: DefaultRow[] = [];
  for (const id of ids) {
    const row = new FormRecord(unitOfWork, target, {}, id);
    const known: [Input, Known][] = [];
    for (const column of input.table!.columns.values())
      known.push([column, column.default ?? (await row.computed(column.initial, column))]);
    rows.push({ record: records.get(id)!, ...(await withTitles(reader, known)) });
  }
  return rows;
}

async function actionDefaults(reader: Reader, entity: Entity, query: DefaultsQuery): Promise<RecordDefaults> {
  const { caller, connection } = reader;
  const action = entity.actions.get(query.action ?? '');
  if (!action || !caller.access.may(action.name, entity))
    throw badRequest(`action must name an action on ${entity.name} that you may run.`);
  const unitOfWork = new UnitOfWork(caller, connection);
  if (query.record) await unitOfWork.visibleRow(entity, query.record);
  const known: [Input, Known][] = [];
  const tables: Record<string, DefaultRow[]> = {};
  for (const input of action.input.values()) {
    if (input.table) {
      if (query.record)
        tables[input.name] = await rowDefaults(reader, input, new RecordValue(entity, query.record));
      continue;
    }
    // Without a record, only what is the same for every record is known.
    const isAboutRecord = input.initial && usesVariable(input.initial, (name) => name === 'self');
    const record = new FormRecord(unitOfWork, entity, {}, query.record);
    if (query.record || !isAboutRecord)
      known.push([input, input.default ?? (await record.computed(input.initial, input))]);
  }
  return { ...(await withTitles(reader, known)), ...(Object.keys(tables).length > 0 && { tables }) };
}

/** What a new record or an action's inputs would start with, as far as that is known and the caller may read it. */
export async function defaultsOf(
  reader: Reader,
  entity: Entity,
  query: DefaultsQuery,
): Promise<RecordDefaults> {
  const { caller, connection } = reader;
  if (query.action ? query.with : query.record)
    throw badRequest('record goes with action, and with does not.');
  if (query.action) return actionDefaults(reader, entity, query);
  if (!caller.access.may('create', entity))
    throw caller.forbidden(caller.messages.mayNotAny({ verb: 'create', plural: entity.plural }));
  const record = new FormRecord(new UnitOfWork(caller, connection), entity, parseValues(query.with));
  const known: [Input, Known][] = [];
  for (const field of declaredFields(entity)) {
    const hasStart = field.default !== undefined || field.initial !== undefined;
    if (hasStart && !record.isGiven(field)) known.push([field, await record.valueOf(field)]);
  }
  const paths = dependencies(reader, entity);
  return { ...(await withTitles(reader, known)), ...(paths.length > 0 && { depends_on: paths }) };
}
