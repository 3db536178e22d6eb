/** A dashboard's filters become the conditions of a table's view, so the link behind a figure can keep them. */
import { hasChoices, isBoolean, isDated } from '../../../core/fields/field-types.ts';
import type { AppView } from '../../../core/protocol/app-view.ts';
import type { FilterView } from '../../../core/protocol/screens.ts';
import { PLAIN_VIEW, writeView, type Condition } from '../../../core/protocol/table-view.ts';
import { columnAt, named, type Column, type Field } from '../../model/app.ts';
import { today } from '../../model/today.ts';
import type { PivotSource } from '../report/source.ts';
import { filterOf } from '../table/conditions.ts';
import { daysOf } from './periods.ts';

/** What the filters come to for the tiles of one entity. */
export interface TileFilter {
  /** As an expression. */
  filter: string;
  /** As the query of a table's address. */
  kept: string;
  /** The labels of the filters that are set, and have no field in this entity. */
  ignored: string[];
}

export const parameterOf = ({ label }: FilterView): string => `by.${label}`;

function columnOf(app: AppView, { entity, path }: FilterView['fields'][number]): Column | undefined {
  const found = named(app.entities, entity);
  return found && columnAt(app, found, path);
}

/** The field in whose control a filter is set. It has the choices of all the filter's fields. */
export function fieldOfFilter(app: AppView, { label, fields }: FilterView): Field | undefined {
  const [first, ...others] = fields.flatMap((one) => columnOf(app, one)?.field ?? []);
  if (!first) return undefined;
  const all = [first, ...others].flatMap(({ values }) => values ?? []);
  const values =
    first.values && all.filter(({ value }, at) => all.findIndex((one) => one.value === value) === at);
  return {
    name: first.name,
    label,
    type: isDated(first) ? 'date' : first.type,
    required: false,
    to: first.to,
    values,
  };
}

function conditionsOn(app: AppView, { path, field }: Column, text: string): Condition[] {
  if (isDated(field)) {
    const [from, until] = daysOf(text, today(app)) ?? [];
    return Object.entries({ from, until }).flatMap(([operator, value]) =>
      value ? { path, operator, value } : [],
    );
  }
  if (isBoolean(field)) return [{ path, operator: text, value: null }];
  const operator = field.multiple ? 'has_any' : hasChoices(field) ? 'any' : 'is';
  return [{ path, operator, value: hasChoices(field) ? [text] : text }];
}

export function tileFilter(
  app: AppView,
  filters: FilterView[],
  params: URLSearchParams,
  entity: string,
): TileFilter {
  const set = filters.flatMap((filter) => {
    const [text, field] = [
      params.get(parameterOf(filter)),
      filter.fields.find((one) => one.entity === entity),
    ];
    return text ? { label: filter.label, text, column: field && columnOf(app, field) } : [];
  });
  const view = {
    ...PLAIN_VIEW,
    conditions: set.flatMap(({ text, column }) => (column ? conditionsOn(app, column, text) : [])),
  };
  return {
    filter: view.conditions.length > 0 ? filterOf(app, named(app.entities, entity)!, view) : '',
    kept: writeView(view),
    ignored: set.filter(({ column }) => !column).map(({ label }) => label),
  };
}

/** For a pivot or a tile, whose layout the server knows by its name. */
export const pivotSource = (
  { entity, name, label }: { entity: string; name: string; label: string },
  { filter, kept }: TileFilter,
): PivotSource => ({ entity, label, selection: { screen: name, filter }, layout: null, kept });
