import { pairExpressions } from '../../../core/definition/implied-rules.ts';
import {
  fieldOf,
  type CheckRule,
  type Entity,
  type Field,
  type Rule,
} from '../../../core/definition/model.ts';
import { fieldsRead, someNode, type Expression } from '../../../core/expression/expression.ts';
import { isEmpty, requiredMessage } from '../../../core/fields/field-types.ts';
import { checkInvariants } from './invariants.ts';
import { checkPairs } from './pairs.ts';
import { danglingRefs, noSuchTarget, refUsesIn, tooManyLinks } from './refs.ts';
import type { Transaction, WrittenRecord } from './transaction.ts';
import { checkUsers } from './users.ts';
import {
  expressionsOf,
  readsOtherData,
  testCheckRule,
  variablesOf,
  type FinalRecord,
} from './rule-checks.ts';

const IDS_PER_QUERY = 5000;

type WrittenEntry = [id: string, record: WrittenRecord];

/** Whether the rule reads a value that was refused: on this record, or on another entity's record in the same request. */
function readsRefusedValue({ faulty, written }: Transaction, rule: CheckRule, record: FinalRecord): boolean {
  if (faulty.size === 0) return false;
  const read = new Set(expressionsOf(rule).flatMap((expression) => [...fieldsRead(expression)]));
  const isRead = (fields: Set<Field> | undefined): boolean =>
    [...(fields ?? [])].some((field) => read.has(field));
  if (isRead(faulty.get(record.id))) return true;
  if ([...read].every((field) => field.entity === record.entity)) return false;
  return [...faulty].some(
    ([id, fields]) =>
      written.get(id)?.entity !== record.entity &&
      written.get(id)?.request === record.request &&
      isRead(fields),
  );
}

/**
 * A caller's values are validated as they are parsed. Values that steps wrote are validated here, in the
 * final state.
 */
async function checkStepValues(transaction: Transaction, records: FinalRecord[]): Promise<void> {
  const { language } = transaction.caller;
  const set = records.flatMap((record) =>
    [...(record.setBySteps ?? [])].map((field) => ({ record, field, value: record.row[field.name] })),
  );
  for (const { record, field, value } of set) {
    const reason =
      field.required && isEmpty(value)
        ? { code: 'REQUIRED', message: requiredMessage(field, language) }
        : tooManyLinks(field, value, language);
    if (reason && !transaction.isFaulty(record.id, field)) transaction.refuseValue(record, field, reason);
  }
  const refs = set.flatMap(({ record, field, value }) =>
    refUsesIn(field, value).map((use) => ({ ...use, record })),
  );
  for (const { record, field } of await danglingRefs(transaction.unitOfWork, refs, 'unrestricted')) {
    if (!transaction.isFaulty(record.id, field))
      transaction.refuseValue(record, field, noSuchTarget(field, language));
  }
}

/** To go through a shared list for each record of a large import would take its size squared. */
const MOST_WITH_SHARED_LISTS = 1000;
const checkedCounts = new WeakMap<Transaction, number>();

/** Whether a formula goes through records that many others share, such as all rows of a table or the rows above. */
function readsSharedList(field: Field): boolean {
  const isShared = (node: Expression): boolean =>
    node.kind === 'table' || (node.kind === 'related' && node.operands[0].kind !== 'variable');
  return [field, ...fieldsRead(field.formula!)].some(({ formula }) => formula && someNode(formula, isShared));
}

async function checkRecords(
  transaction: Transaction,
  entity: Entity,
  written: WrittenEntry[],
): Promise<void> {
  const { unitOfWork, caller } = transaction;
  await unitOfWork.preloadUnrestricted(
    entity,
    written.map(([id]) => id),
  );
  const all: FinalRecord[] = [];
  for (const [id, record] of written)
    all.push({ id, row: (await unitOfWork.unrestrictedRow(entity, id))!, ...record });
  const records = all.filter(({ deleted }) => !deleted);

  await checkStepValues(transaction, records);
  for (const rule of entity.rules) {
    if (rule.kind === 'unique' || rule.kind === 'no_overlap') await checkPairs(transaction, rule, records);
    if (rule.kind !== 'check') continue;
    for (const record of records) {
      const applies =
        !record.historical && rule.on.some((event) => event !== 'delete' && record.events.includes(event));
      if (applies && !readsRefusedValue(transaction, rule, record))
        await testCheckRule(transaction, rule, record, variablesOf(record));
    }
  }
  await checkInvariants(transaction, entity, all);
  if (entity === caller.app.user) await checkUsers(transaction, records);

  // A record whose formula overflows could not be read again, so the write that causes that must fail.
  checkedCounts.set(transaction, (checkedCounts.get(transaction) ?? 0) + records.length);
  const isBulk = checkedCounts.get(transaction)! > MOST_WITH_SHARED_LISTS;
  const formulas = [...entity.fields.values()].filter(
    (field) => field.formula && !(isBulk && readsSharedList(field)),
  );
  if (formulas.length > 0 && !transaction.hasProvedFormulas)
    await unitOfWork.selectUnrestricted({
      entity,
      ids: records.map(({ id }) => id),
      fields: [fieldOf(entity, 'id'), ...formulas],
    });
}

/** Whether later writes could change the result of the rules for these records. */
function dependsOnOthers({ rules, watchers }: Entity, records: WrittenEntry[]): boolean {
  const arePast = records.every(([, { historical }]) => historical);
  const read = (rule: Rule): Expression[] => {
    if (rule.kind === 'lock' || (rule.kind === 'check' && arePast)) return [];
    return rule.kind === 'check' || rule.kind === 'always' ? expressionsOf(rule) : pairExpressions(rule);
  };
  return watchers.length > 0 || rules.flatMap(read).some(readsOtherData);
}

/** Where the last checkpoint stopped, and how many records before that place wait for the end. */
const checkpoints = new WeakMap<Transaction, { entries: Iterator<WrittenEntry>; waiting: number }>();

/** Going through the waiting records again at each checkpoint would make an import's time grow with its size squared. */
function sinceCheckpoint(transaction: Transaction): WrittenEntry[] {
  const { written } = transaction;
  const { entries, waiting } = checkpoints.get(transaction) ?? { entries: written.entries(), waiting: 0 };
  checkpoints.set(transaction, { entries, waiting: written.size });
  // An iterator that is never asked past the end goes on with what is added later.
  return Array.from({ length: written.size - waiting }, () => entries.next().value as WrittenEntry);
}

/**
 * Checks the rules on the written records, and forgets them. With 'so far', it checks only those whose result
 * later writes cannot change.
 */
export async function checkWritten(transaction: Transaction, when: 'at the end' | 'so far'): Promise<void> {
  const { written } = transaction;
  const byEntity = new Map<Entity, WrittenEntry[]>();
  for (const entry of when === 'so far' ? sinceCheckpoint(transaction) : written) {
    const { entity } = entry[1];
    if (!byEntity.has(entity)) byEntity.set(entity, []);
    byEntity.get(entity)?.push(entry);
  }
  for (const [entity, records] of byEntity) {
    if (when === 'so far' && dependsOnOthers(entity, records)) continue;
    for (let start = 0; start < records.length; start += IDS_PER_QUERY) {
      await checkRecords(transaction, entity, records.slice(start, start + IDS_PER_QUERY));
    }
    if (when === 'at the end') continue;
    for (const [id] of records) written.delete(id);
    checkpoints.get(transaction)!.waiting -= records.length;
  }
  if (when === 'at the end') checkpoints.delete(transaction);
}
