import { startOf } from '../../../core/access/branches.ts';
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
import { comparedFieldsOf } from '../../../core/definition/parts.ts';
import { isListing, summariesOf, type Summary } from '../../../core/definition/screens.ts';
import { conjuncts, fieldsRead, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import { pathOf } from '../../../core/expression/paths.ts';
import { ignoresCase, isSequence, traitsOf } from '../../../core/fields/field-types.ts';
import { columnOf, DELETED_AT, DELETED_WITH, indexName, tableOf } from '../compile/names.ts';
import type { Dialect, Term } from '../dialect.ts';
import { createLinkIndex, linkIndexName, linkListsOf } from '../link-index.ts';
import { identifier, join, NOTHING, sql, type Sql } from '../sql.ts';
import { dateBehind } from './aggregate.ts';
import { directed, sortTerms } from './ordering.ts';
import { searchIndexOf } from './search-index.ts';
import { indexedSort, storedSortKeysOf } from './sort-keys.ts';
import { comparedIn, lookUpsOf, type LookUp } from '../../../core/expression/look-ups.ts';

const MAX_COVERED_COLUMNS = 3;
const MOST_COLUMNS = 8;
const isShort = (field: Field): boolean =>
  !traitsOf(field).unbounded && !isSequence(field) && !field.multiple;

/** For each branch of an `||`, the fields that it tests for equality with one value or one set of refs. */
function pinnedFields(condition: Expression | null): Field[][] {
  if (!condition) return [[]];
  if (condition.kind === 'or') return condition.operands.flatMap(pinnedFields);
  const fields = conjuncts(condition).flatMap((test) => {
    const sides = test.operands.filter((side) => usesVariable(side, (name) => name === 'self'));
    const start = test.kind === 'equal' && sides.length === 1 ? startOf(sides[0]!) : null;
    const field = start && comparedIn(test, start);
    return field && isStored(field) && isShort(field) && field.name !== 'id' ? [field] : [];
  });
  return [fields];
}

function comparedBy(rule: Rule): Field[] {
  return rule.kind === 'no_overlap' ? [...rule.fields, rule.to] : comparedFieldsOf(rule);
}

interface ListedAs {
  pinned: Field[];
  sort: SortKey[];
}

/** The filters and sort orders with which screens list the entity's records. */
function listsOf(app: App, entity: Entity): ListedAs[] {
  const screens = app.screens.filter(isListing).filter((screen) => screen.entity === entity);
  return screens.flatMap((screen) => {
    const sort = indexedSort(screen.sort);
    const column = screen.type === 'board' && isStored(screen.by) ? [screen.by] : [];
    return pinnedFields(screen.where).map((pinned) => ({ pinned: [...pinned, ...column], sort }));
  });
}

/**
 * The state and choice fields to append to a sorted list's index. People filter by these, and the index can
 * then skip rows without reading the table. A field that a list with the same sort filters on already has its
 * own index, and is left out to keep writes cheap.
 */
function coveredColumnsOf(entity: Entity, list: ListedAs, lists: ListedAs[]): Field[] {
  const orderOf = ({ sort }: ListedAs): string =>
    sort.map(({ path, descending }) => `${path[0]!.name} ${descending}`).join();
  const served = lists
    .filter((other) => other === list || (orderOf(other) === orderOf(list) && other.pinned.length === 1))
    .flatMap(({ pinned }) => pinned);
  const covered = storedFields(entity).filter(
    (field) => field.values && !field.multiple && !served.includes(field),
  );
  return list.sort.length > 0 ? covered.slice(0, MAX_COVERED_COLUMNS) : [];
}

/**
 * The columns of a covering index for a pivot or a dashboard's figure, with the filtered and grouped ones first. Null if
 * no index can cover it.
 */
function readBySummary({ entity, where, rows, columns, measure }: Summary): Field[] | null {
  const [pinned = [], otherWay] = pinnedFields(where);
  const read = [...rows, ...columns, where].flatMap((expression) =>
    expression ? [...fieldsRead(expression)] : [],
  );
  const fields = [...new Set([...(otherWay ? [] : pinned), ...read, ...(measure?.path ?? [])])].filter(
    (field) => field.entity === entity,
  );
  const fits = fields.every((field) => isStored(field) && isShort(field));
  return fits && fields.length > 0 && fields.length <= MOST_COLUMNS ? fields : null;
}

const LIVE = sql` WHERE ${identifier(DELETED_AT)} IS NULL`;

const onLiveRows = (columns: Sql[], dialect: Dialect): Sql =>
  sql`(${join([...columns, ...(dialect.indexesNeedCondition ? [identifier(DELETED_AT)] : [])])})${LIVE}`;

/** The name of the index of one of the app's pivots or tiles, if it starts with the groups and holds all that is read. */
export function indexInGroupOrder(summary: Summary, dialect: Dialect): string | undefined {
  const { entity, rows, columns } = summary;
  const covered = readBySummary(summary);
  const paths = [...rows, ...columns].map((group) => pathOf(dateBehind(group) ?? group));
  const leading = [...new Set(paths.map((path) => (path?.length === 1 ? path[0] : null)))];
  const fits =
    covered &&
    !covered.some(ignoresCase) &&
    leading.length > 0 &&
    leading.every((field, at) => field === covered[at]);
  return fits ? indexName(entity, onLiveRows(covered.map(columnOf), dialect).text) : undefined;
}

function indexesOf(app: App, entity: Entity, lookUps: LookUp[], dialect: Dialect): Sql[] {
  const on = (columns: Sql[]): Sql => onLiveRows(columns, dialect);
  const termOf = (field: Field): Term => ({
    ...dialect.column(columnOf(field), field),
    notNull: field.required,
  });
  const asCompared = (field: Field): Sql =>
    ignoresCase(field) ? dialect.emailKeys(termOf(field))[0]!.sql : columnOf(field);
  const inOrder = (pinned: Field[], sort: SortKey[] = [], covered: Field[] = []): Sql => {
    const keys = sort.flatMap(({ path: [field], descending }) => {
      const key = storedSortKeysOf(app).get(field!);
      const stored = key && dialect.storedSortKeys?.read(key, NOTHING);
      return sortTerms(termOf(field!), field!, app.locale, dialect, stored).map((term) =>
        directed({ term, descending }, dialect.indexNullsLast),
      );
    });
    const id = sql`"id"${sort.at(-1)?.descending ? sql` DESC` : NOTHING}`;
    return on([...[...new Set(pinned)].map(asCompared), ...keys, id, ...covered.map(columnOf)]);
  };
  const forEquality = (fields: Field[]): Sql => {
    const usable = dialect.indexesLongText ? fields : fields.filter(isShort);
    if (usable.length === fields.length || usable.some(isRef)) return inOrder(usable);
    return sql`USING hash (${columnOf(fields.find((field) => !isShort(field))!)})${LIVE}`;
  };

  const grants = [...app.roles.values()].flatMap((role) => role.grants);
  const byGrant = grants
    .filter((grant) => grant.entity === entity && grant.can.has('read'))
    .flatMap((grant) => pinnedFields(grant.where));
  const lists = listsOf(app, entity);
  const forScreens = lists.flatMap((list) =>
    byGrant
      .filter((granted) => granted.length + list.pinned.length + list.sort.length > 0)
      .map((granted) => {
        const covered = coveredColumnsOf(entity, list, lists).filter((field) => !granted.includes(field));
        return inOrder([...granted, ...list.pinned], list.sort, covered);
      }),
  );
  return [
    ...storedFields(entity)
      .filter((field) => isRef(field) && !field.system && !field.multiple)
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
    ...summariesOf(app)
      .flatMap((summary) => (summary.entity === entity ? [readBySummary(summary)] : []))
      .flatMap((fields) =>
        fields ? [on([...fields.map(asCompared), ...fields.filter(ignoresCase).map(columnOf)])] : [],
      ),
    sql`(${identifier(DELETED_WITH)}) WHERE ${identifier(DELETED_WITH)} IS NOT NULL`,
  ];
}

/** The indexes that the definition's texts, refs, rules, grants and screens call for, in the order of their creation. */
export function wantedIndexes(app: App, dialect: Dialect): Map<string, Sql[]> {
  const wanted = new Map<string, Sql[]>();
  const lookUps = lookUpsOf(app);
  for (const key of storedSortKeysOf(app).values())
    if (dialect.storedSortKeys) wanted.set(key.name, dialect.storedSortKeys.create(key));
  for (const entity of app.entities.values()) {
    for (const index of indexesOf(app, entity, lookUps, dialect)) {
      const name = indexName(entity, index.text);
      wanted.set(name, [sql`CREATE INDEX ${identifier(name)} ON ${tableOf(entity)} ${index}`]);
    }
    for (const ref of linkListsOf(entity)) wanted.set(linkIndexName(ref), createLinkIndex(ref, dialect));
    const search = searchIndexOf(entity);
    if (search) wanted.set(search.name, dialect.search.create(search));
  }
  return wanted;
}
