import type { Ref } from '../../../core/definition/model.ts';
import { variable } from '../../../core/expression/build.ts';
import { valueOfCircumstance } from '../../../core/expression/environment.ts';
import { withOperands, type Expression, type ExpressionOf } from '../../../core/expression/expression.ts';
import { BOOLEAN } from '../../../core/expression/types.ts';
import type { Term } from '../dialect.ts';
import { join, Sql, sql, where } from '../sql.ts';
import { binding, condition, newRow, value, type Context } from './context.ts';
import { tableOf } from './names.ts';
import { inView, notInTrash, onlyWhere } from './view.ts';

export const loose = (text: Sql): Term => ({ sql: text, type: BOOLEAN, loose: true });

function aligned(expression: Expression, context: Context): Term[] {
  return context.dialect.align(expression.operands.map((operand) => value(operand, context)));
}

export function compileEqual(expression: ExpressionOf<'equal'>, context: Context): Term {
  const [a, b] = aligned(expression, context) as [Term, Term];
  if (!expression.nullsEqual || a.notNull || b.notNull) return loose(sql`(${a.sql} = ${b.sql})`);
  if (a.constant === null || b.constant === null)
    return loose(sql`(${(a.constant === null ? b : a).sql} IS NULL)`);
  return loose(sql`(${a.sql} IS NOT DISTINCT FROM ${b.sql})`);
}

export function compileCompare(expression: ExpressionOf<'compare'>, context: Context): Term {
  const [a, b] = aligned(expression, context) as [Term, Term];
  return loose(sql`(${context.dialect.ordered(a)} ${new Sql(expression.operator)} ${b.sql})`);
}

export function compileOneOf(expression: ExpressionOf<'one_of'>, context: Context): Term {
  const [item, ...options] = aligned(expression, context).map((term) => term.sql);
  return loose(sql`(${item!} IN (${join(options)}))`);
}

function isPresentConstant(expression: Expression, context: Context): boolean {
  if (expression.kind === 'literal') return expression.value !== null;
  return (
    expression.kind === 'variable' &&
    (valueOfCircumstance(expression.name, context.circumstances) ?? null) !== null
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
 * Writes `owner.manager == me` as `owner IN (the users whose manager is me)`, which an index on `owner` can answer.
 * That is the same question only where the test fails on null, as these do against a value that is present.
 */
export function asSetOfRefs(test: Expression, context: Context): Term | null {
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
