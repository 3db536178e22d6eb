import { createContext, use } from 'react';
import type { FormattedField } from '../../core/fields/field-type.ts';
import type { AppView, EntityView, FieldView } from '../../core/protocol/app-view.ts';

export interface Field extends FormattedField {
  computed?: boolean;
  no_sum?: boolean;
  prefilled?: boolean;
  /** Set for an action's input that is a table. */
  columns?: Field[];
  conditional?: boolean;
}

export interface Column {
  path: string;
  label: string;
  field: Field;
}

export const AppContext = createContext<AppView | null>(null);

export function useApp(): AppView {
  const app = use(AppContext);
  if (!app) throw new Error('useApp needs an AppContext above it.');
  return app;
}

export function isAdmin(app: AppView): boolean {
  return app.me?.roles.includes('admin') ?? false;
}

export function mayImport(app: AppView, entity: EntityView): boolean {
  return app.me !== null && (entity.can.create || entity.can.update);
}

/** The entities whose trash this person may look into. A line comes back only with its record. */
export function restorable(app: AppView): EntityView[] {
  return app.entities.filter(
    ({ can, owned_by, name }) => can.read && can.delete && !owned_by && name !== 'user',
  );
}

export function named<Item extends { name: string }>(items: Item[], name?: string | null): Item | undefined {
  return items.find((item) => item.name === name);
}

export function fieldOf(entity: EntityView, name: string): (FieldView & Field) | undefined {
  const field = named(entity.fields, name);
  return field && (name === entity.key || name === entity.title) ? { ...field, identifies: true } : field;
}

/** Follows a path through refs. Gives nothing for a path that the caller may not read. */
export function columnAt(app: AppView, entity: EntityView, path: string): Column | undefined {
  const [name = '', ...rest] = path.split('.');
  const field = fieldOf(entity, name);
  if (!field?.can.read) return undefined;
  if (rest.length === 0) return { path, label: field.label, field };
  const target = named(app.entities, field.to);
  const inner = target && !field.multiple && columnAt(app, target, rest.join('.'));
  return inner ? { path, label: `${field.label} › ${inner.label}`, field: inner.field } : undefined;
}

export function columnsOf(
  app: AppView,
  entity: EntityView,
  wanted: { path: string; label?: string }[],
): Column[] {
  return wanted.flatMap(({ path, label }) => {
    const column = columnAt(app, entity, path);
    return column ? [{ ...column, label: label ?? column.label }] : [];
  });
}

/** The fields that a table of lines shows: not the ref that owns them, and not the bookkeeping. */
export function lineFields(entity: EntityView): FieldView[] {
  return entity.fields
    .filter((field) => !field.system && field.name !== entity.owned_by)
    .map((field) => fieldOf(entity, field.name) ?? field);
}
