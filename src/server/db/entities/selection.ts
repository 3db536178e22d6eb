import type { Entity, Ref } from '../../../core/definition/model.ts';
import { conjuncts, type Expression } from '../../../core/expression/expression.ts';
import { contextFor } from '../compile/compile.ts';
import { binding, condition, newRow, type Context, type RowTerm } from '../compile/context.ts';
import { columnOf, DELETED_AT, DELETED_WITH, tableOf } from '../compile/names.ts';
import { columnOfRow, grantHolds, inView, notInTrash, onlyWhere } from '../compile/view.ts';
import { identifier, sql, type Sql } from '../sql.ts';

/** Which records of an entity a statement is about, within the view. */
export interface Selection {
  entity: Entity;
  ids?: string[];
  /** Only those whose ref points at one of these. */
  referringTo?: { ref: Ref; ids: string[] };
  where?: Expression[];
  /** Further conditions, which the definition states and which see all data. */
  offered?: Expression[];
  /** Records in the trash are left out, unless they are asked for as well, alone, or by what they were deleted with. `roots` were deleted with no other. */
  trash?: 'too' | 'only' | 'roots' | { deletedWith: string };
}

export interface Source {
  row: RowTerm;
  /** With `self` bound to the row. */
  context: Context;
  from: Sql;
  conditions: Sql[];
}

function trashConditions(trash: Selection['trash'], row: RowTerm): Sql[] {
  if (trash === undefined) return [notInTrash(row)];
  if (trash === 'too') return [];
  if (trash === 'only') return [sql`${row.alias}.${identifier(DELETED_AT)} IS NOT NULL`];
  const root = sql`${row.alias}.${identifier(DELETED_WITH)}`;
  // The index on this column holds only the trash, and is used where the query says so.
  return trash === 'roots'
    ? [sql`${root} > ''`, sql`${root} = ${row.sql}`]
    : [sql`${root} = ${trash.deletedWith}`];
}

export function tableSource(entity: Entity, outer: Context): Source {
  const row = newRow(entity, outer);
  return {
    row,
    context: binding('self', row, outer),
    from: sql`${tableOf(entity)} AS ${row.alias}`,
    conditions: [],
  };
}

export function sourceOf(
  { entity, ids, referringTo, where = [], offered = [], trash }: Selection,
  outer: Context,
): Source {
  const { row, context, from } = tableSource(entity, outer);
  const scan = { ...context, scanning: !ids && !referringTo };
  const among = (id: Sql, list: string[]): Sql =>
    list.length === 1 ? sql`${id} = ${list[0]!}` : context.dialect.amongIds(id, list);
  const visible = [...trashConditions(trash, row), ...inView(entity, row, scan)];
  const conditions = [...(ids ? [among(row.sql, ids)] : []), ...visible];
  if (referringTo) {
    const { ref } = referringTo;
    const column =
      ref === entity.ownedBy?.via ? sql`${row.alias}.${columnOf(ref)}` : columnOfRow(row, ref, context).sql;
    conditions.push(among(column, referringTo.ids));
  }
  for (const expression of where.flatMap(conjuncts)) {
    const inner = contextFor(expression, scan);
    conditions.push(onlyWhere(visible, condition(expression, inner), inner));
  }
  return {
    row,
    context,
    from,
    conditions: [...conditions, ...offered.map((test) => grantHolds(test, row, scan))],
  };
}
