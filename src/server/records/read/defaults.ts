import { detailFields } from '../../../core/access/details.ts';
import { declaredFields, type Entity, type Field, type Input } from '../../../core/definition/model.ts';
import { literal, recordType, TRUE } from '../../../core/expression/build.ts';
import {
  fieldsRead,
  usesVariable,
  withOperands,
  type Expression,
} from '../../../core/expression/expression.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { fromJson, RecordValue, type Value } from '../../../core/expression/values.ts';
import {
  emptyValue,
  isEmpty,
  isSequence,
  isState,
  parseFieldValue,
} from '../../../core/fields/field-types.ts';
import { idsIn, looksLikeId } from '../../../core/fields/ref.ts';
import { tooLarge } from '../../../core/limits.ts';
import type { DefaultRow, FieldValue, RecordDefaults } from '../../../core/protocol/records.ts';
import { parseComputed } from '../inputs.ts';
import { evaluateForCaller, HIDDEN } from '../messages.ts';
import { initialOf } from '../running-numbers.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { isBody, type Body } from '../../../core/protocol/body.ts';
import { danglingRefs, refUsesIn } from '../write/refs.ts';
import { parseValues } from './choices.ts';
import { fetchPage, titlesOf } from './fetch.ts';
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

/** Undefined where a value is not known before saving, or needs something that the caller may not read. */
type Known = FieldValue | undefined;

function literalOf(value: FieldValue, field: Field): Expression {
  const type = typeOfField(field);
  const read = fromJson(value, type);
  if (type.kind !== 'list') return literal(read, type);
  return { kind: 'list', operands: (read as Value[]).map((item) => literal(item, type.of)), type };
}

/** A record in a form. Its computed values use only the given values and what the caller may read. */
class FormRecord {
  private readonly values = new Map<Field, Known>();
  private readonly parent?: FormRecord;

  /** With `id`, it is a saved record, such as the parent of a new line. */
  constructor(
    private readonly unitOfWork: UnitOfWork,
    private readonly entity: Entity,
    private readonly given: Body = {},
    private readonly id?: string,
  ) {
    const via = entity.ownedBy?.via;
    const parent = via && Object.hasOwn(given, via.name) ? given[via.name] : undefined;
    if (via && isBody(parent)) {
      const parentId = typeof parent.id === 'string' && looksLikeId(parent.id) ? parent.id : undefined;
      this.parent = new FormRecord(unitOfWork, via.target, parent, parentId);
    }
  }

  isGiven(field: Field): boolean {
    const { access } = this.unitOfWork.caller;
    return Object.hasOwn(this.given, field.name) && access.mayWrite(this.id ? 'update' : 'create', field);
  }

  async valueOf(field: Field): Promise<Known> {
    if (!this.values.has(field)) {
      // Initials that read each other in a circle stay unknown.
      this.values.set(field, undefined);
      this.values.set(
        field,
        await (this.isGiven(field) ? this.givenValue(field) : this.startingValue(field)),
      );
    }
    return this.values.get(field);
  }

  /** The value of a field's or an input's `initial`, rounded and checked as it will be on saving. */
  async computed(initial: Expression | undefined, input: Input): Promise<Known> {
    const expression = initial && (await this.filledIn(initial));
    const value = expression ? await evaluateForCaller(this.unitOfWork, expression, {}) : HIDDEN;
    const parsed = value !== HIDDEN && parseComputed(value, input);
    return parsed && parsed.ok ? parsed.value : undefined;
  }

  private async givenValue(field: Field): Promise<Known> {
    const parsed = parseFieldValue(field, this.given[field.name]);
    if (!parsed.ok) return undefined;
    const refs = refUsesIn(field, parsed.value);
    return (await danglingRefs(this.unitOfWork, refs, 'caller')).length === 0 ? parsed.value : undefined;
  }

  private async startingValue(field: Field): Promise<Known> {
    const { access, evalContext } = this.unitOfWork.caller;
    if (!access.mayRead(field) && !access.mayWrite('create', field)) return undefined;
    if (field.name === 'created_at') return evalContext.now;
    if (field.name === 'created_by') return evalContext.me?.id ?? null;
    if (field.system || isSequence(field) || field === this.entity.ownedBy?.via) return undefined;
    if (isState(field)) return field.values![0]!.value;
    if (!field.initial) return field.default ?? emptyValue(field);
    // A running number skips the numbers in the trash, which could reveal records that the caller may not
    // read.
    const readsAll = access.rowCondition(this.entity) === TRUE && access.memberCondition(field) === TRUE;
    return this.computed(readsAll ? await initialOf(this.unitOfWork, field) : field.initial, field);
  }

  /** The expression with this record's values in place of its fields, or undefined if one of them is not known. */
  private async filledIn(expression: Expression): Promise<Expression | undefined> {
    const whole = this.recordAt(expression);
    if (whole) return whole.saved();
    const owner = expression.kind === 'field' && this.recordAt(expression.operands[0]);
    if (owner) return owner.fieldAsExpression(expression.field, expression);
    const operands: Expression[] = [];
    for (const operand of expression.operands) {
      const filled = await this.filledIn(operand);
      if (!filled) return undefined;
      operands.push(filled);
    }
    return withOperands(expression, operands);
  }

  private recordAt(expression: Expression): FormRecord | undefined {
    if (expression.kind === 'variable') return expression.name === 'self' ? this : undefined;
    const owner = expression.kind === 'field' && this.recordAt(expression.operands[0]);
    return owner && expression.field === owner.entity.ownedBy?.via ? owner.parent : undefined;
  }

  private saved(): Expression | undefined {
    return this.id ? literal(new RecordValue(this.entity, this.id), recordType(this.entity)) : undefined;
  }

  private async fieldAsExpression(field: Field, read: Expression): Promise<Expression | undefined> {
    const saved = this.saved();
    if (saved && !this.isGiven(field)) return withOperands(read, [saved]);
    if (field.formula)
      return this.unitOfWork.caller.access.mayRead(field) ? this.filledIn(field.formula) : undefined;
    const value = await this.valueOf(field);
    return value === undefined ? undefined : literalOf(value, field);
  }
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
