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

const orRenamed = (
  { messages }: ImpactAnalysis,
  old: { name: string },
  heir: { name: string } | undefined,
): string => (heir ? messages.ifRenamed({ heir: heir.name, old: old.name }) : '');

async function analyseDroppedField(analysis: ImpactAnalysis, field: Field): Promise<void> {
  const { entity } = field;
  const subject = `${entity.name}.${field.name}`;
  const advice = orRenamed(analysis, field, likelyFieldRename(analysis.migration, field));
  const { count, ids } = await analysis.countRecords({ entity, trash: 'too', where: [hasValue(field)] });
  const message = analysis.messages.fieldDropped({ field: subject, count }) + advice;
  if (count === 0) return analysis.report('advice', subject, message);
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
  analysis.report('dropped', subject, message, count, samples);
}

async function analyseDroppedEntity(analysis: ImpactAnalysis, entity: Entity): Promise<void> {
  const advice = orRenamed(analysis, entity, likelyEntityRename(analysis.migration, entity));
  const { count, ids } = await analysis.countRecords({ entity, trash: 'too' });
  const message = analysis.messages.entityDropped({ entity: entity.name, count }) + advice;
  if (count === 0) return analysis.report('advice', entity.name, message);
  analysis.report('dropped', entity.name, message, count, await analysis.samples(entity, ids));
}

export async function analyseDrops(analysis: ImpactAnalysis): Promise<void> {
  for (const entity of analysis.migration.droppedEntities) await analyseDroppedEntity(analysis, entity);
  for (const field of analysis.migration.tables.flatMap(({ dropped }) => dropped))
    await analyseDroppedField(analysis, field);
}
