import type { Entity, Rule } from '../../../core/definition/model.ts';
import { fieldAt, fieldThing } from '../../../core/definition/things.ts';
import { not, path } from '../../../core/expression/build.ts';
import { needsEvaluator } from '../../../core/expression/close.ts';
import { someNode, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import type { Migration, Table } from '../../../core/migration/compare.ts';
import { selectGroups } from '../../db/entities/aggregate.ts';
import { tallyAllUnrestricted, tallyClashesUnrestricted, type Tally } from '../../db/entities/census.ts';
import type { Survey } from './survey.ts';

/** Beyond this, comparing every record with all others would take too long. */
const MOST_COMPARED = 5000;

const nameOf = ({ messages }: Survey, entity: Entity, rule: Rule): string =>
  rule.line === null && rule.kind === 'unique'
    ? messages.uniqueRule({ field: `${entity.name}.${rule.fields[0]!.name}` })
    : messages.rule({ kind: rule.kind, entity: entity.name, line: String(rule.line) });

/** Where a check fails or a lock holds, if that can be told of a record at rest. */
function biteOf(rule: Rule): Expression[] | null {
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

async function tallyBroken(survey: Survey, { entity, from }: Table, rule: Rule): Promise<Tally | null> {
  if ('fields' in rule)
    return tallyClashesUnrestricted(survey.connection, survey.after.circumstances, entity, rule);
  const where = biteOf(rule);
  const comparesAll = where?.some((test) => someNode(test, (node) => node.kind === 'table'));
  if (!where || (comparesAll && (await survey.tally({ entity: from })).count > MOST_COMPARED)) return null;
  return tallyAllUnrestricted(survey.connection, {
    entity,
    where,
    circumstances: survey.after.circumstances,
  });
}

async function surveyRule(survey: Survey, table: Table, rule: Rule): Promise<void> {
  const { entity } = table;
  const name = nameOf(survey, entity, rule);
  const found = await tallyBroken(survey, table, rule);
  if (!found && rule.line !== null)
    survey.report('advice', entity.name, survey.messages.untested({ rule: name }));
  if (!found || found.count === 0) return;
  const [kind, breach] =
    rule.kind === 'lock'
      ? (['locked', 'lock'] as const)
      : rule.warn || rule.kind === 'check'
        ? (['broken_check', rule.warn ? 'warning' : 'check'] as const)
        : (['broken_invariant', 'invariant'] as const);
  const message = survey.messages.breaks[breach]({ count: found.count, rule: name });
  survey.report(kind, entity.name, message, found.count, await survey.samples(table.from, found.ids));
}

/** The rules that are new, that say something else, or that read values which change. The records meet all others already. */
export function rulesInQuestion({ prints }: Migration, { entity, from }: Table): Rule[] {
  const held = new Set(from.rules.map((rule) => prints.before.ofRule(rule)));
  return entity.rules.filter((rule) => !held.has(prints.after.ofRule(rule)));
}

export async function surveyRules(survey: Survey, table: Table, which: 'all' | 'invariants'): Promise<void> {
  const { before, origins, prints } = survey.migration;
  const { entity } = table;
  for (const rule of rulesInQuestion(survey.migration, table))
    if (which === 'all' || (rule.kind !== 'check' && rule.kind !== 'lock' && !rule.warn))
      await surveyRule(survey, table, rule);

  // A record whose formula overflows could not be read again. This throws where one does.
  const measures = [...entity.fields.values()]
    .filter(
      (field) =>
        field.formula &&
        prints.after.of(field.formula) !==
          prints.before.of(fieldAt(before, origins.get(fieldThing(field)))?.formula ?? null),
    )
    .map((field) => ({ operation: 'count' as const, of: path(entity, [field]) }));
  if (measures.length > 0)
    await selectGroups(survey.connection, survey.after.unrestricted, { entity, measures });
}
