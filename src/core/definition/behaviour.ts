import type { Expression, Placeholder, Template } from '../expression/expression.ts';
import type { Entity, Field, Input, Ref } from './model.ts';

/** What a person is told when a rule or guard refuses them. */
export interface RuleMessage {
  code: string;
  message: Template;
  /** Set where the message is the product's and not the app's. Gives it in the reader's language. */
  localized?: (language: string) => string;
}

export interface RuleBase {
  /** Where it stands in the file; null for one that a field implies. */
  line: number | null;
  when: Expression | null;
  field: string | null;
  /** Where this holds, breaking the rule only needs confirming. */
  warn: Expression | null;
  ruleMessage: RuleMessage | null;
}

export interface CheckRule extends RuleBase {
  kind: 'check';
  condition: Expression;
  on: string[];
}

export interface AlwaysRule extends RuleBase {
  kind: 'always';
  entity: Entity;
  condition: Expression;
}

export interface UniqueRule extends RuleBase {
  kind: 'unique';
  entity: Entity;
  fields: Field[];
}

export interface OverlapRule extends RuleBase {
  kind: 'no_overlap';
  entity: Entity;
  from: Field;
  to: Field;
  /** Whether a record with no `to` runs on for ever. */
  openEnded: boolean;
  /** `per`: only records that share these can overlap. */
  fields: Field[];
}

export interface LockRule extends RuleBase {
  kind: 'lock';
  condition: Expression;
  except: string[];
}

/** A rule that two records break together. */
export type PairRule = UniqueRule | OverlapRule;

export type Rule = CheckRule | AlwaysRule | PairRule | LockRule;

/** One step from a record: along a ref or, if inverse, to the records whose ref points at it. */
export interface Hop {
  ref: Ref;
  inverse: boolean;
}

/** Says that an invariant reads these fields on the records that it reaches through these hops. */
export interface InvariantDependency {
  rule: AlwaysRule | PairRule;
  hops: Hop[];
  fields: Set<Field>;
}

export interface Action {
  name: string;
  entity: Entity;
  line: number;
  label: string;
  help: string | null;
  state: Field | null;
  from: string[] | null;
  to: string | null;
  /** A trigger's events. */
  on: string[] | null;
  /** A timer's schedule. */
  every: string | null;
  /** Whether the records that it can run on appear in the inbox. */
  awaited: boolean;
  showWhen: Expression | null;
  guard: Expression | null;
  ruleMessage: RuleMessage | null;
  input: Map<string, Input>;
  steps: Step[];
}

export interface Loop {
  variable: string;
  list: Expression;
  /** The item, as a message prints it. */
  shown: Placeholder;
}

export interface Step {
  loops: Loop[];
  condition: Expression | null;
  op: StepOperation;
  /** Set where refused items are skipped: the variable that lists them for later steps. */
  skipped: string | null;
}

/** What a step does. `records` is always a list. */
export type StepOperation =
  | { kind: 'set'; values: Map<Field, Expression> }
  | { kind: 'create'; entity: Entity; values: Map<Field, Expression>; as: string | null }
  | { kind: 'update'; entity: Entity; records: Expression; variable: string; values: Map<Field, Expression> }
  | { kind: 'delete'; entity: Entity; records: Expression }
  | { kind: 'run'; action: Action; records: Expression; input: Map<string, Expression> }
  | { kind: 'notify'; records: Expression; message: Template; leadsTo: Expression | null }
  | { kind: 'call'; webhook: Webhook }
  | { kind: 'do'; steps: Step[] };

/**
 * The template for the JSON of a named query or a webhook. Each value is an expression, an object, or a list
 * with an object for each iteration of some loops.
 */
export type JsonTemplate = Map<
  string,
  Expression | JsonTemplate | { loops: Loop[]; jsonTemplate: JsonTemplate }
>;

export interface NamedQuery {
  name: string;
  label: string;
  help: string | null;
  input: Map<string, Input>;
  /** Null for everyone who is signed in. */
  roles: string[] | null;
  returns: JsonTemplate;
}

export interface Webhook {
  name: string;
  label: string;
  help: string | null;
  entity: Entity | null;
  /** The names of environment variables. */
  addressVariable: string;
  secretVariable: string | null;
  body: JsonTemplate;
}
