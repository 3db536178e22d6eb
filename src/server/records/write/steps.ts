import type { StepOperation, Entity, Field, Loop, Row, Step } from '../../../core/definition/model.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { evaluate, holds } from '../../../core/expression/evaluate.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { RecordValue, toFieldValue, type Value } from '../../../core/expression/values.ts';
import { isSequence, sameValueOf } from '../../../core/fields/field-types.ts';
import { newId } from '../ids.ts';
import { computeValue } from '../inputs.ts';
import type { ActionTarget } from './actions.ts';
import { advanceTypedSequences, newRecord } from './new-record.ts';
import { runaway, type WriteOperation } from './operation.ts';
import { callWebhook, notify } from './outgoing.ts';
import type { Body } from '../../../core/protocol/body.ts';
import { doOrSkip } from './skipping.ts';
import type { Cause, RequestLocation, Transaction, WrittenRecord } from './transaction.ts';
import { checkDeletion, moveToTrash } from './trash.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

type Variables = Record<string, Value>;

/** An action under way. */
export interface ActionRun {
  operation: WriteOperation;
  subject: ActionTarget;
  /** With `self` as it stands now. */
  environment(variables: Variables): Promise<Environment>;
  runAnother(subject: ActionTarget, input: Body): Promise<void>;
  /** The same action at the same point, writing through another transaction. */
  within(transaction: Transaction): ActionRun;
  /** Does the work, and then at once runs the triggers that it sets off on other records than the action's own. */
  withTriggers(work: () => Promise<unknown>): Promise<void>;
}

function placeOf({ subject }: ActionRun, id: string): RequestLocation {
  return { path: id === subject.id ? subject.path : null, request: subject.request };
}

/** All values are computed before any is written. */
async function computeValues(
  run: ActionRun,
  id: string,
  values: Map<Field, Expression>,
  environment: Environment,
): Promise<Row> {
  const { transaction } = run.operation;
  const row: Row = {};
  for (const [field, expression] of values) {
    const parsed = await computeValue(
      expression,
      inLanguage(field, transaction.caller.language),
      environment,
    );
    await transaction.redaction?.note({ field, id }, expression, environment);
    if (parsed.ok) row[field.name] = parsed.value;
    else
      transaction.refuseValue({ ...placeOf(run, id), id }, field, {
        code: 'BAD_VALUE',
        message: parsed.message,
      });
  }
  if (typeof row.email === 'string' && [...values.keys()][0]?.entity === transaction.caller.app.user)
    row.email = row.email.toLowerCase();
  return row;
}

/** Values that steps write are validated at the end, since a later step may still fill a required field. */
function checkLater(written: WrittenRecord, fields: Field[]): void {
  written.setBySteps = new Set([...(written.setBySteps ?? []), ...fields]);
  written.typedSequence ||= fields.some(isSequence);
}

async function update(
  run: ActionRun,
  entity: Entity,
  id: string,
  values: Map<Field, Expression>,
  environment: Environment,
): Promise<void> {
  const { operation } = run;
  const { transaction } = operation;
  if (transaction.written.get(id)?.deleted) return;
  const [computed, row] = [
    await computeValues(run, id, values, environment),
    (await transaction.unitOfWork.unrestrictedRow(entity, id))!,
  ];
  const changed = [...values.keys()].filter(
    (field) =>
      Object.hasOwn(computed, field.name) && !sameValueOf(field, computed[field.name], row[field.name]),
  );
  if (changed.length === 0) return;
  await advanceTypedSequences(transaction, changed, computed);
  await operation.touch(
    entity,
    id,
    'update',
    placeOf(run, id),
    Object.fromEntries(changed.map(({ name }) => [name, computed[name] ?? null])),
  );
  checkLater(transaction.written.get(id)!, changed);
}

async function create(
  run: ActionRun,
  { entity, values }: StepOperation & { kind: 'create' },
  environment: Environment,
): Promise<RecordValue> {
  const { operation } = run;
  const id = newId();
  const place = placeOf(run, id);
  const given = await computeValues(run, id, values, environment);
  await advanceTypedSequences(operation.transaction, [...values.keys()], given);
  const fields = [...entity.fields.values()].filter(
    (field) => values.has(field) || (field.required && !isSequence(field) && !field.system),
  );
  const row = await newRecord(
    operation.transaction,
    { ...place, entity, id, values: given },
    new Set(fields),
  );
  await operation.transaction.redaction?.noteCreated(entity, row, given);
  checkLater(await operation.create(entity, row, place), fields);

  return new RecordValue(entity, id);
}

