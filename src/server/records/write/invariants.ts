import {
  fieldOf,
  type AlwaysRule,
  type Entity,
  type Row,
  type Watcher,
} from '../../../core/definition/model.ts';
import { not } from '../../../core/expression/build.ts';
import { fieldsRead, type Expression } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { sameValue } from '../../../core/fields/field-types.ts';
import type { Among } from '../../db/entities/clashes.ts';
import type { Workspace } from '../workspace.ts';
import { findPairsFromAfar } from './pairs.ts';
import type { Place, Transaction } from './transaction.ts';
import { expressionsOf, plainReason, reportBroken, type Finding, type Judged } from './verdict.ts';

/** One change can break an invariant on very many records, and a few are enough to show why. */
const OTHERS_REPORTED = 10;

export function brokenWhere({ when, condition }: AlwaysRule): Expression[] {
  return when ? [when, not(condition)] : [not(condition)];
}

function touches({ fields }: Watcher, { old, row, deleted, restored }: Judged): boolean {
  return (
    !old ||
    deleted === true ||
    restored === true ||
    [...fields].some(({ name }) => !sameValue(old[name], row[name]))
  );
}

/** Follows the watcher's hops backwards, from changed records to those whose invariant reads them. */
async function affectedBy(workspace: Workspace, { hops }: Watcher, changed: Judged[]): Promise<Among> {
  let ids = changed.map(({ id }) => id);
  // A changed record may have left one list and joined another.
  let rows: Row[] | null = changed.flatMap(({ old, row }) => (old ? [old, row] : [row]));
  for (const [index, { ref, inverse }] of [...hops.entries()].reverse()) {
    const { entity } = ref;
    if (!inverse && index === 0) return { referringTo: { ref, ids } };
    const found: Row[] = inverse
      ? (rows ?? (await workspace.selectUnrestricted({ entity, ids, fields: [ref] })))
      : await workspace.selectUnrestricted({
          entity,
          referringTo: { ref, ids },
          fields: [fieldOf(entity, 'id')],
        });
    ids = [...new Set(found.map((row) => row[inverse ? ref.name : 'id']))].filter(
      (id) => typeof id === 'string',
    );
    rows = null;
  }
  return { ids };
}

async function findBroken(transaction: Transaction, rule: AlwaysRule, among: Among): Promise<Finding[]> {
  const { workspace, written, faulty } = transaction;
  const { entity } = rule;
  const refused = [...faulty.values()].flatMap((fields) => [...fields]);
  const read = refused.length > 0 ? expressionsOf(rule).map((part) => fieldsRead(part)) : [];
  if (read.some((fields) => refused.some((field) => fields.has(field)))) return [];
  return (await workspace.selectUnrestricted({ entity, ...among, where: brokenWhere(rule) })).map((row) => {
    const self = RecordValue.of(entity, row);
    const placeOf = (request: number | undefined): Place => written.get(self.id) ?? { path: null, request };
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

const keyOf = (rule: Watcher['rule'], { id }: Finding): string => `${rule.entity.rules.indexOf(rule)} ${id}`;

/** Several changes can lead to the same finding. */
async function reportOnce(
  { reported }: Transaction,
  rule: Watcher['rule'],
  findings: Finding[],
  request?: number,
): Promise<void> {
  for (const finding of findings) {
    if (reported.has(keyOf(rule, finding))) continue;
    reported.add(keyOf(rule, finding));
    await finding.report(request);
  }
}

async function judgeReaders(transaction: Transaction, watcher: Watcher, changed: Judged[]): Promise<void> {
  const { rule } = watcher;
  // Where `warn` depends on the record, a refusal may lie behind any number of warnings.
  const limit = rule.warn && rule.warn.kind !== 'literal' ? undefined : OTHERS_REPORTED;
  const among = { ...(await affectedBy(transaction.workspace, watcher, changed)), limit };
  const findings = await (rule.kind === 'always'
    ? findBroken(transaction, rule, among)
    : findPairsFromAfar(transaction, rule, among));
  if (findings.every((finding) => transaction.reported.has(keyOf(rule, finding)))) return;
  const { request } = changed[0]!;
  if (changed.every((record) => record.request === request))
    return reportOnce(transaction, rule, findings, request);

  // In a batch or an import, halving finds the last request that leads to each finding.
  const half = changed.length >> 1;
  await judgeReaders(transaction, watcher, changed.slice(half));
  await judgeReaders(transaction, watcher, changed.slice(0, half));
}

/** Tests the `always` rules of these records, and the invariants of the records that read them. No other record is looked at. */
export async function judgeInvariants(
  transaction: Transaction,
  entity: Entity,
  records: Judged[],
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
    await judgeReaders(transaction, watcher, changed);
    violations.push(...violations.splice(known).sort((a, b) => (a.request ?? 0) - (b.request ?? 0)));
  }
}
