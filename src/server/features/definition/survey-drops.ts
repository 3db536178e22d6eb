import type { Entity, Field } from '../../../core/definition/model.ts';
import { equal, literal, not, path, reduce } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { likelyHeirOfEntity, likelyHeirOfField } from '../../../core/migration/suggest-renames.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Survey } from './survey.ts';

export function hasValue(field: Field): Expression {
  const value = path(field.entity, [field]);
  return field.multiple ? reduce('any', value) : not(equal(value, literal(null, value.type), true));
}

const orRenamed = (
  { messages }: Survey,
  old: { name: string },
  heir: { name: string } | undefined,
): string => (heir ? messages.ifRenamed({ heir: heir.name, old: old.name }) : '');

async function surveyField(survey: Survey, field: Field): Promise<void> {
  const { entity } = field;
  const subject = `${entity.name}.${field.name}`;
  const advice = orRenamed(survey, field, likelyHeirOfField(survey.migration, field));
  const { count, ids } = await survey.tally({ entity, trash: 'too', where: [hasValue(field)] });
  const message = survey.messages.fieldDropped({ field: subject, count }) + advice;
  if (count === 0) return survey.report('advice', subject, message);
  const rows = await selectRecords(survey.connection, survey.before.unrestricted, {
    entity,
    ids,
    trash: 'too',
    fields: [field],
  });
  const samples = await survey.samples(
    entity,
    ids.toSorted(),
    rows.map(({ row }) => row[field.name] ?? null),
  );
  survey.report('dropped', subject, message, count, samples);
}

async function surveyEntity(survey: Survey, entity: Entity): Promise<void> {
  const advice = orRenamed(survey, entity, likelyHeirOfEntity(survey.migration, entity));
  const { count, ids } = await survey.tally({ entity, trash: 'too' });
  const message = survey.messages.entityDropped({ entity: entity.name, count }) + advice;
  if (count === 0) return survey.report('advice', entity.name, message);
  survey.report('dropped', entity.name, message, count, await survey.samples(entity, ids));
}

export async function surveyDrops(survey: Survey): Promise<void> {
  for (const entity of survey.migration.droppedEntities) await surveyEntity(survey, entity);
  for (const field of survey.migration.tables.flatMap(({ dropped }) => dropped))
    await surveyField(survey, field);
}
