import { createHash } from 'node:crypto';
import {
  isRef,
  isStored,
  storedFields,
  type App,
  type Entity,
  type Field,
  type Rule,
  type SortKey,
} from '../../../core/definition/model.ts';
import { isListing } from '../../../core/definition/screens.ts';
import { conjuncts, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import { columnOf, DELETED_AT, DELETED_WITH, tableOf } from '../compile/names.ts';
import type { Dialect } from '../dialect.ts';
import { identifier, join, NOTHING, sql, type Sql } from '../sql.ts';
import { directed, sortTerms } from './ordering.ts';
import { lookUpsOf, type LookUp } from '../../../core/expression/look-ups.ts';

const UNBOUNDED_TEXT = ['text', 'longtext', 'url', 'sequence'];
const isShort = (field: Field): boolean => !UNBOUNDED_TEXT.includes(field.type) && !field.multiple;

/** The field of `self` from which a path starts. */
function startOf(path: Expression): Field | null {
  if (path.kind !== 'field') return null;
  const [record] = path.operands;
  return record.kind === 'variable' && record.name === 'self' ? path.field : startOf(record);
}

/** For each way in which a condition can hold, the fields that it then pins to one value or one set of refs. */
function pinnedFields(condition: Expression | null): Field[][] {
  if (!condition) return [[]];
  if (condition.kind === 'or') return condition.operands.flatMap(pinnedFields);
  const fields = conjuncts(condition).flatMap((test) => {
    const sides = test.operands.filter((side) => usesVariable(side, (name) => name === 'self'));
    const field = test.kind === 'equal' && sides.length === 1 ? startOf(sides[0]!) : null;
    return field && isStored(field) && isShort(field) && field.name !== 'id' ? [field] : [];
  });
  return [fields];
}

function isIndexable({ path: [field, beyond] }: SortKey): boolean {
  return (
    field !== undefined && !beyond && isStored(field) && !field.target && !field.values && field.name !== 'id'
  );
}

function comparedBy(rule: Rule): Field[] {
  if (rule.kind === 'no_overlap') return [...rule.fields, rule.to];
  return rule.kind === 'unique' ? rule.fields : [];
}

function indexesOf(app: App, entity: Entity, lookUps: LookUp[], dialect: Dialect): Sql[] {
  const live = sql` WHERE ${identifier(DELETED_AT)} IS NULL`;
  const inOrder = (pinned: Field[], sort: SortKey[] = []): Sql => {
    const keys = sort.flatMap(({ path: [field], descending }) => {
      const column = { ...dialect.column(columnOf(field!), field!), notNull: field!.required };
      return sortTerms(column, field!, dialect).map((term) =>
        directed({ term, descending }, dialect.indexNullsLast),
      );
    });
    const id = sql`"id"${sort.at(-1)?.descending ? sql` DESC` : NOTHING}`;
    return sql`(${join([...[...new Set(pinned)].map(columnOf), ...keys, id])})${live}`;
  };
  const forEquality = (fields: Field[]): Sql => {
    const usable = dialect.indexesLongText ? fields : fields.filter(isShort);
    if (usable.length === fields.length || usable.some(isRef)) return inOrder(usable);
    return sql`USING hash (${columnOf(fields.find((field) => !isShort(field))!)})${live}`;
  };

  const grants = [...app.roles.values()].flatMap((role) => role.grants);
  const byGrant = grants
    .filter((grant) => grant.entity === entity && grant.can.has('read'))
    .flatMap((grant) => pinnedFields(grant.where));
  const forScreens = app.screens
    .filter(isListing)
    .filter((screen) => screen.entity === entity)
    .flatMap(({ where, sort }) => {
      const usableSort = sort.every(isIndexable) ? sort : [];
      const prefixes = pinnedFields(where).flatMap((pinned) =>
        byGrant.map((granted) => [...granted, ...pinned]),
      );
      return prefixes
        .filter((prefix) => prefix.length + usableSort.length > 0)
        .map((prefix) => inOrder(prefix, usableSort));
    });
  return [
    ...storedFields(entity)
      .filter((field) => isRef(field) && !field.system)
      .map((ref) => inOrder([ref])),
    ...entity.rules
      .map((rule) => comparedBy(rule).filter(isStored))
      .filter((fields) => fields.length > 0)
      .map(forEquality),
    ...lookUps
      .map(({ equal, range }) => [...equal, ...(range && isShort(range) ? [range] : [])])
      .filter((fields) => fields[0]?.entity === entity)
      .map(forEquality),
    ...byGrant.filter((fields) => fields.length > 0).map((fields) => inOrder(fields)),
    ...forScreens,
    sql`(${identifier(DELETED_WITH)}) WHERE ${identifier(DELETED_WITH)} IS NOT NULL`,
  ];
}

/** The indexes that the definition's refs, rules, grants and screens call for. A name is a digest of what it indexes. */
export function wantedIndexes(app: App, dialect: Dialect): Map<string, Sql> {
  const wanted = new Map<string, Sql>();
  const lookUps = lookUpsOf(app);
  for (const entity of app.entities.values()) {
    for (const index of indexesOf(app, entity, lookUps, dialect)) {
      const name = `_ix_${entity.name}_${createHash('sha256').update(index.text).digest('hex').slice(0, 10)}`;
      wanted.set(name, sql`CREATE INDEX ${identifier(name)} ON ${tableOf(entity)} ${index}`);
    }
  }
  return wanted;
}
