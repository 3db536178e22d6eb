import type { Entity, Field, List } from '../../../core/definition/model.ts';
import { FALSE, recordType, TRUE } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import type { Term } from '../dialect.ts';
import { identifier, join, sql, where, type Sql } from '../sql.ts';
import {
  condition,
  derived,
  newAlias,
  newRow,
  unrestrictedContext,
  value,
  type CompileContext,
  type RowTerm,
} from './context.ts';
import { columnOf, DELETED_AT, tableOf } from './names.ts';

/*
 * The caller's view. Every row and column that a compiled expression touches is fetched through this file, on every
 * hop: so unreadable rows are gone and unreadable fields null before any filter, sort or total can see them.
 */

export function grantHolds(grant: Expression, row: RowTerm, context: CompileContext): Sql {
  return condition(grant, unrestrictedContext(row, context));
}

export function notInTrash(row: RowTerm): Sql {
  return sql`${row.alias}.${identifier(DELETED_AT)} IS NULL`;
}

/** The conditions under which the caller may read this row. There are none if they may read all rows. */
export function inView(entity: Entity, row: RowTerm, context: CompileContext): Sql[] {
  const readable = context.view?.rowCondition(entity) ?? TRUE;
  return readable === TRUE ? [] : [grantHolds(readable, row, context)];
}

/**
 * Evaluates `test` only on visible rows. A database may test conditions in any order, and an overflow on a
 * hidden row would leak its values.
 */
export function onlyWhere(visible: Sql[], test: Sql, context: CompileContext): Sql {
  return context.fallible && visible.length > 0
    ? sql`CASE WHEN ${join(visible, ' AND ')} THEN ${test} END`
    : test;
}

/** The term if the caller may read the field or list on this row, and null otherwise. */
export function masked(member: Field | List, term: Term, row: RowTerm, context: CompileContext): Term {
  const shown = context.view?.memberCondition(member) ?? TRUE;
  if (shown === TRUE) return term;
  if (shown === FALSE) return context.dialect.constant(null, term.type);
  return derived(
    term,
    sql`CASE WHEN ${grantHolds(shown, row, { ...context, scanning: false })} THEN ${term.sql} END`,
  );
}

/** A list of links without those to records that the caller may not read. */
function readableLinks(list: Term, target: Entity, context: CompileContext): Term {
  const { dialect, view } = context;
  if (view!.rowCondition(target) === FALSE) return dialect.constant(null, list.type);
  const alias = newAlias(context);
  const item = { sql: sql`${alias}.value`, type: recordType(target) };
  const readable = fromRecord(item, target, context, (row) => row);
  const items = dialect.listOf(item.sql, sql`${alias}.key`);
  return derived(
    list,
    sql`(SELECT ${items} FROM ${dialect.elements(list.sql, alias)} WHERE ${readable.sql} IS NOT NULL)`,
  );
}

export function columnOfRow(row: RowTerm, field: Field, context: CompileContext): Term {
  const term = field.formula
    ? { ...value(field.formula, { ...unrestrictedContext(row, context), scanning: false }), alias: undefined }
    : { ...context.dialect.column(sql`${row.alias}.${columnOf(field)}`, field), notNull: field.required };
  const shown = context.view?.hidesLinks(field) ? readableLinks(term, field.target!, context) : term;
  return masked(field, shown, row, context);
}

/** The conditions that `row` is the record's row, and that the caller may read it. */
function isRowOf(record: Term, entity: Entity, row: RowTerm, context: CompileContext): Sql[] {
  return [sql`${row.sql} = ${record.sql}`, ...inView(entity, row, { ...context, scanning: false })];
}

/** Reads from a record's row. If only its id is known, that takes a subquery. */
export function fromRecord(
  record: Term,
  entity: Entity,
  context: CompileContext,
  read: (row: RowTerm) => Term,
): Term {
  if (record.alias) return read(record as RowTerm);
  const row = newRow(entity, context);
  const term = read(row);
  const conditions = isRowOf(record, entity, row, context);
  return derived(term, sql`(SELECT ${term.sql} FROM ${tableOf(entity)} AS ${row.alias}${where(conditions)})`);
}

/**
 * Like `fromRecord`, but adds a join to `joins`, since PostgreSQL would run a subquery again for each row of
 * a table.
 */
export function fromJoinedRecord(
  record: Term,
  entity: Entity,
  context: CompileContext,
  joins: Sql[],
  read: (row: RowTerm) => Term,
): Term {
  const row = newRow(entity, context);
  const term = read(row);
  const conditions = isRowOf(record, entity, row, context);
  joins.push(sql` LEFT JOIN ${tableOf(entity)} AS ${row.alias} ON ${join(conditions, ' AND ')}`);
  return derived(term, sql`(CASE WHEN ${row.sql} IS NOT NULL THEN ${term.sql} END)`);
}
