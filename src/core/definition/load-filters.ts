import { hasChoices, isBoolean, isDated, isLink } from '../fields/field-types.ts';
import type { Cursor } from './cursor.ts';
import type { Loader } from './loader.ts';
import type { Field } from './model.ts';
import type { DashboardFilter } from './screens.ts';

/** What a filter on this field offers. The fields of one filter agree in it. Null for a field that none can have. */
export function offeredBy(field: Field): string | null {
  if (isDated(field)) return 'periods';
  if (isLink(field)) return `records of ${field.to}`;
  if (hasChoices(field)) return 'choices';
  return isBoolean(field) ? 'yes or no' : null;
}

function loadPath(loader: Loader, cursor: Cursor): Field[] | undefined {
  const text = cursor.text();
  if (text === undefined) return undefined;
  const [name = '', ...rest] = text.split('.');
  if (loader.faulty.has(name)) return undefined;
  const entity = loader.app.entities.get(name);
  const hint = 'Write the entity and its field, such as claim.owner.';
  if (!entity) return cursor.report('UNKNOWN_NAME', `There is no entity "${name}".`, hint);
  if (rest.length === 0) return cursor.report('BAD_VALUE', `"${text}" names no field.`, hint);
  return loader.fieldPath(cursor, entity, rest.join('.'));
}

function loadFilter(loader: Loader, cursor: Cursor): DashboardFilter {
  if (cursor.items().length === 0)
    cursor.reportKey('MISSING_KEY', 'A filter needs a field.', 'Name one, such as claim.owner.');
  const paths: Field[][] = [];
  for (const item of cursor.items()) {
    const path = loadPath(loader, item);
    if (!path) continue;
    const [{ entity }, end] = [path[0]!, path.at(-1)!];
    const [offered, wanted] = [offeredBy(end), offeredBy((paths[0] ?? path).at(-1)!)];
    if (!offered)
      item.report(
        'TYPE_MISMATCH',
        `A filter takes a date, a datetime, a ref, a choice, a state or a boolean, but "${end.name}" is of the type ${end.type}.`,
      );
    else if (offered !== wanted)
      item.report('TYPE_MISMATCH', `This filter offers ${wanted}, but "${end.name}" needs ${offered}.`);
    else if (paths.some(([first]) => first!.entity === entity))
      item.report('DUPLICATE', `This filter has a field of ${entity.name} already.`, 'Keep one.');
    else paths.push(path);
  }
  return { label: cursor.writtenKey, paths };
}

export const loadFilters = (loader: Loader, section: Cursor | undefined): DashboardFilter[] =>
  (section?.entries() ?? []).map((cursor) => loadFilter(loader, cursor));
