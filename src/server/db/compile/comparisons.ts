import type { Ref } from '../../../core/definition/model.ts';
import { variable } from '../../../core/expression/build.ts';
import { contextValue } from '../../../core/expression/environment.ts';
import {
  comparesEmails,
  withOperands,
  type Expression,
  type ExpressionOf,
} from '../../../core/expression/expression.ts';
import { BOOLEAN } from '../../../core/expression/types.ts';
import type { Term } from '../dialect.ts';
import { join, Sql, sql, where } from '../sql.ts';
import { binding, condition, newRow, value, type CompileContext } from './context.ts';
import { tableOf } from './names.ts';
import { inView, notInTrash, onlyWhere } from './view.ts';

export const loose = (text: Sql): Term => ({ sql: text, type: BOOLEAN, loose: true });

function aligned(expression: Expression, context: CompileContext): Term[] {
  return context.dialect.align(expression.operands.map((operand) => value(operand, context)));
}

/**
 * The lists of operands that must each be equal. There is one list, except for e-mail addresses, which are
 * compared by several keys.
 */
function comparedForms(test: Expression, terms: Term[], { dialect }: CompileContext): Term[][] {
  if (!comparesEmails(test)) return [terms];
  const keys = terms.map((term) => dialect.emailKeys(term));
  return keys[0]!.map((_, form) => keys.map((ofTerm) => ofTerm[form]!));
}

const allOf = (tests: Sql[]): Term => loose(sql`(${join(tests, ' AND ')})`);

export function compileEqual(expression: ExpressionOf<'equal'>, context: CompileContext): Term {
  const [a, b] = aligned(expression, context) as [Term, Term];
  const nullsMatch = expression.nullsEqual && !a.notNull && !b.notNull;
  if (nullsMatch && (a.constant === null || b.constant === null))
    return loose(sql`(${(a.constant === null ? b : a).sql} IS NULL)`);
  const operator = nullsMatch ? ' IS NOT DISTINCT FROM ' : ' = ';
  return allOf(
    comparedForms(expression, [a, b], context).map((sides) =>
      join(
        sides.map((side) => side.sql),
        operator,
      ),
    ),
  );
}

export function compileCompare(expression: ExpressionOf<'compare'>, context: CompileContext): Term {
  const [a, b] = aligned(expression, context) as [Term, Term];
  return loose(sql`(${context.dialect.ordered(a)} ${new Sql(expression.operator)} ${b.sql})`);
}

export function compileOneOf(expression: ExpressionOf<'one_of'>, context: CompileContext): Term {
  const forms = comparedForms(expression, aligned(expression, context), context);
  return allOf(
    forms.map(([item, ...options]) => sql`${item!.sql} IN (${join(options.map((option) => option.sql))})`),
  );
}

function isPresentConstant(expression: Expression, context: CompileContext): boolean {
  if (expression.kind === 'literal') return expression.value !== null;
  return (
    expression.kind === 'variable' && (contextValue(expression.name, context.evalContext) ?? null) !== null
  );
}

/** Splits `self.a.b.c` into the hop `self.a` and the rest, `target.b.c`. */
function splitFirstHop(
  path: Expression,
  target: string,
): { hop: ExpressionOf<'field'>; rest: Expression } | null {
  if (path.kind !== 'field' || path.operands[0].kind !== 'field') return null;
  const [before] = path.operands;
  if (before.operands[0].kind === 'variable') {
    return { hop: before, rest: withOperands(path, [variable(target, before.type)]) };
  }
  const split = splitFirstHop(before, target);
  return split && { hop: split.hop, rest: withOperands(path, [split.rest]) };
}

/**
 * Compiles `owner.manager == me` as `owner IN (the users whose manager is me)`, which an index on `owner` can
 * answer. The two are equivalent only if the test is false for an empty ref, which holds for comparisons with
 * a value that is not null.
 */
export function asSetOfRefs(test: Expression, context: CompileContext): Term | null {
  const failsOnNull =
    test.kind === 'call' ? test.name === 'mentions' : ['equal', 'compare', 'one_of'].includes(test.kind);
  const paths = test.operands.filter((operand) => !isPresentConstant(operand, context));
  if (!context.scanning || !failsOnNull || paths.length !== 1) return null;
  const split = splitFirstHop(paths[0]!, 'target');
  if (!split) return null;

  const { target } = split.hop.field as Ref;
  const row = newRow(target, context);
  const onTarget = withOperands(
    test,
    test.operands.map((operand) => (operand === paths[0] ? split.rest : operand)),
  );
  const visible = [notInTrash(row), ...inView(target, row, context)];
  const matches = onlyWhere(visible, condition(onTarget, binding('target', row, context)), context);
  const set = sql`SELECT ${row.sql} FROM ${tableOf(target)} AS ${row.alias}${where([...context.dialect.pace(row.alias), ...visible, matches])}`;
  return loose(sql`(${value(split.hop, context).sql} IN (${set}))`);
}
