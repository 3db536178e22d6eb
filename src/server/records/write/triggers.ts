import type { Action, Entity, Field, Step } from '../../../core/definition/model.ts';
import { operationsOf } from '../../../core/definition/parts.ts';
import type { Cause, RequestLocation, Transaction } from './transaction.ts';

interface Queued {
  action: Action;
  id: string;
  onDelete: boolean;
  cause: Cause | undefined;
}

/** Runs one trigger, and says whether it was due. Actions set triggers off, so they hand this in. */
type TriggerRunner = (
  transaction: Transaction,
  subject: RequestLocation & { action: Action; id: string },
  cause?: Cause,
) => Promise<boolean>;

/**
 * Runs the triggers of all that has happened, and of all that they cause: first in, first out, each once for a record.
 * Those of the record `held` go on waiting.
 */
export async function runTriggers(
  transaction: Transaction,
  runIfDue: TriggerRunner,
  held?: string,
): Promise<void> {
  const { announced, written, faulty } = transaction;
  const queue: Queued[] = [];
  const waiting = new Set<string>();
  const enqueue = (): void => {
    for (const [id, { entity, events, cause }] of announced) {
      if (id === held) continue;
      announced.delete(id);
      for (const action of entity.actions.values()) {
        const key = `${id} ${action.name}`;
        if (!action.on?.some((event) => events.has(event)) || waiting.has(key)) continue;
        waiting.add(key);
        queue.push({ action, id, cause, onDelete: events.has('delete') && action.on.includes('delete') });
      }
    }
  };

  enqueue();
  for (const { action, id, onDelete, cause } of queue) {
    // After a refused value, triggers would only report follow-on errors, and so would rules about what the
    // triggers set.
    if (faulty.size > 0) {
      faulty.set(id, new Set([...(faulty.get(id) ?? []), ...fieldsSetBy(action.steps)]));
      continue;
    }
    const record = written.get(id)!;
    const isDue = (onDelete || !record.deleted) && !record.triggered?.includes(action);
    if (
      isDue &&
      (await runIfDue(transaction, { action, id, path: record.path, request: record.request }, cause))
    ) {
      record.triggered = [...(record.triggered ?? []), action];
    }
    waiting.delete(`${id} ${action.name}`);
    enqueue();
  }
}

/** Does the work and runs its triggers, as if it were a request of its own. So these may run again for later work. */
export async function withOwnTriggers(
  transaction: Transaction,
  runIfDue: TriggerRunner,
  held: string,
  work: () => Promise<void>,
): Promise<void> {
  const { announced, written } = transaction;
  const earlier = [...announced];
  announced.clear();
  await work();
  const ran: { id: string; action: Action }[] = [];
  const noting: TriggerRunner = (within, subject, cause) => {
    ran.push(subject);
    return runIfDue(within, subject, cause);
  };
  await runTriggers(transaction, noting, held);
  for (const { id, action } of ran) {
    const record = written.get(id)!;
    record.triggered = record.triggered?.filter((other) => other !== action);
  }
  const later = [...announced];
  announced.clear();
  for (const [id, { entity, events, cause }] of [...earlier, ...later])
    transaction.announce(entity, id, [...events], cause);
}

const filled = new WeakMap<Entity, ReadonlySet<Field>>();

function fieldsSetBy(steps: Step[]): Field[] {
  return operationsOf(steps).flatMap((op) => (op.kind === 'set' ? [...op.values.keys()] : []));
}

/** The required fields that a caller may leave empty on create, because a trigger may fill them. */
export function filledByTriggers(entity: Entity): ReadonlySet<Field> {
  if (!filled.has(entity)) {
    const triggers = [...entity.actions.values()].filter(
      ({ on }) => on?.includes('create') || on?.includes('change'),
    );
    filled.set(
      entity,
      new Set(triggers.flatMap(({ steps }) => fieldsSetBy(steps)).filter((field) => field.required)),
    );
  }
  return filled.get(entity)!;
}
