/** What adding or changing a field does to the file, beyond the field's own keys. */
import { allScreens } from '../../../core/access/screen-views.ts';
import { defaultFields } from '../../../core/access/columns.ts';
import { specOf } from '../../../core/access/spec-of.ts';
import { checkerScope, tryExpression } from '../../../core/conditions/scope.ts';
import type { App, Entity, Field } from '../../../core/definition/model.ts';
import { fieldAt, fieldKey } from '../../../core/definition/schema-keys.ts';
import { keysAt, namesIn, textIn, valueAt } from '../../../core/editing/document.ts';
import { fieldPath, type Draft } from '../../../core/editing/draft.ts';
import { makeEdit, type Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newMemberName } from '../../../core/editing/new-name.ts';
import type { Path } from '../../../core/editing/path.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import { givenEntries, isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import { isSetByEngine } from '../../../core/fields/field-types.ts';
import { originsByName } from '../../../core/migration/rename-map.ts';
import { withCopyMade, withNeededList, withoutImpliedType } from '../formulas/formula-edits.ts';
import { hasResultKeys, resultKeysIn, typeKeysOf } from '../formulas/result-keys.ts';
import { b } from '../messages.ts';
import { inUsualOrder, isComputed, typeIn } from './field-keys.ts';
import { choicesIn } from './value-rows.ts';

/** The field as the running app has it, under whatever name. */
export const storedFieldOf = ({ app, applied }: Draft, field: Field): Field | undefined =>
  fieldAt(applied, originsByName(applied, app).get(fieldKey(field)));

/** A field's keys for its editor, with the type that a formula leaves out. */
export function keysToEdit(app: App, field: Field): YamlMap {
  const written = keysAt(app, fieldPath(field.entity.name, field.name));
  // What is written comes first for its order, and last for its values.
  return written.type === undefined ? { ...written, ...typeKeysOf(specOf(field)), ...written } : written;
}

/** A `fill` reads the records as they are, so it cannot use what only the draft has. */
function fitsAppliedRecords({ applied, limits }: Draft, { name }: Entity, text: string): boolean {
  const entity = applied.entities.get(name);
  const checked =
    entity && tryExpression(text, checkerScope({ app: applied, limits }, { entity, names: [] }));
  return checked !== undefined && !(checked instanceof ExpressionError);
}

/** The label without its outer spaces, unless it is blank or another field of the table has it. */
export function checkedLabel(entity: Entity, typed: string, own?: Field): string {
  const label = typed.trim() || refuse(b.fields.needsLabel);
  const rival = [...entity.fields.values(), ...entity.lists.values()].find(
    (member) =>
      member !== own &&
      !('system' in member && member.system) &&
      member.label.toLowerCase() === label.toLowerCase(),
  );
  return rival && label !== own?.label ? refuse(b.fields.labelTaken({ label, table: entity.plural })) : label;
}

const screensOf = (app: App, entity: Entity, type: string): Path[] =>
  Object.keys(keysAt(app, ['screens']))
    .map((name) => ['screens', name])
    .filter((path) => keysAt(app, path).type === type && keysAt(app, path).entity === entity.name);

/** A form that lists its fields could never be sent without a required one. */
function askInForms(app: App, entity: Entity, name: string, keys: YamlMap): Edit[] {
  if (isComputed(keys)) return [];
  const isFilled = keys.default !== undefined || keys.initial !== undefined || isSetByEngine(typeIn(keys));
  if ((keys.required !== true && keys.owned !== true) || keys.readonly === true || isFilled) return [];
  return screensOf(app, entity, 'form')
    .map((screen) => [...screen, 'fields'])
    .filter((path) => valueAt(app, path) !== undefined && !namesIn(valueAt(app, path)).includes(name))
    .map((path) => ({ kind: 'append', path, value: name }));
}

/** A record's page with sections shows only what they list. A field joins the last one that has fields and is always shown. */
export function showOnRecordPage(app: App, entity: Entity, name: string): Edit[] {
  const { sections } = entity;
  const lasting = sections?.filter(({ showWhen }) => !showWhen);
  const section =
    lasting?.findLast(({ items }) => items.some((item) => entity.fields.has(item))) ??
    lasting?.at(-1) ??
    sections?.at(-1);
  const [screen] = screensOf(app, entity, 'record');
  if (!screen || !section) return [];
  const path = [...screen, 'sections', section.label];
  return [{ kind: 'append', path: isYamlMap(valueAt(app, path)) ? [...path, 'fields'] : path, value: name }];
}

/** `entity` has the new field. Without a screen's name, the column goes to the table that everyone has. */
export function showAsColumn(app: App, entity: Entity, name: string, screenName?: string | null): Edit[] {
  const tables = allScreens(app)
    .filter((screen) => screen.type === 'table')
    .filter((screen) => screen.entity === entity);
  const general = tables.filter(({ where, roles }) => !where && !roles);
  const screen =
    tables.find((one) => one.name === screenName) ?? general.find(({ columns }) => columns) ?? general[0];
  if (!screen) return [];
  const path = ['screens', screen.name];
  if (screen.columns) return [{ kind: 'append', path: [...path, 'columns'], value: name }];
  const usual = defaultFields(entity).map((field) => field.name);
  if (usual.includes(name) || screen.name.includes('.')) return [];
  const columns = [...usual, name];
  if (app.screens.includes(screen)) return [{ kind: 'set', path: [...path, 'columns'], value: columns }];
  if (screen.path.startsWith('/r/')) return [];
  const label = labelToWrite(screen.label, screen.name);
  return [{ kind: 'set', path, value: { type: 'table', label, entity: entity.name, columns } }];
}

