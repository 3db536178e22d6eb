import type { Ref } from '../../../core/definition/model.ts';
import { TRUE } from '../../../core/expression/build.ts';
import type { LinkSearch } from '../../../core/expression/list-tests.ts';
import type { Term } from '../dialect.ts';
import { linkIndexOf } from '../link-index.ts';
import { sql, where, type Sql } from '../sql.ts';
import { binding, condition, newAlias, newRow, value, type CompileContext, type RowTerm } from './context.ts';
import { tableOf } from './names.ts';
import { fromRecord, inView, masked } from './view.ts';

/** The condition that the owner's list, as the view shows it, has a record that passes the test. It uses the link index. */
export function listsAny(
  owner: Term,
  ref: Ref,
  context: CompileContext,
  test: (target: RowTerm) => Sql,
): Sql {
  const [target, links] = [newRow(ref.target, context), newAlias(context)];
  const conditions = [
    sql`${links}.target = ${target.sql}`,
    test(target),
    ...inView(ref.target, target, { ...context, scanning: false }),
  ];
  const from = sql`${tableOf(ref.target)} AS ${target.alias} CROSS JOIN ${linkIndexOf(ref)} AS ${links}`;
  const isListing = sql`${owner.sql} IN (SELECT ${links}.source FROM ${from}${where(conditions)})`;
  const { view } = context;
  const isOwnerReadable = owner.alias !== undefined || view?.rowCondition(ref.entity) === TRUE;
  if (!view || (isOwnerReadable && view.memberCondition(ref) === TRUE)) return sql`(${isListing})`;
  const yes = { sql: sql`TRUE`, type: TRUE.type };
  const isShown = fromRecord(owner, ref.entity, context, (row) => masked(ref, yes, row, context));
  return sql`(${isListing} AND ${isShown.sql})`;
}

/** Null unless the list is that of the records being scanned. For one record, to read its list is quicker. */
export function compileLinkSearch(
  { root, owner, ref, item, test }: LinkSearch,
  context: CompileContext,
): Term | null {
  if (!context.scanning || [...context.variables.keys()].at(-1) !== root) return null;
  const passes = (target: RowTerm): Sql => condition(test, binding(item, target, context));
  return { sql: listsAny(value(owner, context), ref, context, passes), type: TRUE.type, loose: true };
}
