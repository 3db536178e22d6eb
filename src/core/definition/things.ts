import type { App, Entity, Field } from './model.ts';

export type ThingKind = 'entity' | 'field' | 'action' | 'role';

/** Something whose name is stored with the records, spelt like `entity task` or `field task.due`. */
export type Thing = string;

export function thingOf(kind: ThingKind, name: string, entity?: string): Thing {
  return `${kind} ${entity === undefined ? name : `${entity}.${name}`}`;
}

export function partsOf(thing: Thing): { kind: ThingKind; name: string; entity?: string } {
  const [kind, first, second] = thing.split(/[ .]/) as [ThingKind, string, string?];
  return second === undefined ? { kind, name: first } : { kind, name: second, entity: first };
}

export const entityThing = (entity: Entity): Thing => thingOf('entity', entity.name);
export const fieldThing = (field: Field): Thing => thingOf('field', field.name, field.entity.name);

/** Each entity comes before its fields and actions. */
export function thingsOf(app: App): Thing[] {
  return [
    ...[...app.roles.keys()].map((role) => thingOf('role', role)),
    ...[...app.entities.values()].flatMap((entity) => [
      entityThing(entity),
      ...[...entity.fields.values()].map(fieldThing),
      ...[...entity.actions.keys()].map((action) => thingOf('action', action, entity.name)),
    ]),
  ];
}

export function fieldAt(app: App, thing: Thing | null | undefined): Field | undefined {
  const { name, entity } = partsOf(thing ?? ' ');
  return app.entities.get(entity ?? '')?.fields.get(name);
}

export function entityAt(app: App, thing: Thing | null | undefined): Entity | undefined {
  return app.entities.get(partsOf(thing ?? ' ').name);
}
