import type { App, Entity, Field } from './model.ts';

export type SchemaKeyKind = 'entity' | 'field' | 'action' | 'role';

/**
 * Identifies an entity, field, action or role, whose names are stored with the records: `entity task`, `field
 * task.due`.
 */
export type SchemaKey = string;

export function schemaKey(kind: SchemaKeyKind, name: string, entity?: string): SchemaKey {
  return `${kind} ${entity === undefined ? name : `${entity}.${name}`}`;
}

export function parseSchemaKey(key: SchemaKey): { kind: SchemaKeyKind; name: string; entity?: string } {
  const [kind, first, second] = key.split(/[ .]/) as [SchemaKeyKind, string, string?];
  return second === undefined ? { kind, name: first } : { kind, name: second, entity: first };
}

export const entityKey = (entity: Entity): SchemaKey => schemaKey('entity', entity.name);
export const fieldKey = (field: Field): SchemaKey => schemaKey('field', field.name, field.entity.name);

/** Each entity comes before its fields and actions. */
export function schemaKeysOf(app: App): SchemaKey[] {
  return [
    ...[...app.roles.keys()].map((role) => schemaKey('role', role)),
    ...[...app.entities.values()].flatMap((entity) => [
      entityKey(entity),
      ...[...entity.fields.values()].map(fieldKey),
      ...[...entity.actions.keys()].map((action) => schemaKey('action', action, entity.name)),
    ]),
  ];
}

export function fieldAt(app: App, key: SchemaKey | null | undefined): Field | undefined {
  const { name, entity } = parseSchemaKey(key ?? ' ');
  return app.entities.get(entity ?? '')?.fields.get(name);
}

export function entityAt(app: App, key: SchemaKey | null | undefined): Entity | undefined {
  return app.entities.get(parseSchemaKey(key ?? ' ').name);
}
