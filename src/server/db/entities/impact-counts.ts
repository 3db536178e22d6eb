import type { Entity, PairRule } from '../../../core/definition/model.ts';
import { and, path } from '../../../core/expression/build.ts';
import type { EvalContext } from '../../../core/expression/environment.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { Overflow } from '../../../core/expression/values.ts';
import { ignoresCase, valueKindOf } from '../../../core/fields/field-types.ts';
import { newContext } from '../compile/compile.ts';
import { value } from '../compile/context.ts';
import { grantHolds, notInTrash } from '../compile/view.ts';
import type { Connection } from '../database.ts';
import { digits, join, NOTHING, Sql, sql, where } from '../sql.ts';
import { fromClauseOf, type Selection, type FromClause } from './selection.ts';

/* Counts over whole tables, whatever the grants say, for the plan of a change. */

export const SAMPLES = 3;

/** Records that clash are shown side by side, which takes more of them. */
const CLASH_SAMPLES = 10;

export interface ImpactCount {
  count: number;
  ids: string[];
}

export type CountQuery = Selection & { evalContext: EvalContext };

async function countWithSamples(connection: Connection, ids: Sql): Promise<ImpactCount> {
  const [row] = await connection.all(sql`SELECT count(*), min(id), max(id) FROM (${ids}) AS found`);
  const [count, first, last] = [Number(row![0]), row![1] as string, row![2] as string];
  if (count < SAMPLES) return { count, ids: [...new Set([first, last])].slice(0, count) };
  // A window function reads all rows before it returns any, so the query is not run again just for a third
  // sample.
  if (ids.text.includes(' OVER ')) return { count, ids: [first, last] };
  const some = await connection.all(
    sql`SELECT id FROM (${ids}) AS found WHERE id > ${first} ORDER BY id LIMIT 1`,
  );
  return { count, ids: [first, some[0]![0] as string, last] };
}

/** `found` has the columns of `order` beside `id`. In that order, records that clash with each other are neighbours. */
async function countClashes(connection: Connection, found: Sql, order: Sql[]): Promise<ImpactCount> {
  const rows = await connection.all(
    sql`SELECT id, count(*) OVER () FROM ${found} ORDER BY ${join(order)}, id LIMIT ${digits(CLASH_SAMPLES)}`,
  );
  return { count: Number(rows[0]?.[1] ?? 0), ids: rows.map(([id]) => id as string) };
}

/** Gives a calculation's overflow in place of the result, and leaves the transaction usable after it. */
export async function orOverflow<Result>(
  connection: Connection,
  work: () => Promise<Result>,
): Promise<Result | Overflow> {
  await connection.run(sql`SAVEPOINT calculation`);
  try {
    const result = await work();
    await connection.run(sql`RELEASE calculation`);
    return result;
  } catch (error) {
    if (!(error instanceof Overflow)) throw error;
    await connection.run(sql`ROLLBACK TO calculation`);
    await connection.run(sql`RELEASE calculation`);
    return error;
  }
}

function isOutside(except: CountQuery, countQuery: CountQuery, { row, context }: FromClause): Sql {
  const theirs = { ...context, evalContext: except.evalContext };
  if (except.entity.table === countQuery.entity.table)
    return sql`(${grantHolds(and(except.where ?? []), row, { ...theirs, scanning: true })}) IS NOT TRUE`;
  const other = fromClauseOf(except, theirs);
  return sql`NOT EXISTS (SELECT 1 FROM ${other.from}${where([sql`${other.row.sql} = ${row.sql}`, ...other.conditions])})`;
}

/** Counts the records of a query, without those of `except`, which may belong to another definition. */
export function countUnrestricted(
  connection: Connection,
  countQuery: CountQuery,
  except?: CountQuery,
): Promise<ImpactCount> {
  const context = newContext(connection.dialect, { evalContext: countQuery.evalContext, view: null });
  const source = fromClauseOf(countQuery, context);
  const conditions = [...source.conditions, ...(except ? [isOutside(except, countQuery, source)] : [])];
  return countWithSamples(
    connection,
    sql`SELECT ${source.row.sql} AS id FROM ${source.from}${where(conditions)}`,
  );
}

