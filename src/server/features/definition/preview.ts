/** Counts and values on the real records under a draft, for whoever is building it. */
import { checkerScope, tryExpression } from '../../../core/conditions/scope.ts';
import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import { asText, self } from '../../../core/expression/build.ts';
import { someNode, type Expression } from '../../../core/expression/expression.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import { formatPlaceholder, placeholderFor } from '../../../core/expression/placeholder.ts';
import { BOOLEAN, type Type } from '../../../core/expression/types.ts';
import { fromJson } from '../../../core/expression/values.ts';
import { rolesAfter } from '../../../core/migration/access-questions.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { Preview, PreviewRequest } from '../../../core/protocol/definition.ts';
import { invalid } from '../../../core/protocol/problems.ts';
import { countUnrestricted, type ImpactCount } from '../../db/entities/impact-counts.ts';
import { selectRecords } from '../../db/entities/select.ts';
import { actorFor, Caller } from '../../records/actor.ts';
import { MOST_COMPARED, countBroken } from './impact-rules.ts';
import { shown, type ImpactAnalysis } from './impact-analysis.ts';

const DEFAULT_RECORDS = 3;

function refuseKey(field: keyof PreviewRequest, message: string): never {
  throw invalid([{ code: 'BAD_VALUE', field, message }]);
}

async function callerOf(analysis: ImpactAnalysis, id: string): Promise<Caller> {
  const { connection, migration, before, at } = analysis;
  const { user } = migration.before;
  const fields = ['id', 'name', 'email', 'roles'].map((name) => fieldOf(user, name));
  const [found] = await selectRecords(connection, before.unrestricted, { entity: user, ids: [id], fields });
  const me = (found?.row as Me | undefined) ?? refuseKey('me', 'There is no such user.');
  const actor = actorFor({ ...me, roles: rolesAfter(migration, me.roles) });
  return new Caller(migration.after, migration.limits, actor, at);
}

async function countRule(
  analysis: ImpactAnalysis,
  entity: Entity,
  position: number,
): Promise<ImpactCount | null> {
  const rule =
    entity.rules.filter(({ line }) => line !== null)[position] ?? refuseKey('rule', 'There is no such rule.');
  const table = analysis.migration.tables.find((one) => one.entity === entity);
  return table ? countBroken(analysis, table, rule) : { count: 0, ids: [] };
}

/** The definition's entities must point at their previews. */
export async function previewOf(
  analysis: ImpactAnalysis,
  request: PreviewRequest & { me: string },
): Promise<Preview> {
  const { connection } = analysis;
  const { after: app, limits } = analysis.migration;
  const entity = app.entities.get(request.entity) ?? refuseKey('entity', 'There is no such entity.');
  const scope = checkerScope({ app, limits }, { entity, names: ['me'], isGrant: request.is_grant });
  function checked(key: 'where' | 'values', text: string, expected?: Type): Expression {
    const expression = tryExpression(text, scope, expected);
    return expression instanceof ExpressionError ? refuseKey(key, expression.message) : expression;
  }
  const where = request.where ? [checked('where', request.where, BOOLEAN)] : [];
  const placeholders = (request.values ?? []).map((text) => {
    const value = checked('values', text);
    return placeholderFor(value.type.kind === 'list' ? asText(value) : value, scope);
  });

  const { evalContext, unrestricted } = await callerOf(analysis, request.me);
  const total = (await countUnrestricted(connection, { entity, evalContext })).count;
  const comparesAll = where.some((test) => someNode(test, ({ kind }) => kind === 'table'));
  let found: Pick<ImpactCount, 'count'> | ImpactCount | null = { count: total };
  if (request.rule !== undefined) found = await countRule(analysis, entity, request.rule);
  else if (comparesAll && total > MOST_COMPARED) found = null;
  else if (where.length > 0)
    found = { count: (await countUnrestricted(connection, { entity, where, evalContext })).count };
  if (!found?.count) return { total, count: found && 0, records: [] };

  const selected = await selectRecords(connection, unrestricted, {
    entity,
    ...('ids' in found ? { ids: found.ids } : { where }),
    limit: request.limit ?? DEFAULT_RECORDS,
    fields: [],
    extras: [self(entity), asText(self(entity)), ...placeholders.map(({ expression }) => expression)],
  });
  const records = selected.map(({ extras: [id, title, ...values] }) => ({
    id: id as string,
    title: shown(title as string | null),
    values: placeholders.map((placeholder, index) =>
      shown(formatPlaceholder(placeholder, fromJson(values[index]!, placeholder.expression.type), app)),
    ),
  }));
  return { total, count: found.count, records };
}
