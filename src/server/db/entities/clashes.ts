import type { Entity, UniqueRule } from '../../../core/definition/model.ts';
import { and, each, equal, field, reduce, self, table, not } from '../../../core/expression/build.ts';
import type { Circumstances } from '../../../core/expression/environment.ts';
import { substitute, type Expression } from '../../../core/expression/expression.ts';
import type { Connection } from '../database.ts';
import { selectRecords } from './select.ts';

/** Records that break a unique rule, each with another that has the same values: among `ids`, or the first few of all. */
export async function findClashes(
  connection: Connection,
  circumstances: Circumstances,
  entity: Entity,
  rule: UniqueRule,
  among: { ids: string[] } | { limit: number },
): Promise<{ id: string; other: string }[]> {
  const selected = (record: Expression): Expression[] =>
    rule.when ? [substitute(rule.when, 'self', record)] : [];
  const twins = each('filter', table(entity), (other) =>
    and([
      ...rule.fields.map((one) => equal(field(other, one), field(self(entity), one))),
      not(equal(other, self(entity))),
      ...selected(other),
    ]),
  );
  const found = await selectRecords(
    connection,
    { circumstances, view: null },
    {
      entity,
      ...among,
      fields: [],
      where: [...selected(self(entity)), reduce('any', twins)],
      extras: [self(entity), reduce('first', twins)],
    },
  );
  return found.map(({ extras: [id, other] }) => ({ id: id as string, other: other as string }));
}
