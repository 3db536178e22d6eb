/** The keys of app.yaml that a proposed table stands for, whether it starts an app or is added to one. */
import pluralize from 'pluralize';
import { sentenceCase } from './definition/names.ts';
import { isInteger } from './fields/field-types.ts';
import { DEFAULT_SCALE } from './fields/numbers.ts';
import type { ProposedTotal } from './protocol/first-app.ts';
import type { Proposal, ProposedColumn, ProposedTable } from './protocol/proposal.ts';
import type { HelperField, ProposedConstant } from './protocol/sheet-formulas.ts';

type Keys = Record<string, string | number | boolean | string[] | undefined>;

export function unlessDefault<T>(value: T, byDefault: T): T | undefined {
  return value === byDefault ? undefined : value;
}

/** The type's name alone, where there is nothing else to say. */
export function fieldKeys(column: ProposedColumn, entity: string): Keys | string {
  const { field, type, link } = column;
  const options = {
    label: unlessDefault(column.label, sentenceCase(field)),
    to: link?.to,
    multiple: column.multiple,
    inverse: link?.inverse,
    owned: link?.owned || undefined,
    unique: column.unique || undefined,
    // New records go on from the highest number.
    initial:
      column.unique && isInteger(column) ? `coalesce(db.${entity}.max(r, r.${field}), 0) + 1` : undefined,
    scale: unlessDefault(column.scale, DEFAULT_SCALE),
    shown_places: column.places,
    currency: column.currency,
    unit: column.unit,
    values: column.values,
    min: column.validation?.min,
    max: column.validation?.max,
    formula: column.formula?.expression,
    help: column.help,
  };
  return Object.values(options).every((value) => value === undefined) ? type : { type, ...options };
}

export function constantKeys({ name, label, value, help }: ProposedConstant): Keys | Keys[string] {
  const about = { label: unlessDefault(label, sentenceCase(name)), help };
  return (about.label ?? help) ? { value, ...about } : value;
}

/** For a field that no column has: a total, or a formula's helper. */
export function addedKeys(added: ProposedTotal | HelperField): Keys {
  const {
    field,
    label,
    type,
    to,
    scale,
    places,
    currency,
    unit,
    formula,
    help,
  }: Partial<HelperField> & typeof added = added;
  const shown = {
    label: unlessDefault(label, sentenceCase(field)),
    scale: unlessDefault(scale, DEFAULT_SCALE),
    shown_places: places,
  };
  return { type, to, ...shown, currency, unit, formula, help };
}

/** A table's grid, and then its board and calendar. `claim` gives a free name from among those that it is offered. */
export function screensOf(
  table: ProposedTable,
  claim: (...names: string[]) => string,
  wish: string,
): [string, Keys][] {
  const { entity, plural, first_columns: columns } = table;
  const name = claim(...(/^[a-z]/.test(wish) ? [wish] : []), entity);
  return [
    [name, { type: 'table', entity, label: unlessDefault(plural, sentenceCase(name)), columns }],
    ...table.views.map(({ type, label, ...keys }): [string, Keys] => {
      const own = claim(`${entity}_${type}`);
      return [own, { type, entity, label: unlessDefault(label, sentenceCase(own)), ...keys }];
    }),
  ];
}

/** All but its fields. */
export function entityKeys(table: ProposedTable, locale: string): Keys {
  return {
    label: unlessDefault(table.label, sentenceCase(table.entity)),
    // Only in an English app does the plural follow from the label.
    plural: locale.startsWith('en')
      ? unlessDefault(table.plural, pluralize.plural(table.label))
      : table.plural,
    title: table.title ?? undefined,
    key: table.key ?? undefined,
  };
}

/** Without the parts of flat sheets that are not accepted, which only hold a place. */
export const shownTables = ({ tables }: Proposal): ProposedTable[] =>
  tables.filter(({ include, split_from: sheet }) => include || sheet === undefined);

export const correctionId = (column: ProposedColumn): number => column.corrected_as ?? column.id;

export const fullNameFormula = (parts: string[]): string => parts.join(" + ' ' + ");
