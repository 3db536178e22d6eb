import type { AlwaysRule, CheckRule, Entity, Row, Rule } from '../../../core/definition/model.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { someNode, type Expression } from '../../../core/expression/expression.ts';
import { RecordValue, type Value } from '../../../core/expression/values.ts';
import { renderMessage } from '../messages.ts';
import type { Reason } from '../access-checks.ts';
import type { RequestLocation, Transaction, WrittenRecord } from './transaction.ts';

export type Variables = Record<string, Value>;

/** A written record in its final state. */
export type FinalRecord = WrittenRecord & { id: string; row: Row };

/** A record that breaks an invariant, with a function that reports it against a request. */
export interface BrokenInvariant {
  id: string;
  report: (request: number | undefined) => Promise<void>;
}

export function variablesOf({ entity, row, old, inputs }: FinalRecord): Variables {
  return { ...inputs, self: RecordValue.of(entity, row), old: old && RecordValue.of(entity, old) };
}

export function expressionsOf(rule: CheckRule | AlwaysRule): Expression[] {
  return rule.when ? [rule.when, rule.condition] : [rule.condition];
}

/** Whether an expression reads beyond the stored fields of the record itself. */
export function readsOtherData(expression: Expression): boolean {
  return someNode(expression, (node) =>
    node.kind === 'field'
      ? node.operands[0].kind !== 'variable' || node.field.formula !== undefined
      : ['related', 'table', 'tree'].includes(node.kind),
  );
}

export function plainReason({ caller }: Transaction, entity: Entity, rule: Rule): Reason {
  const subject = entity.fields.get(rule.field ?? '')?.label;
  return {
    code: 'RULE_BROKEN',
    message: caller.messages.ruleBroken({ entity: entity.label, field: subject }),
  };
}

/** Refuses the write in the rule's own words, or warns where the rule only warns. */
export async function reportBroken(
  transaction: Transaction,
  rule: Rule,
  place: RequestLocation,
  member: string | null,
  variables: Variables,
  otherwise: Reason,
): Promise<void> {
  const { unitOfWork, options } = transaction;
  const warning = rule.warn !== null && (await holds(rule.warn, unitOfWork.environment(variables)));
  options.observer?.broken(rule);
  if (warning && options.confirm) return;
  const { ruleMessage } = rule;
  const reason = ruleMessage
    ? {
        code: ruleMessage.code,
        message:
          ruleMessage.localized?.(unitOfWork.caller.language) ??
          (await renderMessage(unitOfWork, ruleMessage.message, variables)),
      }
    : otherwise;
  transaction.refuse(place, rule.field ?? member, reason, warning);
}

export async function testCheckRule(
  transaction: Transaction,
  rule: CheckRule,
  place: RequestLocation,
  variables: Variables,
): Promise<void> {
  const environment = transaction.unitOfWork.environment(variables);
  if ((rule.when && !(await holds(rule.when, environment))) || (await holds(rule.condition, environment)))
    return;
  await reportBroken(
    transaction,
    rule,
    place,
    null,
    variables,
    plainReason(transaction, (variables.self as RecordValue).entity, rule),
  );
}
