import type { Entity, Field, Ref } from '../definition/model.ts';
import type { Expression } from './expression.ts';
import type { RecordValue, Value } from './values.ts';

/** Who is asking, and when: the same for every expression of one request. */
export interface EvalContext {
  me: RecordValue | null;
  /** The roles that `me` holds, with those that they include. */
  roles: ReadonlySet<string>;
  now: string;
  today: string;
  timezone: string;
  locale: string;
}

/** How the evaluator reaches stored records. */
export interface RecordSource {
  field(record: RecordValue, field: Field): Promise<Value>;
  /** The records of an entity, oldest first; with `via`, only those that refer to the given record. */
  list(entity: Entity, via?: { ref: Ref; id: string }): Promise<RecordValue[]>;
  /** Answers a whole question about records at once. The expression has no free variables. */
  query?(expression: Expression): Promise<Value>;
  /** Throws when a read's time is up. */
  checkTime?(): void;
}

export interface Environment {
  evalContext: EvalContext;
  source: RecordSource;
  /** `self`, `old`, `it`, `input.NAME` and items. What is missing is null. */
  variables: Readonly<Record<string, Value>>;
}

export function contextValue(name: string, evalContext: EvalContext): Value | undefined {
  return name === 'me' || name === 'now' || name === 'today' ? evalContext[name] : undefined;
}
