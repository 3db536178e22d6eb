import type { Access } from '../../../core/access/access.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { recordType } from '../../../core/expression/build.ts';
import type { EvalContext } from '../../../core/expression/environment.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import type { Dialect, Term } from '../dialect.ts';
import { Sql, sql } from '../sql.ts';

export type RowTerm = Term & { alias: Sql };

/** The state of compiling one statement. It is immutable, apart from the count of aliases. */
export interface CompileContext {
  dialect: Dialect;
  evalContext: EvalContext;
  /** The read access that applies to the expression. Null means that it sees all data. */
  view: Access | null;
  variables: ReadonlyMap<string, Term>;
  /** True where a condition is tested on many rows, so that a set of refs beats a look-up for each row. */
  scanning: boolean;
  /**
   * True if the expression can raise an error. It must then never be evaluated on a row that the caller may
   * not read.
   */
  fallible: boolean;
  /**
   * True if the statement will be cached. Values that differ between requests, such as `me` and the time,
   * then become parameter slots.
   */
  reusable: boolean;
  /** True where the statement is about one record, so that nothing is gained by working out a formula for all. */
  isOneRecord?: boolean;
  aliases: { count: number };
  /** The entry point, handed down so that the compiler's files need not import each other in a circle. */
  compile: (expression: Expression, context: CompileContext) => Term;
}

export function newAlias(context: CompileContext): Sql {
  return new Sql(`t${++context.aliases.count}`);
}

export function newRow(entity: Entity, context: CompileContext): RowTerm {
  const alias = newAlias(context);
  return { sql: sql`${alias}."id"`, type: recordType(entity), notNull: true, alias };
}

export function binding(name: string, term: Term, context: CompileContext): CompileContext {
  return { ...context, variables: new Map(context.variables).set(name, term) };
}

/** For grants and formulas, which see all data and know only their own record. */
export function unrestrictedContext(row: RowTerm, context: CompileContext): CompileContext {
  return { ...context, view: null, fallible: false, variables: new Map([['self', row]]) };
}

/** Compiles an expression for use as a condition, where SQL's null counts as false. */
export function condition(expression: Expression, context: CompileContext): Sql {
  return context.compile(expression, context).sql;
}

/** Compiles an expression for use as a value. A condition then gives true or false, never null. */
export function value(expression: Expression, context: CompileContext): Term {
  const term = context.compile(expression, context);
  return term.loose ? { sql: sql`(${term.sql} IS TRUE)`, type: term.type, notNull: true } : term;
}

/** Another SQL expression that gives values of the same type and representation. */
export function derived(term: Term, text: Sql): Term {
  return { sql: text, type: term.type, scaled: term.scaled };
}
