/** Edits of the values of a choice or a state. */
import { isAlias, isMap, isSeq, type ParsedNode } from 'yaml';
import { declaredFields, type App, type Field } from '../definition/model.ts';
import { fieldAt, fieldKey } from '../definition/schema-keys.ts';
import type { Type } from '../expression/types.ts';
import type { Choice } from '../fields/field-spec.ts';
import { originsByName } from '../migration/rename-map.ts';
import { editingMessages } from '../messages/topics.ts';
import { fieldPath, loadOrRefuse, type Draft } from './draft.ts';
import { countNodes, renameWithUses } from './rename-uses.ts';
import type { NewName } from './renames.ts';
import { refuse } from './splices.ts';
import { addShared, removeEntry, setEntry } from './yaml-edits.ts';
import type { Path } from './path.ts';
import { entryAt, parse, startOf, textOf } from './yaml-nodes.ts';

const pathOf = (field: Field, key: string): Path => [...fieldPath(field.entity.name, field.name), key];
const has = (field: Field, value: string): boolean =>
  field.values?.some((one) => one.value === value) === true;

function choicesOf(type: Type | undefined): Choice[] | undefined {
  return type?.kind === 'list' ? choicesOf(type.of) : type?.kind === 'text' ? type.choices : undefined;
}

/** Where each field's values are written. Through an alias, several fields have one list. */
function listsOf(app: App): Map<Field, { node: ParsedNode; isOwn: boolean }> {
  const document = parse(app.source);
  return new Map(
    [...app.entities.values()].flatMap(declaredFields).flatMap((field) => {
      const written = document.getIn(pathOf(field, 'values'), true) as ParsedNode | undefined;
      const node = isAlias(written) ? (written.resolve(document) as ParsedNode) : written;
      return node ? [[field, { node, isOwn: node === written }] as const] : [];
    }),
  );
}

/** The path at which the field's values can be changed. */
function valuesPathOf(app: App, field: Field): { path: Path; hasKeys: boolean } {
  const lists = listsOf(app);
  const list = lists.get(field)?.node;
  const owner = [...lists].find(([, { node, isOwn }]) => isOwn && node === list)?.[0] ?? field;
  return { path: pathOf(owner, 'values'), hasKeys: isMap(list) };
}

export function addValue(app: App, field: Field, value: string): string {
  if (!field.values) refuse(editingMessages().noChoice({ label: field.label }));
  if (has(field, value)) refuse(editingMessages().taken({ name: value }));
  const { path, hasKeys } = valuesPathOf(app, field);
  return addShared(app.source, path, hasKeys ? { [value]: {} } : [value]);
}

function relabel(source: string, app: App, field: Field, { from, to, label }: NewName): string {
  if (label === undefined || label === field.values!.find(({ value }) => value === from)!.label)
    return source;
  const home = valuesPathOf(app, field);
  if (!home.hasKeys) refuse(editingMessages().plainList);
  const path = [...home.path, to];
  return setEntry(source, isMap(entryAt(source, path)?.value) ? [...path, 'label'] : path, label);
}

/** The field and all others that have this same value, because they share its list or a formula passes it on. */
function fieldsSharingValue(app: App, field: Field, value: string): Field[] {
  const lists = listsOf(app);
  const passesOn = (a: Field, b: Field): boolean => choicesOf(a.formula?.type) === b.values;
  const sharing = new Set([field]);
  for (const one of sharing)
    for (const [other, { node }] of lists)
      if (
        has(other, value) &&
        (node === lists.get(one)?.node || passesOn(one, other) || passesOn(other, one))
      )
        sharing.add(other);
  return [...sharing];
}

/** The values of the applied definition whose records would have `from` in the draft, and so need mapping. */
function valuesToMap({ app, applied }: Draft, field: Field, { from, to }: NewName): string[] {
  const origin = originsByName(applied, app).get(fieldKey(field));
  const before = fieldAt(applied, origin);
  if (!before || field.formula) return [];
  const oldHints = applied.past.get(origin!)?.map;
  const newHints = [...(app.past.get(fieldKey(field))?.map ?? [])];
  const pending = new Map(newHints.filter(([old, fresh]) => oldHints?.get(old) !== fresh));
  const mapped = [...pending].filter(([, fresh]) => fresh === from).map(([old]) => old);
  const isKept = !pending.has(from) && (!before.values || has(before, from));
  const values = [...mapped, ...(isKept ? [from] : [])].filter((old) => old !== to);
  return values.some((old) => oldHints?.get(old) === to) ? refuse(editingMessages().applyFirst) : values;
}

function withoutMapsTo(source: string, app: App, field: Field, value: string): string {
  const map = [...(app.past.get(fieldKey(field))?.map ?? [])];
  const outdated = map.filter(([, fresh]) => fresh === value);
  const path = pathOf(field, 'map');
  if (outdated.length > 0 && outdated.length === map.length) return removeEntry(source, path);
  return outdated.reduce((text, [old]) => removeEntry(text, [...path, old]), source);
}

/** Renames a value with its uses, and says with `map` where its records go. */
export function renameValue(draft: Draft, field: Field, name: NewName): string {
  const { from, to } = name;
  if (!has(field, from)) refuse(editingMessages().gone({ name: from }));
  if (from === to) return relabel(draft.app.source, draft.app, field, name);
  const sharing = fieldsSharingValue(draft.app, field, from);
  if (sharing.some((one) => has(one, to))) refuse(editingMessages().taken({ name: to }));
  const sharingIn = (app: App): Field[] => sharing.map((one) => fieldAt(app, fieldKey(one))!);

  const unmapped = sharing.reduce((text, one) => withoutMapsTo(text, draft.app, one, from), draft.app.source);
  const app = unmapped === draft.app.source ? draft.app : loadOrRefuse(unmapped, draft.limits);
  const lists = listsOf(app);
  const declaredAt = sharingIn(app)
    .map((one) => lists.get(one)?.node)
    .flatMap((node) =>
      isMap(node) ? node.items.map(({ key }) => key) : isSeq(node) ? node.items : (node ?? []),
    )
    .filter((node) => textOf(node) === from)
    .map(startOf);
  const countUses = (counted: App, value: string): number => {
    const choices = sharingIn(counted).map(({ values }) => values);
    return countNodes(
      counted,
      (node) => node.kind === 'literal' && node.value === value && choices.includes(choicesOf(node.type)),
    );
  };
  let text = renameWithUses({ ...draft, app }, { from, to, as: 'value', declaredAt, countUses });

  for (const one of sharing) {
    const path = pathOf(one, 'map');
    for (const old of valuesToMap(draft, one, name))
      text = entryAt(text, path) ? setEntry(text, [...path, old], to) : setEntry(text, path, { [old]: to });
  }
  return relabel(text, draft.app, field, name);
}
