import type { Entity } from '../../../core/definition/model.ts';
import { itemType } from '../../../core/expression/build.ts';
import type { Expression, ExpressionOf } from '../../../core/expression/expression.ts';
import type { Term } from '../dialect.ts';
import { picksThroughRefs } from '../../../core/expression/look-ups.ts';
import { digits, join, NOTHING, Sql, sql, where } from '../sql.ts';
import {
  binding,
  condition,
  derived,
  newAlias,
  newRow,
  value,
  type CompileContext,
  type RowTerm,
} from './context.ts';
import { listsAny } from './links.ts';
import { columnOf, tableOf } from './names.ts';
import { columnOfRow, fromRecord, inView, masked, notInTrash, onlyWhere } from './view.ts';
import { treeWalk } from './trees.ts';

/** A list as the parts of a SELECT. */
interface ListSelect {
  from: Sql;
  /** The conditions under which the caller may see a row of the list. */
  visible: Sql[];
  filters: Sql[];
  item: Term;
  /** Ascending keys, with nulls last; together they tell all rows apart. */
  order: Term[];
}

// Keeps the planner from merging a subquery into its parent, and so from testing hidden rows.
const FENCE = sql` LIMIT ${digits(Number.MAX_SAFE_INTEGER)} OFFSET 0`;

/** The list as a subquery of plain columns. SQL would give an aggregate of outer columns to the outer query. */
function enclosed(rows: ListSelect, context: CompileContext, tail = NOTHING): ListSelect {
  const alias = newAlias(context);
  const names = rows.order.map((_, index) => new Sql(`k${index}`));
  const keys = rows.order.map((key, index) => sql`, ${context.dialect.ordered(key)} AS ${names[index]!}`);
  const select = sql`SELECT ${rows.item.sql} AS item${join(keys, '')} FROM ${rows.from}${where([...rows.visible, ...rows.filters])}`;
  return {
    from: sql`(${select}${tail}) AS ${alias}`,
    visible: [],
    filters: [],
    item: derived(rows.item, sql`${alias}.item`),
    order: rows.order.map((key, index) => derived(key, sql`${alias}.${names[index]!}`)),
  };
}

function orderBy(keys: Sql[], reversed = false): Sql {
  return sql` ORDER BY ${join(keys.map((key) => (reversed ? sql`${key} DESC NULLS FIRST` : sql`${key} NULLS LAST`)))}`;
}

function plainRows(
  from: Sql,
  item: Term,
  position: Term,
  context: CompileContext,
  visible: Sql[] = [],
): ListSelect {
  const inTime = context.view && context.dialect.inTime(position.sql);
  return { from, visible, filters: inTime ? [inTime] : [], item, order: [position] };
}

function recordRows(
  entity: Entity,
  context: CompileContext,
  belongs: (row: RowTerm) => Sql[] = () => [],
): ListSelect {
  const row = newRow(entity, context);
  const visible = [
    ...context.dialect.pace(row.alias),
    ...belongs(row),
    notInTrash(row),
    ...inView(entity, row, context),
  ];
  return plainRows(sql`${tableOf(entity)} AS ${row.alias}`, row, row, context, visible);
}

function relatedRows(
  { operands: [owner], list }: ExpressionOf<'related'>,
  context: CompileContext,
): ListSelect {
  const record = value(owner, context);
  const parent = context.view
    ? fromRecord(record, list.via.target, context, (row) => masked(list, row, row, context))
    : record;
  return recordRows(list.via.entity, context, (row) => {
    if (list.via.multiple)
      return [listsAny(row, list.via, context, (target) => sql`${target.sql} = ${parent.sql}`)];
    const ref = list.owned
      ? sql`${row.alias}.${columnOf(list.via)}`
      : columnOfRow(row, list.via, context).sql;
    return [sql`${ref} = ${parent.sql}`];
  });
}

function literalRows(list: ExpressionOf<'list'>, context: CompileContext): ListSelect {
  const { dialect } = context;
  const items = dialect.align(list.operands.map((operand) => value(operand, context)));
  const [first = dialect.constant(null, itemType(list)), ...rest] = items;
  const alias = newAlias(context);
  // SQLite cannot name the columns of VALUES, and limits how many SELECTs a union has.
  const tuples = join(rest.map((item, index) => sql`(${item.sql}, ${digits(index + 1)})`));
  const table = sql`SELECT ${first.sql} AS item, 0 AS place${rest.length > 0 ? sql` UNION ALL VALUES ${tuples}` : NOTHING}`;
  const item = { ...derived(first, sql`${alias}.item`), type: itemType(list) };
  const position = dialect.integer(sql`${alias}.place`);
  return plainRows(
    sql`(${table}) AS ${alias}`,
    item,
    position,
    context,
    items.length > 0 ? [] : [sql`FALSE`],
  );
}

function eachRows(each: ExpressionOf<'each'>, context: CompileContext): ListSelect {
  const [list, body] = each.operands;
  const listed = rowsOf(list, context);
  // An item that is itself a calculation is named once, however often the body uses it.
  const rows = listed.item.sql.text.includes('(') ? enclosed(listed, context, FENCE) : listed;
  const inner = binding(each.variable, rows.item, context);
  if (each.operation === 'map') return { ...rows, item: value(body, inner) };
  if (each.operation === 'sort_by') return { ...rows, order: [value(body, inner), ...rows.order] };
  const test = condition(body, { ...inner, scanning: picksThroughRefs(each) });
  return { ...rows, filters: [...rows.filters, onlyWhere(rows.visible, test, context)] };
}

