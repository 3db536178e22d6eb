import type { App, Entity, Field } from '../definition/model.ts';
import { EVENTS, EXPRESSION_NAMES, PERMISSIONS } from '../definition/names.ts';
import type { Schema } from '../definition/shape.ts';
import { definitionJsonSchema } from '../definition/shapes.ts';
import { ROW_NAMES } from '../expression/check-names.ts';
import type { FieldTypeName } from '../fields/field-spec.ts';
import { FIELD_TYPES, isState } from '../fields/field-types.ts';
import { caretContextsAt, textAt, type CaretContext } from './caret-context.ts';

export interface Suggestion {
  word: string;
  kind: 'key' | 'value' | 'name';
  detail?: string;
}

const FILE = definitionJsonSchema();
const TYPE_OPTIONS = new Set(Object.values(FIELD_TYPES).flatMap(({ options }) => options));
const PROSE =
  /^(label|help|purpose|plural|thanks|path|was|pattern|unit|currency|inverse|inverse_label|as|default|every)$/;
const CHAIN = String.raw`((?:\w+\.)*\w+)`;

const propertiesOf = (schema: Schema): Record<string, Schema> =>
  (schema.properties ?? {}) as Record<string, Schema>;

function alternatives(schema: unknown): Schema[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const { anyOf, $ref } = schema as { anyOf?: Schema[]; $ref?: string };
  if ($ref) return alternatives((FILE.definitions as Schema)[$ref.split('/').at(-1)!]);
  return anyOf ? anyOf.flatMap(alternatives) : [schema as Schema];
}

function schemasAt({ path }: CaretContext): Schema[] {
  const below = (schema: Schema, key: string | null): unknown =>
    key === null ? schema.items : (propertiesOf(schema)[key] ?? schema.additionalProperties);
  return path.reduce((schemas, key) => schemas.flatMap((one) => alternatives(below(one, key))), [FILE]);
}

function keysAt(place: CaretContext): Suggestion[] {
  const map = place.maps.at(-1);
  const type = textAt(map, 'type');
  const options = place.path[0] === 'screens' ? undefined : FIELD_TYPES[type as FieldTypeName]?.options;
  return schemasAt(place)
    .map(propertiesOf)
    .filter((keys) => !type || (keys.type?.const ?? type) === type)
    .flatMap((keys) => Object.entries(keys))
    .filter(([key]) => !map?.has(key) && (!options || !TYPE_OPTIONS.has(key) || options.includes(key)))
    .map(([word, { description }]) => ({ word, kind: 'key', detail: description as string | undefined }));
}

function fixedValuesAt(place: CaretContext): Suggestion[] {
  const valuesOf = (schema: Schema): unknown[] =>
    schema.type === 'boolean'
      ? [true, false]
      : ((schema.enum as unknown[] | undefined) ?? [schema.const ?? []].flat());
  return schemasAt(place)
    .flatMap(valuesOf)
    .map((value) => ({ word: String(value), kind: 'value' }));
}

const names = (words: Iterable<string>): Suggestion[] => [...words].map((word) => ({ word, kind: 'name' }));

const valuesOf = (field: Field | undefined): Suggestion[] =>
  (field?.values ?? []).map(({ value, label }) => ({ word: value, kind: 'value', detail: label }));

function membersOf(entity: Entity | undefined): Suggestion[] {
  if (!entity) return [];
  return [
    ...[...entity.fields.values()].map(({ name, type }): Suggestion => ({
      word: name,
      kind: 'name',
      detail: type,
    })),
    ...names([...entity.lists.keys(), ...entity.defines.keys()]),
  ];
}

function entityOf(app: App, { path, maps }: CaretContext): Entity | undefined {
  const isByEntity = ['entities', 'workflows', 'rules'].includes(path[0] ?? '');
  const name = isByEntity ? path[1] : maps.map((map) => textAt(map, 'entity')).findLast(Boolean);
  return app.entities.get(name ?? '');
}

/** The entity that a chain such as `me.team` or `l.product` leads to, as far as the text before it tells. */
function follow(app: App, own: Entity | undefined, chain: string[], before: string): Entity | undefined {
  const [first, ...rest] = chain;
  if (first === undefined) return own;
  const step = (entity: Entity | undefined, name: string): Entity | undefined =>
    entity?.fields.get(name)?.target ?? entity?.lists.get(name)?.via.entity;
  if (first === 'db') return rest.slice(1).reduce(step, app.entities.get(rest[0] ?? ''));
  const item = [...before.matchAll(new RegExp(String.raw`${CHAIN}\.\w+\(\s*${first}\s*,`, 'g'))].at(-1);
  if (item) return rest.reduce(step, follow(app, own, item[1]!.split('.'), before.slice(0, item.index)));
  const start =
    first === 'me'
      ? app.user
      : ['self', 'old', 'others', ...ROW_NAMES].includes(first)
        ? own
        : step(own, first);
  return rest.reduce(step, start);
}

