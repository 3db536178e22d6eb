import {
  fieldOf,
  type CheckRule,
  type Entity,
  type Field,
  type Row,
  type Rule,
  type UniqueRule,
} from '../../../core/definition/model.ts';
import { inSentence } from '../../../core/definition/names.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { fieldsRead, someNode, type Expression } from '../../../core/expression/expression.ts';
import { RecordValue, type Value } from '../../../core/expression/values.ts';
import { sameValue } from '../../../core/fields/field-types.ts';
import { findClashes } from '../../db/entities/clashes.ts';
import { renderMessage } from '../messages.ts';
import type { Reason } from '../verdicts.ts';
import type { Place, Transaction, Written } from './transaction.ts';
import { judgeUsers } from './users.ts';

type Variables = Record<string, Value>;
type Judged = Written & { id: string; row: Row };

const IDS_PER_QUERY = 5000;

async function reasonOf(
  { workspace }: Transaction,
  { objection }: Rule,
  variables: Variables,
  otherwise: Reason,
): Promise<Reason> {
  return objection
    ? { code: objection.code, message: await renderMessage(workspace, objection.message, variables) }
    : otherwise;
}

const expressionsOf = (rule: CheckRule): Expression[] =>
  rule.when ? [rule.when, rule.condition] : [rule.condition];

export async function judgeCheck(
  transaction: Transaction,
  rule: CheckRule,
  place: Place,
  variables: Variables,
): Promise<void> {
  const environment = transaction.workspace.environment(variables);
  if ((rule.when && !(await holds(rule.when, environment))) || (await holds(rule.condition, environment)))
    return;
  const { entity } = variables.self as RecordValue;
  const subject = entity.fields.get(rule.field ?? '')?.label ?? `This ${inSentence(entity.label)}`;
  const otherwise = { code: 'RULE_BROKEN', message: `${subject} breaks one of the app's rules.` };
  transaction.refuse(place, rule.field, await reasonOf(transaction, rule, variables, otherwise));
}

function variablesOf({ entity, row, old, inputs }: Judged): Variables {
  return { ...inputs, self: RecordValue.of(entity, row), old: old && RecordValue.of(entity, old) };
}

/** Whether the rule reads a value that was refused: on this record, or on another entity's record in the same request. */
function readsRefusedValue({ faulty, written }: Transaction, rule: CheckRule, record: Judged): boolean {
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

function mayClash(rule: UniqueRule, { row, old, restored, typedSequence }: Judged): boolean {
  if (rule.fields.some((field) => row[field.name] === null)) return false;
  if (restored) return true;
  if (rule.fields.some((field) => field.type === 'sequence') && !typedSequence && !rule.when && !old)
    return false;
  return (
    !old || rule.when !== null || rule.fields.some((field) => !sameValue(old[field.name], row[field.name]))
  );
}

async function judgeUnique(
  transaction: Transaction,
  entity: Entity,
  rule: UniqueRule,
  records: Judged[],
): Promise<void> {
  const suspects = new Map(
    records.filter((record) => mayClash(rule, record)).map((record) => [record.id, record]),
  );
  if (suspects.size === 0) return;
  const connection = await transaction.workspace.connection();
  const clashes = await findClashes(connection, transaction.caller.circumstances, entity, rule, {
    ids: [...suspects.keys()],
  });
  const named = rule.fields.filter((field) => field !== entity.ownedBy?.via);
  const labels = (named.length > 0 ? named : rule.fields)
    .map((field) => inSentence(field.label))
    .join(' and ');
  const otherwise = {
    code: 'NOT_UNIQUE',
    message: `Another ${inSentence(entity.label)} has the same ${labels}.`,
  };
  for (const { id, other } of clashes) {
    const record = suspects.get(id)!;
    // Of new records with the same value, the first is not at fault.
    if (!record.old && suspects.get(other)?.old === null && id < other) continue;
    const variables = { ...variablesOf(record), it: new RecordValue(entity, other) };
    transaction.refuse(
      record,
      rule.field ?? rule.fields.at(-1)!.name,
      await reasonOf(transaction, rule, variables, otherwise),
    );
  }
}

async function judgeRecords(
  transaction: Transaction,
  entity: Entity,
  written: [string, Written][],
): Promise<void> {
  const { workspace, caller } = transaction;
  const ids = written.map(([id]) => id);
  await workspace.preload(entity, ids);
  const records: Judged[] = [];
  for (const [id, record] of written)
    records.push({ id, row: (await workspace.row(entity, id))!, ...record });

  for (const rule of entity.rules) {
    if (rule.kind === 'unique') await judgeUnique(transaction, entity, rule, records);
    if (rule.kind !== 'check') continue;
    for (const record of records) {
      const applies = !record.historical && rule.on.some((event) => record.events.includes(event));
      if (applies && !readsRefusedValue(transaction, rule, record))
        await judgeCheck(transaction, rule, record, variablesOf(record));
    }
  }
  if (entity === caller.app.user) await judgeUsers(transaction, records);

  // A record whose formula overflows could not be read again, so the write that causes that must fail.
  const formulas = [...entity.fields.values()].filter((field) => field.formula);
  if (formulas.length > 0)
    await workspace.select({ entity, ids, fields: [fieldOf(entity, 'id'), ...formulas] });
}

/** Whether any of the entity's checks reads beyond the stored fields of the record itself. */
function looksFurther(entity: Entity): boolean {
  const isFar = (node: Expression): boolean =>
    node.kind === 'field'
      ? node.operands[0].kind !== 'variable' || node.field.formula !== undefined
      : ['related', 'table'].includes(node.kind);
  return entity.rules.some(
    (rule) => rule.kind === 'check' && expressionsOf(rule).some((expression) => someNode(expression, isFar)),
  );
}

/** Tests the rules on what was written, and forgets it. Before the end, only where later writes cannot change the verdict. */
export async function judgeWritten(transaction: Transaction, when: 'at the end' | 'so far'): Promise<void> {
  const { written } = transaction;
  const byEntity = new Map<Entity, [string, Written][]>();
  for (const entry of written) {
    const { entity, deleted } = entry[1];
    if (!byEntity.has(entity)) byEntity.set(entity, []);
    if (!deleted) byEntity.get(entity)?.push(entry);
  }
  for (const [entity, records] of byEntity) {
    if (when === 'so far' && looksFurther(entity)) continue;
    for (let start = 0; start < records.length; start += IDS_PER_QUERY) {
      await judgeRecords(transaction, entity, records.slice(start, start + IDS_PER_QUERY));
    }
    if (when === 'so far') for (const [id] of records) written.delete(id);
  }
}
