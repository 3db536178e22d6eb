import pluralize from 'pluralize';
import type { App, Entity } from '../../../core/definition/model.ts';
import { impliedPlural, isEnglish } from '../../../core/definition/load-entities.ts';
import { isReservedFieldName, sentenceCase } from '../../../core/definition/names.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newEntityName, newName } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { b } from '../messages.ts';

/** What one record of a table with this name is likely called. Only English has rules for that. */
export const singularOf = (name: string, app: App): string =>
  isEnglish(name, app.locale) ? pluralize.singular(name.trim()) : name.trim();

/** The label without its outer spaces, unless it is blank or another table has it. */
export function checkedTableLabel(app: App, typed: string, own?: Entity): string {
  const label = typed.trim() || refuse(b.tables.needsName);
  const rival = [...app.entities.values()].find(
    (entity) => entity !== own && entity.label.toLowerCase() === label.toLowerCase(),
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
  owner?: { entity: Entity; list: string },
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
  if (owner)
    add(owner.entity.label, { type: 'ref', to: owner.entity.name, owned: true, inverse: owner.list });
  add(owner ? b.tables.firstOfLines : b.tables.firstField, { type: 'text' });
  return { kind: 'set', path: ['entities', name], value: { ...labelKeys(app, name, label, plural), fields } };
}
