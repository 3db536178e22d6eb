/** A tile's keys as the choices of its editor, and the heading that they suggest. */
import { declaredFields, type App, type Entity } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { hasChoices, isDated, isNumeric, isPicked } from '../../../core/fields/field-types.ts';
import { recordMessages } from '../../../core/messages/topics.ts';
import { TOTALS, type Total } from '../../../core/protocol/constants.ts';
import { groupingExpression, PERIODS, type Period } from '../../../core/protocol/selection.ts';
import type { Report } from '../../../core/protocol/table-view.ts';
import { b } from '../messages.ts';
import { fieldsAlong } from './field-paths.ts';

const BY_PERIOD = new RegExp(`^start_of\\(\\s*([\\w.]+)\\s*,\\s*['"](${PERIODS.join('|')})['"]\\s*\\)$`);

export const totalIn = (keys: YamlMap): Total | undefined =>
  TOTALS.find((total) => keys[total] !== undefined);

/** Null for an expression that is neither a field nor a field's period. */
export function readGroup(entity: Entity, text: string): { path: string; period?: Period } | null {
  const [, path = text, period] = BY_PERIOD.exec(text) ?? [];
  return fieldsAlong(entity, path) && { path, period: period as Period | undefined };
}

export const writeGroup = (path: string, period?: string): string =>
  period ? `start_of(${path}, '${period}')` : path;

const measureOf = (entity: Entity, keys: YamlMap): string | undefined =>
  fieldsAlong(entity, textIn(keys[totalIn(keys) ?? 'sum']))?.at(-1)?.label;

/** The heading of a tile that has no `label`. */
export function impliedHeading(app: App, keys: YamlMap): string {
  const entity = app.entities.get(textIn(keys.entity));
  if (entity) return measureOf(entity, keys) ?? entity.plural;
  return app.screens.find(({ name }) => name === keys.screen)?.label ?? '';
}

function suggestedHeading(app: App, keys: YamlMap): string {
  const entity = app.entities.get(textIn(keys.entity));
  if (!entity) return impliedHeading(app, keys);
  const words = b.screens.tile;
  const noun = (label: string): string => recordMessages(app.locale).noun({ label });
  const [total, measure] = [totalIn(keys), measureOf(entity, keys)];
  const figure =
    total && total !== 'sum' && measure
      ? words.heading({ total, field: noun(measure) })
      : (measure ?? entity.plural);
  const group = readGroup(entity, textIn(keys.group));
  if (!group) return figure;
  const by = group.period ? words.periods[group.period] : fieldsAlong(entity, group.path)!.at(-1)!.label;
  return words.headingBy({ figure, by: noun(by) });
}

/** A label is written only where the tile would be headed otherwise. It stands first among the keys. */
function withSuggestedHeading(app: App, keys: YamlMap): YamlMap {
  const heading = suggestedHeading(app, keys);
  const label = heading === impliedHeading(app, keys) ? undefined : heading;
  return Object.assign({ label }, keys, { label });
}

/** The heading follows the other keys until someone writes their own. */
export function changeTile(app: App, keys: YamlMap, changed: YamlMap): YamlMap {
  const next = { ...keys, ...changed };
  const isSuggested = keys.label === undefined || keys.label === suggestedHeading(app, keys);
  return isSuggested && !('label' in changed || 'help' in changed) ? withSuggestedHeading(app, next) : next;
}

export function suggestedTiles(app: App, entity: Entity): YamlMap[] {
  const fields = declaredFields(entity).filter(({ multiple }) => !multiple);
  const amount = fields.find((field) => isNumeric(field) && field.currency);
  const choice = fields.find(hasChoices);
  const date = fields.find((field) => isDated(field) && !field.readonly)?.name ?? 'created_at';
  const tiles = [
    {},
    amount && { sum: amount.name },
    choice && { group: choice.name },
    { sum: amount?.name, group: writeGroup(date, 'month') },
  ];
  return tiles.flatMap((keys) => (keys ? [withSuggestedHeading(app, { entity: entity.name, ...keys })] : []));
}

/** A list as a careful person would write it. */
export const oneOrSeveral = (items: string[]): string | string[] | undefined =>
  items.length > 1 ? items : items[0];

export function suggestedPivot(entity: Entity): YamlMap {
  const fields = declaredFields(entity).filter((field) => !field.multiple && field !== entity.ownedBy?.via);
  const [rows, columns] = [
    ...fields.filter(isPicked).map(({ name }) => name),
    writeGroup(fields.find(isDated)?.name ?? 'created_at', 'month'),
  ];
  return {
    rows,
    columns,
    sum: fields.find((field) => isNumeric(field) && (field.currency ?? field.measuredBy))?.name,
  };
}

/** The keys of the pivot screen that shows what a view does. */
export const keysOfReport = ({ form, rows, columns, measure }: Report): YamlMap => ({
  rows: oneOrSeveral(rows.map(groupingExpression)),
  columns: oneOrSeveral(columns.map(groupingExpression)),
  ...Object.fromEntries(TOTALS.map((total) => [total, total === measure?.total ? measure.path : undefined])),
  chart: form === 'pivot' ? undefined : form,
});
