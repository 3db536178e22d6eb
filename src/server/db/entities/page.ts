import type { AccessBranch } from '../../../core/access/branches.ts';
import type { SortKey } from '../../../core/definition/model.ts';
import { newAlias, type CompileContext } from '../compile/context.ts';
import { digits, join, NOTHING, ParameterSlot, Sql, sql, where } from '../sql.ts';
import { afterPosition, orderClause, orderKeys, type OrderKey, type PositionReader } from './ordering.ts';
import {
  fromClauseOf,
  targetsOf,
  branchHolds,
  branchesInto,
  type Selection,
  type FromClause,
} from './selection.ts';

/**
 * With more branches than this, or further into a list, one scan of the records is cheaper than a page for
 * each branch.
 */
const MAX_BRANCHES = 6;
export const DEEPEST_MERGED = 1000;

export interface PageSelection extends Selection {
  sort?: SortKey[];
  /**
   * Decodes the position of the previous page's last row. It is a function because the types of the sort keys
   * are known only later.
   */
  after?: PositionReader;
  limit?: number;
  offset?: number;
}

function inOrder(
  query: PageSelection,
  { row, context, conditions }: FromClause,
): { keys: OrderKey[]; rest: Sql } {
  const joins: Sql[] = [];
  const keys = orderKeys(query.entity, query.sort ?? [], row, context, joins);
  const position = query.after?.(keys.map((key) => key.term.type));
  const all = position ? [...conditions, afterPosition(keys, position, context.dialect)] : conditions;
  return { keys, rest: sql`${join(joins, '')}${where(all)}${orderClause(keys)}` };
}

function windowOf({ limit, offset }: PageSelection, { reusable }: CompileContext): Sql {
  const skip = offset ? sql` OFFSET ${reusable ? new ParameterSlot('offset') : BigInt(offset)}` : NOTHING;
  return sql`${limit === undefined ? NOTHING : sql` LIMIT ${digits(limit)}`}${skip}`;
}

/** The part of a page's SELECT from FROM to the end. */
export function pageOf(query: PageSelection, source: FromClause): Sql {
  return sql`FROM ${source.from}${inOrder(query, source).rest}${windowOf(query, source.context)}`;
}

/** Selects the ids of the first records that one branch allows. An index gives those of each ref target in order. */
function firstOfBranch(query: PageSelection, branch: AccessBranch, count: Sql, outer: CompileContext): Sql {
  const targets = newAlias(outer);
  const source = fromClauseOf(query, outer, (row, scan) =>
    branchHolds(branch, row, scan, sql`${targets}."id"`),
  );
  const { keys, rest } = inOrder(query, source);
  const { row, from } = source;
  if (!branch.through) return sql`SELECT ${row.sql} FROM ${from}${rest} LIMIT ${count}`;
  const set = sql`(${targetsOf(branch.through, outer)}) AS ${targets}`;
  if (!outer.dialect.hasLateral)
    return sql`SELECT ${row.sql} FROM ${set} CROSS JOIN ${from}${rest} LIMIT ${count}`;

  const named = keys.map((key, index) => ({ ...key, term: { ...key.term, sql: new Sql(`k${index}`) } }));
  const columns = keys.map(({ term }, index) => sql`${term.sql} AS ${named[index]!.term.sql}`);
  const each = sql`(SELECT ${row.sql}, ${join(columns)} FROM ${from}${rest} LIMIT ${count})`;
  return sql`SELECT own."id" FROM ${set} CROSS JOIN LATERAL ${each} AS own${orderClause(named)} LIMIT ${count}`;
}

/**
 * With several grants, no single index holds a caller's records in order, and a table scan is slowest for
 * those who may read least. So this takes the first page of each branch, and gives a statement for those ids,
 * which include the wanted page. Null if that would not be faster.
 */
export function mergedPage(query: PageSelection, context: CompileContext): { ids: Sql; window: Sql } | null {
  const { limit, offset = 0 } = query;
  const branches = branchesInto(query, context);
  if (!branches || limit === undefined || offset > DEEPEST_MERGED || branches.length > MAX_BRANCHES)
    return null;
  if (branches.length === 1 && !branches[0]!.through) return null;
  const pages = branches.map((branch) => firstOfBranch(query, branch, digits(limit + offset), context));
  const selects = pages.map((page) => sql`SELECT "id" FROM (${page}) AS ${newAlias(context)}`);
  return { ids: join(selects, ' UNION ALL '), window: windowOf(query, context) };
}
