import type { App, List } from '../definition/model.ts';
import { ADMIN, PUBLIC, sentenceCase } from '../definition/names.ts';
import { operationsOf } from '../definition/parts.ts';
import { parseSchemaKey, schemaKey, type SchemaKeyKind } from '../definition/schema-keys.ts';
import { originsByName } from '../migration/rename-map.ts';
import { editingMessages } from '../messages/topics.ts';
import { entityIn, fieldIn, fieldPath, loadOrRefuse, type Draft } from './draft.ts';
import { countNodes, renameWithUses } from './rename-uses.ts';
import { refuse } from './splices.ts';
import { removeEntry, setEntry, spellOut } from './yaml-edits.ts';
import type { Path } from './path.ts';
import { entryAt, startOf, textOf } from './yaml-nodes.ts';

/** Without a label, it keeps the one that is written, if any. */
export interface NewName {
  from: string;
  to: string;
  label?: string;
}

/** A `copy` pairs fields by their names, which the file does not mention. */
function countCreatedValues(app: App): number {
  const actions = [...app.entities.values()].flatMap((entity) => [...entity.actions.values()]);
  const operations = operationsOf(actions.flatMap(({ steps }) => steps));
  return operations.reduce((sum, op) => sum + (op.kind === 'create' ? op.values.size : 0), 0);
}

function relabel(source: string, path: Path, { to, label }: NewName): string {
  if (label === undefined) return source;
  if (label === sentenceCase(to)) return removeEntry(source, [...path, 'label']);
  const written = entryAt(source, [...path, 'label']);
  if (written && textOf(written.value) === label) return source;
  return setEntry(spellOut(source, path, 'type'), [...path, 'label'], label);
}

function renameKey(
  draft: Draft,
  section: Path,
  name: NewName,
  countUses?: (app: App, name: string) => number,
): string {
  const { from, to } = name;
  let { source } = draft.app;
  const entry = entryAt(source, [...section, from]) ?? refuse(editingMessages().gone({ name: from }));
  if (from !== to) {
    if (entryAt(source, [...section, to])) refuse(editingMessages().taken({ name: to }));
    source = renameWithUses(draft, { from, to, as: 'name', declaredAt: [startOf(entry)], countUses });
  }
  return relabel(source, [...section, to], name);
}

/** Adds `was` with the name in the applied definition, however often the draft has renamed it since. */
function withPast(
  { app, applied, limits }: Draft,
  source: string,
  section: Path,
  { from, to }: NewName,
  kind: SchemaKeyKind,
  entity?: string,
): string {
  const origin = originsByName(applied, app).get(schemaKey(kind, from, entity));
  if (!origin || from === to) return source;
  const former = parseSchemaKey(origin).name;
  const was = former === to ? applied.past.get(origin)?.was : former;
  // Another part may still have the same `was` from an earlier, applied rename. No two parts may share one.
  const rivals = [...app.past].filter(([key, past]) => {
    const other = parseSchemaKey(key);
    return was && past.was === was && other.kind === kind && other.entity === entity && other.name !== from;
  });
  let text = source;
  for (const [key] of rivals) text = removeEntry(text, [...section, parseSchemaKey(key).name, 'was']);
  const path = [...section, to];
  text = was
    ? setEntry(spellOut(text, path, 'type'), [...path, 'was'], was)
    : removeEntry(text, [...path, 'was']);
  const continues = originsByName(applied, loadOrRefuse(text, limits)).get(schemaKey(kind, to, entity));
  return continues === origin ? text : refuse(editingMessages().applyFirst);
}

export function renameField(draft: Draft, entity: string, name: NewName): string {
  const section = ['entities', entity, 'fields'];
  const source = renameKey(draft, section, name, (app, called) => {
    const field = fieldIn(app, entity, called);
    return countCreatedValues(app) + countNodes(app, (node) => node.kind === 'field' && node.field === field);
  });
  return withPast(draft, source, section, name, 'field', entity);
}

/** A list of lines that the file does not name is called after their table. This writes that name down. */
function withListNamed(draft: Draft, { name, via }: List): Draft {
  const { source } = draft.app;
  const path = [...fieldPath(via.entity.name, via.name), 'inverse'];
  return entryAt(source, path)
    ? draft
    : { ...draft, app: loadOrRefuse(setEntry(source, path, name), draft.limits) };
}

export function renameEntity(given: Draft, name: NewName): string {
  const { ownedBy } = entityIn(given.app, name.from);
  const draft = ownedBy && name.from !== name.to ? withListNamed(given, ownedBy) : given;
  return withPast(draft, renameKey(draft, ['entities'], name), ['entities'], name, 'entity');
}

export function renameList(given: Draft, entity: string, { from, to }: NewName): string {
  const list = entityIn(given.app, entity).lists.get(from) ?? refuse(editingMessages().gone({ name: from }));
  const draft = withListNamed(given, list);
  const declared = entryAt(draft.app.source, [...fieldPath(list.via.entity.name, list.via.name), 'inverse'])!;
  return renameWithUses(draft, { from, to, as: 'name', declaredAt: [startOf(declared.value!)] });
}

/** For what leaves no trace in the records: a named expression, a constant, an error or a call. */
export const renameIn = (draft: Draft, section: Path, { from, to }: NewName): string =>
  renameKey(draft, section, { from, to });

export function renameAction(draft: Draft, entity: string, name: NewName): string {
  const section = ['workflows', entity];
  return withPast(draft, renameKey(draft, section, name), section, name, 'action', entity);
}

export function renameRole(draft: Draft, name: NewName): string {
  if (name.from !== name.to && [name.from, name.to].some((role) => role === ADMIN || role === PUBLIC))
    refuse(editingMessages().builtInRole({ names: [ADMIN, PUBLIC] }));
  return withPast(draft, renameKey(draft, ['roles'], name), ['roles'], name, 'role');
}

export const renameScreen = (draft: Draft, name: NewName): string => renameKey(draft, ['screens'], name);
