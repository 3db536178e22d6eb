import type { Expression } from '../expression/expression.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import { isSequence, isState } from '../fields/field-types.ts';
import type { RenameMap } from '../migration/rename-map.ts';
import type { FieldValue } from '../protocol/records.ts';
import type { Action, NamedQuery, Rule, InvariantDependency, Webhook } from './behaviour.ts';
import type { Screen } from './screens.ts';

/** A record's values by field name, in their JSON spelling. */
export type Row = Record<string, FieldValue>;

export type * from './behaviour.ts';

export type Plain = string | boolean | null | Plain[] | { [key: string]: Plain };

/** A definition that has been parsed, resolved and type-checked. Nothing changes it once it is loaded. */
export interface App {
  name: string;
  purpose: string | null;
  timezone: string;
  locale: string;
  /** The language of messages about the app, if it differs from the locale's. See `inLanguage`. */
  language?: string;
  constants: Map<string, Expression>;
  entities: Map<string, Entity>;
  user: Entity;
  roles: Map<string, Role>;
  screens: Screen[];
  queries: Map<string, NamedQuery>;
  webhooks: Map<string, Webhook>;
  /** Every expression in the definition, from which indexes are derived. */
  expressions: Expression[];
  /** The `was`, `fill` and `map` keys, by `SchemaKey`. */
  past: Map<string, MigrationHints>;
  /** Set while the app is tried as a draft: what it renames. The database then has the applied names and indexes. */
  unapplied?: RenameMap;
  /** The text of `app.yaml`. */
  source: string;
  /** The file as plain data, with numbers as they were written, for comparing two definitions. */
  document: Plain;
}

/** The keys `was`, `fill` and `map`, which say how stored data carries over from the applied definition. */
export interface MigrationHints {
  was?: string;
  fill?: string;
  map?: Map<string, string | null>;
}

export interface Entity {
  name: string;
  /** The table's name. That is the entity's name, except while a change is previewed. */
  table: string;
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
  /** The text of its named expressions, which are checked anew in each place that uses them. */
  defines: Map<string, string>;
  /** The `always` rules, of any entity, that read this one through refs and lists. */
  watchers: InvariantDependency[];
  /** The formulas that are read from `old`, and so must be computed before a record changes. */
  remembered: Set<Field>;
  /** From the entity's `record` screen. */
  sections: Section[] | null;
  /** From the keys `comments` and `history`; null where the key is not given. */
  audiences: Record<RecordPart, Audience | null>;
}

/** The parts of a record besides its fields. Each can have a smaller audience than the record. */
export const RECORD_PARTS = ['comments', 'history'] as const;
export type RecordPart = (typeof RECORD_PARTS)[number];

/** Which of a record's readers also read its comments or its history. */
export interface Audience {
  /** A reader must hold one of these roles. Null allows any role. */
  roles: string[] | null;
  where: Expression | null;
}

/** A field of an entity or of an action's input. */
export interface Input extends FieldSpec {
  target?: Entity;
  measuredBy?: MeasuredBy;
  initial?: Expression;
  /** What a ref may be set to. The candidate is `it`. */
  where?: Expression;
  showWhen?: Expression;
  /** Set for an input that is a table. Its value is then the list of its rows' records. */
  table?: InputTable;
}

export interface InputTable {
  /** The records that may have a row. */
  rows: Expression;
  /** In their expressions, `self` is the row's record. */
  columns: Map<string, Input>;
}

/** How the records that point at another through a ref read as a conversation on its page. */
export interface Conversation {
  text: Field;
  author: Field;
  at: Field;
  /** The actions of the ref's target that send a reply, each with the input that takes the text. */
  replies: { action: Action; input: Input }[];
}

/** Where a decimal finds its currency or unit, if that differs from record to record. */
export interface MeasuredBy {
  as: 'currency' | 'unit';
  path: Field[];
}

export interface Field extends Input {
  entity: Entity;
  system: boolean;
  unique: boolean;
  readonly: boolean;
  formula?: Expression;
  onDelete?: 'restrict' | 'clear' | 'cascade';
  conversation?: Conversation;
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
  /** Names of fields and lists, and paths through refs. */
  items: string[];
  /** The fields along each of those paths. */
  paths: Map<string, Field[]>;
  showWhen: Expression | null;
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
  /** Whether it, or the parent's grant that it stands for, is written with `fields`. */
  listsFields: boolean;
  /** For a line: the parent's permission that this grant stands for. */
  inherited: 'read' | 'create' | 'update' | null;
  /** Where the grant, or the parent's grant that it is inherited from, is written in the file. */
  written: { role: string; line: number; position: number } | null;
}

export interface SortKey {
  path: Field[];
  descending: boolean;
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
  if (field.system || field.readonly || field.formula || isState(field)) return false;
  return !isSequence(field) || field.editable === true;
}

/** Whether people run the action, rather than an event or the clock. */
export function isForPeople(action: Action): boolean {
  return action.on === null && action.every === null;
}

/** An action's inputs, and the columns of those that are tables. */
export function inputsAndColumns({ input }: Action): Input[] {
  return [...input.values()].flatMap((one) => [one, ...(one.table?.columns.values() ?? [])]);
}
