/** What an expression may name at one place of a definition, for the checker and as a vocabulary. */
import { specOf } from '../access/spec-of.ts';
import { Loader } from '../definition/loader.ts';
import type { Entity, Input } from '../definition/model.ts';
import { ADMIN, PUBLIC, sentenceCase } from '../definition/names.ts';
import { keysAt, textIn } from '../editing/document.ts';
import type { Draft } from '../editing/draft.ts';
import { recordType, variable } from '../expression/build.ts';
import { checkExpression } from '../expression/check.ts';
import { tablesOver } from '../expression/check-names.ts';
import { textOfLiteral } from '../expression/coerce.ts';
import type { Expression } from '../expression/expression.ts';
import { ExpressionError } from '../expression/faults.ts';
import type { Scope } from '../expression/scope.ts';
import { DATE, DATETIME, fieldFor, type Type } from '../expression/types.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import { canonicalDate } from '../fields/times.ts';
import { recordsOf, type ConstantSpec, type Member, type Vocabulary } from './vocabulary.ts';

export interface ExpressionScope {
  entity: Entity | null;
  names: Scope['names'];
  /** A ref's candidate, or the record that a step changes. Its fields are offered first. */
  it?: Entity;
  input?: Map<string, Input>;
  /** The items of loops, and the records that earlier steps have named. */
  items?: Map<string, Type>;
  /** Whether the evaluator alone runs it, as in steps, guards, `initial` and checks. */
  calendars?: boolean;
  /** In a grant or an audience, two empty values are not equal. */
  isGrant?: boolean;
  /** An invariant reads neither the clock nor whole tables. */
  isInvariant?: boolean;
}

type Definition = Pick<Draft, 'app' | 'limits'>;

export function checkerScope({ app, limits }: Definition, scope: ExpressionScope): Scope {
  const { entity, names, it, input, calendars, isGrant } = scope;
  const types = [...(scope.items ?? []), ...(it ? [['it', recordType(it)] as const] : [])];
  const items = new Map(types.map(([name, type]) => [name, variable(name, type)]));
  const place = { entity, place: 'this place', names, input, calendars, items, emptiesDiffer: isGrant };
  return new Loader(app, limits).scope(place);
}

/** The checked expression, or its faults. */
export function tryExpression(text: string, scope: Scope, expected?: Type): Expression | ExpressionError {
  try {
    return checkExpression(text, scope, expected);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}

export const fieldOfType = (type: Type): FieldSpec =>
  type.kind === 'list' ? { ...fieldFor(type.of), multiple: true } : fieldFor(type);

/** A date is written as text in the file, and is taken for a date wherever one is expected. */
export function constantField(constant: Expression): ConstantSpec {
  const items = constant.kind === 'list' ? constant.operands : [constant];
  const isDate = items.length > 0 && items.every((item) => canonicalDate(textOfLiteral(item) ?? ''));
  const texts = items.flatMap((item) => textOfLiteral(item) ?? []);
  return { ...fieldOfType(constant.type), texts, ...(isDate && { type: 'date' }) };
}

/** What the names of the language are called. */
export interface NameLabels {
  me: string;
  today: string;
  now: string;
  old: string;
  self: (values: { table: string }) => string;
  it: (values: { table: string }) => string;
  others: (values: { plural: string }) => string;
  all: (values: { plural: string }) => string;
  soFar: (values: { plural: string }) => string;
  earlier: (values: { plural: string }) => string;
  previous: (values: { table: string }) => string;
  next: (values: { table: string }) => string;
}

function membersOf(definition: Definition, scope: ExpressionScope, entity: Entity): Member[] {
  const names = scope.names.filter((name) => name === 'me' || (name === 'old' && entity === scope.entity));
  const within = checkerScope(definition, { entity, names, calendars: scope.calendars });
  const defines = [...entity.defines.keys()].flatMap((name): Member[] => {
    const checked = tryExpression(name, within);
    if (checked instanceof ExpressionError) return [];
    return [{ name, label: sentenceCase(name), field: fieldOfType(checked.type) }];
  });
  const fields = [...entity.fields.values()].filter(({ name }) => name !== 'id' && name !== 'version');
  const described = (field: Input): Member => ({
    name: field.name,
    label: field.label,
    field: specOf(field),
  });
  return [
    ...fields.filter((field) => !field.system).map(described),
    ...[...entity.lists.values()].map(({ name, label, via }) => ({
      name,
      label,
      field: recordsOf(via.entity.name),
    })),
    ...tablesOver(entity, scope.input).flatMap(({ table }) => [...table!.columns.values()].map(described)),
    ...defines,
    ...fields.filter((field) => field.system).map(described),
  ];
}

export function vocabularyOf(definition: Definition, scope: ExpressionScope, labels: NameLabels): Vocabulary {
  const { app } = definition;
  const { entity, names, isInvariant } = scope;
  const known = new Map<string, Member[]>();
  const members = (name: string): Member[] => {
    if (!known.has(name)) known.set(name, membersOf(definition, scope, app.entities.get(name)!));
    return known.get(name)!;
  };
  const root = (section: Member['section'], name: string, label: string, type: Type): Member => ({
    name,
    label,
    section,
    field: { ...fieldOfType(type), required: true },
  });
  const listOf = (records: Entity): Type => ({ kind: 'list', of: recordType(records) });
  const it = scope.it ?? (names.includes('it') ? entity : null);
  const roots = [
    ...[...(scope.items ?? [])].map(([name, type]) => root('context', name, sentenceCase(name), type)),
    ...(entity ? members(entity.name) : []),
    names.includes('me') && root('context', 'me', labels.me, recordType(app.user)),
    !isInvariant && root('context', 'today', labels.today, DATE),
    !isInvariant && root('context', 'now', labels.now, DATETIME),
    entity && root('context', 'self', labels.self({ table: entity.label }), recordType(entity)),
    entity && names.includes('old') && root('context', 'old', labels.old, recordType(entity)),
    it && root('context', 'it', labels.it({ table: it.label }), recordType(it)),
    ...[...(scope.input?.values() ?? [])].map((input): Member => ({
      name: `input.${input.name}`,
      label: input.label,
      field: specOf(input),
      section: 'inputs',
    })),
    ...[...app.constants].map(([name, constant]): Member => ({
      name,
      label: textIn(keysAt(app, ['constants', name]).label) || sentenceCase(name),
      field: constantField(constant),
      section: 'constants',
    })),
    entity && !isInvariant && root('tables', 'others', labels.others(entity), listOf(entity)),
    ...(isInvariant ? [] : [...app.entities.values()]).map((table) =>
      root('tables', `db.${table.name}`, labels.all(table), listOf(table)),
    ),
    ...(entity && !isInvariant
      ? [
          root('tables', 'rows_so_far', labels.soFar(entity), listOf(entity)),
          root('tables', 'rows_before', labels.earlier(entity), listOf(entity)),
          ...Object.entries({ row_before: labels.previous, row_after: labels.next }).map(([name, label]) => ({
            ...root('tables', name, label({ table: entity.label }), recordType(entity)),
            field: fieldOfType(recordType(entity)),
          })),
        ]
      : []),
  ];
  return {
    roots: roots.filter((one) => !!one),
    membersOf: members,
    labelOf: (name) => app.entities.get(name)!.label,
    focus: scope.it && 'it',
    roles: [...app.roles.values()]
      .filter(({ name }) => name !== PUBLIC)
      .toSorted((a, b) => Number(a.name === ADMIN) - Number(b.name === ADMIN))
      .map(({ name, label }) => ({ value: name, label })),
  };
}
