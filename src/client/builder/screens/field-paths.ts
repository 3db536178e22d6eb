/** The fields that a screen can show, and those of the records that they link to. */
import { declaredFields, type Entity, type Field } from '../../../core/definition/model.ts';
import type { Option } from '../../fields/options.ts';

const BOOKKEEPING = ['created_at', 'created_by', 'updated_at', 'updated_by'];

export const ownFields = (entity: Entity): Field[] => [
  ...declaredFields(entity),
  ...BOOKKEEPING.flatMap((name) => entity.fields.get(name) ?? []),
];

/** Null where the text is no path of fields. */
export function fieldsAlong(entity: Entity, text: string): Field[] | null {
  const fields: Field[] = [];
  for (const name of text.split('.')) {
    const field = (fields.length > 0 ? fields.at(-1)!.target : entity)?.fields.get(name);
    if (!field || fields.at(-1)?.multiple) return null;
    fields.push(field);
  }
  return fields;
}

export const labelOfPath = (entity: Entity, text: string): string =>
  entity.lists.get(text)?.label ??
  fieldsAlong(entity, text)
    ?.map(({ label }) => label)
    .join(' › ') ??
  text;

export const optionsFor = (entity: Entity, paths: string[]): Option[] =>
  [...new Set(paths)].filter(Boolean).map((value) => ({ value, label: labelOfPath(entity, value) }));

/** The table's own fields first, then those one link away. A link stands for its record's name already. */
export function pathsOf(entity: Entity, fits: (field: Field) => boolean = () => true): string[] {
  const linked = declaredFields(entity).flatMap(({ name, target, multiple }) =>
    target && !multiple
      ? declaredFields(target)
          .filter((field) => field !== target.title && fits(field))
          .map((field) => `${name}.${field.name}`)
      : [],
  );
  return [
    ...ownFields(entity)
      .filter(fits)
      .map(({ name }) => name),
    ...linked,
  ];
}