function inExpression(app: App, entity: Entity | undefined, { before, path }: CaretContext): Suggestion[] {
  if (/has_role\(\s*['"]$/.test(before)) return names(app.roles.keys());
  const compared = new RegExp(String.raw`${CHAIN}\s*(?:[!=]=|in\s*\[[^\]]*?)\s*['"]$`)
    .exec(before)?.[1]
    ?.split('.');
  if (compared)
    return valuesOf(follow(app, entity, compared.slice(0, -1), before)?.fields.get(compared.at(-1)!));
  if (before.split("'").length % 2 === 0 && path.at(-1) !== 'message') return [];
  const chain = new RegExp(`${CHAIN}\\.$`).exec(before)?.[1];
  if (chain === 'db') return names(app.entities.keys());
  if (chain === 'input') return names(entity?.actions.get(path[2] ?? '')?.input.keys() ?? []);
  if (chain) return membersOf(follow(app, entity, chain.split('.'), before));
  if (before.endsWith('.')) return [];
  const isListOfFields = path.at(-1) === null;
  return [
    ...membersOf(entity),
    ...names(isListOfFields ? [] : [...app.constants.keys(), ...EXPRESSION_NAMES, ...ROW_NAMES]),
  ];
}

function ownKeys(app: App, place: CaretContext): Suggestion[] {
  const { path, maps } = place;
  const key = path.at(-1);
  if (path.length === 1 && (key === 'workflows' || key === 'rules')) return names(app.entities.keys());
  if (key === 'set') return membersOf(entityOf(app, place));
  return key === 'values' ? membersOf(app.entities.get(textAt(maps.at(-2), 'create') ?? '')) : [];
}

function ownValues(app: App, place: CaretContext): Suggestion[] {
  const { path, maps, before } = place;
  const key = path.findLast((one) => one !== null) ?? '';
  const entity = entityOf(app, place);
  const actions = [...(entity?.actions.keys() ?? [])];
  if (['app', 'constants', 'errors'].includes(path[0] ?? '')) return [];
  if (
    key === 'entity' ||
    key === 'create' ||
    (key === 'to' && maps.at(-1)?.has('type') && path[0] !== 'screens')
  )
    return names(app.entities.keys());
  if ((key === 'from' || key === 'to') && path[0] === 'workflows' && path[3] === key)
    return [...(entity?.fields.values() ?? [])].filter(isState).flatMap(valuesOf);
  if (['roles', 'includes', 'comments'].includes(key)) return names(app.roles.keys());
  switch (key) {
    case 'can':
      return names([...PERMISSIONS, ...actions]);
    case 'on':
      return names([...EVENTS, ...actions]);
    case 'run':
      return names(actions);
    case 'error':
      return names(Object.keys((app.document as { errors?: object }).errors ?? {}));
    case 'screen':
      return names(app.screens.map(({ name }) => name));
    case 'call':
      return names(app.webhooks.keys());
    case 'message':
      return /\{[^}]*$/.test(before) ? inExpression(app, entity, place) : [];
    default:
      return PROSE.test(key) || (path[0] === 'entities' && path[4] === 'values')
        ? []
        : inExpression(app, entity, place);
  }
}

function suggestionsFor(place: CaretContext, app: App | null): Suggestion[] {
  if (place.isKey) return [...keysAt(place), ...(app ? ownKeys(app, place) : [])];
  const fixed = fixedValuesAt(place);
  const isOpen = fixed.length === 0 || ['comments', 'color'].includes(place.path.at(-1) ?? '');
  return [...fixed, ...(app && isOpen ? ownValues(app, place) : [])];
}

/** What may stand in place of the word at the caret. The app's own names come from `app`, its last sound text. */
export function suggestionsAt(source: string, caret: number, app: App | null): Suggestion[] {
  const start = caret - /\w*$/.exec(source.slice(Math.max(0, caret - 100), caret))![0].length;
  const end = caret + /^\w*/.exec(source.slice(caret))![0].length;
  const found = caretContextsAt(source, start, end).map((place) => suggestionsFor(place, app));
  return [...new Map(found.find((some) => some.length > 0)?.map((one) => [one.word, one])).values()];
}
