import pluralize from 'pluralize';
import { isFile, isLinkList, isSequence, isSetByEngine, traitsOf } from '../fields/field-types.ts';
import { aboutLimit } from '../limits.ts';
import { recordMessages } from '../messages/topics.ts';
import { bookkeepingFields, emptyEntity, userFields } from './built-in-fields.ts';
import type { Cursor, Keys } from './cursor.ts';
import { loadAudiences } from './load-audiences.ts';
import { inferFormulaTypes, isUntyped, untypedInput } from './load-formula-types.ts';
import { checkDefines, loadComputedValues, nameDefines } from './load-formulas.ts';
import { loadInput, type FieldKeys } from './load-input.ts';
import { isWellNamed, labelsOf, type Loader } from './loader.ts';
import { loadMeasures } from './measures.ts';
import { declaredFields, isRef, type App, type Entity, type Field, type List, type Ref } from './model.ts';
import { isReservedEntityName, isReservedFieldName, sentenceCase, USER } from './names.ts';
import { ENTITY, FIELD } from './shapes.ts';

const NOT_WITH_FORMULA =
  'required unique default initial min max pattern multiple owned tree inverse inverse_label conversation where on_delete'.split(
    ' ',
  );
const NOT_WITH_ENGINE_VALUES = ['default', 'initial', 'formula'];

export function isUsableFieldName(cursor: Cursor, what: string, name = cursor.key): boolean {
  if (!isWellNamed(cursor, what, false, name)) return false;
  if (!isReservedFieldName(name)) return true;
  const hint = `Choose another name, such as "${name}_value", and keep the word as its label.`;
  cursor.reportKey('RESERVED_NAME', `"${name}" already has a meaning in every record or expression.`, hint);
  return false;
}

function refuseKeys(keys: FieldKeys, names: string[], what: string): void {
  for (const [name, cursor] of Object.entries(keys)) {
    if (names.includes(name) && cursor.scalar !== false)
      cursor.reportKey('CONFLICT', `${what} cannot have "${name}".`, 'Remove it.');
  }
}

function loadField(loader: Loader, entity: Entity, cursor: Cursor, keys: FieldKeys): Field | undefined {
  const input = isUntyped(keys) ? untypedInput(loader, cursor, keys) : loadInput(loader, cursor, keys);
  if (!input) return undefined;
  const setByEngine = isSetByEngine(input);
  if (setByEngine) refuseKeys(keys, NOT_WITH_ENGINE_VALUES, `A ${input.type}`);
  else if (keys.formula) refuseKeys(keys, NOT_WITH_FORMULA, 'A formula');
  if (isFile(input)) refuseKeys(keys, ['unique', 'formula'], 'A file');
  else if (isLinkList(input)) refuseKeys(keys, ['unique', 'owned', 'tree'], 'A multiple ref');
  else if (input.multiple) refuseKeys(keys, ['unique'], 'A multiple choice');
  return {
    ...input,
    entity,
    system: false,
    required: input.required || setByEngine,
    unique: (keys.unique?.flag() ?? false) || isSequence(input),
    readonly: keys.readonly?.flag() ?? false,
  };
}

function loadFields(
  loader: Loader,
  entity: Entity,
  section: Cursor | undefined,
  found: Map<Field, FieldKeys>,
): void {
  const add = (field: Field): unknown => entity.fields.set(field.name, field);
  if (entity.name === USER) userFields(loader.app).forEach(add);
  const cursors = section?.entries() ?? [];
  if (cursors.length > loader.limits.fields) {
    section?.reportKey('LIMIT', `${entity.name} has too many fields.`, aboutLimit(loader.limits, 'fields'));
  }
  for (const cursor of cursors) {
    const keys = cursor.isMap ? cursor.keys(FIELD) : { type: cursor };
    if (entity.name === USER && entity.fields.has(cursor.key)) {
      cursor.reportKey('RESERVED_NAME', `Every user has "${cursor.key}" already.`, 'Remove it.');
      continue;
    }
    const usable = isUsableFieldName(cursor, 'a field');
    const field = loadField(loader, entity, cursor, keys);
    if (field && usable) found.set((add(field), field), keys);
    else loader.faulty.add(`${entity.name}.${cursor.key}`);
    // The list that a faulty ref would have given its target is not reported as missing either.
    if (!field || !usable)
      for (const other of loader.app.entities.keys())
        loader.faulty.add(`${other}.${String(keys.inverse?.scalar)}`);
  }
  bookkeepingFields(entity, loader.app).forEach(add);
}

