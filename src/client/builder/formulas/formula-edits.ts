/** How formulas, look-ups and totals are written to the file. */
import { specOf } from '../../../core/access/spec-of.ts';
import { impliedListLabel } from '../../../core/definition/load-entities.ts';
import type { Entity, Field } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import { fieldPath, type Draft } from '../../../core/editing/draft.ts';
import { makeEdit, type Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newActionName, newMemberName } from '../../../core/editing/new-name.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isDecimal } from '../../../core/fields/field-types.ts';
import { linkedRecordsOf, readTotal, writeTotal } from '../../../core/formulas/totals.ts';
import { specIn } from '../fields/field-keys.ts';
import { b } from '../messages.ts';
import { hasResultKeys, resultKeysIn, typeKeysOf } from './result-keys.ts';

/** A total can run over a link that has no `inverse` yet, and then gives it one. `name` is that of the total's field. */
export function withNeededList(
  entity: Entity,
  name: string,
  keys: YamlMap,
): { edits: Edit[]; keys: YamlMap } {
  const total = readTotal(entity, textIn(keys.formula));
  const linked = linkedRecordsOf(entity).find((one) => one.isNew && one.name === total?.list);
  if (!total || !linked) return { edits: [], keys };
  const { entity: source, name: link } = linked.via;
  // A count of orders is often called "Orders" itself.
  const list =
    linked.name === name ? newMemberName(entity, b.formulas.total.listLabel(source), [name]) : linked.name;
  const isOnlyLink = entity.referrers.filter((ref) => ref.entity === source && !ref.system).length === 1;
  const usual = isOnlyLink ? source.plural : `${source.plural} (${linked.via.label})`;
  const label = list === linked.name ? usual : b.formulas.total.listLabel(source);
  const isImplied = label === impliedListLabel(list, source, linked.via);
  const path = fieldPath(source.name, link);
  return {
    edits: [
      { kind: 'set', path: [...path, 'inverse'], value: list },
      { kind: 'set', path: [...path, 'inverse_label'], value: isImplied ? undefined : label },
    ],
    keys: { ...keys, formula: writeTotal(entity, { ...total, list }, source.fields.get(total.field ?? '')) },
  };
}

/** The formula alone, as the loader takes it. Undefined if it cannot stand alone. */
function loadedAlone(
  draft: Draft,
  entity: Entity,
  formula: YamlMap[string],
  before: Edit[],
): Field | undefined {
  const name = newMemberName(entity, 'formula alone');
  try {
    const app = makeEdit(draft, ...before, {
      kind: 'set',
      path: fieldPath(entity.name, name),
      value: { formula },
    });
    return app.entities.get(entity.name)!.fields.get(name);
  } catch (error) {
    if (error instanceof EditRefused) return undefined;
    throw error;
  }
}

/** A formula's keys without those that follow from what it reads, so that it goes on following that. */
export function withoutImpliedType(draft: Draft, entity: Entity, keys: YamlMap, before: Edit[]): YamlMap {
  const alone = keys.type && keys.formula !== undefined && loadedAlone(draft, entity, keys.formula, before);
  if (!alone) return keys;
  const spec = specIn(keys, '', draft.app.locale);
  const [wanted, implied] = [typeKeysOf(spec), typeKeysOf(specOf(alone))];
  const bare = { ...keys, ...resultKeysIn({}) };
  if (hasResultKeys(wanted, implied)) return bare;
  const differsInPlaces = isDecimal(spec) && hasResultKeys({ ...wanted, scale: implied.scale }, implied);
  return differsInPlaces ? { ...bare, scale: String(spec.scale) } : keys;
}

/**
 * While a look-up is edited, `copy` marks that its value is to be copied. In the file it is then an ordinary field that
 * starts with the value, and a trigger that copies again when another record is linked.
 */
export function withCopyMade(
  entity: Entity,
  { name, label }: Pick<Field, 'name' | 'label'>,
  { copy, ...keys }: YamlMap,
): { edits: Edit[]; keys: YamlMap } {
  if (!copy) return { edits: [], keys };
  const lookUp = textIn(keys.formula);
  const [link] = lookUp.split('.') as [string];
  const title = b.formulas.lookUp.copying({ label });
  const action = newActionName(entity, title);
  const trigger = {
    label: labelToWrite(title, action),
    on: ['update'],
    // A value that is typed together with the new link is meant to stay.
    when: `${link} != old.${link} && ${name} == old.${name}`,
    do: [{ set: { [name]: lookUp } }],
  };
  return {
    edits: [{ kind: 'set', path: ['workflows', entity.name, action], value: trigger }],
    keys: { ...keys, formula: undefined, initial: lookUp },
  };
}
