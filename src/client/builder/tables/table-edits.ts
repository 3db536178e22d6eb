import pluralize from 'pluralize';
import { allScreens } from '../../../core/access/screen-views.ts';
import type { App, Entity, Field } from '../../../core/definition/model.ts';
import { impliedListLabel, impliedPlural, isEnglish } from '../../../core/definition/load-entities.ts';
import { isReservedFieldName, sentenceCase } from '../../../core/definition/names.ts';
import { ENTITY } from '../../../core/definition/shapes.ts';
import { keysAt } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newEntityName, newName } from '../../../core/editing/new-name.ts';
import type { Path } from '../../../core/editing/path.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import type { YamlMap, YamlValue } from '../../../core/editing/write-yaml.ts';
import { traitsOf } from '../../../core/fields/field-types.ts';
import { paths } from '../../model/paths.ts';
import { b } from '../messages.ts';

/** What one record of a table with this name is likely called. Only English has rules for that. */
export const singularOf = (name: string, app: App): string =>
  isEnglish(name, app.locale) ? pluralize.singular(name.trim()) : name.trim();

/** The label without its outer spaces, unless it is blank or another table has it. */
export function checkedTableLabel(app: App, typed: string, own?: Entity): string {
  const label = typed.trim() || refuse(b.tables.needsName);
  const givesWay = (entity: Entity): boolean =>
    entity === app.user && keysAt(app, ['entities', entity.name]).label === undefined;
  const rival = [...app.entities.values()].find(
    (entity) => entity !== own && !givesWay(entity) && entity.label.toLowerCase() === label.toLowerCase(),
  );
  return rival && label !== own?.label ? refuse(b.tables.nameTaken({ label: rival.plural })) : label;
}

/** `label` and `plural`, each only where it does not follow from what else is written. */
export function labelKeys(app: App, name: string, label: string, plural: string): YamlMap {
  const written = labelToWrite(label, name);
  const implied = impliedPlural(written ?? sentenceCase(name), written !== undefined, app.locale);
  return { label: written, plural: plural === implied ? undefined : plural };
}

/** A table with one text field. With an `owner`, its records are that table's lines. */
export function addTableEdit(
  app: App,
  singular: string,
  several?: string,
  owner?: { entity: Entity; list: string; label: string },
): Edit {
  const label = checkedTableLabel(app, singular);
  const name = newEntityName(app, label);
  const typed = several?.trim() || label;
  const plural = typed === label ? impliedPlural(label, true, app.locale) : typed;
  const fields: YamlMap = {};
  const add = (fieldLabel: string, keys: YamlMap): void => {
    const fieldName = newName(
      fieldLabel,
      'field',
      (one) => isReservedFieldName(one) || Object.hasOwn(fields, one),
    );
    fields[fieldName] = { type: keys.type, label: labelToWrite(fieldLabel, fieldName), ...keys };
  };
  if (owner) {
    const isImplied = owner.label === impliedListLabel(owner.list, { name, label, plural });
    const list = { inverse: owner.list, inverse_label: isImplied ? undefined : owner.label };
    add(owner.entity.label, { type: 'ref', to: owner.entity.name, owned: true, ...list });
  }
  add(owner ? b.tables.firstOfLines : b.tables.firstField, { type: 'text' });
  return { kind: 'set', path: ['entities', name], value: { ...labelKeys(app, name, label, plural), fields } };
}

export const hrefOfTable = (app: App, name: string): string =>
  allScreens(app).find((screen) => screen.type === 'table' && screen.entity.name === name)?.path ??
  paths.table(name);

/** The fields that stand in the file, without those that every person has. */
export const writtenFields = (app: App, entity: Entity): Field[] =>
  Object.keys(keysAt(app, ['entities', entity.name, 'fields'])).map((name) => entity.fields.get(name)!);

export interface TableChange {
  name: string;
  label: string;
  plural: string;
  /** In their new order. */
  fields: Field[];
  keys: YamlMap;
}

export function changeTableEdits(app: App, entity: Entity, change: TableChange): Edit[] {
  const { name, fields, keys } = change;
  const path = ['entities', entity.name];
  const label = checkedTableLabel(app, change.label, entity);
  const plural = change.plural.trim() || refuse(b.tables.needsName);
  const edits: Edit[] = [];
  const set = (at: Path, value: YamlValue | undefined): unknown =>
    edits.push({ kind: 'set', path: at, value });

  // The table of people need not stand in the file at all.
  if (!isSameValue(keys, keysAt(app, path))) set(path, keys);
  const order = writtenFields(app, entity);
  if (fields.some((field, index) => field !== order[index])) {
    for (const [to, field] of fields.entries())
      edits.push({ kind: 'move', path: [...path, 'fields', field.name], to });
    // A title that is not written goes by the order, and records should keep their names.
    const { title } = entity;
    const first = fields.find((field) => title && traitsOf(field).titleRank === traitsOf(title).titleRank);
    if (
      keysAt(app, path).title === undefined &&
      keys.title === undefined &&
      first !== title &&
      fields.includes(title!)
    )
      set([...path, 'title'], title!.name);
  }
  for (const screen of app.screens)
    if (
      plural !== entity.plural &&
      screen.type === 'table' &&
      screen.entity === entity &&
      screen.label === entity.plural
    )
      set(['screens', screen.name, 'label'], labelToWrite(plural, screen.name));
  if (name !== entity.name) edits.push({ kind: 'rename_entity', from: entity.name, to: name });
  if (name !== entity.name || label !== entity.label || plural !== entity.plural) {
    // Without a label, the table of people is named in the app's language.
    const written = entity === app.user ? { label, plural } : labelKeys(app, name, label, plural);
    for (const key of ['label', 'plural'] as const) set(['entities', name, key], written[key]);
  }
  return edits.length > 0 ? [...edits, ...keepFieldsLast(app, entity, name)] : [];
}

/** A new key is written last, and the fields read best below all others. A move would write out shared values. */
export function keepFieldsLast(app: App, entity: Entity, name = entity.name): Edit[] {
  const held = Object.keys(keysAt(app, ['entities', entity.name]));
  return held.at(-1) === 'fields' && !/: [&*]\w/.test(app.source)
    ? [{ kind: 'move', path: ['entities', name, 'fields'], to: Object.keys(ENTITY.keys).length }]
    : [];
}