function ownsItself(entity: Entity, owner: Entity | undefined): boolean {
  return owner !== undefined && (owner === entity || ownsItself(entity, owner.ownedBy?.via.target));
}

function readOnDelete(ref: Ref, cursor: Cursor | undefined, owned: boolean): Ref['onDelete'] {
  const outcome = cursor?.oneOf(
    ['restrict', 'clear', 'cascade'],
    'way to handle a deletion named',
  ) as Ref['onDelete'];
  const ruleMessage = [
    owned && outcome && outcome !== 'cascade' && 'A line is always deleted with its parent.',
    outcome === 'clear' && ref.required && 'A required ref cannot be cleared.',
    outcome === 'cascade' &&
      ref.multiple &&
      'A record with several targets is not deleted with one of them. "clear" takes that one off the list.',
    outcome === 'cascade' && ref.entity.name === USER && 'Users are deactivated, never deleted.',
  ].find(Boolean);
  if (ruleMessage) cursor?.report('CONFLICT', ruleMessage, 'Remove "on_delete".');
  return owned ? 'cascade' : (outcome ?? 'restrict');
}

/** A list that is named after its table, or after that and its link, takes their labels. */
export function impliedListLabel(
  name: string,
  entity: Pick<Entity, 'name' | 'label' | 'plural'>,
  link?: Pick<Field, 'name' | 'label'>,
): string {
  const usual = pluralize(entity.name);
  if (name === usual) return entity.plural;
  const isByLink = link && name === `${usual}_by_${link.name}` && entity.label !== sentenceCase(entity.name);
  return isByLink ? `${entity.plural} (${link.label})` : sentenceCase(name);
}

function readTree(ref: Ref, cursor: Cursor | undefined): true | undefined {
  if (!cursor?.flag() || ref.multiple || ref.formula) return undefined;
  const { entity } = ref;
  const other = declaredFields(entity).find(({ tree }) => tree);
  const fault = [
    ref.target !== entity && `A tree needs a ref to ${entity.name} itself.`,
    ref.required && 'The records at the top of a tree have none above them, so this ref cannot be required.',
    other && `${entity.name} is a tree by "${other.name}" already.`,
  ].find(Boolean);
  return fault ? cursor.report('CONFLICT', fault, 'Remove "tree".') : true;
}

function linkRef(ref: Ref, keys: FieldKeys): void {
  const { entity, target } = ref;
  target.referrers.push(ref);
  let owned = !ref.multiple && (keys.owned?.flag() ?? false);
  const ruleMessage = [
    entity.ownedBy && `${entity.name} is a line of ${entity.ownedBy.via.target.name} already.`,
    entity.name === USER && 'Users cannot be lines.',
    ownsItself(entity, target) && `${entity.name} would be a line of itself.`,
  ].find(Boolean);
  if (owned && ruleMessage) owned = keys.owned?.report('CONFLICT', ruleMessage, 'Remove "owned".') ?? false;
  if (owned) refuseKeys(keys, ['initial', 'readonly'], 'An owning ref');
  ref.onDelete = readOnDelete(ref, keys.on_delete, owned);
  ref.tree = readTree(ref, keys.tree);

  // Lines are written as a list of their parent, so they need a name there.
  const cursor = keys.inverse ?? (owned ? keys.owned : undefined);
  const name = keys.inverse ? keys.inverse.text() : pluralize(entity.name);
  if (!cursor) keys.inverse_label?.reportKey('MISSING_KEY', 'There is no list to label.', 'Add "inverse".');
  if (!cursor || name === undefined || !isUsableFieldName(cursor, 'a list', name)) return;
  if (target.fields.has(name) || target.lists.has(name)) {
    return cursor.report(
      'DUPLICATE',
      `${target.name} has "${name}" already.`,
      'Give "inverse" another name.',
    );
  }
  const label = keys.inverse_label?.text()?.trim() || impliedListLabel(name, entity, ref);
  const list: List = { name, label, via: ref, owned };
  target.lists.set(name, list);
  if (owned) entity.ownedBy = list;
  ref.required ||= owned;
}

