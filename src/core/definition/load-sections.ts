import type { Cursor } from './cursor.ts';
import type { Loader } from './loader.ts';
import type { Entity, Section } from './model.ts';
import { SECTION } from './screen-shapes.ts';

/** A section of a record's page is the list of what it shows, or a map that has that list as `fields`. */
export function loadSection(loader: Loader, cursor: Cursor, entity: Entity): Section {
  const keys = cursor.isMap ? cursor.keys(SECTION) : { fields: cursor };
  const paths: Section['paths'] = new Map();
  const items = (keys.fields?.items() ?? []).flatMap((item) => {
    const { scalar: text } = item;
    if (typeof text !== 'string' || !text.includes('.')) return loader.member(item, entity) ?? [];
    const path = loader.fieldPath(item, entity);
    if (path) paths.set(text, path);
    return path ? text : [];
  });
  return { label: cursor.key, items, paths, showWhen: loader.displayCondition(keys.show_when, entity) };
}
