/** The fields that a screen can show, and those of the records that they link to. */
import { declaredFields, type Entity, type Field } from '../../../core/definition/model.ts';
import type { Option } from '../../fields/options.ts';

const BOOKKEEPING = ['created_at', 'created_by', 'updated_at', 'updated_by'];
const MOST_LINKS = 3;
/** Tables that link to each other have paths by the thousand. */
const MOST_PATHS = 2000;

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

/** The table's own fields first, then those one link away, then two, and so on. A link stands for its record's name already. */
export function pathsOf(entity: Entity, fits: (field: Field) => boolean = () => true): string[] {
  const paths = ownFields(entity)
    .filter(fits)
    .map((field) => [field]);
  const linksOf = (table: Entity): Field[] =>
    declaredFields(table).filter(({ target, multiple }) => target && !multiple);
  const routes = linksOf(entity).map((link) => [link]);
  // The loop also takes the routes that it adds.
  for (const route of routes) {
    if (route.length > 1 && paths.length >= MOST_PATHS) break;
    const target = route.at(-1)!.target!;
    for (const field of declaredFields(target))
      if (field !== target.title && fits(field)) paths.push([...route, field]);
    if (route.length < MOST_LINKS) routes.push(...linksOf(target).map((link) => [...route, link]));
  }
  return paths.map((path) => path.map(({ name }) => name).join('.'));
}
