import type { Way } from '../../../core/access/ways.ts';
import type { SortKey } from '../../../core/definition/model.ts';
import { newAlias, type Context } from '../compile/context.ts';
import { digits, join, NOTHING, Slot, Sql, sql, where } from '../sql.ts';
import { afterPosition, orderClause, orderKeys, type OrderKey, type PositionReader } from './ordering.ts';
import { sourceOf, targetsOf, wayHolds, waysInto, type Selection, type Source } from './selection.ts';

/** With more ways, or this deep into a list, one pass over the records is cheaper than a page for each way. */
const MOST_WAYS = 6;
export const DEEPEST_MERGED = 1000;

export interface PageQuery extends Selection {
  sort?: SortKey[];
  /** Gives the position of the last row of the page before, once it is known of which types that is. */
  after?: PositionReader;
  limit?: number;
  offset?: number;
}

function inOrder(query: PageQuery, { row, context, conditions }: Source): { keys: OrderKey[]; rest: Sql } {
  const joins: Sql[] = [];
  const keys = orderKeys(query.entity, query.sort ?? [], row, context, joins);
  const position = query.after?.(keys.map((key) => key.term.type));
  const all = position ? [...conditions, afterPosition(keys, position, context.dialect)] : conditions;
  return { keys, rest: sql`${join(joins, '')}${where(all)}${orderClause(keys)}` };
}

function windowOf({ limit, offset }: PageQuery, { reusable }: Context): Sql {
  const skip = offset ? sql` OFFSET ${reusable ? new Slot('offset') : BigInt(offset)}` : NOTHING;
  return sql`${limit === undefined ? NOTHING : sql` LIMIT ${digits(limit)}`}${skip}`;
}

/** A statement's text from FROM on. */
export function pageOf(query: PageQuery, source: Source): Sql {
  return sql`FROM ${source.from}${inOrder(query, source).rest}${windowOf(query, source.context)}`;
}

/** The ids of the first records that one way shows. Each target's come from an index, already in order. */
function firstOfWay(query: PageQuery, way: Way, count: Sql, outer: Context): Sql {
  const targets = newAlias(outer);
  const source = sourceOf(query, outer, (row, scan) => wayHolds(way, row, scan, sql`${targets}."id"`));
  const { keys, rest } = inOrder(query, source);
  const { row, from } = source;
  if (!way.through) return sql`SELECT ${row.sql} FROM ${from}${rest} LIMIT ${count}`;
  const set = sql`(${targetsOf(way.through, outer)}) AS ${targets}`;
  if (!outer.dialect.hasLateral)
    return sql`SELECT ${row.sql} FROM ${set} CROSS JOIN ${from}${rest} LIMIT ${count}`;

  const named = keys.map((key, index) => ({ ...key, term: { ...key.term, sql: new Sql(`k${index}`) } }));
  const columns = keys.map(({ term }, index) => sql`${term.sql} AS ${named[index]!.term.sql}`);
  const each = sql`(SELECT ${row.sql}, ${join(columns)} FROM ${from}${rest} LIMIT ${count})`;
  return sql`SELECT own."id" FROM ${set} CROSS JOIN LATERAL ${each} AS own${orderClause(named)} LIMIT ${count}`;
}

/**
 * Under several grants, no one index has a caller's records in order, and to walk the table for them takes longest for
 * those who may read least. So this gives a statement for a few ids, among which the page is. Null where that is no gain.
 */
export function mergedPage(query: PageQuery, context: Context): { ids: Sql; window: Sql } | null {
  const { limit, offset = 0 } = query;
  const ways = waysInto(query, context);
  if (!ways || limit === undefined || offset > DEEPEST_MERGED || ways.length > MOST_WAYS) return null;
  if (ways.length === 1 && !ways[0]!.through) return null;
  const pages = ways.map((way) => firstOfWay(query, way, digits(limit + offset), context));
  const selects = pages.map((page) => sql`SELECT "id" FROM (${page}) AS ${newAlias(context)}`);
  return { ids: join(selects, ' UNION ALL '), window: windowOf(query, context) };
}
