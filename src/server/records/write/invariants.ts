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
import type { Selection } from '../../db/entities/selection.ts';
import type { Workspace } from '../workspace.ts';
import { judgePairsFromAfar } from './pairs.ts';
import type { Transaction } from './transaction.ts';
import { expressionsOf, plainReason, reportBroken, type Judged } from './verdict.ts';

/** One change can break an invariant on very many records, and a few are enough to show why. */
const OTHERS_REPORTED = 10;

type Suspects = Pick<Selection, 'ids' | 'referringTo'>;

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
async function affectedBy(workspace: Workspace, { hops }: Watcher, changed: Judged[]): Promise<Suspects> {
  let ids = changed.map(({ id }) => id);
  // A changed record may have left one list and joined another.
  let rows: Row[] | null = changed.flatMap(({ old, row }) => (old ? [old, row] : [row]));
  for (const [index, { ref, inverse }] of [...hops.entries()].reverse()) {
    const { entity } = ref;
    if (!inverse && index === 0) return { referringTo: { ref, ids } };
    const found: Row[] = inverse
      ? (rows ?? (await workspace.select({ entity, ids, fields: [ref] })))
      : await workspace.select({ entity, referringTo: { ref, ids }, fields: [fieldOf(entity, 'id')] });
    ids = [...new Set(found.map((row) => row[inverse ? ref.name : 'id']))].filter(
      (id) => typeof id === 'string',
    );
    rows = null;
  }
  return { ids };
}

async function judge(
  transaction: Transaction,
  rule: AlwaysRule,
  suspects: Suspects,
  limit: number | undefined,
  request: number | undefined,
): Promise<void> {
  const { workspace, written, faulty, reported } = transaction;
  const { entity } = rule;
  const refused = [...faulty.values()].flatMap((fields) => [...fields]);
  if (
    refused.length > 0 &&
    expressionsOf(rule).some((expression) => refused.some((field) => fieldsRead(expression).has(field)))
  )
    return;
  for (const row of await workspace.select({ entity, ...suspects, where: brokenWhere(rule), limit })) {
    const id = row.id as string;
    const key = `${entity.rules.indexOf(rule)} ${id}`;
    if (reported.has(key)) continue;
    reported.add(key);
    await reportBroken(
      transaction,
      rule,
      written.get(id) ?? { path: null, request },
      null,
      { self: RecordValue.of(entity, row) },
      plainReason(entity, rule),
    );
  }
}

/** Tests the `always` rules of these records, and the invariants of the records that read them. No other record is looked at. */
export async function judgeInvariants(
  transaction: Transaction,
  entity: Entity,
  records: Judged[],
): Promise<void> {
  const ids = records.filter(({ deleted }) => !deleted).map(({ id }) => id);
  for (const rule of entity.rules)
    if (rule.kind === 'always') await judge(transaction, rule, { ids }, ids.length, undefined);
  for (const watcher of entity.watchers) {
    const changed = records.filter((record) => touches(watcher, record));
    if (changed.length === 0) continue;
    const { rule } = watcher;
    const suspects = await affectedBy(transaction.workspace, watcher, changed);
    // Where `warn` depends on the record, a refusal may lie behind any number of warnings.
    const limit = rule.warn && rule.warn.kind !== 'literal' ? undefined : OTHERS_REPORTED;
    const { request } = changed[0]!;
    if (rule.kind === 'always') await judge(transaction, rule, suspects, limit, request);
    else await judgePairsFromAfar(transaction, rule, { ...suspects, limit }, request);
  }
}
