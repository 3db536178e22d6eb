import type { Expression, Template } from '../expression/expression.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import type { FieldValue } from '../protocol/records.ts';

/** A record's values by field name, in their JSON spelling. */
export type Row = Record<string, FieldValue>;

export type Plain = string | boolean | null | Plain[] | { [key: string]: Plain };

/** A definition that has been parsed, resolved and type-checked. Nothing changes it once it is loaded. */
export interface App {
  name: string;
  purpose: string | null;
  timezone: string;
  locale: string;
  constants: Map<string, Expression>;
  entities: Map<string, Entity>;
  user: Entity;
  roles: Map<string, Role>;
  screens: TableScreen[];
  /** The text of `app.yaml`. */
  source: string;
  /** The same as data, with numbers as they were written, for comparing two definitions. */
  document: Plain;
}

export interface Entity {
  name: string;
  label: string;
  plural: string;
  help: string | null;
  title: Field | null;
  key: Field;
  /** `id`, then the app's fields in order, then the other system fields. */
  fields: Map<string, Field>;
  /** The lists that `inverse` names. */
  lists: Map<string, List>;
  /** Every declared ref that points here, with or without an `inverse`. */
  referrers: Ref[];
  /** For an entity of lines, the list that holds them. */
  ownedBy: List | null;
  actions: Map<string, Action>;
  rules: Rule[];
  /** From the entity's `record` screen. */
  sections: Section[] | null;
}

/** A field of an entity or of an action's input. */
export interface Input extends FieldSpec {
  target?: Entity;
  initial?: Expression;
}

export interface Field extends Input {
  entity: Entity;
  system: boolean;
  unique: boolean;
  readonly: boolean;
  formula?: Expression;
}

export interface Ref extends Field {
  target: Entity;
}

export interface List {
  name: string;
  label: string;
  via: Ref;
  owned: boolean;
}

export interface Section {
  label: string;
  items: string[];
}

/** What a person is told when a rule or guard refuses them. */
export interface Objection {
  code: string;
  message: Template;
}

interface RuleBase {
  when: Expression | null;
  field: string | null;
  objection: Objection | null;
}

export interface CheckRule extends RuleBase {
  kind: 'check';
  condition: Expression;
  on: string[];
}

export interface UniqueRule extends RuleBase {
  kind: 'unique';
  fields: Field[];
}

export interface LockRule extends RuleBase {
  kind: 'lock';
  condition: Expression;
  except: string[];
}

export type Rule = CheckRule | UniqueRule | LockRule;

export interface Action {
  name: string;
  label: string;
  help: string | null;
  state: Field | null;
  from: string[] | null;
  to: string | null;
  guard: Expression | null;
  objection: Objection | null;
  input: Map<string, Input>;
  steps: Step[];
}

export interface Step {
  kind: 'set';
  condition: Expression | null;
  values: Map<Field, Expression>;
}

export interface Role {
  name: string;
  label: string;
  help: string | null;
  /** This role and all that it includes, however indirectly. */
  holds: Set<string>;
  /** Its own grants, with those that its lines inherit from their parents. */
  grants: Grant[];
}

export interface Grant {
  entity: Entity;
  can: Set<string>;
  where: Expression | null;
  /** The fields and lists that it covers; null for all. */
  covers: Set<string> | null;
  /** For a line: the parent's permission that this grant stands for. */
  inherited: 'read' | 'create' | 'update' | null;
}

export interface SortKey {
  path: Field[];
  descending: boolean;
}

export interface TableScreen {
  type: 'table';
  name: string;
  label: string;
  help: string | null;
  path: string;
  entity: Entity;
  where: Expression | null;
  columns: Field[][] | null;
  sort: SortKey[];
  roles: string[] | null;
}

export function isRef(field: Field): field is Ref {
  return field.target !== undefined;
}

export function isStored(field: Field): boolean {
  return field.formula === undefined;
}

export function storedFields(entity: Entity): Field[] {
  return [...entity.fields.values()].filter(isStored);
}

export function declaredFields(entity: Entity): Field[] {
  return [...entity.fields.values()].filter((field) => !field.system);
}

export function ownedLists(entity: Entity): List[] {
  return [...entity.lists.values()].filter((list) => list.owned);
}

/** For names that the product itself defines, such as `id`. */
export function fieldOf(entity: Entity, name: string): Field {
  const field = entity.fields.get(name);
  if (!field) throw new Error(`${entity.name} has no field ${name}`);
  return field;
}

/** Whether callers, rather than the engine or an action, give this field its value. */
export function isWritable(field: Field): boolean {
  if (field.system || field.readonly || field.formula || field.type === 'state') return false;
  return field.type !== 'sequence' || field.editable === true;
}
