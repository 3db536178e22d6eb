import type { Entity, Field } from '../definition/model.ts';
import { fieldThing, partsOf, type Thing } from '../definition/things.ts';
import { readView, sortPath, writeView, type Condition } from '../protocol/table-view.ts';
import { follow, followValue, type Succession } from './succession.ts';

/** A path's new spelling, with the field that it ends in. Null when one of its fields is gone. */
function followPath(
  entity: Entity,
  path: string,
  succession: Succession,
): { path: string; end: Thing } | null {
  const names: string[] = [];
  let [at, end]: [Entity | null | undefined, Thing] = [entity, ''];
  for (const name of path.split('.')) {
    const field: Field | undefined = at?.fields.get(name);
    const heir = field && follow((end = fieldThing(field)), [succession]);
    if (!heir) return null;
    names.push(partsOf(heir.thing).name);
    at = field.target;
  }
  return { path: names.join('.'), end };
}

/** A saved view's query under the names of the next revision. `entity` is that of the revision before. */
export function followView(entity: Entity, query: string, succession: Succession): string {
  const view = readView(query);
  const renamed = (path: string): string[] => [followPath(entity, path, succession)?.path ?? []].flat();
  const condition = ({ path, operator, value }: Condition): Condition[] => {
    const heir = followPath(entity, path, succession);
    if (!heir) return [];
    const mapped = (text: string): string => followValue(heir.end, text, [succession]) ?? text;
    const values = Array.isArray(value)
      ? value.map(mapped)
      : typeof value === 'string'
        ? mapped(value)
        : value;
    return [{ path: heir.path, operator, value: values }];
  };
  return writeView({
    ...view,
    conditions: view.conditions.flatMap(condition),
    sort:
      view.sort?.flatMap((key) => renamed(sortPath(key)).map((path) => key.replace(sortPath(key), path))) ??
      null,
    columns: view.columns?.flatMap(renamed) ?? null,
    pinned: view.pinned.flatMap(renamed),
    widths: Object.fromEntries(
      Object.entries(view.widths).flatMap(([path, width]) => renamed(path).map((heir) => [heir, width])),
    ),
    group: renamed(view.group ?? '')[0] ?? null,
  }).slice(1);
}
