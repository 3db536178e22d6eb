import type { Entity, OverlapRule, PairRule } from '../../../core/definition/model.ts';
import { and, each, equal, field, not, reduce, self, table } from '../../../core/expression/build.ts';
import type { Circumstances } from '../../../core/expression/environment.ts';
import { substitute, type Comparison, type Expression } from '../../../core/expression/expression.ts';
import { BOOLEAN } from '../../../core/expression/types.ts';
import type { Connection } from '../database.ts';
import { selectRecords } from './select.ts';

/** `a`'s span starts before `b`'s has ended. Dates include their end. */
function startsBeforeEndOf({ from, to }: OverlapRule, a: Expression, b: Expression): Expression {
  const operator: Comparison = from.type === 'date' ? '<=' : '<';
  return { kind: 'compare', operator, operands: [field(a, from), field(b, to)], type: BOOLEAN };
}

function takesPart(rule: PairRule, record: Expression): Expression[] {
  const selected = rule.when ? [substitute(rule.when, 'self', record)] : [];
  return rule.kind === 'no_overlap' ? [...selected, startsBeforeEndOf(rule, record, record)] : selected;
}

/** The records that clash with `self`. */
export function rivalsOf(entity: Entity, rule: PairRule): Expression {
  const own = self(entity);
  const siblings = (test: (other: Expression) => Expression[]): Expression =>
    each('filter', table(entity), (other) =>
      and([
        ...rule.fields.map((one) => equal(field(other, one), field(own, one))),
        ...test(other),
        not(equal(other, own)),
        ...takesPart(rule, other),
      ]),
    );
  if (rule.kind === 'unique') return siblings(() => []);
  if (rule.warn)
    return siblings((other) => [startsBeforeEndOf(rule, own, other), startsBeforeEndOf(rule, other, own)]);

  // The others do not overlap each other, so only the first to end after this one starts can overlap it: one index look-up.
  const later = siblings((other) => [startsBeforeEndOf(rule, own, other)]);
  const firstEnd = reduce(
    'min',
    each('map', later, (other) => field(other, rule.to)),
  );
  return siblings((other) => [equal(field(other, rule.to), firstEnd), startsBeforeEndOf(rule, other, own)]);
}

/** Records that break the rule, each with one that it clashes with: among `ids`, or the first few of all. */
export async function findClashes(
  connection: Connection,
  circumstances: Circumstances,
  entity: Entity,
  rule: PairRule,
  among: { ids: string[] } | { limit: number },
): Promise<{ id: string; other: string }[]> {
  const rivals = rivalsOf(entity, rule);
  const where = [...takesPart(rule, self(entity)), reduce('any', rivals)];
  const query = { entity, ...among, fields: [], where, extras: [self(entity), reduce('first', rivals)] };
  const found = await selectRecords(connection, { circumstances, view: null }, query);
  return found.map(({ extras: [id, other] }) => ({ id: id as string, other: other as string }));
}
