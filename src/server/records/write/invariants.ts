import {
  fieldOf,
  type AlwaysRule,
  type Entity,
  type Row,
  type InvariantDependency,
} from '../../../core/definition/model.ts';
import { not } from '../../../core/expression/build.ts';
import { fieldsRead, type Expression } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { sameValueOf } from '../../../core/fields/field-types.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import type { ClashScope } from '../../db/entities/clashes.ts';
import type { UnitOfWork } from '../unit-of-work.ts';
import { findIndirectPairs } from './pairs.ts';
import type { RequestLocation, Transaction } from './transaction.ts';
import {
  expressionsOf,
  plainReason,
  reportBroken,
  type BrokenInvariant,
  type FinalRecord,
} from './rule-checks.ts';

/** One change can break an invariant on very many records, and a few are enough to show why. */
const OTHERS_REPORTED = 10;

export function brokenWhere({ when, condition }: AlwaysRule): Expression[] {
  return when ? [when, not(condition)] : [not(condition)];
}

function touches({ fields }: InvariantDependency, { old, row, deleted, restored }: FinalRecord): boolean {
  return (
    !old ||
    deleted === true ||
    restored === true ||
    [...fields].some((field) => !sameValueOf(field, old[field.name], row[field.name]))
  );
}

/** Follows the dependency's hops backwards, from changed records to those whose invariant reads them. */
async function affectedBy(
  unitOfWork: UnitOfWork,
  { hops }: InvariantDependency,
  changed: FinalRecord[],
): Promise<ClashScope> {
  let ids = changed.map(({ id }) => id);
  // A changed record may have left one list and joined another.
  let rows: Row[] | null = changed.flatMap(({ old, row }) => (old ? [old, row] : [row]));
  for (const [index, { ref, inverse }] of [...hops.entries()].reverse()) {
    const { entity } = ref;
    if (!inverse && index === 0) return { referringTo: { ref, ids } };
    const found: Row[] = inverse
      ? (rows ?? (await unitOfWork.selectUnrestricted({ entity, ids, fields: [ref] })))
      : await unitOfWork.selectUnrestricted({
          entity,
          referringTo: { ref, ids },
          fields: [fieldOf(entity, 'id')],
        });
    ids = [...new Set(found.flatMap((row) => idsIn(row[inverse ? ref.name : 'id'])))];
    rows = null;
  }
  return { ids };
}

async function findBroken(
  transaction: Transaction,
  rule: AlwaysRule,
  among: ClashScope,
): Promise<BrokenInvariant[]> {
  const { unitOfWork, written, faulty } = transaction;
  const { entity } = rule;
  const refused = [...faulty.values()].flatMap((fields) => [...fields]);
  const read = refused.length > 0 ? expressionsOf(rule).map((part) => fieldsRead(part)) : [];
  if (read.some((fields) => refused.some((field) => fields.has(field)))) return [];
  return (await unitOfWork.selectUnrestricted({ entity, ...among, where: brokenWhere(rule) })).map((row) => {
    const self = RecordValue.of(entity, row);
    const placeOf = (request: number | undefined): RequestLocation =>
      written.get(self.id) ?? { path: null, request };
    return {
      id: self.id,
      report: (request) =>
        reportBroken(
          transaction,
          rule,
          placeOf(request),
          null,
          { self },
          plainReason(transaction, entity, rule),
        ),
    };
  });
}

const keyOf = (rule: InvariantDependency['rule'], { id }: BrokenInvariant): string =>
  `${rule.entity.rules.indexOf(rule)} ${id}`;

/** Several changes can lead to the same finding. */
async function reportOnce(
  { reported }: Transaction,
  rule: InvariantDependency['rule'],
  findings: BrokenInvariant[],
  request?: number,
): Promise<void> {
  for (const finding of findings) {
    if (reported.has(keyOf(rule, finding))) continue;
    reported.add(keyOf(rule, finding));
    await finding.report(request);
  }
}

async function checkDependents(
  transaction: Transaction,
  watcher: InvariantDependency,
  changed: FinalRecord[],
): Promise<void> {
  const { rule } = watcher;
  // Where `warn` depends on the record, a refusal may lie behind any number of warnings.
  const limit = rule.warn && rule.warn.kind !== 'literal' ? undefined : OTHERS_REPORTED;
  const among = { ...(await affectedBy(transaction.unitOfWork, watcher, changed)), limit };
  const findings = await (rule.kind === 'always'
    ? findBroken(transaction, rule, among)
    : findIndirectPairs(transaction, rule, among));
  if (findings.every((finding) => transaction.reported.has(keyOf(rule, finding)))) return;
  const { request } = changed[0]!;
  if (changed.every((record) => record.request === request))
    return reportOnce(transaction, rule, findings, request);

  // In a batch or an import, a binary search finds the last request that causes each broken invariant.
  const half = changed.length >> 1;
  await checkDependents(transaction, watcher, changed.slice(half));
  await checkDependents(transaction, watcher, changed.slice(0, half));
}

/** Tests the `always` rules of these records, and the invariants of the records that read them. No other record is looked at. */
export async function checkInvariants(
  transaction: Transaction,
  entity: Entity,
  records: FinalRecord[],
): Promise<void> {
  const ids = records.filter(({ deleted }) => !deleted).map(({ id }) => id);
  for (const rule of entity.rules)
    if (rule.kind === 'always')
      await reportOnce(transaction, rule, await findBroken(transaction, rule, { ids }));
  for (const watcher of entity.watchers) {
    const changed = records.filter((record) => touches(watcher, record));
    if (changed.length === 0) continue;
    const { violations } = transaction;
    const known = violations.length;
    await checkDependents(transaction, watcher, changed);
    violations.push(...violations.splice(known).sort((a, b) => (a.request ?? 0) - (b.request ?? 0)));
  }
}
