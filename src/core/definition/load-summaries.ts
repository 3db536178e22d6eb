/** The keys that pivots and tiles share. */
import { asText } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import { describeType, isOrdered, typeOfField } from '../expression/types.ts';
import { isFile } from '../fields/field-types.ts';
import { MOST_GROUPINGS, TOTALS, type Total } from '../protocol/constants.ts';
import type { Cursor, Keys } from './cursor.ts';
import type { Loader, RecordSite } from './loader.ts';
import type { Entity } from './model.ts';
import type { SCREENS } from './screen-shapes.ts';
import type { Summary } from './screens.ts';

export function loadMeasure(
  loader: Loader,
  keys: Partial<Record<Total, Cursor>>,
  entity: Entity,
  what: 'tile' | 'pivot',
): Summary['measure'] {
  const [total, ...others] = TOTALS.filter((name) => keys[name]);
  for (const other of others)
    keys[other]?.reportKey('CONFLICT', `A ${what} has one total.`, `Add a ${what} for each.`);
  const path = total && loader.fieldPath(keys[total]!, entity);
  if (!path) return null;
  const type = typeOfField(path.at(-1)!);
  if (isFile(path.at(-1))) keys[total]?.report('TYPE_MISMATCH', `There is no ${total} of files.`);
  else if (total === 'sum' || total === 'avg' ? type.kind !== 'number' : !isOrdered(type))
    keys[total]?.report('TYPE_MISMATCH', `There is no ${total} of ${describeType(type)}.`);
  return { total, path };
}

/** A list counts as one value, so that each record is in one group and the groups add up to the whole. */
export const asGrouping = (group: Expression): Expression =>
  group.type.kind === 'list' ? asText(group) : group;

export function loadGrouping(
  loader: Loader,
  cursor: Cursor | undefined,
  site: RecordSite,
): Expression | null {
  const group = loader.expression(cursor, site);
  if (group?.kind === 'field' && isFile(group.field))
    cursor?.report('TYPE_MISMATCH', 'Files make no groups.', `Try "${group.field.name} != null".`);
  return group ? asGrouping(group) : null;
}

export function loadPivot(
  loader: Loader,
  name: string,
  cursor: Cursor,
  keys: Keys<typeof SCREENS.pivot>,
): Summary | undefined {
  const entity = loader.entity(keys.entity);
  if (!entity) return undefined;
  const site = { entity, place: 'a pivot', names: ['me' as const] };
  const [rows, columns] = [keys.rows, keys.columns].map((list) => list?.items() ?? []) as [
    Cursor[],
    Cursor[],
  ];
  if (rows.length + columns.length === 0)
    cursor.reportKey('MISSING_KEY', 'A pivot needs "rows" or "columns".', 'Add "rows: …".');
  const groupings = (items: Cursor[]): Expression[] => {
    items[MOST_GROUPINGS]?.report(
      'LIMIT',
      `A pivot's ${items[0]!.key} take at most ${MOST_GROUPINGS} fields.`,
    );
    return items.flatMap((item) => loadGrouping(loader, item, site) ?? []);
  };
  return {
    name,
    entity,
    where: loader.condition(keys.where, site),
    measure: loadMeasure(loader, keys, entity, 'pivot'),
    rows: groupings(rows),
    columns: groupings(columns),
  };
}
