import type { Entity, Rule } from '../../../core/definition/model.ts';
import { fieldAt, fieldKey } from '../../../core/definition/schema-keys.ts';
import { not, path } from '../../../core/expression/build.ts';
import { needsEvaluator } from '../../../core/expression/close.ts';
import { someNode, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import { ruleSentences } from '../../../core/handbook/chapter-rules.ts';
import { plainText } from '../../../core/handbook/prose.ts';
import type { Migration, TableMigration } from '../../../core/migration/compare.ts';
import { selectGroups } from '../../db/entities/aggregate.ts';
import {
  countAllUnrestricted,
  countClashesUnrestricted,
  type ImpactCount,
} from '../../db/entities/impact-counts.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

/** Beyond this, comparing every record with all others would take too long. */
export const MOST_COMPARED = 5000;

function demandOf({ messages, migration }: ImpactAnalysis, entity: Entity, rule: Rule): string {
  // The rule that a ref's `where` implies has no text of its own.
  if (rule.line === null && rule.kind === 'check')
    return messages.onlyOffered({ field: entity.fields.get(rule.field!)!.label });
  return plainText(ruleSentences(migration.after, entity, rule)[0]);
}

/** The conditions under which a stored record fails a check or is locked. Null if that depends on a write. */
function failureConditions(rule: Rule): Expression[] | null {
  if (
    !('condition' in rule) ||
    (rule.kind === 'check' && !rule.on.some((event) => event === 'change' || event === 'update'))
  )
    return null;
  const tests = [
    ...(rule.when ? [rule.when] : []),
    rule.kind === 'lock' ? rule.condition : not(rule.condition),
  ];
  const isAboutWrite = (test: Expression): boolean =>
    needsEvaluator(test) ||
    usesVariable(test, (name) => /^(old|me|input\..*)$/.test(name)) ||
    someNode(test, (node) => node.kind === 'has_role');
  return tests.some(isAboutWrite) ? null : tests;
}

/** Null where it cannot be told of the records as they are. */
export async function countBroken(
  analysis: ImpactAnalysis,
  { entity, from }: TableMigration,
  rule: Rule,
): Promise<ImpactCount | null> {
  if ('fields' in rule)
    return countClashesUnrestricted(analysis.connection, analysis.after.evalContext, entity, rule);
  const where = failureConditions(rule);
  const comparesAll = where?.some((test) => someNode(test, (node) => node.kind === 'table'));
  if (!where || (comparesAll && (await analysis.countRecords({ entity: from })).count > MOST_COMPARED))
    return null;
  return countAllUnrestricted(analysis.connection, {
    entity,
    where,
    evalContext: analysis.after.evalContext,
  });
}

function pathOf(entity: Entity, rule: Rule): string {
  if (rule.line !== null)
    return `rules.${entity.name}.${entity.rules.filter(({ line }) => line !== null).indexOf(rule)}`;
  return `entities.${entity.name}.fields.${rule.kind === 'unique' ? rule.fields[0]!.name : rule.field}`;
}

async function analyseRule(analysis: ImpactAnalysis, table: TableMigration, rule: Rule): Promise<void> {
  const { entity } = table;
  const about = { table: entity.label, rule: demandOf(analysis, entity, rule) };
  const found = await countBroken(analysis, table, rule);
  if (!found && rule.line !== null)
    analysis.report('advice', entity.name, analysis.messages.untested(about), 0, [], {
      ...(rule.kind === 'check' && !failureConditions(rule) && { from_now_on: true }),
    });
  if (!found || found.count === 0) return;
  const [kind, breach] =
    rule.kind === 'lock'
      ? (['locked', 'lock'] as const)
      : rule.warn || rule.kind === 'check'
        ? (['broken_check', rule.warn ? 'warning' : 'check'] as const)
        : (['broken_invariant', 'invariant'] as const);
  const message = analysis.messages.breaks[breach]({ ...about, count: found.count });
  analysis.report(kind, entity.name, message, found.count, await analysis.samples(table.from, found.ids), {
    rule: pathOf(entity, rule),
  });
}

/** The rules that are new, changed, or read values that change. The records are known to meet all others. */
export function rulesToRecheck({ prints }: Migration, { entity, from }: TableMigration): Rule[] {
  const held = new Set(from.rules.map((rule) => prints.before.ofRule(rule)));
  return entity.rules.filter((rule) => !held.has(prints.after.ofRule(rule)));
}

export async function analyseRules(
  analysis: ImpactAnalysis,
  table: TableMigration,
  which: 'all' | 'invariants',
): Promise<void> {
  const { before, origins, prints } = analysis.migration;
  const { entity } = table;
  for (const rule of rulesToRecheck(analysis.migration, table))
    if (which === 'all' || (rule.kind !== 'check' && rule.kind !== 'lock' && !rule.warn))
      await analyseRule(analysis, table, rule);

  // A record whose formula overflows could not be read again. This throws where one does.
  const measures = [...entity.fields.values()]
    .filter(
      (field) =>
        field.formula &&
        prints.after.of(field.formula) !==
          prints.before.of(fieldAt(before, origins.get(fieldKey(field)))?.formula ?? null),
    )
    .map((field) => ({ operation: 'count' as const, of: path(entity, [field]) }));
  if (measures.length > 0)
    await selectGroups(analysis.connection, analysis.after.unrestricted, { entity, measures });
}
