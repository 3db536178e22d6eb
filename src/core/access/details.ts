import { declaredFields, fieldOf, isStored, type App, type Entity, type Field } from '../definition/model.ts';
import { isBoolean, isFile, isFreeLine, isMultiline, isSequence } from '../fields/field-types.ts';
import type { Access } from './access.ts';
import { usualColumns } from './columns.ts';

const MOST_DETAILS = 8;

/** The fields by which a scanner finds a record: its key, and its other unique texts. */
export function codeFields(entity: Entity, access: Access): Field[] {
  const isCode = (field: Field): boolean =>
    field === entity.key || (field.unique && (isFreeLine(field) || isSequence(field)));
  return declaredFields(entity).filter((field) => isCode(field) && !field.target && access.mayRead(field));
}

/** The fields that tell records apart where their titles do not. Formulas are left out, since they may be slow. */
export function detailFields(app: App, entity: Entity, access: Access): Field[] {
  const usual = usualColumns(app, entity, access).flatMap(({ path }) => entity.fields.get(path) ?? []);
  const parent = entity.ownedBy ? [entity.ownedBy.via] : [];
  const tells = (field: Field): boolean =>
    !field.system &&
    field !== entity.title &&
    isStored(field) &&
    !field.multiple &&
    !isMultiline(field) &&
    !isFile(field) &&
    !isBoolean(field);
  const own = [...new Set([entity.key, ...parent, ...usual, ...declaredFields(entity)])].filter(tells);
  const mayRead = (field: Field): boolean => access.mayRead(field);
  return [...own.filter(mayRead).slice(0, MOST_DETAILS), ...[fieldOf(entity, 'created_at')].filter(mayRead)];
}
