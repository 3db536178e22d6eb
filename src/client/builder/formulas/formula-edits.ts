/** What look-ups and totals need changed in other fields. */
import { specOf } from '../../../core/access/spec-of.ts';
import type { App, Entity, Field } from '../../../core/definition/model.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { newMemberName } from '../../../core/editing/new-name.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import { linkedRecordsOf, readTotal, writeTotal } from '../../../core/formulas/totals.ts';
import { specIn } from '../fields/field-keys.ts';
import { b } from '../messages.ts';
import { hasResultKeys, resultKeys, resultOfField } from './result-keys.ts';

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
  return {
    edits: [{ kind: 'set', path: [...fieldPath(source.name, link), 'inverse'], value: list }],
    keys: { ...keys, formula: writeTotal(entity, { ...total, list }, source.fields.get(total.field ?? '')) },
  };
}

function looksUp({ formula }: Field, source: Field): boolean {
  const isFitted =
    formula?.kind === 'call' && (formula.name === 'to_decimal' || formula.name === 'to_integer');
  const read = isFitted ? formula.operands[0] : formula;
  return read?.kind === 'field' && read.field === source;
}

/** When a field gets these keys, its look-ups follow, unless they had been given a type of their own. */
export function lookUpEdits(app: App, source: Field, keys: YamlMap): Edit[] {
  const changed = specIn(keys, '', app.locale);
  const [before, after] = [specOf(source), changed].map((spec) => resultKeys(resultOfField(spec))) as [
    YamlMap,
    YamlMap,
  ];
  if (hasResultKeys(before, after) || changed.multiple || isFile(changed)) return [];
  return [...app.entities.values()]
    .flatMap(({ fields }) => [...fields.values()].filter((field) => looksUp(field, source)))
    .map((field) => fieldPath(field.entity.name, field.name))
    .filter((path) => hasResultKeys(keysAt(app, path), before))
    .map((path) => ({ kind: 'set', path, value: { ...keysAt(app, path), ...after } }));
}