function loadTitleAndKey(loader: Loader, entity: Entity, keys: Keys<typeof ENTITY>): void {
  const rankOf = (field: Field): number => traitsOf(field).titleRank ?? 0;
  const [usual] = declaredFields(entity)
    .filter(rankOf)
    .sort((a, b) => rankOf(a) - rankOf(b));
  const title = loader.field(keys.title, entity);
  entity.title = title ?? usual ?? null;
  if (title?.multiple || isFile(title))
    keys.title?.report('CONFLICT', 'A title is a single value, and not a file.', 'Choose another field.');

  const key =
    loader.field(keys.key, entity) ?? (entity.name === USER ? entity.fields.get('email') : undefined);
  if (key && !key.unique && key.name !== 'id') {
    keys.key?.report(
      'CONFLICT',
      `A key must be unique, and "${key.name}" is not.`,
      'Add "unique: true" to the field.',
    );
  }
  entity.key = key ?? entity.key;
}

function refuseCircularTitle(entity: Entity, cursor: Cursor | undefined): void {
  const passed = new Set<Entity>();
  for (let next = entity.title?.target; next && !passed.has(next); next = next.title?.target)
    passed.add(next);
  if (!passed.has(entity)) return;
  cursor?.report('CYCLE', 'This title leads back to itself.', 'Choose a field that is not a ref.');
  entity.title = null;
}

export const isEnglish = (label: string, locale: string): boolean =>
  locale.startsWith('en') && /^[\x20-\x7e]+$/.test(label);

/** A label that is not written comes from the code name, which is taken for English. */
export const impliedPlural = (label: string, isWritten: boolean, locale: string): string =>
  !isWritten || isEnglish(label, locale) ? pluralize(label) : label;

/** Where the app has a table of people of its own, the two must not read alike. */
function labelPeople(app: App, plural: Cursor | undefined): void {
  const { labels } = recordMessages(app.locale);
  const isTaken = [...app.entities.values()].some(
    (entity) => entity !== app.user && (entity.label === labels.user || entity.plural === labels.users),
  );
  app.user.label = isTaken ? labels.account : labels.user;
  app.user.plural = plural?.text() ?? (isTaken ? labels.accounts : labels.users);
}

export function loadEntities(loader: Loader, section: Cursor | undefined): void {
  const { app, limits } = loader;
  const cursors = section?.entries() ?? [];
  if (cursors.length > limits.entities)
    section?.reportKey('LIMIT', 'There are too many entities.', aboutLimit(limits, 'entities'));

  const declared = new Map<Entity, Keys<typeof ENTITY>>();
  for (const cursor of cursors) {
    if (isReservedEntityName(cursor.key)) {
      cursor.reportKey(
        'RESERVED_NAME',
        'Names that start with pg_ or sqlite_ belong to the databases.',
        'Choose another.',
      );
    }
    const keys = cursor.keys(ENTITY);
    if (isWellNamed(cursor, 'an entity'))
      declared.set(cursor.key === USER ? app.user : emptyEntity(cursor.key), keys);
    else loader.faulty.add(cursor.key);
  }
  if (!declared.has(app.user)) declared.set(app.user, {});
  for (const entity of declared.keys()) app.entities.set(entity.name, entity);

  const fieldKeys = new Map<Field, FieldKeys>();
  for (const [entity, keys] of declared) {
    Object.assign(entity, labelsOf(entity.name, keys));
    entity.plural = keys.plural?.text() ?? impliedPlural(entity.label, keys.label !== undefined, app.locale);
    loadFields(loader, entity, keys.fields, fieldKeys);
  }
  const people = declared.get(app.user)!;
  if (!people.label) labelPeople(app, people.plural);
  for (const [field, keys] of fieldKeys) if (isRef(field) && !keys.formula) linkRef(field, keys);
  const defines = [...declared].map(([entity, keys]): [Entity, Cursor[]] => [
    entity,
    (keys.define?.entries() ?? []).filter((cursor) => isUsableFieldName(cursor, 'a define')),
  ]);
  nameDefines(new Map(defines));
  loadMeasures(loader, fieldKeys);
  inferFormulaTypes(loader, fieldKeys);
  for (const [entity, keys] of declared) loadTitleAndKey(loader, entity, keys);
  for (const [entity, keys] of declared) refuseCircularTitle(entity, keys.title);
  checkDefines(loader, new Map(defines));
  loadComputedValues(loader, fieldKeys);
  for (const [entity, keys] of declared) loadAudiences(loader, entity, keys);
}
