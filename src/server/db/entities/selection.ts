import { waysOf, type Way } from '../../../core/access/ways.ts';
import type { Entity, Ref } from '../../../core/definition/model.ts';
import { TRUE } from '../../../core/expression/build.ts';
import { conjuncts, type Expression } from '../../../core/expression/expression.ts';
import { contextFor } from '../compile/compile.ts';
import { binding, condition, newRow, type Context, type RowTerm } from '../compile/context.ts';
import { columnOf, DELETED_WITH, tableOf } from '../compile/names.ts';
import { columnOfRow, grantHolds, inView, notInTrash, onlyWhere } from '../compile/view.ts';
import { identifier, join, Slot, sql, where as whereAll, type Sql } from '../sql.ts';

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
  const root = sql`${row.alias}.${identifier(DELETED_WITH)}`;
  // The index on this column holds only the trash, and is used where the query says so.
  if (trash === 'only') return [sql`${root} > ''`];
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

/** The ways in which the view can have a record, where a search for the selection's records can start from them. */
export function waysInto({ entity, ids, referringTo, trash }: Selection, { view }: Context): Way[] | null {
  const readable = view?.rowCondition(entity) ?? TRUE;
  return readable === TRUE || ids || referringTo || trash ? null : waysOf(readable);
}

/** A statement that gives each target of the way once, as `id`. */
export function targetsOf({ ref, tests }: NonNullable<Way['through']>, outer: Context): Sql {
  const selects = tests.map((test) => {
    const { row, from, context } = tableSource(ref.target, outer);
    const holds = grantHolds(test, row, { ...context, scanning: true });
    return sql`SELECT ${row.sql} FROM ${from}${whereAll([...context.dialect.pace(row.alias), notInTrash(row), holds])}`;
  });
  return join(selects, ' UNION ');
}

/** That the way holds for the row. `target` is one of its targets, where a join supplies them. */
export function wayHolds({ condition, through }: Way, row: RowTerm, context: Context, target?: Sql): Sql {
  if (!through) return grantHolds(condition, row, context);
  const ref = sql`${row.alias}.${columnOf(through.ref)}`;
  const isTarget = target ? sql`${ref} = ${target}` : sql`${ref} IN (${targetsOf(through, context)})`;
  return through.isAll ? isTarget : sql`(${isTarget} AND ${grantHolds(condition, row, context)})`;
}

/** With `readable`, the selection is cut down to a part of the view, which that states. */
export function sourceOf(
  selection: Selection,
  outer: Context,
  readable?: (row: RowTerm, context: Context) => Sql,
): Source {
  const { entity, ids, referringTo, where = [], offered = [], trash } = selection;
  const { row, context, from } = tableSource(entity, outer);
  const { dialect, reusable } = context;
  const scan = { ...context, scanning: !ids && !referringTo };
  const among = (id: Sql, list: string[], slot: string): Sql =>
    list.length === 1
      ? sql`${id} = ${reusable ? new Slot(slot) : list[0]!}`
      : dialect.amongIds(id, reusable ? new Slot(slot) : list);

  const ways = readable ? null : waysInto(selection, context);
  const granted = ways
    ? [
        sql`(${join(
          ways.map((way) => wayHolds(way, row, scan)),
          ' OR ',
        )})`,
      ]
    : readable
      ? [readable(row, scan)]
      : inView(entity, row, scan);
  const visible = [...trashConditions(trash, row), ...granted];
  const conditions = [...(ids ? [among(row.sql, ids, 'ids')] : dialect.pace(row.alias)), ...visible];
  if (referringTo) {
    const { ref } = referringTo;
    const column =
      ref === entity.ownedBy?.via ? sql`${row.alias}.${columnOf(ref)}` : columnOfRow(row, ref, context).sql;
    conditions.push(among(column, referringTo.ids, 'referents'));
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
