import { declaredFields, type App, type Entity, type Field } from '../definition/model.ts';
import { isMultiline, isState } from '../fields/field-types.ts';
import type { ColumnView } from '../protocol/screens.ts';
import { recordMessages } from '../messages/topics.ts';
import type { Access } from './access.ts';

const DEFAULT_COLUMNS = 8;

export function columnViews(paths: Field[][], access: Access): ColumnView[] {
  const shown = paths.filter((path) => path.every((field) => access.mayRead(field)));
  const lastLabel = (path: Field[]): string => path.at(-1)?.label ?? '';
  return shown.map((path) => {
    const [before, last] = path.slice(-2);
    const isPlain =
      !last ||
      (last !== last.entity.title &&
        shown.every((other) => other === path || lastLabel(other) !== last.label));
    return {
      path: path.map((field) => field.name).join('.'),
      label: isPlain
        ? lastLabel(path)
        : `${before?.label} ${recordMessages(last.locale).noun({ label: last.label })}`,
    };
  });
}

/** What a table shows where no screen lists its columns. */
export function defaultFields(entity: Entity, mayRead: (field: Field) => boolean = () => true): Field[] {
  const others = declaredFields(entity).filter((field) => field !== entity.title && !isMultiline(field));
  const states = others.filter(isState);
  const readable = [...(entity.title ? [entity.title] : []), ...others].filter(mayRead);
  const chosen = readable.filter((field, index) => index < DEFAULT_COLUMNS || states.includes(field));
  return chosen.length > 0 ? chosen : [entity.fields.get('created_at')!];
}

export function defaultColumns(entity: Entity, access: Access): ColumnView[] {
  const fields = defaultFields(entity, (field) => access.mayRead(field));
  return columnViews(
    fields.map((field) => [field]),
    access,
  );
}

/** The columns of the entity's table screen that is open to all roles, if it has one. */
export function usualColumns(app: App, entity: Entity, access: Access): ColumnView[] {
  const paths = app.screens
    .filter((screen) => screen.type === 'table')
    .find((table) => table.entity === entity && table.columns && !table.where && !table.roles)?.columns;
  return paths ? columnViews(paths, access) : defaultColumns(entity, access);
}
