import { accessOf, covers, whereAny, type Access } from '../access/access.ts';
import { audienceCondition } from '../access/audiences.ts';
import {
  declaredFields,
  isForPeople,
  RECORD_PARTS,
  type Entity,
  type Field,
  type RecordPart,
} from '../definition/model.ts';
import { PERMISSIONS } from '../definition/names.ts';
import {
  entityAt,
  entityKey,
  fieldAt,
  fieldKey,
  parseSchemaKey,
  schemaKey,
} from '../definition/schema-keys.ts';
import { FALSE } from '../expression/build.ts';
import { conjuncts, disjuncts, type Expression } from '../expression/expression.ts';
import type { Migration } from './compare.ts';

/** A permission that may cover different records under the two definitions, for one set of roles. */
export interface AccessQuestion {
  entity: Entity;
  /** Undefined for a new entity. */
  from: Entity | undefined;
  permission: string;
  /** Null if the question is about whole records. */
  fields: Field[] | null;
  /** Set if the question is about reading the records' comments or history. */
  part?: RecordPart;
  before: Expression;
  after: Expression;
  /** Questions with the same key have the same answer. */
  key: string;
}

function whereAllowed(
  access: Access,
  entity: Entity | undefined,
  permission: string | undefined,
  field?: Field | null,
): Expression {
  if (!entity || permission === undefined || field === null) return FALSE;
  const isWrite = permission === 'create' || permission === 'update';
  if (field && isWrite && !access.mayWrite(permission, field)) return FALSE;
  return whereAny(access.grants(entity, permission).filter((grant) => !field || covers(grant, field.name)));
}

function questionsAbout(migration: Migration, entity: Entity, [was, is]: [Access, Access]): AccessQuestion[] {
  const { before, origins, prints } = migration;
  const from = entityAt(before, origins.get(entityKey(entity)));
  const actions = [...entity.actions.values()].filter(isForPeople).map(({ name }) => name);
  return [...PERMISSIONS, ...actions].flatMap((permission) => {
    const origin = actions.includes(permission)
      ? origins.get(schemaKey('action', permission, entity.name))
      : ` ${permission}`;
    const former = origin && parseSchemaKey(origin).name;
    const ask = (field?: Field): AccessQuestion & { differs: boolean } => {
      const old = field && (fieldAt(before, origins.get(fieldKey(field))) ?? null);
      const sides = {
        before: whereAllowed(was, from, former, old),
        after: whereAllowed(is, entity, permission, field),
      };
      const [a, b] = [prints.before.of(sides.before), prints.after.of(sides.after)];
      return {
        entity,
        from,
        permission,
        fields: field ? [field] : null,
        ...sides,
        key: entity.name + a + b,
        differs: a !== b,
      };
    };
    // Fields that the same grants cover, before and after, share one question. Fields whose access equals the
    // record's need none.
    const whole = ask();
    const byKey = new Map([[whole.key, whole]]);
    const hasFields = ['read', 'create', 'update'].includes(permission) && from !== undefined;
    for (const question of hasFields ? declaredFields(entity).map(ask) : []) {
      const known = byKey.get(question.key);
      if (known) known.fields?.push(...question.fields!);
      else byKey.set(question.key, question);
    }
    return [...byKey.values()].filter(({ differs }) => differs);
  });
}

/** Comments and history need no question of their own if their access changes exactly as the record's does. */
function questionsAboutParts(
  migration: Migration,
  entity: Entity,
  [was, is]: [Access, Access],
): AccessQuestion[] {
  const { origins, prints } = migration;
  const from = entityAt(migration.before, origins.get(entityKey(entity)));
  const keyOf = (before: Expression, after: Expression): string =>
    entity.name + prints.before.of(before) + prints.after.of(after);
  const ofRecords = keyOf(whereAllowed(was, from, 'read'), whereAllowed(is, entity, 'read'));
  return RECORD_PARTS.flatMap((part) => {
    const [before, after] = [
      from ? audienceCondition(was, from, part) : FALSE,
      audienceCondition(is, entity, part),
    ];
    const key = keyOf(before, after);
    if (key === ofRecords || prints.before.of(before) === prints.after.of(after)) return [];
    return { entity, from, permission: 'read', fields: null, part, before, after, key };
  });
}

export function rolesAfter({ origins }: Migration, roles: string[]): string[] {
  const successors = new Map([...origins].map(([thing, origin]) => [origin, parseSchemaKey(thing).name]));
  return roles.flatMap((role) => successors.get(schemaKey('role', role)) ?? []);
}

/** `roles` are a person's roles under the applied definition, and `fresh` those under the new one. */
export function accessQuestions(migration: Migration, roles: string[], fresh: string[]): AccessQuestion[] {
  const { before, after } = migration;
  const accesses: [Access, Access] = [accessOf(before, roles), accessOf(after, fresh)];
  return [...after.entities.values()].flatMap((entity) => [
    ...questionsAbout(migration, entity, accesses),
    ...questionsAboutParts(migration, entity, accesses),
  ]);
}

/** Whether, by the conditions' form alone, every record that one side allows is allowed by the other too. */
export function isCoveredByOther(
  { prints }: Migration,
  question: AccessQuestion,
  side: 'before' | 'after',
): boolean {
  const casesOf = (which: 'before' | 'after'): string[][] =>
    disjuncts(question[which]).map((one) => conjuncts(one).map((test) => prints[which].of(test)));
  const others = casesOf(side === 'before' ? 'after' : 'before');
  return casesOf(side).every((tests) =>
    others.some((needed) => needed.every((test) => tests.includes(test))),
  );
}