/** The list with each item's position as its only key. */
function numbered(list: Expression, context: CompileContext): ListSelect {
  const rows = enclosed(rowsOf(list, context), context);
  const position = context.dialect.integer(
    sql`row_number() OVER (${orderBy(rows.order.map((key) => key.sql))})`,
  );
  // Without the fence, PostgreSQL 15 pushes a condition into the window function, and reuses a stale result
  // for the next outer row.
  return enclosed({ ...rows, order: [position] }, context, FENCE);
}

function takeRows(
  { operands: [list, count] }: ExpressionOf<'take' | 'join'>,
  context: CompileContext,
): ListSelect {
  const rows = numbered(list, context);
  const [place, most] = context.dialect.align([rows.order[0]!, value(count, context)]) as [Term, Term];
  return { ...rows, filters: [sql`${place.sql} <= ${most.sql}`] };
}

function appendRows(append: ExpressionOf<'append'>, context: CompileContext): ListSelect {
  const { dialect } = context;
  const parts = append.operands.map((list) => numbered(list, context));
  const items = dialect.align(parts.map(({ item }) => item));
  const selects = parts.map(
    ({ from, order }, index) =>
      sql`SELECT ${items[index]!.sql} AS item, ${digits(index)} AS part, ${order[0]!.sql} AS place FROM ${from}`,
  );
  const alias = newAlias(context);
  const item = { ...derived(items[0]!, sql`${alias}.item`), type: itemType(append) };
  const order = [dialect.integer(sql`${alias}.part`), dialect.integer(sql`${alias}.place`)];
  // Without the fence, SQLite counts the parts of a union once for all outer rows.
  const from = sql`(${join(selects, ' UNION ALL ')}${FENCE}) AS ${alias}`;
  return { from, visible: [], filters: [], item, order };
}

function treeRows(tree: ExpressionOf<'tree'>, context: CompileContext): ListSelect {
  const walk = newAlias(context);
  const rows = recordRows(tree.ref.entity, context, (row) => [sql`${row.sql} = ${walk}.id`]);
  const from = sql`${treeWalk(tree, context)} AS ${walk} CROSS JOIN ${rows.from}`;
  return { ...rows, from, order: [context.dialect.integer(sql`${walk}.depth`), ...rows.order] };
}

function rowsOf(list: Expression, outer: CompileContext): ListSelect {
  const context = { ...outer, scanning: false };
  switch (list.kind) {
    case 'table':
      return recordRows(list.entity, context);
    case 'related':
      return relatedRows(list, context);
    case 'list':
      return literalRows(list, context);
    case 'each':
      return eachRows(list, context);
    case 'take':
      return takeRows(list, context);
    case 'append':
      return appendRows(list, context);
    case 'tree':
      return treeRows(list, context);
    default: {
      const alias = newAlias(context);
      const from = context.dialect.elements(value(list, context).sql, alias);
      const item = { sql: sql`${alias}.value`, type: itemType(list) };
      return plainRows(from, item, context.dialect.integer(sql`${alias}.key`), context);
    }
  }
}

export function compileJoin(
  { operands: [list, separator], type }: ExpressionOf<'take' | 'join'>,
  context: CompileContext,
): Term {
  const { from, item, order } = enclosed(rowsOf(list, context), context);
  const between = sql`coalesce(${value(separator, context).sql}, '')`;
  return {
    sql: sql`(SELECT string_agg(${item.sql}, ${between}${orderBy(order.map((key) => key.sql))}) FROM ${from})`,
    type,
  };
}

export function compileReduce(
  { operands: [list], operation, type }: ExpressionOf<'reduce'>,
  context: CompileContext,
): Term {
  const { dialect } = context;
  const rows = rowsOf(list, context);
  const source = sql`FROM ${rows.from}${where([...rows.visible, ...rows.filters])}`;
  if (operation === 'any') return { sql: sql`(EXISTS (SELECT 1 ${source}))`, type, notNull: true };
  if (operation === 'size') return { ...dialect.integer(sql`(SELECT count(*) ${source})`), notNull: true };

  const byPosition = operation === 'first' || operation === 'last';
  const { from, item, order } = enclosed(byPosition ? rows : { ...rows, order: [] }, context);
  if (byPosition) {
    const sorted = orderBy(
      order.map((key) => key.sql),
      operation === 'last',
    );
    return derived(item, sql`(SELECT ${item.sql} FROM ${from}${sorted} LIMIT 1)`);
  }
  const result =
    operation === 'sum'
      ? dialect.sum(item)
      : derived(item, sql`${new Sql(operation)}(${dialect.ordered(item)})`);
  return { ...result, type, sql: sql`(SELECT ${result.sql} FROM ${from})` };
}

/** A statement that gives the list's items, in order. */
export function selectItems(list: Expression, context: CompileContext): Term {
  const { from, item, order } = enclosed(rowsOf(list, context), context);
  return derived(item, sql`SELECT ${item.sql} FROM ${from}${orderBy(order.map((key) => key.sql))}`);
}
