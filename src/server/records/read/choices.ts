import { guessableReads } from '../../../core/analysis/guesses.ts';
import type { Entity, Input, Row } from '../../../core/definition/model.ts';
import { isBelow, treeOf } from '../../../core/definition/trees.ts';
import { and, equal, literal, not, recordType, self, TRUE } from '../../../core/expression/build.ts';
import { closeOver } from '../../../core/expression/close.ts';
import { evaluate } from '../../../core/expression/evaluate.ts';
import { conjuncts, substitute, type Expression } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { isState, parseFieldValue } from '../../../core/fields/field-types.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { newId } from '../ids.ts';
import { computeValue } from '../inputs.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { isBody, type Body } from '../../../core/protocol/body.ts';
import { danglingRefs, refUsesIn } from '../write/refs.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import type { Reader } from './reader.ts';

/** For a picker: which ref is being chosen, on which record, with which unsaved values. */
export interface Choosing {
  for?: string;
  record?: string;
  with?: string;
}

/**
 * Builds the record as the form has it. Values that the caller could not write are ignored, so they cannot be
 * used to probe hidden data.
 */
async function draftOf(unitOfWork: UnitOfWork, entity: Entity, id: unknown, values: Body): Promise<Row> {
  const { access } = unitOfWork.caller;
  const exists = typeof id === 'string' && Boolean(await unitOfWork.visibleRow(entity, id));
  const row: Row = exists ? { ...(await unitOfWork.unrestrictedRow(entity, id)) } : { id: newId() };
  for (const field of entity.fields.values()) {
    const given = Object.hasOwn(values, field.name) ? values[field.name] : undefined;
    if (field === entity.ownedBy?.via && isBody(given) && (!exists || given.id === row[field.name])) {
      row[field.name] = unitOfWork.addUnsavedRow(
        await draftOf(unitOfWork, entity.ownedBy.via.target, given.id, given),
      );
    } else if (given !== undefined && access.mayWrite(exists ? 'update' : 'create', field)) {
      const parsed = parseFieldValue(field, given);
      const refs = parsed.ok ? refUsesIn(field, parsed.value) : [];
      if (parsed.ok && (await danglingRefs(unitOfWork, refs, 'caller')).length === 0)
        row[field.name] = parsed.value;
    } else if (!exists) {
      const start =
        field.initial && (await computeValue(field.initial, field, unitOfWork.about(entity, row)));
      const value = start?.ok ? start.value : isState(field) ? field.values?.[0]?.value : field.default;
      if (value !== undefined) row[field.name] = value;
    }
  }
  return row;
}

function chosenRef(
  { caller: { app, access } }: Reader,
  target: Entity,
  path: string,
): { entity: Entity; ref: Input } {
  const [entityName = '', name = '', inputName, columnName] = path.split('.');
  const entity = app.entities.get(entityName);
  const field = entity?.fields.get(name);
  const writable =
    field && (access.mayWrite('create', field) || access.mayWrite('update', field)) ? field : undefined;
  const input =
    entity && access.may(name, entity) ? entity.actions.get(name)?.input.get(inputName ?? '') : undefined;
  const column = columnName === undefined ? undefined : input?.table?.columns.get(columnName);
  const ref = inputName === undefined ? writable : columnName === undefined ? input : column;
  if (!entity || ref?.target !== target)
    throw badRequest(`for must name a ref to ${target.name} that you may set.`);
  // The record of a column is that of its row.
  return { entity: column ? input!.target! : entity, ref };
}

export function parseValues(text = '{}'): Body {
  try {
    const values: unknown = JSON.parse(text);
    if (isBody(values)) return values;
  } catch {
    // Refused below.
  }
  throw badRequest('with must be a JSON object.');
}

/** In a tree, a record is offered neither itself nor those below it. Unlike a `where`, this is judged in the caller's view. */
export function withoutCircles(
  reader: Reader,
  target: Entity,
  { for: path, record }: Choosing,
): Expression[] {
  const tree = treeOf(target);
  if (!tree || !path || !looksLikeId(record) || chosenRef(reader, target, path).ref !== tree) return [];
  const [candidate, own] = [self(target), literal(new RecordValue(target, record), recordType(target))];
  return [not(equal(candidate, own)), not(isBelow(candidate, own, tree))];
}

/** The ref's `where` as a condition on the candidate, with all that concerns the record itself worked out. */
export async function choiceConditions(
  reader: Reader,
  target: Entity,
  choosing: Choosing,
): Promise<Expression[]> {
  if (!choosing.for) {
    if (choosing.record ?? choosing.with) throw badRequest('record and with go with for.');
    return [];
  }
  const { entity, ref } = chosenRef(reader, target, choosing.for);
  // A condition that compares a hidden value with a typed one would let the caller test guesses against all
  // records at once.
  const { access } = reader.caller;
  const tests = (ref.where ? conjuncts(ref.where) : []).filter(
    (test) => guessableReads(access, test, [null]).length === 0,
  );
  if (tests.length === 0) return [];
  const unitOfWork = new UnitOfWork(reader.caller, reader.connection);
  const environment = unitOfWork.about(
    entity,
    await draftOf(unitOfWork, entity, choosing.record, parseValues(choosing.with)),
  );
  const closed = await closeOver(and([TRUE, ...tests]), ['it'], (part) => evaluate(part, environment));
  return [substitute(closed, 'it', self(target))];
}
