import type { ExpressionOf } from '../../../core/expression/expression.ts';
import { BOOLEAN, TEXT } from '../../../core/expression/types.ts';
import { sql, where, type Sql } from '../sql.ts';
import { newAlias, newRow, value, type CompileContext, type RowTerm } from './context.ts';
import { tableOf } from './names.ts';
import { columnOfRow, inView, notInTrash } from './view.ts';

/** A table of `id` and `depth` for a walk up or down a tree, which passes only through what the view shows. */
export function treeWalk({ direction, ref, operands }: ExpressionOf<'tree'>, context: CompileContext): Sql {
  const { entity } = ref;
  const walk = newAlias(context);
  const start = value(operands[0], context).sql;
  const [first, next] = [newRow(entity, context), newRow(entity, context)];
  const from = (row: RowTerm): Sql => sql`${tableOf(entity)} AS ${row.alias}`;
  const parentOf = (row: RowTerm): Sql => columnOfRow(row, ref, context).sql;
  const shown = (row: RowTerm, ...conditions: Sql[]): Sql =>
    where([
      ...context.dialect.pace(row.alias),
      ...conditions,
      notInTrash(row),
      ...inView(entity, row, context),
    ]);

  // Going up, `via` is the next parent and `seen` all ids so far. Going down, a cycle can only lead back to the start.
  const up = direction === 'ancestors';
  const seen = context.dialect.call(
    'contains',
    [{ sql: sql`${walk}.seen`, type: TEXT }, next],
    BOOLEAN,
    '',
  ).sql;
  const seed = up
    ? sql`SELECT ${first.sql}, 1, ${parentOf(first)}, ${first.sql} FROM ${from(first)}${shown(first, sql`${first.sql} = ${start}`)}`
    : sql`SELECT ${first.sql}, 1, ${first.sql}, ${parentOf(first)} FROM ${from(first)}${shown(first, sql`${parentOf(first)} = ${start}`)}`;
  const step = up
    ? sql`${parentOf(next)}, ${walk}.seen || ' ' || ${next.sql} FROM ${walk} CROSS JOIN ${from(next)}${shown(next, sql`${next.sql} = ${walk}.via`, sql`NOT ${seen}`)}`
    : sql`${next.sql}, ${walk}.seen FROM ${walk} CROSS JOIN ${from(next)}${shown(next, sql`${parentOf(next)} = ${walk}.via`, sql`${walk}.id <> ${walk}.seen`)}`;
  const steps = sql`${seed} UNION ALL SELECT ${next.sql}, ${walk}.depth + 1, ${step}`;
  return sql`(WITH RECURSIVE ${walk}(id, depth, via, seen) AS (${steps}) SELECT id, depth FROM ${walk})`;
}
