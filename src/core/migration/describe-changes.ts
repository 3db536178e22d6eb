import type { Entity, Field, Plain } from '../definition/model.ts';
import {
  entityAt,
  entityKey,
  fieldKey,
  parseSchemaKey,
  schemaKey,
  type SchemaKey,
} from '../definition/schema-keys.ts';
import { isState } from '../fields/field-types.ts';
import type { Change } from '../protocol/plan.ts';
import { planMessages, type PlanMessages } from '../messages/topics.ts';
import type { ColumnMigration, MigrationContext } from './columns.ts';
import { documentChanges, isMap, type PlainMap } from './document-changes.ts';

const membersOf = (entity: Entity | undefined): string[] =>
  entity ? [...entity.fields.keys(), ...entity.lists.keys()] : [];

const pathOf = (thing: SchemaKey): string => thing.split(' ')[1]!;

function typeOf({ type, multiple, scale, to, formula }: Field, { type: messages }: PlanMessages): string {
  const detail = to
    ? messages.to({ entity: to })
    : scale === undefined
      ? ''
      : messages.places({ count: scale });
  return `${multiple ? messages.multiple : ''}${type}${detail}${formula ? messages.formula : ''}`;
}

function mapValues(
  map: Plain | undefined,
  change: (key: string, value: Plain) => [string, Plain],
): Plain | undefined {
  return isMap(map) ? Object.fromEntries(Object.entries(map).map(([key, value]) => change(key, value))) : map;
}

function withKeys(map: Plain, changed: Record<string, Plain | undefined>): Plain {
  if (!isMap(map)) return map;
  return Object.fromEntries(
    Object.entries({ ...map, ...changed }).filter(([, value]) => value !== undefined),
  ) as PlainMap;
}

/** The document under the new names, and without `was`, `fill` and `map`, which are described separately. */
function comparable(
  document: Plain,
  nameOf: (thing: SchemaKey) => string,
  retyped: (thing: SchemaKey) => boolean,
): Plain {
  const { entities, workflows, rules, roles } = document as PlainMap;
  const members = (kind: 'field' | 'action', entity: string, section: Plain | undefined): Plain | undefined =>
    mapValues(section, (name, member) => {
      const thing = schemaKey(kind, name, entity);
      const plain = withKeys(member, { was: undefined, fill: undefined, map: undefined });
      const spelled = kind === 'field' && !isMap(plain) ? { type: plain } : plain;
      return [
        nameOf(thing),
        retyped(thing)
          ? withKeys(spelled, { type: undefined, scale: undefined, to: undefined, multiple: undefined })
          : spelled,
      ];
    });
  const entityName = (name: string): string => nameOf(schemaKey('entity', name));
  return withKeys(document, {
    entities: mapValues(entities, (name, entity) => [
      entityName(name),
      withKeys(entity, {
        was: undefined,
        fields: members('field', name, isMap(entity) ? entity.fields : undefined),
      }),
    ]),
    workflows: mapValues(workflows, (name, actions) => [
      entityName(name),
      members('action', name, actions) ?? null,
    ]),
    rules: mapValues(rules, (name, list) => [entityName(name), list]),
    roles: mapValues(roles, (name, role) => [
      nameOf(schemaKey('role', name)),
      withKeys(role, { was: undefined }),
    ]),
  });
}

function valueChanges(
  { field, from, converts, map, fill, fillFault }: ColumnMigration,
  messages: PlanMessages,
): Change[] {
  const name = pathOf(fieldKey(field));
  const changes: (Change | false)[] = [
    converts && {
      kind: 'conversion',
      description: messages.converts({
        field: name,
        from: typeOf(from!, messages),
        to: typeOf(field, messages),
      }),
    },
    map.size > 0 &&
      !(field.entity.name === 'user' && field.name === 'roles') && {
        kind: 'conversion',
        description: messages.maps({
          mappings: [...map].map(([old, fresh]) => messages.mapping({ from: old, to: fresh })).join(', '),
          field: name,
        }),
      },
    from !== null &&
      (fill !== null || fillFault !== null) && {
        kind: 'edit',
        description: messages.fills({ field: name }),
      },
    isState(field) &&
      from !== null &&
      isState(from) &&
      field.values![0]!.value !== from.values![0]!.value && {
        kind: 'edit',
        description: messages.firstState({ state: field.values![0]!.value, field: name }),
      },
  ];
  return changes.filter((change) => change !== false);
}

/** How two definitions differ, in words. */
export function describeChanges(
  { before, after, origins }: MigrationContext,
  columns: ColumnMigration[],
): Change[] {
  const messages = planMessages(after);
  const successors = new Map([...origins].map(([thing, origin]) => [origin, thing]));
  const renames = [...origins]
    .filter(([thing, origin]) => parseSchemaKey(thing).name !== parseSchemaKey(origin).name)
    .map(([thing, origin]): Change => ({
      kind: 'rename',
      description: messages.renames({
        kind: parseSchemaKey(thing).kind,
        from: pathOf(origin),
        to: parseSchemaKey(thing).name,
      }),
    }));
  const retyped = new Set(columns.filter(({ converts }) => converts).map(({ field }) => fieldKey(field)));
  // Something dropped must not be taken for what now has its name.
  const formerName = (thing: SchemaKey): string =>
    successors.has(thing) ? parseSchemaKey(successors.get(thing)!).name : `${parseSchemaKey(thing).name} `;
  const old = comparable(before.document, formerName, (thing) => retyped.has(successors.get(thing) ?? ''));
  const fresh = comparable(
    after.document,
    (thing) => parseSchemaKey(thing).name,
    (thing) => retyped.has(thing),
  );
  const newMembers = [...after.entities.values()].flatMap((entity) => {
    const known = membersOf(entityAt(before, origins.get(entityKey(entity))));
    return membersOf(entity).filter((name) => !known.includes(name));
  });
  return [
    ...renames,
    ...documentChanges(old, fresh, new Set(newMembers), messages),
    ...columns.flatMap((column) => valueChanges(column, messages)),
  ];
}
