import type { FieldTypeName } from '../fields/field-spec.ts';
import { recordMessages, type RecordMessages } from '../messages/topics.ts';
import type { App, Entity, Field } from './model.ts';
import { PUBLIC, sentenceCase, USER } from './names.ts';

function builtIn(entity: Entity, name: string, type: FieldTypeName, more: Partial<Field>): Field {
  const plain = { required: true, system: false, unique: false, readonly: false };
  return { entity, name, label: sentenceCase(name), type, ...plain, ...more };
}

/** An entity with nothing but its `id`, so that others can refer to it before its own fields are read. */
export function emptyEntity(name: string): Entity {
  const label = sentenceCase(name);
  const entity = {
    name,
    table: name,
    label,
    plural: label,
    help: null,
    title: null,
    fields: new Map(),
    lists: new Map(),
    referrers: [],
    ownedBy: null,
    actions: new Map(),
    rules: [],
    defines: new Map(),
    watchers: [],
    remembered: new Set(),
    sections: null,
    audiences: { comments: null, history: null },
  } as Omit<Entity, 'key'> as Entity;
  entity.key = builtIn(entity, 'id', 'text', { system: true, label: 'ID' });
  entity.fields.set('id', entity.key);
  return entity;
}

function inLanguage(locale: string, fields: Field[]): Field[] {
  const { labels } = recordMessages(locale);
  return fields.map((field) => ({
    ...field,
    locale,
    label: labels[field.name as keyof RecordMessages['labels']],
  }));
}

export function bookkeepingFields(entity: Entity, { user, locale }: App): Field[] {
  const byUser = { system: true, required: false, to: USER, target: user };
  return inLanguage(locale, [
    builtIn(entity, 'version', 'integer', { system: true }),
    builtIn(entity, 'created_at', 'datetime', { system: true }),
    builtIn(entity, 'created_by', 'ref', byUser),
    builtIn(entity, 'updated_at', 'datetime', { system: true }),
    builtIn(entity, 'updated_by', 'ref', byUser),
  ]);
}

export function userFields({ user, roles, locale }: App): Field[] {
  const values = [...roles.values()]
    .filter((role) => role.name !== PUBLIC)
    .map((role) => ({ value: role.name, label: role.label }));
  return inLanguage(locale, [
    builtIn(user, 'name', 'text', { max: '200' }),
    builtIn(user, 'email', 'email', { unique: true }),
    builtIn(user, 'roles', 'choice', { required: false, multiple: true, values }),
    builtIn(user, 'active', 'boolean', { default: true }),
  ]);
}

/** Whether only `admin` may write the field, whatever a grant or a step says. The e-mail of a new user is exempt. */
export function isForAdminOnly(field: Field, isNew: boolean): boolean {
  if (field.entity.name !== USER) return false;
  return field.name === 'roles' || field.name === 'active' || (field.name === 'email' && !isNew);
}
