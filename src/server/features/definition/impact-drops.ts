import type { Entity, Field } from '../../../core/definition/model.ts';
import { equal, literal, not, path, reduce } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { likelyEntityRename, likelyFieldRename } from '../../../core/migration/suggest-renames.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

export function hasValue(field: Field): Expression {
  const value = path(field.entity, [field]);
  return field.multiple ? reduce('any', value) : not(equal(value, literal(null, value.type), true));
}

interface Named {
  name: string;
  label: string;
}

/** A drop beside a like addition may be meant as a rename. */
function orRenamed(
  { messages }: ImpactAnalysis,
  message: string,
  old: Named,
  heir?: Named,
): [string, { advice?: string }] {
  if (!heir) return [message, {}];
  const advice = messages.advice.was({ heir: heir.name, old: old.name });
  return [`${message} ${messages.ifRenamed({ label: heir.label })}`, { advice }];
}

async function analyseDroppedField(analysis: ImpactAnalysis, field: Field): Promise<void> {
  const { entity } = field;
  const subject = `${entity.name}.${field.name}`;
  const { count, ids } = await analysis.countRecords({ entity, trash: 'too', where: [hasValue(field)] });
  const dropped = analysis.messages.fieldDropped({ field: analysis.nameOf(field), count });
  const [message, advice] = orRenamed(analysis, dropped, field, likelyFieldRename(analysis.migration, field));
  if (count === 0) return analysis.report('advice', subject, message, 0, [], advice);
  const rows = await selectRecords(analysis.connection, analysis.before.unrestricted, {
    entity,
    ids,
    trash: 'too',
    fields: [field],
  });
  const samples = await analysis.samples(
    entity,
    ids.toSorted(),
    rows.map(({ row }) => row[field.name] ?? null),
  );
  analysis.report('dropped', subject, message, count, samples, advice);
}

async function analyseDroppedEntity(analysis: ImpactAnalysis, entity: Entity): Promise<void> {
  const { count, ids } = await analysis.countRecords({ entity, trash: 'too' });
  const dropped = analysis.messages.entityDropped({ label: entity.label, count });
  const [message, advice] = orRenamed(
    analysis,
    dropped,
    entity,
    likelyEntityRename(analysis.migration, entity),
  );
  if (count === 0) return analysis.report('advice', entity.name, message, 0, [], advice);
  analysis.report('dropped', entity.name, message, count, await analysis.samples(entity, ids), advice);
}

export async function analyseDrops(analysis: ImpactAnalysis): Promise<void> {
  for (const entity of analysis.migration.droppedEntities) await analyseDroppedEntity(analysis, entity);
  for (const field of analysis.migration.tables.flatMap(({ dropped }) => dropped))
    await analyseDroppedField(analysis, field);
}
