import { isForAdminOnly } from '../../../core/definition/built-in-fields.ts';
import { isWritable, type Entity, type Field, type List, type Row } from '../../../core/definition/model.ts';
import { inSentence } from '../../../core/definition/names.ts';
import {
  isEmpty,
  isLinkList,
  isState,
  parseFieldValue,
  requiredMessage,
  sameValueOf,
} from '../../../core/fields/field-types.ts';
import { suggest } from '../../../core/suggest.ts';
import { newId } from '../ids.ts';
import type { WriteOperation } from './operation.ts';
import { tooManyLinks } from './refs.ts';
import type { RequestLocation } from './transaction.ts';
import { isBody, type Body } from '../../../core/protocol/body.ts';

/** A parsed request to write one record, which is not yet authorised or executed. */
export interface WritePlan extends RequestLocation {
  kind: 'create' | 'update' | 'delete';
  entity: Entity;
  id: string;
  /** The values that fit their fields. */
  values: Row;
  /** For an update, the record as the caller may read it. */
  shown?: Row;
  /** The fields that the caller sets, with or without success, and so needs a grant for. */
  given: Field[];
  lines: WritePlan[];
  parent: WritePlan | null;
}

export function withLines(plan: WritePlan): WritePlan[] {
  return [plan, ...plan.lines.flatMap(withLines)];
}

function mayGive(field: Field, plan: WritePlan, historical: boolean): boolean {
  if (field === plan.entity.ownedBy?.via) return plan.kind === 'create' && plan.parent === null;
  if (!historical) return isWritable(field);
  return field.system ? field.name.startsWith('created_') : !field.formula;
}

/**
 * `current` is the record as the caller may read it. Giving a readable field its current value counts as no
 * change.
 */
function readValue(
  operation: WriteOperation,
  plan: WritePlan,
  field: Field,
  input: unknown,
  current: Row | null,
): void {
  const { transaction } = operation;
  const given = isLinkList(field) && Array.isArray(input) ? [...new Set<unknown>(input)] : input;
  const parsed = parseFieldValue(field, given, transaction.caller.language);
  const isLogin = field.name === 'email' && plan.entity === transaction.caller.app.user;
  const value = parsed.ok
    ? isLogin
      ? ((parsed.value as string | null)?.toLowerCase() ?? null)
      : parsed.value
    : undefined;
  const givable = mayGive(field, plan, operation.historical);
  if (current) {
    if (Object.hasOwn(current, field.name) && sameValueOf(field, current[field.name], value)) return;
  } else {
    const hasDefault = givable && (field.default !== undefined || field.initial !== undefined);
    if (parsed.ok && isEmpty(value) && !hasDefault) return;
    if (field === plan.entity.ownedBy?.via && value === plan.parent?.id) return;
  }

  if (!givable) {
    const why = transaction.caller.messages.value[isState(field) ? 'onlyByAction' : 'readOnly'];
    return transaction.refuse(plan, field.name, { code: 'READ_ONLY', message: `${field.label} ${why}.` });
  }
  if (isForAdminOnly(field, plan.kind === 'create') && !transaction.caller.access.isAdmin) {
    throw transaction.caller.forbidden(transaction.caller.messages.adminOnly({ field: field.label }));
  }
  plan.given.push(field);
  if (!parsed.ok) return transaction.refuseValue(plan, field, { code: 'BAD_VALUE', message: parsed.message });
  if (field.required && isEmpty(value))
    return transaction.refuseValue(plan, field, {
      code: 'REQUIRED',
      message: requiredMessage(field, transaction.caller.language),
    });
  const excess = tooManyLinks(field, value, transaction.caller.language);
  if (excess) return transaction.refuseValue(plan, field, excess);
  plan.values[field.name] = value ?? null;
}

async function readLines(
  operation: WriteOperation,
  parent: WritePlan,
  list: List,
  input: unknown,
): Promise<void> {
  const { transaction } = operation;
  const { entity } = list.via;
  const items = input ?? [];
  if (!Array.isArray(items) || !items.every(isBody)) {
    return transaction.refuse(parent, list.name, {
      code: 'BAD_VALUE',
      message: `${list.label} must be a list of records.`,
    });
  }
  const referringTo = { ref: list.via, ids: parent.kind === 'create' ? [] : [parent.id] };
  const unclaimed = new Map(
    (await transaction.unitOfWork.selectVisible({ entity, referringTo })).map((row) => [row.id, row]),
  );
  const listPath = [parent.path, list.name].filter(Boolean).join('.');
  for (const [index, { id, ...body }] of items.entries()) {
    const place = { path: `${listPath}.${index}`, request: parent.request };
    const current = unclaimed.get(id as string);
    unclaimed.delete(id as string);
    if (current) {
      const line = await planUpdate(operation, entity, current, body, place, parent);
      if (line.given.length + line.lines.length > 0) parent.lines.push(line);
    } else if (id === undefined || id === null) {
      parent.lines.push(await planCreate(operation, entity, body, place, parent));
    } else {
      const message = `This is not one of the ${inSentence(list.label)} here, or it is listed twice.`;
      transaction.refuse(place, 'id', { code: 'BAD_VALUE', message });
    }
  }
  for (const id of unclaimed.keys())
    parent.lines.push(planDelete(entity, id as string, { path: listPath, request: parent.request }, parent));
}

async function readBody(
  operation: WriteOperation,
  plan: WritePlan,
  body: Body,
  current: Row | null,
): Promise<WritePlan> {
  const { transaction } = operation;
  const { entity } = plan;
  for (const name of Object.keys(body)) {
    const [field, list] = [entity.fields.get(name), entity.lists.get(name)];
    if (field) readValue(operation, plan, field, body[name], current);
    else if (list?.owned) await readLines(operation, plan, list, body[name]);
    else if (list)
      transaction.refuse(plan, name, {
        code: 'READ_ONLY',
        message: `${list.label} are changed on their own records.`,
      });
    else {
      const { access } = transaction.caller;
      const known = [...entity.fields.values()]
        .filter((one) => isWritable(one) && access.mayRead(one))
        .map((one) => one.name);
      const message =
        `${entity.label} has no field "${name.slice(0, 100)}". ${suggest(name, known) ?? ''}`.trim();
      transaction.refuse(plan, name.slice(0, 100), { code: 'UNKNOWN_FIELD', message });
    }
  }
  return plan;
}

function emptyPlan(
  kind: WritePlan['kind'],
  entity: Entity,
  id: string,
  { path, request }: RequestLocation,
  parent: WritePlan | null,
): WritePlan {
  return { kind, entity, id, path, request, values: {}, given: [], lines: [], parent };
}

export function planCreate(
  operation: WriteOperation,
  entity: Entity,
  body: Body,
  place: RequestLocation,
  parent: WritePlan | null,
  id = newId(),
): Promise<WritePlan> {
  const plan = emptyPlan('create', entity, id, place, parent);
  if (parent && entity.ownedBy) plan.values[entity.ownedBy.via.name] = parent.id;
  return readBody(operation, plan, body, null);
}

export function planUpdate(
  operation: WriteOperation,
  entity: Entity,
  current: Row,
  body: Body,
  place: RequestLocation,
  parent: WritePlan | null,
): Promise<WritePlan> {
  const plan = emptyPlan('update', entity, current.id as string, place, parent);
  plan.shown = current;
  return readBody(operation, plan, body, current);
}

export function planDelete(
  entity: Entity,
  id: string,
  place: RequestLocation,
  parent: WritePlan | null,
): WritePlan {
  return emptyPlan('delete', entity, id, place, parent);
}
