import { fieldOf, type Action } from '../../../core/definition/model.ts';
import { field, oneOf, self, textLiteral } from '../../../core/expression/build.ts';
import { needsEvaluator } from '../../../core/expression/close.ts';
import { conjuncts, substitute } from '../../../core/expression/expression.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Reader } from './reader.ts';

/** Records that a timer may have to run on, oldest first, as far as SQL can tell. Each is tested again in its own transaction. */
export async function dueRecords(
  { caller, connection }: Reader,
  { entity, state, from, guard }: Action,
  after: string | undefined,
  limit: number,
): Promise<string[]> {
  const where = [
    ...(state && from ? [oneOf(field(self(entity), state), from.map(textLiteral))] : []),
    ...(guard
      ? conjuncts(substitute(guard, 'old', self(entity))).filter((test) => !needsEvaluator(test))
      : []),
  ];
  const query = {
    entity,
    fields: [fieldOf(entity, 'id')],
    where,
    limit,
    after: after ? (): string[] => [after] : undefined,
  };
  return (await selectRecords(connection, caller.authority, query)).map(({ row }) => row.id as string);
}
