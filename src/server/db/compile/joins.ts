import { self } from '../../../core/expression/build.ts';
import { withOperands, type Expression } from '../../../core/expression/expression.ts';
import type { Term } from '../dialect.ts';
import type { Sql } from '../sql.ts';
import { binding, value, type CompileContext } from './context.ts';
import { fromJoinedRecord } from './view.ts';

/** Splits a path such as `self.owner.name` into its first ref and the rest, which starts from that ref's target. */
function splitAtRef(expression: Expression): { ref: Expression; beyond: Expression } | null {
  if (expression.kind !== 'field') return null;
  const [ref] = expression.operands;
  if (ref.kind !== 'field') return null;
  const [root] = ref.operands;
  if (root.kind === 'variable' && root.name === 'self')
    return { ref, beyond: withOperands(expression, [self(expression.field.entity)]) };
  const nearer = splitAtRef(ref);
  return nearer && { ref: nearer.ref, beyond: withOperands(expression, [nearer.beyond]) };
}

/**
 * Compiles a value that is needed for every row. If it is reached through a ref, a join is added to `joins`
 * in place of a subquery.
 */
export function valueByJoin(expression: Expression, context: CompileContext, joins: Sql[]): Term {
  const split = splitAtRef(expression);
  if (split?.ref.type.kind !== 'record') return value(expression, context);
  return fromJoinedRecord(value(split.ref, context), split.ref.type.entity, context, joins, (row) =>
    value(split.beyond, binding('self', row, context)),
  );
}
