import type { Entity, Field, Rule } from '../../../core/definition/model.ts';
import { fieldAt, fieldKey } from '../../../core/definition/schema-keys.ts';
import { and, not, path } from '../../../core/expression/build.ts';
import { needsEvaluator } from '../../../core/expression/close.ts';
import { someNode, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import { Overflow } from '../../../core/expression/values.ts';
import { ruleSentences } from '../../../core/handbook/chapter-rules.ts';
import { plainText } from '../../../core/handbook/prose.ts';
import { aboutOverflow, handbookMessages } from '../../../core/messages/topics.ts';
import type { Migration, TableMigration } from '../../../core/migration/compare.ts';
import { selectGroups } from '../../db/entities/aggregate.ts';
import {
  countAllUnrestricted,
  countClashesUnrestricted,
  orOverflow,
  type ImpactCount,
} from '../../db/entities/impact-counts.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';
import { firstOverflowing } from './impact-overflows.ts';

/** Beyond this, comparing every record with all others would take too long. */
export const MOST_COMPARED = 5000;

function demandOf({ messages, migration }: ImpactAnalysis, entity: Entity, rule: Rule): string {
  // The rules that a ref's `where` and `tree` imply have no text of their own.
  if (rule.line === null && rule.kind === 'always') return handbookMessages(migration.after).entities.tree;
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

const causeOf = ({ migration: { after } }: ImpactAnalysis, overflow: Overflow): string =>
  aboutOverflow(overflow)(after.language ?? after.locale);

async function analyseRule(analysis: ImpactAnalysis, table: TableMigration, rule: Rule): Promise<void> {
  const { entity } = table;
  const about = { table: entity.label, rule: demandOf(analysis, entity, rule) };
  const found = await orOverflow(analysis.connection, () => countBroken(analysis, table, rule));
  if (found instanceof Overflow) {
    const { connection, after } = analysis;
    const where = failureConditions(rule);
    // As a condition, it could be worked out for other records before the ids are tested.
    const test = (ids: string[]): Promise<unknown> =>
      selectGroups(connection, after.unrestricted, {
        entity,
        ids,
        measures: [{ operation: 'count', of: and(where!) }],
      });
    const ids = where && found.of === 'range' ? await firstOverflowing(analysis, table.from, test) : [];
    const message = analysis.messages.ruleOverflow({ ...about, cause: causeOf(analysis, found) });
    return analysis.report('fault', entity.name, message, 0, await analysis.samples(table.from, ids), {
      rule: pathOf(entity, rule),
    });
  }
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

/** A record whose formula overflows could not be read again. Tells whether the formula is sound. */
async function analyseFormula(
  analysis: ImpactAnalysis,
  { entity, from }: TableMigration,
  field: Field,
): Promise<boolean> {
  const { connection, after, messages } = analysis;
  const measures = [{ operation: 'count' as const, of: path(entity, [field]) }];
  const calculate = (ids?: string[]): Promise<unknown> =>
    selectGroups(connection, after.unrestricted, { entity, ids, measures });
  const overflow = await orOverflow(connection, calculate);
  if (!(overflow instanceof Overflow)) return true;
  const ids = overflow.of === 'range' ? await firstOverflowing(analysis, from, calculate) : [];
  const message = messages.formulaOverflow({
    field: analysis.nameOf(field),
    cause: causeOf(analysis, overflow),
  });
  analysis.report('fault', `${entity.name}.${field.name}`, message, 0, await analysis.samples(from, ids));
  return false;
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
  const formulas = [...entity.fields.values()].filter(
    (field) =>
      field.formula &&
      prints.after.of(field.formula) !==
        prints.before.of(fieldAt(before, origins.get(fieldKey(field)))?.formula ?? null),
  );
  // The rules may read the formula, and would only repeat its fault.
  for (const field of formulas) if (!(await analyseFormula(analysis, table, field))) return;
  for (const rule of rulesToRecheck(analysis.migration, table))
    if (which === 'all' || (rule.kind !== 'check' && rule.kind !== 'lock' && !rule.warn))
      await analyseRule(analysis, table, rule);
}
