import {
  isStored,
  type Entity,
  type Field,
  type OverlapRule,
  type PairRule,
} from '../../../core/definition/model.ts';

import {
  and,
  asText,
  each,
  equal,
  field,
  literal,
  not,
  or,
  reduce,
  self,
  table,
} from '../../../core/expression/build.ts';
import { untrackedDependency } from '../../../core/expression/dependencies.ts';
import type { EvalContext } from '../../../core/expression/environment.ts';
import { substitute, type Comparison, type Expression } from '../../../core/expression/expression.ts';
import { BOOLEAN, typeOfField } from '../../../core/expression/types.ts';
import { ignoresCase, valueKindOf } from '../../../core/fields/field-types.ts';
import type { Connection } from '../database.ts';
import { selectRecords, type RecordQuery } from './select.ts';

export type ClashScope = Pick<RecordQuery, 'ids' | 'referringTo' | 'limit'>;

/** Whether e-mail addresses clash in any letter case, or only when they are written exactly alike. */
export type EmailComparison = 'any' | 'exact';

export interface Clash {
  id: string;
  other: string;
}

const lacks = (record: Expression, of: Field): Expression =>
  equal(field(record, of), literal(null, typeOfField(of)), true);

/** The condition that `a` starts before `b` ends. A span of dates includes its last day. */
function startsBefore({ from, to }: OverlapRule, a: Expression, b: Expression): Expression {
  const operator: Comparison = valueKindOf(from) === 'date' ? '<=' : '<';
  return { kind: 'compare', operator, operands: [field(a, from), field(b, to)], type: BOOLEAN };
}

/** Like `startsBefore`, but also true if `b` has no end and the rule allows that. */
function startsInTime(rule: OverlapRule, a: Expression, b: Expression): Expression {
  if (!rule.openEnded) return startsBefore(rule, a, b);
  return or([startsBefore(rule, a, b), and([lacks(b, rule.to), not(lacks(a, rule.from))])]);
}

function takesPart(rule: PairRule, record: Expression): Expression[] {
  const selected = rule.when ? [substitute(rule.when, 'self', record)] : [];
  return rule.kind === 'no_overlap' ? [...selected, startsInTime(rule, record, record)] : selected;
}

/** Lists of the records that clash with `self`, each of which an index can find. */
function clashingLists(entity: Entity, rule: PairRule, spelling: EmailComparison): Expression[] {
  const own = self(entity);
  const speltAlike = spelling === 'exact' ? rule.fields.filter(ignoresCase) : [];
  const siblings = (test: (other: Expression) => Expression[]): Expression =>
    each('filter', table(entity), (other) =>
      and([
        ...rule.fields.map((one) => equal(field(other, one), field(own, one))),
        ...speltAlike.map((one) => equal(asText(field(other, one)), asText(field(own, one)))),
        ...test(other),
        not(equal(other, own)),
        ...takesPart(rule, other),
      ]),
    );
  if (rule.kind === 'unique') return [siblings(() => [])];

  // If the other records cannot overlap each other, only the first that ends after this one starts can
  // overlap it, so one look-up is enough.
  const cannotOverlap = !rule.warn && !untrackedDependency(rule.when) && isStored(rule.to);
  const endsLater = (other: Expression): Expression => startsBefore(rule, own, other);
  const ends = each(
    'map',
    siblings((other) => [endsLater(other)]),
    (other) => field(other, rule.to),
  );
  const closed = siblings((other) => [
    cannotOverlap ? equal(field(other, rule.to), reduce('min', ends)) : endsLater(other),
    startsInTime(rule, other, own),
  ]);
  const open = siblings((other) => [lacks(other, rule.to), startsInTime(rule, other, own)]);
  return rule.openEnded ? [closed, open] : [closed];
}

/** Records that break the rule, each with one that it clashes with. */
export async function findClashesUnrestricted(
  connection: Connection,
  evalContext: EvalContext,
  entity: Entity,
  rule: PairRule,
  among: ClashScope,
  spelling: EmailComparison = 'any',
): Promise<Clash[]> {
  const rivals = clashingLists(entity, rule, spelling);
  const where = [...takesPart(rule, self(entity)), or(rivals.map((list) => reduce('any', list)))];
  const extras = [self(entity), ...rivals.map((list) => reduce('first', list))];
  const query = { entity, ...among, fields: [], where, extras };
  const found = await selectRecords(connection, { evalContext, view: null }, query);
  return found.map(({ extras: [id, closed, open] }) => ({ id, other: closed ?? open }) as Clash);
}
