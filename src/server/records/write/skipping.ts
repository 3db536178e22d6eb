/*
 * Rules are tested at the end of a transaction, and what it has collected cannot be taken back in parts. So a step that
 * skips refused items tries each in a transaction of its own, which is always rolled back, and then writes it for real.
 */
import type { Loop } from '../../../core/definition/model.ts';
import { usesVariable } from '../../../core/expression/expression.ts';
import { RecordValue, type Value } from '../../../core/expression/values.ts';
import { Refusal, type RefusalCode } from '../../../core/protocol/problems.ts';
import { tryOut } from '../../db/savepoint.ts';
import { evaluateForCaller, HIDDEN, renderPlaceholder } from '../messages.ts';
import type { Variables } from './rule-checks.ts';
import { checkWritten } from './rules.ts';
import type { ActionRun } from './steps.ts';
import { Transaction } from './transaction.ts';
import { requireUnused } from './trash.ts';

/** A limit that is passed, unlike these, is no fault of one item. */
const ITEM_REFUSALS: RefusalCode[] = ['INVALID', 'WRONG_STATE', 'IN_USE'];

type Work = (run: ActionRun) => Promise<unknown>;

/** Why the work would be refused. */
async function refusalsOf(run: ActionRun, work: Work): Promise<string[]> {
  const { transaction, running } = run.operation;
  const { spent } = running!.cause;
  const [connection, writes] = [await transaction.unitOfWork.connection(), spent.writes];
  const trial = new Transaction(transaction.caller, connection, { ...transaction.options, redacts: false });
  const messages = await tryOut(connection, async () => {
    try {
      const tried = run.within(trial);
      await tried.withTriggers(() => work(tried));
      if (trial.violations.length === 0) await requireUnused(trial);
      await checkWritten(trial, 'at the end');
      return trial.violations.map(({ message }) => message);
    } catch (error) {
      if (!(error instanceof Refusal && ITEM_REFUSALS.includes(error.code))) throw error;
      return error.violations.length > 0
        ? error.violations.map(({ message }) => message)
        : [error.messageIn(transaction.caller.language)];
    }
  });
  // Work that is done twice counts once against the limits, and work that is refused counts too.
  if (messages.length === 0) spent.writes = writes;
  else transaction.actionWrites += trial.actionWrites;
  return [...new Set(messages)];
}

/**
 * What the caller is told that the item was. Steps see all data, so a plain value is named only if the caller could have
 * worked out its list themselves.
 */
async function nameOf(run: ActionRun, loops: Loop[], iteration: Variables): Promise<string | null> {
  const { transaction, running } = run.operation;
  const { variables } = await run.environment(iteration);
  const known = new Set<string>();
  const isRecord = (value: Value | undefined): boolean => value instanceof RecordValue;
  const isOwnInput = (name: string): boolean =>
    name.startsWith('input.') && running!.cause.chain.length === 1;
  const isDoubtful = (name: string): boolean =>
    Object.hasOwn(iteration, name) && !isRecord(variables[name]) && !known.has(name) && !isOwnInput(name);

  const names: string[] = [];
  for (const { variable, list, shown } of loops) {
    if (!isRecord(variables[variable])) {
      if (usesVariable(list, isDoubtful)) return null;
      const own = await evaluateForCaller(transaction.unitOfWork, list, variables);
      if (own === HIDDEN) return null;
      const [item, ...items] = [variables[variable], ...(own as Value[])].map(String);
      if (!items.includes(item!)) return null;
      known.add(variable);
    }
    const name = await renderPlaceholder(transaction.unitOfWork, shown, variables);
    if (name === HIDDEN) return null;
    names.push(name);
  }
  return names.filter(Boolean).join(', ') || null;
}

/** Does one iteration of a step, unless it would be refused. Says whether it was done. */
export async function doOrSkip(
  run: ActionRun,
  loops: Loop[],
  iteration: Variables,
  work: Work,
): Promise<boolean> {
  const messages = await refusalsOf(run, work);
  if (messages.length === 0) {
    await run.withTriggers(() => work(run));
    return true;
  }
  const { skipped } = run.operation.transaction;
  skipped.push({ request: run.subject.request, item: await nameOf(run, loops, iteration), messages });
  return false;
}
