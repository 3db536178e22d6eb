import type { Action, Row } from '../../../core/definition/model.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { RecordValue, type Value } from '../../../core/expression/values.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { readInputs } from '../inputs.ts';
import { grantsHolding, guardReason, startsFrom, stateLabel } from '../access-checks.ts';
import { WriteOperation, runaway } from './operation.ts';
import type { Body } from '../../../core/protocol/body.ts';
import { runSteps, type ActionRun } from './steps.ts';
import type { Cause, RequestLocation, Transaction } from './transaction.ts';
import { withOwnTriggers } from './triggers.ts';

/** An action on a record. */
export interface ActionTarget extends RequestLocation {
  action: Action;
  id: string;
}

const newCause = (): Cause => ({ chain: [], spent: { writes: 0 } });

async function environmentOf(
  { unitOfWork, written }: Pick<Transaction, 'unitOfWork' | 'written'>,
  { action: { entity }, id }: ActionTarget,
  variables: Record<string, Value>,
): Promise<Environment> {
  const row = (await unitOfWork.unrestrictedRow(entity, id))!;
  const old = written.has(id) ? written.get(id)!.old : row;
  return unitOfWork.environment({
    ...variables,
    self: RecordValue.of(entity, row),
    old: old && RecordValue.of(entity, old),
  });
}

/** `began` is the transaction in which the action started, and which so knows its `old`. */
function actionRun(operation: WriteOperation, subject: ActionTarget, began: Transaction): ActionRun {
  const { transaction, running } = operation;
  return {
    operation,
    subject,
    environment: (variables) =>
      environmentOf({ unitOfWork: transaction.unitOfWork, written: began.written }, subject, variables),
    runAnother: (other, body) => runForStep(operation, other, body),
    within: (other) => actionRun(new WriteOperation(other, false, running), subject, began),
    withTriggers: (work) =>
      withOwnTriggers(transaction, runIfDue, subject.id, async () => {
        await work();
        operation.writeHistory();
      }),
  };
}

async function perform(
  transaction: Transaction,
  subject: ActionTarget,
  inputs: Record<string, Value>,
  before: Cause,
  logged: boolean,
): Promise<void> {
  const { action, id } = subject;
  const { entity, state, to } = action;
  const { limits } = transaction.caller;
  const cause = { chain: [...before.chain, `${entity.name}.${action.name}`], spent: before.spent };
  if (cause.chain.length > limits.actionDepth) throw runaway(cause, limits, 'actionDepth');

  const operation = new WriteOperation(transaction, false, { action, id, cause });
  operation.spend();
  const written = await operation.note(entity, id, [action.name], subject);
  written.inputs = { ...written.inputs, ...inputs };
  const moves = state && to && (await transaction.unitOfWork.unrestrictedRow(entity, id))![state.name] !== to;
  if ((logged || moves) && !written.deleted)
    await operation.touch(entity, id, 'update', subject, moves ? { [state.name]: to } : {});
  await runSteps(actionRun(operation, subject, transaction), action.steps, { ...inputs });
  operation.writeHistory();
  transaction.options.observer?.ran(action);
}

async function requireState({ unitOfWork }: Transaction, { action, id }: ActionTarget): Promise<Row> {
  const { entity, state } = action;
  const row = (await unitOfWork.unrestrictedRow(entity, id))!;
  if (startsFrom(action, row)) return row;
  const [visible] = await unitOfWork.selectVisible({ entity, ids: [id], fields: [state!] });
  const label = stateLabel(entity, state!.name, visible);
  throw new Refusal(
    'WRONG_STATE',
    unitOfWork.caller.messages.wrongState({ action: action.label, entity: entity.label, state: label }),
  );
}

/** The action's inputs, once they and its guard have passed. */
async function admit(
  transaction: Transaction,
  subject: ActionTarget,
  body: Body,
  scope: 'caller' | 'unrestricted',
): Promise<Record<string, Value>> {
  const { unitOfWork } = transaction;
  const environment = await environmentOf(transaction, subject, {});
  const { values, faults, computed } = await readInputs(unitOfWork, subject.action, body, environment, scope);
  for (const { variable, expression, environment: within } of computed)
    await transaction.redaction?.note({ variable }, expression, within);
  const reason =
    faults.length > 0
      ? null
      : await guardReason(unitOfWork, subject.action, await environmentOf(transaction, subject, values));
  if (faults.length === 0 && !reason) return values;
  for (const fault of reason ? [{ ...reason, field: null }] : faults)
    transaction.refuse(subject, fault.field, fault);
  throw invalid(transaction.violations);
}

async function runForStep(outer: WriteOperation, subject: ActionTarget, body: Body): Promise<void> {
  const { transaction } = outer;
  await requireState(transaction, subject);
  const inputs = await admit(transaction, subject, body, 'unrestricted');
  outer.writeHistory();
  await perform(transaction, subject, inputs, outer.running!.cause, false);
}

/** The caller runs an action on a record that they may read. */
export async function runForCaller(
  transaction: Transaction,
  subject: ActionTarget,
  body: Body,
): Promise<void> {
  const { unitOfWork, caller } = transaction;
  const { action } = subject;
  const row = await requireState(transaction, subject);
  const grants = await grantsHolding(unitOfWork, caller.access.grants(action.entity, action.name), row);
  if (grants.length === 0)
    throw caller.forbidden(caller.messages.mayNotRun({ action: action.label, entity: action.entity.label }));
  transaction.options.observer?.granted(grants);
  await perform(transaction, subject, await admit(transaction, subject, body, 'caller'), newCause(), true);
}

/** Runs a trigger or a timer, unless its `from` or `when` is unmet. It leaves a trace only where it changes something. */
export async function runIfDue(
  transaction: Transaction,
  subject: ActionTarget,
  cause = newCause(),
): Promise<boolean> {
  const { action, id } = subject;
  if (!startsFrom(action, (await transaction.unitOfWork.unrestrictedRow(action.entity, id))!)) return false;
  if (action.guard && !(await holds(action.guard, await environmentOf(transaction, subject, {}))))
    return false;
  await perform(transaction, subject, {}, cause, false);
  return true;
}
