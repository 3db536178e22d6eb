import type { Action, Entity, Field, Step } from '../../../core/definition/model.ts';
import { operationsOf } from '../../../core/definition/parts.ts';
import { runIfDue } from './actions.ts';
import type { Cause, Transaction } from './transaction.ts';

interface Queued {
  action: Action;
  id: string;
  onDelete: boolean;
  cause: Cause | undefined;
}

/** Runs the triggers of all that has happened, and of all that they cause: first in, first out, each once for a record. */
export async function runTriggers(transaction: Transaction): Promise<void> {
  const { announced, written, faulty } = transaction;
  const queue: Queued[] = [];
  const waiting = new Set<string>();
  const enqueue = (): void => {
    for (const [id, { entity, events, cause }] of announced) {
      for (const action of entity.actions.values()) {
        const key = `${id} ${action.name}`;
        if (!action.on?.some((event) => events.has(event)) || waiting.has(key)) continue;
        waiting.add(key);
        queue.push({ action, id, cause, onDelete: events.has('delete') && action.on.includes('delete') });
      }
    }
    announced.clear();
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
