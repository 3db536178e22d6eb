import { pairExpressions } from '../../../core/definition/implied-rules.ts';
import type { PairRule } from '../../../core/definition/model.ts';
import { comparedFieldsOf } from '../../../core/definition/parts.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { ignoresCase, isSequence, sameValue, sameValueOf } from '../../../core/fields/field-types.ts';
import type { RecordMessages } from '../../../core/messages/topics.ts';
import {
  findClashesUnrestricted,
  type ClashScope,
  type Clash,
  type EmailComparison,
} from '../../db/entities/clashes.ts';
import type { Reason } from '../access-checks.ts';
import type { RequestLocation, Transaction } from './transaction.ts';
import {
  readsOtherData,
  reportBroken,
  variablesOf,
  type BrokenInvariant,
  type FinalRecord,
  type Variables,
} from './rule-checks.ts';

/* `unique` and `no_overlap`: the rules that two records break together. */

function mayClash(rule: PairRule, { row, old, restored, typedSequence }: FinalRecord): boolean {
  if (rule.fields.some((field) => row[field.name] === null)) return false;
  const read = pairExpressions(rule);
  if (restored || read.some(readsOtherData)) return true;
  if (!old) return typedSequence === true || !rule.fields.some(isSequence);
  return read.some((part) =>
    [...fieldsRead(part)].some((field) => !sameValueOf(field, old[field.name], row[field.name])),
  );
}

/**
 * Earlier releases let two spellings of one e-mail address in. A record that took part in the rule with the same values
 * before has not caused such a clash, and so can still be edited.
 */
async function spellingFor(
  { unitOfWork }: Transaction,
  rule: PairRule,
  record: FinalRecord,
): Promise<EmailComparison> {
  const { row, old, restored } = record;
  if (!old || restored || !rule.fields.some(ignoresCase)) return 'any';
  if (comparedFieldsOf(rule).some(({ name, formula }) => formula || !sameValue(old[name], row[name])))
    return 'any';
  return !rule.when || (await holds(rule.when, unitOfWork.about(rule.entity, old))) ? 'exact' : 'any';
}

function clashReason(rule: PairRule, messages: RecordMessages): Reason {
  const other = rule.entity.label;
  if (rule.kind === 'no_overlap') return { code: 'OVERLAP', message: messages.overlap({ entity: other }) };
  const named = rule.fields.filter((field) => field !== rule.entity.ownedBy?.via);
  const labels = (named.length > 0 ? named : rule.fields).map((field) => field.label);
  return { code: 'NOT_UNIQUE', message: messages.notUnique({ entity: other, fields: labels }) };
}

/** If two records come to clash in the same write, the newer one is blamed. */
async function clashesAtFault(
  { unitOfWork, caller }: Transaction,
  rule: PairRule,
  among: ClashScope,
  inSameWrite: (id: string) => boolean,
  spelling?: EmailComparison,
): Promise<Clash[]> {
  const connection = await unitOfWork.connection();
  const clashes = await findClashesUnrestricted(
    connection,
    caller.evalContext,
    rule.entity,
    rule,
    among,
    spelling,
  );
  const clashing = new Set(clashes.map(({ id }) => id).filter(inSameWrite));
  return clashes.filter(({ id, other }) => !(clashing.has(id) && clashing.has(other) && id < other));
}

async function report(
  transaction: Transaction,
  rule: PairRule,
  { id, other }: Clash,
  place: RequestLocation,
  variables: Variables,
): Promise<void> {
  const { reported, violations } = transaction;
  const { entity, fields } = rule;
  // If the app's own rule has reported the same fields, a field's `unique` is not reported as well.
  const key = `${rule.kind} ${fields.map(({ name }) => name).join()} ${id}`;
  if (rule.line === null && reported.has(key)) return;
  const member = rule.kind === 'unique' ? fields.at(-1)! : rule.from;
  const before = violations.length;
  const named = { ...variables, it: new RecordValue(entity, other) };
  await reportBroken(
    transaction,
    rule,
    place,
    member.name,
    named,
    clashReason(rule, transaction.caller.messages),
  );
  if (violations.length > before) reported.add(key);
}

export async function checkPairs(
  transaction: Transaction,
  rule: PairRule,
  records: FinalRecord[],
): Promise<void> {
  const suspects = new Map(records.filter((one) => mayClash(rule, one)).map((one) => [one.id, one]));
  if (suspects.size === 0) return;
  const isNew = (id: string): boolean => suspects.get(id)?.old === null;
  const ids: Record<EmailComparison, string[]> = { any: [], exact: [] };
  for (const record of suspects.values()) ids[await spellingFor(transaction, rule, record)].push(record.id);
  for (const spelling of ['any', 'exact'] as const) {
    for (const clash of await clashesAtFault(transaction, rule, { ids: ids[spelling] }, isNew, spelling)) {
      const record = suspects.get(clash.id)!;
      await report(transaction, rule, clash, record, variablesOf(record));
    }
  }
}

/** For records that were not written themselves, but whose `when` or formulas read one that was. */
export async function findIndirectPairs(
  transaction: Transaction,
  rule: PairRule,
  among: ClashScope,
): Promise<BrokenInvariant[]> {
  const isUnwritten = (id: string): boolean => !transaction.written.has(id);
  const clashes = await clashesAtFault(transaction, rule, among, isUnwritten);
  return clashes
    .filter(({ id }) => isUnwritten(id))
    .map((clash) => {
      const self = new RecordValue(rule.entity, clash.id);
      return {
        id: clash.id,
        report: (request) => report(transaction, rule, clash, { path: null, request }, { self, old: self }),
      };
    });
}
