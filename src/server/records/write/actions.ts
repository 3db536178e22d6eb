import type { Action, Row } from '../../../core/definition/model.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { RecordValue, type Value } from '../../../core/expression/values.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { readInputs } from '../inputs.ts';
import { grantsHolding, guardReason, startsFrom, stateLabel } from '../verdicts.ts';
import { Operation, runaway } from './operation.ts';
import type { Body } from '../../../core/protocol/body.ts';
import { runSteps, type Run } from './steps.ts';
import type { Cause, Place, Transaction } from './transaction.ts';

/** An action on a record. */
export interface Subject extends Place {
  action: Action;
  id: string;
}

const newCause = (): Cause => ({ chain: [], spent: { writes: 0 } });

async function environmentOf(
  { workspace, written }: Transaction,
  { action: { entity }, id }: Subject,
  variables: Record<string, Value>,
): Promise<Environment> {
  const row = (await workspace.unrestrictedRow(entity, id))!;
  const old = written.has(id) ? written.get(id)!.old : row;
  return workspace.environment({
    ...variables,
    self: RecordValue.of(entity, row),
    old: old && RecordValue.of(entity, old),
  });
}

async function perform(
  transaction: Transaction,
  subject: Subject,
  inputs: Record<string, Value>,
  before: Cause,
  logged: boolean,
): Promise<void> {
  const { action, id } = subject;
  const { entity, state, to } = action;
  const { limits } = transaction.caller;
  const cause = { chain: [...before.chain, `${entity.name}.${action.name}`], spent: before.spent };
  if (cause.chain.length > limits.actionDepth) throw runaway(cause, limits, 'actionDepth');

  const operation = new Operation(transaction, false, { action, id, cause });
  operation.spend();
  const written = await operation.note(entity, id, [action.name], subject);
  written.inputs = { ...written.inputs, ...inputs };
  const moves = state && to && (await transaction.workspace.unrestrictedRow(entity, id))![state.name] !== to;
  if ((logged || moves) && !written.deleted)
    await operation.touch(entity, id, 'update', subject, moves ? { [state.name]: to } : {});
  const run: Run = {
    operation,
    subject,
    environment: (variables) => environmentOf(transaction, subject, variables),
    runAnother: (other, body) => runForStep(operation, other, body),
  };
  await runSteps(run, action.steps, { ...inputs });
  operation.writeHistory();
  transaction.options.observer?.ran(action);
}

async function requireState({ workspace }: Transaction, { action, id }: Subject): Promise<Row> {
  const { entity, state } = action;
  const row = (await workspace.unrestrictedRow(entity, id))!;
  if (startsFrom(action, row)) return row;
  const [visible] = await workspace.selectVisible({ entity, ids: [id], fields: [state!] });
  const label = stateLabel(entity, state!.name, visible);
  throw new Refusal(
    'WRONG_STATE',
    workspace.caller.messages.wrongState({ action: action.label, entity: entity.label, state: label }),
  );
}

/** The action's inputs, once they and its guard have passed. */
async function admit(
  transaction: Transaction,
  subject: Subject,
  body: Body,
  scope: 'caller' | 'unrestricted',
): Promise<Record<string, Value>> {
  const { workspace } = transaction;
  const environment = await environmentOf(transaction, subject, {});
  const { values, faults } = await readInputs(workspace, subject.action, body, environment, scope);
  for (const { name, initial } of subject.action.input.values()) {
    if (initial && !Object.hasOwn(body, name))
      await transaction.withholding?.note({ variable: `input.${name}` }, initial, environment);
  }
  const reason =
    faults.length > 0
      ? null
      : await guardReason(workspace, subject.action, await environmentOf(transaction, subject, values));
  if (faults.length === 0 && !reason) return values;
  for (const fault of reason ? [{ ...reason, field: null }] : faults)
    transaction.refuse(subject, fault.field, fault);
  throw invalid(transaction.violations);
}

async function runForStep(outer: Operation, subject: Subject, body: Body): Promise<void> {
  const { transaction } = outer;
  await requireState(transaction, subject);
  const inputs = await admit(transaction, subject, body, 'unrestricted');
  outer.writeHistory();
  await perform(transaction, subject, inputs, outer.running!.cause, false);
}

/** The caller runs an action on a record that they may read. */
export async function runForCaller(transaction: Transaction, subject: Subject, body: Body): Promise<void> {
  const { workspace, caller } = transaction;
  const { action } = subject;
  const row = await requireState(transaction, subject);
  const grants = await grantsHolding(workspace, caller.access.grants(action.entity, action.name), row);
  if (grants.length === 0)
    throw caller.forbidden(caller.messages.mayNotRun({ action: action.label, entity: action.entity.label }));
  transaction.options.observer?.granted(grants);
  await perform(transaction, subject, await admit(transaction, subject, body, 'caller'), newCause(), true);
}

/** Runs a trigger or a timer, unless its `from` or `when` is unmet. It leaves a trace only where it changes something. */
export async function runIfDue(
  transaction: Transaction,
  subject: Subject,
  cause = newCause(),
): Promise<boolean> {
  const { action, id } = subject;
  if (!startsFrom(action, (await transaction.workspace.unrestrictedRow(action.entity, id))!)) return false;
  if (action.guard && !(await holds(action.guard, await environmentOf(transaction, subject, {}))))
    return false;
  await perform(transaction, subject, {}, cause, false);
  return true;
}
