import {
  isStored,
  storedFields,
  type App,
  type Entity,
  type Field,
  type AlwaysRule,
  type PairRule,
  type Rule,
} from '../definition/model.ts';
import { typeOfField } from '../expression/types.ts';
import { documentChanges, type Change } from './document-changes.ts';

/** What going from one definition to another involves, as far as that is known without the data. */
export interface Migration {
  changes: Change[];
  /** Changes that would drop or convert stored values. */
  obstacles: string[];
  newEntities: Entity[];
  /** Stored fields that are new in entities that are not. */
  newFields: Field[];
  /** Fields whose stored values must be tested against what they now allow. */
  narrowedFields: Field[];
  /** Invariants that the stored records may break. */
  invariants: { entity: Entity; rule: PairRule | AlwaysRule }[];
}

function storageOf(field: Field): string {
  const owned = field.entity.ownedBy?.via === field;
  return JSON.stringify([typeOfField(field).kind, field.type === 'decimal', field.scale, field.to, owned]);
}

function isNarrower(before: Field, after: Field): boolean {
  const constraints = (field: Field): string =>
    JSON.stringify([field.type, field.required, field.min, field.max, field.pattern]);
  const lost = before.values?.some(({ value }) => !after.values?.some((choice) => choice.value === value));
  return lost === true || constraints(before) !== constraints(after);
}

function compareEntity(before: Entity, after: Entity, migration: Migration): void {
  for (const old of storedFields(before)) {
    const field = after.fields.get(old.name);
    const name = `${before.name}.${old.name}`;
    if (!field || !isStored(field)) migration.obstacles.push(`The values of ${name} would be dropped.`);
    else if (storageOf(old) !== storageOf(field))
      migration.obstacles.push(`The values of ${name} would have to be converted.`);
    else if (isNarrower(old, field)) migration.narrowedFields.push(field);
    if (old.type === 'state' && field?.values && field.values[0]?.value !== old.values?.[0]?.value) {
      migration.changes.push({
        kind: 'edit',
        description: `Makes "${field.values[0]?.value}" the first state of ${name}`,
      });
    }
  }
  const wasStored = new Set(storedFields(before).map((field) => field.name));
  migration.newFields.push(...storedFields(after).filter((field) => !wasStored.has(field.name)));

  // An expression can change its meaning through a constant or a formula, so only a plain `unique` is known to hold still.
  const keyOf = (rule: Rule): string | null =>
    rule.kind === 'unique' && !rule.when && !rule.warn ? rule.fields.map((field) => field.name).join() : null;
  const held = new Set(before.rules.map(keyOf).filter(Boolean));
  for (const rule of after.rules) {
    if (rule.kind !== 'check' && rule.kind !== 'lock' && !rule.warn && !held.has(keyOf(rule)))
      migration.invariants.push({ entity: after, rule });
  }
}

function membersOf(entity: Entity | undefined): string[] {
  return entity ? [...entity.fields.keys(), ...entity.lists.keys()] : [];
}

export function compareDefinitions(before: App | null, after: App): Migration {
  const entities = [...after.entities.values()];
  const newMembers = entities.flatMap((entity) => {
    const old = membersOf(before?.entities.get(entity.name));
    return membersOf(entity).filter((name) => !old.includes(name));
  });
  const migration: Migration = {
    changes: before ? documentChanges(before.document, after.document, new Set(newMembers)) : [],
    obstacles: [],
    newEntities: entities.filter((entity) => !before?.entities.has(entity.name)),
    newFields: [],
    narrowedFields: [],
    invariants: [],
  };
  for (const old of before?.entities.values() ?? []) {
    const entity = after.entities.get(old.name);
    if (entity) compareEntity(old, entity, migration);
    else migration.obstacles.push(`The records of ${old.name} would be dropped.`);
  }
  return migration;
}