/** Each of the records once, as long as it has not been deleted meanwhile. */
async function* recordsOf(
  { operation }: ActionRun,
  list: Expression,
  environment: Environment,
): AsyncGenerator<RecordValue, void, void> {
  const listed = (await evaluate(list, environment)) as (RecordValue | null)[];
  for (const [id, entity] of new Map(
    listed.flatMap((record) => (record ? [[record.id, record.entity]] : [])),
  ))
    if (!operation.transaction.written.get(id)?.deleted) yield new RecordValue(entity, id);
}

async function runAction(
  run: ActionRun,
  op: StepOperation & { kind: 'run' },
  id: string,
  environment: Environment,
): Promise<void> {
  const input: Body = {};
  for (const [name, expression] of op.input) {
    input[name] = toFieldValue(await evaluate(expression, environment), op.action.input.get(name)!);
    await run.operation.transaction.redaction?.note({ variable: `input.${name}` }, expression, environment);
  }
  await run.runAnother({ action: op.action, id, path: null, request: run.subject.request }, input);
}

async function perform(run: ActionRun, op: StepOperation, variables: Variables): Promise<RecordValue | void> {
  const { operation, subject } = run;
  const environment = await run.environment(variables);
  switch (op.kind) {
    case 'do':
      return runSteps(run, op.steps, { ...variables });
    case 'set':
      return update(run, subject.action.entity, subject.id, op.values, environment);
    case 'create':
      return create(run, op, environment);
    case 'call':
      return callWebhook(operation, op.webhook, environment);
    case 'update':
      for await (const record of recordsOf(run, op.records, environment)) {
        const current = await run.environment({ ...variables, [op.variable]: record });
        await update(run, op.entity, record.id, op.values, current);
      }
      return;
    case 'notify':
      for await (const { id } of recordsOf(run, op.records, environment))
        await notify(operation, id, op, await run.environment(variables));
      return;
    case 'delete':
      for await (const { id } of recordsOf(run, op.records, environment)) {
        const place = { ...placeOf(run, id), path: null };
        await moveToTrash(operation, await checkDeletion(operation, op.entity, id, place), id, place);
      }
      return;
    case 'run':
      for await (const { id } of recordsOf(run, op.records, environment))
        await runAction(run, op, id, await run.environment(variables));
      return;
    default:
      return op satisfies never;
  }
}

const iterationCounts = new WeakMap<Cause['spent'], number>();

/** Loops that write nothing must end too: nested ranges could otherwise hold the transaction for hours. */
function countIteration({ operation: { running, transaction } }: ActionRun): void {
  const { limits } = transaction.caller;
  const { cause } = running!;
  const iterations = (iterationCounts.get(cause.spent) ?? 0) + 1;
  if (iterations > limits.replyRecords) throw runaway(cause, limits, 'replyRecords');
  iterationCounts.set(cause.spent, iterations);
}

/** Yields the variables for each iteration of a step's loops. */
async function* iterationsOf(
  run: ActionRun,
  [loop, ...inner]: Loop[],
  variables: Variables,
): AsyncGenerator<Variables, void, void> {
  if (!loop) return yield variables;
  for (const item of (await evaluate(loop.list, await run.environment(variables))) as Value[]) {
    countIteration(run);
    // A listed record is read afresh at each use, since steps may change it.
    const isOld =
      item instanceof RecordValue && item.row === run.operation.transaction.written.get(item.id)?.old;
    yield* iterationsOf(run, inner, {
      ...variables,
      [loop.variable]: item instanceof RecordValue && !isOld ? new RecordValue(item.entity, item.id) : item,
    });
  }
}

/** `variables` gains the records that the steps name with `as`, and the items that they skip. */
export async function runSteps(run: ActionRun, steps: Step[], variables: Variables): Promise<void> {
  for (const { loops, condition, op, skipped } of steps) {
    const refused: Value[] = [];
    for await (const iteration of iterationsOf(run, loops, variables)) {
      if (condition && !(await holds(condition, await run.environment(iteration)))) continue;
      const work = async (within: ActionRun): Promise<void> => {
        const created = await perform(within, op, iteration);
        if (created && within === run && op.kind === 'create' && op.as) variables[op.as] = created;
      };
      if (!skipped) await work(run);
      else if (!(await doOrSkip(run, loops, iteration, work)))
        refused.push(iteration[loops.at(-1)!.variable]!);
    }
    if (skipped) variables[skipped] = refused;
  }
}