/**
 * Like `countUnrestricted`, for conditions that no index helps with. It forces a table scan, since SQLite
 * would otherwise use the index of live records and fetch every row out of order.
 */
export function countAllUnrestricted(connection: Connection, countQuery: CountQuery): Promise<ImpactCount> {
  const context = newContext(connection.dialect, { evalContext: countQuery.evalContext, view: null });
  const { row, from, conditions } = fromClauseOf({ ...countQuery, trash: 'too' }, context);
  const counted = sql`CASE WHEN NOT ${notInTrash(row)} THEN FALSE ELSE ${join(conditions, ' AND ')} END`;
  return countWithSamples(connection, sql`SELECT ${row.sql} AS id FROM ${from}${where([counted])}`);
}

/** Counts the records that clash with another. It uses one sort, and so needs none of the rule's indexes. */
export function countClashesUnrestricted(
  connection: Connection,
  evalContext: EvalContext,
  entity: Entity,
  rule: PairRule,
): Promise<ImpactCount> {
  const { dialect } = connection;
  const selection = { entity, where: rule.when ? [rule.when] : ([] as Expression[]) };
  const { row, from, conditions, context } = fromClauseOf(
    selection,
    newContext(dialect, { evalContext, view: null }),
  );
  const spans = rule.kind === 'no_overlap' ? [rule.from, rule.to] : [];
  const shared = rule.fields.map((field) => {
    const term = value(path(entity, [field]), context);
    return ignoresCase(field) ? dialect.emailKeys(term).at(-1)! : term;
  });
  const terms = [...shared, ...dialect.align(spans.map((field) => value(path(entity, [field]), context)))];
  const names = terms.map((_, index) => sql`c${digits(index)}`);
  const outputs = terms.map((term, index) => sql`${term.sql} AS ${names[index]!}`);
  const rows = sql`(SELECT ${row.sql} AS id, ${join(outputs)} FROM ${from}${where(conditions)}) AS candidates`;
  const keys = names.slice(0, shared.length);
  const present = keys.map((key) => sql`${key} IS NOT NULL`);
  if (rule.kind === 'unique') {
    const repeated = sql`SELECT ${join(keys)} FROM ${rows}${where(present)} GROUP BY ${join(keys)} HAVING count(*) > 1`;
    return countClashes(connection, sql`${rows} WHERE (${join(keys)}) IN (${repeated})`, keys);
  }

  const [start, end] = names.slice(shared.length) as [Sql, Sql];
  const before = new Sql(valueKindOf(rule.from) === 'date' ? '<=' : '<');
  const endless = rule.openEnded ? sql`${end} IS NULL` : sql`FALSE`;
  const partition = keys.length > 0 ? sql`PARTITION BY ${join(keys)} ` : NOTHING;
  const earlier = sql`(${partition}ORDER BY ${start}, id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)`;
  const next = sql`lead(${start}) OVER (${partition}ORDER BY ${start}, id)`;
  const overlaps = sql`${start} ${before} max(${end}) OVER ${earlier} OR ${next} ${before} ${end}
    OR max(CASE WHEN ${endless} THEN 1 END) OVER ${earlier} = 1 OR (${endless} AND ${next} IS NOT NULL)`;
  const takingPart = [...present, sql`${start} IS NOT NULL`, sql`(${start} ${before} ${end} OR ${endless})`];
  const order = [...keys, start];
  return countClashes(
    connection,
    sql`(SELECT id, ${join(order)}, (${overlaps}) AS clash FROM ${rows}${where(takingPart)}) AS judged WHERE clash`,
    order,
  );
}
