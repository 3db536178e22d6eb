import { and, equal, field, literal, not, or, recordType, self, variable } from '../expression/build.ts';
import { allNodes, substitute, type Expression } from '../expression/expression.ts';
import { exists, includes, sameItems } from '../expression/list-tests.ts';
import { typeOfField } from '../expression/types.ts';
import { recordMessages } from '../messages/topics.ts';
import {
  isRef,
  isStored,
  type Entity,
  type Field,
  type Input,
  type RuleMessage,
  type PairRule,
  type Ref,
  type Rule,
} from './model.ts';
import { comparedFieldsOf } from './parts.ts';
import { isBelow } from './trees.ts';

const PLAIN = { line: null, when: null, field: null, warn: null, ruleMessage: null };

export function notOffered(ref: Input): RuleMessage {
  const localized = (language?: string): string =>
    recordMessages(language ?? ref).notOffered({ field: ref.label, target: ref.target!.label });
  return { code: 'BAD_VALUE', message: [localized()], localized };
}

function hasChanged(now: Expression, old: Expression): Expression {
  return not(now.type.kind === 'list' ? sameItems(now, old) : equal(now, old, true));
}

/**
 * The rule for a ref's `where`. It is tested only when the ref changes, or a field that the condition reads. Of a
 * list, the records that were on it already are tested only in the second case.
 */
function choiceRule(ref: Field, where: Expression): Rule {
  const { entity } = ref;
  const [now, old] = [self(entity), variable('old', recordType(entity))];
  const chosenBy = allNodes(where).flatMap((node) =>
    node.kind === 'field' && node.operands[0].kind === 'variable' && node.operands[0].name === 'self'
      ? [node.field]
      : [],
  );
  const anyChanged = (fields: Field[]): Expression =>
    or(
      fields
        .filter((one) => isStored(one) && (!one.multiple || one.target))
        .map((one) => hasChanged(field(now, one), field(old, one))),
    );
  const chosen = field(now, ref);
  const isOffered = (record: Expression): Expression => substitute(where, 'it', record);
  const isRefused = (record: Expression): Expression =>
    and([or([not(includes(field(old, ref), record)), anyChanged(chosenBy)]), not(isOffered(record))]);
  const when = ref.multiple
    ? null
    : and([not(equal(chosen, literal(null, typeOfField(ref)), true)), anyChanged([ref, ...chosenBy])]);
  const condition = ref.multiple ? not(exists(chosen, isRefused)) : isOffered(chosen);
  return {
    ...PLAIN,
    kind: 'check',
    on: ['change'],
    condition,
    when,
    field: ref.name,
    ruleMessage: notOffered(ref),
  };
}

/** A new circle always passes through a record that is written, so no others need to be watched. */
function treeRule(ref: Ref): Rule {
  const { entity } = ref;
  const localized = (language?: string): string =>
    recordMessages(language ?? ref).circle({ field: ref.label, entity: entity.label });
  const condition = not(isBelow(self(entity), self(entity), ref));
  const ruleMessage = { code: 'BAD_VALUE', message: [localized()], localized };
  return { ...PLAIN, kind: 'always', entity, condition, field: ref.name, ruleMessage };
}

/** All that `unique` or `no_overlap` reads of a record. */
export function pairExpressions(rule: PairRule): Expression[] {
  const fields = comparedFieldsOf(rule);
  return [...fields.map((one) => field(self(rule.entity), one)), ...(rule.when ? [rule.when] : [])];
}

/**
 * The entity's own rules, plus those that `unique`, `where` and `tree` on its fields imply. An explicit `unique` rule
 * replaces that of its field. If the explicit one is weaker, the field's is checked after it.
 */
export function withImpliedRules(entity: Entity, own: Rule[]): Rule[] {
  const [before, after]: [Rule[], Rule[]] = [[], []];
  for (const one of entity.fields.values()) {
    const same = own.filter((rule) => rule.kind === 'unique' && rule.fields.every((other) => other === one));
    if (one.unique && same.every((rule) => rule.when ?? rule.warn))
      (same.length > 0 ? after : before).push({ ...PLAIN, kind: 'unique', entity, fields: [one] });
    if (one.where) before.push(choiceRule(one, one.where));
    if (one.tree && isRef(one)) before.push(treeRule(one));
  }
  return [...before, ...own, ...after];
}
