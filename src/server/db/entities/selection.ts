import { branchesOf, type AccessBranch } from '../../../core/access/branches.ts';
import type { Entity, Ref } from '../../../core/definition/model.ts';
import { TRUE } from '../../../core/expression/build.ts';
import { conjuncts, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import { linkSearchOf } from '../../../core/expression/list-tests.ts';
import { contextFor } from '../compile/compile.ts';
import { binding, condition, newRow, type CompileContext, type RowTerm } from '../compile/context.ts';
import { listsAny } from '../compile/links.ts';
import { columnOf, DELETED_WITH, tableOf } from '../compile/names.ts';
import { columnOfRow, grantHolds, inView, notInTrash, onlyWhere } from '../compile/view.ts';
import { identifier, join, ParameterSlot, sql, where as whereAll, type Sql } from '../sql.ts';

/** Which records of an entity a statement is about, within the view. */
export interface Selection {
  entity: Entity;
  ids?: string[];
  /** Only those whose ref points at one of these, or lists it. */
  referringTo?: { ref: Ref; ids: string[] };
  where?: Expression[];
  /** Further conditions from the definition, which are evaluated without the caller's read restrictions. */
  offered?: Expression[];
  /**
   * Records in the trash are left out by default. `too` includes them, `only` selects just them, `roots`
   * selects those that were deleted directly, and `deletedWith` those that were deleted along with that
   * record.
   */
  trash?: 'too' | 'only' | 'roots' | { deletedWith: string };
}

export interface FromClause {
  row: RowTerm;
  /** With `self` bound to the row. */
  context: CompileContext;
  from: Sql;
  conditions: Sql[];
}

function trashConditions(trash: Selection['trash'], row: RowTerm): Sql[] {
  if (trash === undefined) return [notInTrash(row)];
  if (trash === 'too') return [];
  const root = sql`${row.alias}.${identifier(DELETED_WITH)}`;
  // This column has a partial index of the trash, which is used only if the query repeats its condition.
  if (trash === 'only') return [sql`${root} > ''`];
  return trash === 'roots'
    ? [sql`${root} > ''`, sql`${root} = ${row.sql}`]
    : [sql`${root} = ${trash.deletedWith}`];
}

export function tableFrom(entity: Entity, outer: CompileContext): FromClause {
  const row = newRow(entity, outer);
  return {
    row,
    context: binding('self', row, outer),
    from: sql`${tableOf(entity)} AS ${row.alias}`,
    conditions: [],
  };
}

/**
 * The branches of the caller's read condition. Null if they may read all records, or if the selection has a
 * better starting point.
 */
export function branchesInto(
  { entity, ids, referringTo, trash }: Selection,
  { view }: CompileContext,
): AccessBranch[] | null {
  const readable = view?.rowCondition(entity) ?? TRUE;
  return readable === TRUE || ids || referringTo || trash ? null : branchesOf(readable);
}

/** Selects each ref target that passes one of the branch's tests, once, as `id`. */
export function targetsOf({ ref, tests }: NonNullable<AccessBranch['through']>, outer: CompileContext): Sql {
  const selects = tests.map((test) => {
    const { row, from, context } = tableFrom(ref.target, outer);
    const holds = grantHolds(test, row, { ...context, scanning: true });
    return sql`SELECT ${row.sql} FROM ${from}${whereAll([...context.dialect.pace(row.alias), notInTrash(row), holds])}`;
  });
  return join(selects, ' UNION ');
}

/** The condition that the branch holds for the row. Pass `target` if a join supplies the ref's targets. */
export function branchHolds(
  { condition, through }: AccessBranch,
  row: RowTerm,
  context: CompileContext,
  target?: Sql,
): Sql {
  if (!through) return grantHolds(condition, row, context);
  const ref = sql`${row.alias}.${columnOf(through.ref)}`;
  const isTarget = target ? sql`${ref} = ${target}` : sql`${ref} IN (${targetsOf(through, context)})`;
  return through.isAll ? isTarget : sql`(${isTarget} AND ${grantHolds(condition, row, context)})`;
}

/**
 * Neither database joins a link index to another index by OR. So where each branch gives only the caller's own records,
 * their ids are collected first.
 */
function anyBranchHolds(entity: Entity, branches: AccessBranch[], row: RowTerm, scan: CompileContext): Sql {
  const isCollected =
    branches.length > 1 &&
    branches.some(({ condition }) => conjuncts(condition).some(linkSearchOf)) &&
    branches.every(({ condition }) => usesVariable(condition, (name) => name === 'me'));
  if (!isCollected)
    return sql`(${join(
      branches.map((branch) => branchHolds(branch, row, scan)),
      ' OR ',
    )})`;
  const selects = branches.map((branch) => {
    const own = tableFrom(entity, scan);
    return sql`SELECT ${own.row.sql} FROM ${own.from}${whereAll([notInTrash(own.row), branchHolds(branch, own.row, own.context)])}`;
  });
  return sql`${row.sql} IN (${join(selects, ' UNION ALL ')})`;
}

/**
 * The FROM clause and conditions of a selection. `readable` replaces the caller's read condition with a
 * narrower one.
 */
export function fromClauseOf(
  selection: Selection,
  outer: CompileContext,
  readable?: (row: RowTerm, context: CompileContext) => Sql,
): FromClause {
  const { entity, ids, referringTo, where = [], offered = [], trash } = selection;
  const { row, context, from } = tableFrom(entity, { ...outer, isOneRecord: ids?.length === 1 });
  const { dialect, reusable } = context;
  const scan = { ...context, scanning: !ids && !referringTo };
  const among = (id: Sql, list: string[], slot: string): Sql =>
    list.length === 1
      ? sql`${id} = ${reusable ? new ParameterSlot(slot) : list[0]!}`
      : dialect.amongIds(id, reusable ? new ParameterSlot(slot) : list);

  const branches = readable ? null : branchesInto(selection, context);
  const granted = branches
    ? [anyBranchHolds(entity, branches, row, scan)]
    : readable
      ? [readable(row, scan)]
      : inView(entity, row, scan);
  const visible = [...trashConditions(trash, row), ...granted];
  const conditions = [...(ids ? [among(row.sql, ids, 'ids')] : dialect.pace(row.alias)), ...visible];
  if (referringTo?.ref.multiple) {
    const isReferent = (target: RowTerm): Sql => among(target.sql, referringTo.ids, 'referents');
    conditions.push(listsAny(row, referringTo.ref, context, isReferent));
  } else if (referringTo) {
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
