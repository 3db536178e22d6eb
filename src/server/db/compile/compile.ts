import type { Access } from '../../../core/access/access.ts';
import { contextValue, type EvalContext } from '../../../core/expression/environment.ts';
import { someNode, type Expression } from '../../../core/expression/expression.ts';
import { FUNCTIONS } from '../../../core/expression/functions.ts';
import { linkSearchOf } from '../../../core/expression/list-tests.ts';
import type { Dialect, Term } from '../dialect.ts';
import { join, ParameterSlot, sql } from '../sql.ts';
import { asSetOfRefs, compileCompare, compileEqual, compileOneOf, loose } from './comparisons.ts';
import { condition, derived, value, type CompileContext } from './context.ts';
import { compileLinkSearch } from './links.ts';
import { compileJoin, compileReduce } from './lists.ts';
import { columnOfRow, fromRecord } from './view.ts';
import { compileWindow } from './windows.ts';

/** The read access and the evaluation context that a statement is compiled for. */
export interface AccessScope {
  evalContext: EvalContext;
  /** Null for unrestricted reads, which ignore grants. */
  view: Access | null;
}

function compile(expression: Expression, context: CompileContext): Term {
  const { dialect, evalContext } = context;
  const { type } = expression;
  const values = (operands: Expression[]): Term[] => operands.map((operand) => value(operand, context));
  const asSet = asSetOfRefs(expression, context);
  if (asSet) return asSet;

  switch (expression.kind) {
    case 'literal':
      return dialect.constant(expression.value, type);
    case 'variable': {
      const bound = context.variables.get(expression.name);
      if (bound) return { ...bound, type };
      const known = contextValue(expression.name, evalContext) ?? null;
      return known !== null && context.reusable
        ? dialect.slot(new ParameterSlot(expression.name), type)
        : dialect.constant(known, type);
    }
    case 'has_role':
      return dialect.constant(evalContext.roles.has(expression.role), type);
    case 'field': {
      const { field, operands } = expression;
      return {
        ...fromRecord(value(operands[0], context), field.entity, context, (row) =>
          columnOfRow(row, field, context),
        ),
        type,
      };
    }
    case 'not':
      return { sql: sql`(${condition(expression.operands[0], context)} IS NOT TRUE)`, type, notNull: true };
    case 'and':
    case 'or': {
      const sides = expression.operands.map((operand) => condition(operand, context));
      return loose(sql`(${join(sides, expression.kind === 'and' ? ' AND ' : ' OR ')})`);
    }
    case 'conditional': {
      const [test, ...branches] = expression.operands;
      const [a, b] = dialect.align(values(branches)) as [Term, Term];
      return {
        ...derived(a, sql`(CASE WHEN ${condition(test, context)} THEN ${a.sql} ELSE ${b.sql} END)`),
        type,
      };
    }
    case 'coalesce': {
      const terms = dialect.align(values(expression.operands));
      return { ...derived(terms[0]!, sql`coalesce(${join(terms.map((term) => term.sql))})`), type };
    }
    case 'equal':
      return compileEqual(expression, context);
    case 'compare':
      return compileCompare(expression, context);
    case 'one_of':
      return compileOneOf(expression, context);
    case 'call':
      return dialect.call(expression.name, values(expression.operands), type, evalContext.timezone);
    case 'reduce': {
      const search = linkSearchOf(expression);
      // The test is tried on records that no list holds too, where it must not fail.
      const byIndex = search && !canOverflow(search.test) ? compileLinkSearch(search, context) : null;
      return byIndex ?? compileWindow(expression, context) ?? compileReduce(expression, context);
    }
    case 'join':
      return compileJoin(expression, context);
    default:
      throw new Error(`A list (${expression.kind}) is not a single value`);
  }
}

function canOverflow(expression: Expression): boolean {
  return someNode(expression, (node) => {
    if (node.kind === 'field') return node.field.formula !== undefined && canOverflow(node.field.formula);
    return node.kind === 'call'
      ? FUNCTIONS[node.name].fallible
      : node.kind === 'reduce' && node.operation === 'sum';
  });
}

export function newContext(
  dialect: Dialect,
  { evalContext, view }: AccessScope,
  reusable = false,
): CompileContext {
  return {
    dialect,
    evalContext,
    view,
    variables: new Map(),
    scanning: false,
    fallible: false,
    reusable,
    aliases: { count: 0 },
    compile,
  };
}

/** The context in which to compile one whole expression. */
export function contextFor(expression: Expression, context: CompileContext): CompileContext {
  return { ...context, fallible: context.view !== null && canOverflow(expression) };
}
