/** The keys of app.yaml that a proposed table stands for, whether it starts an app or is added to one. */
import pluralize from 'pluralize';
import { sentenceCase } from './definition/names.ts';
import { isInteger } from './fields/field-types.ts';
import { DEFAULT_SCALE } from './fields/numbers.ts';
import type { ProposedColumn, ProposedTable } from './protocol/proposal.ts';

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
    inverse: link?.inverse,
    owned: link?.owned || undefined,
    unique: column.unique || undefined,
    // New records go on from the highest number.
    initial:
      column.unique && isInteger(column) ? `coalesce(db.${entity}.max(r, r.${field}), 0) + 1` : undefined,
    scale: unlessDefault(column.scale, DEFAULT_SCALE),
    currency: column.currency,
    unit: column.unit,
    values: column.values,
    help: column.help,
  };
  return Object.values(options).every((value) => value === undefined) ? type : { type, ...options };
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

export const fullNameFormula = (parts: string[]): string => parts.join(" + ' ' + ");
