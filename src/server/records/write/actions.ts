import type { Action, Entity, Field, Row, Step } from '../../../core/definition/model.ts';
import { inSentence } from '../../../core/definition/names.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { fromJson, RecordValue, type Value } from '../../../core/expression/values.ts';
import { isEmpty, parseFieldValue, requiredMessage } from '../../../core/fields/field-types.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { suggest } from '../../../core/suggest.ts';
import { grantsHolding, guardReason, startsFrom, stateLabel } from '../verdicts.ts';
import { computeValue } from './new-record.ts';
import type { Operation } from './operation.ts';
import type { Body } from './plan.ts';
import { danglingRefs, noSuchTarget, type RefUse } from './refs.ts';
import type { Place, Transaction } from './transaction.ts';

type Subject = Place & { entity: Entity; id: string };

async function readInputs(
  transaction: Transaction,
  action: Action,
  body: Body,
  place: Place,
  environment: Environment,
): Promise<Record<string, Value>> {
  for (const name of Object.keys(body).filter((key) => !action.input.has(key))) {
    const message =
      `"${action.label}" has no input "${name.slice(0, 100)}". ${suggest(name, action.input.keys()) ?? ''}`.trim();
    transaction.refuse(place, name.slice(0, 100), { code: 'UNKNOWN_FIELD', message });
  }
  const inputs: Record<string, Value> = {};
  const refs: RefUse[] = [];
  for (const [name, field] of action.input) {
    const given = Object.hasOwn(body, name);
    const parsed =
      !given && field.initial
        ? await computeValue(field.initial, field, environment)
        : parseFieldValue(field, given ? body[name] : field.default);
    if (!parsed.ok) transaction.refuse(place, name, { code: 'BAD_VALUE', message: parsed.message });
    else if (field.required && isEmpty(parsed.value))
      transaction.refuse(place, name, { code: 'REQUIRED', message: requiredMessage(field) });
    else {
      inputs[`input.${name}`] = fromJson(parsed.value, typeOfField(field));
      if (given && field.target)
        for (const id of [parsed.value ?? []].flat()) refs.push({ field, id: id as string });
    }
  }
  for (const { field } of await danglingRefs(transaction.workspace, refs, 'caller'))
    transaction.refuse(place, field.name, noSuchTarget(field));
  return inputs;
}

/** All values of one `set` are computed before any is written. */
async function runSet(
  operation: Operation,
  subject: Subject,
  step: Step,
  environment: Environment,
): Promise<void> {
  const { transaction } = operation;
  if (step.condition && !(await holds(step.condition, environment))) return;
  const values: Row = {};
  for (const [field, expression] of step.values) {
    const parsed = await computeValue(expression, field, environment);
    if (parsed.ok) values[field.name] = parsed.value;
    else transaction.refuseValue(subject, field, { code: 'BAD_VALUE', message: parsed.message });
  }
  await operation.touch(subject.entity, subject.id, 'action', subject, values);
}

async function judgeWhatWasSet(transaction: Transaction, subject: Subject, action: Action): Promise<void> {
  const row = (await transaction.workspace.row(subject.entity, subject.id))!;
  const fields = [...new Set<Field>(action.steps.flatMap((step) => [...step.values.keys()]))];
  for (const field of fields.filter(({ required, name }) => required && isEmpty(row[name]))) {
    transaction.refuseValue(subject, field, { code: 'REQUIRED', message: requiredMessage(field) });
  }
  const refs = fields
    .filter(({ target, name }) => target && row[name] !== null)
    .map((field) => ({ field, id: row[field.name] as string }));
  for (const { field } of await danglingRefs(transaction.workspace, refs, 'authority'))
    transaction.refuseValue(subject, field, noSuchTarget(field));
}

/** Runs an action on a record that the caller may read, given as they see it. */
export async function runAction(
  operation: Operation,
  entity: Entity,
  visible: Row,
  action: Action,
  body: Body,
  place: Place,
): Promise<void> {
  const { transaction } = operation;
  const { workspace, caller } = transaction;
  const subject: Subject = { ...place, entity, id: visible.id as string };
  const row = (await workspace.row(entity, subject.id))!;
  const what = `this ${inSentence(entity.label)}`;
  if (!startsFrom(action, row)) {
    const state = stateLabel(entity, action.state!.name, visible) ?? 'in its present state';
    throw new Refusal('WRONG_STATE', `"${action.label}" is not possible while ${what} is ${state}.`);
  }
  if ((await grantsHolding(workspace, caller.access.grants(entity, action.name), row)).length === 0) {
    throw caller.forbidden(`You may not run "${action.label}" on ${what}.`);
  }

  const refusedBefore = transaction.violations.length;
  const inputs = await readInputs(transaction, action, body, place, workspace.about(entity, row));
  const environmentFor = (current: Row): Environment => {
    const written = transaction.written.get(subject.id);
    const old = written ? written.old : row;
    return workspace.environment({
      ...inputs,
      self: RecordValue.of(entity, current),
      old: old && RecordValue.of(entity, old),
    });
  };
  const reason =
    transaction.violations.length > refusedBefore
      ? null
      : await guardReason(workspace, action, environmentFor(row));
  if (reason) transaction.refuse(place, null, reason);
  if (transaction.violations.length > refusedBefore) throw invalid(transaction.violations);

  const transition = action.state && action.to ? { [action.state.name]: action.to } : {};
  await operation.touch(entity, subject.id, 'action', place, transition, action.name);
  const written = transaction.written.get(subject.id)!;
  written.inputs = { ...written.inputs, ...inputs };
  for (const step of action.steps)
    await runSet(operation, subject, step, environmentFor((await workspace.row(entity, subject.id))!));
  await judgeWhatWasSet(transaction, subject, action);
}