export function addFieldEdits(
  draft: Draft,
  entity: Entity,
  typed: string,
  given: YamlMap,
  screen?: string | null,
): Edit[] {
  const label = checkedLabel(entity, typed);
  const name = newMemberName(entity, label, given.to === entity.name ? [textIn(given.inverse)] : []);
  const listed = withNeededList(entity, name, given);
  const copied = withCopyMade(entity, { name, label }, listed.keys);
  const keys = inUsualOrder({
    ...withoutImpliedType(draft, entity, copied.keys, listed.edits),
    label: labelToWrite(label, name),
    ...(given.copy && fitsAppliedRecords(draft, entity, textIn(given.formula)) && { fill: given.formula }),
  });
  const edits: Edit[] = [
    ...listed.edits,
    { kind: 'set', path: fieldPath(entity.name, name), value: keys },
    ...copied.edits,
    ...askInForms(draft.app, entity, name, keys),
  ];
  const app = makeEdit(draft, ...edits);
  return [
    ...edits,
    ...showAsColumn(app, app.entities.get(entity.name)!, name, screen),
    ...showOnRecordPage(draft.app, entity, name),
  ];
}

/** A `fill` or a `map` that has been applied says nothing more, and may not fit what the field now becomes. */
function withoutSpent(
  { applied }: Draft,
  stored: Field | undefined,
  written: YamlMap,
  keys: YamlMap,
): YamlMap {
  const said = stored && applied.past.get(fieldKey(stored));
  const differs = (key: string): boolean => !isSameValue(written[key] ?? null, keys[key] ?? null);
  const isRetyped = ['type', 'to', 'scale', 'min', 'max', 'pattern'].some(differs);
  const fresh = { ...keys };
  if ((isRetyped || differs('required')) && said?.fill?.trim() === textIn(keys.fill)) fresh.fill = undefined;
  if (isYamlMap(keys.map) && (isRetyped || differs('values'))) {
    const values = keys.values && choicesIn(keys.values).map(({ value }) => value);
    const pending = givenEntries(keys.map).filter(
      ([old, value]) => !said?.map?.has(old) && (!values || value === null || values.includes(textIn(value))),
    );
    fresh.map = pending.length > 0 ? Object.fromEntries(pending) : undefined;
  }
  return fresh;
}

/** A formula that stays as it is keeps its type written, or left out. */
function withTypeToWrite(draft: Draft, field: Field, keys: YamlMap, before: Edit[]): YamlMap {
  const written = keysAt(draft.app, fieldPath(field.entity.name, field.name));
  if (textIn(written.formula) === textIn(keys.formula)) {
    if (written.type !== undefined) return keys;
    if (hasResultKeys(keys, keysToEdit(draft.app, field))) return { ...keys, ...resultKeysIn(written) };
  }
  return withoutImpliedType(draft, field.entity, keys, before);
}

export interface FieldChange {
  label: string;
  name: string;
  keys: YamlMap;
  /** The new code name of each value that gets one. */
  renamedValues?: Map<string, string>;
}

export function changeFieldEdits(draft: Draft, field: Field, change: FieldChange): Edit[] {
  const { entity } = field;
  const path = fieldPath(entity.name, field.name);
  const written = keysAt(draft.app, path);
  const label = checkedLabel(entity, change.label, field);
  const listed = withNeededList(entity, change.name, change.keys);
  const copied = withCopyMade(entity, { name: field.name, label }, listed.keys);
  const keys = withoutSpent(draft, storedFieldOf(draft, field), written, {
    ...withTypeToWrite(draft, field, copied.keys, listed.edits),
    ...(label !== field.label && { label: labelToWrite(label, field.name) }),
  });
  const renames: Edit[] = [];
  const list = [...(field.target?.lists.values() ?? [])].find(({ via }) => via === field);
  if (list && keys.to === written.to && keys.inverse && keys.inverse !== list.name) {
    renames.push({ kind: 'rename_list', entity: textIn(keys.to), from: list.name, to: textIn(keys.inverse) });
    keys.inverse = list.name;
  }
  const values = choicesIn(keys.values).map(({ value }) => value);
  for (const [from, to] of change.renamedValues ?? [])
    if (values.includes(from) && to.trim() && to.trim() !== from)
      renames.push({ kind: 'rename_value', entity: entity.name, field: field.name, from, to: to.trim() });
  if (change.name !== field.name)
    renames.push({ kind: 'rename_field', entity: entity.name, from: field.name, to: change.name, label });
  return [
    ...listed.edits,
    { kind: 'set', path, value: keys },
    ...copied.edits,
    ...askInForms(draft.app, entity, field.name, keys),
    { kind: 'remove_broken_uses', path },
    ...renames,
  ];
}
