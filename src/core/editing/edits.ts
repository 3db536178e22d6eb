import type { App } from '../definition/model.ts';
import type { Limits } from '../limits.ts';
import { withOwnGrants } from './access/shared-grants.ts';
import { asList, valueIn, withValue } from './document.ts';
import { entityIn, fieldIn, loadOrRefuse, type Draft } from './draft.ts';
import { unitsNaming, withBareUnits, withExplicitUnits } from './measures.ts';
import { removeBrokenUses, removeWithUses, type Removal, type RemovedUse } from './removal.ts';
import {
  renameAction,
  renameEntity,
  renameField,
  renameIn,
  renameList,
  renameRole,
  renameScreen,
  type NewName,
} from './renames.ts';
import { addValue, renameValue } from './values.ts';
import { readDocument, writeDocument } from './write-document.ts';
import type { YamlValue } from './write-yaml.ts';
import { moveEntry } from './yaml-edits.ts';
import type { Path } from './path.ts';

/** A change to the file. Values are written as they are given, and judged by the loader. */
export type Edit =
  /** Makes the path hold this value, or nothing. Only what differs is rewritten. */
  | { kind: 'set'; path: Path; value: YamlValue | undefined }
  /** Adds to the end of a list. */
  | { kind: 'append'; path: Path; value: YamlValue }
  /** `to` is the new position among its siblings. */
  | { kind: 'move'; path: Path; to: number }
  /** Removes a part with all that uses it. */
  | { kind: 'remove'; path: Path }
  /** Removes all that no longer fits the part at the path, as after a change of its type. */
  | { kind: 'remove_broken_uses'; path: Path }
  | { kind: 'add_value'; entity: string; field: string; value: string }
  | ({ kind: 'rename_field' | 'rename_action' | 'rename_list' | 'rename_define'; entity: string } & NewName)
  | ({ kind: 'rename_value'; entity: string; field: string } & NewName)
  | ({ kind: 'rename_entity' | 'rename_screen' | 'rename_role' } & NewName)
  | ({ kind: 'rename_constant' | 'rename_error' | 'rename_call' } & Omit<NewName, 'label'>);

type PathEdit = Extract<Edit, { path: Path }>;

function editedAtPath(source: string, edit: PathEdit, limits: Limits): string | Removal {
  const { path } = edit;
  const document = readDocument(source);
  switch (edit.kind) {
    case 'set':
      return writeDocument(source, withValue(document, path, edit.value));
    case 'append':
      return writeDocument(
        source,
        withValue(document, [...path, asList(valueIn(document, path)).length], edit.value),
      );
    case 'move':
      return moveEntry(source, path, edit.to);
    case 'remove':
      return removeWithUses(source, path, limits);
    case 'remove_broken_uses':
      return removeBrokenUses(source, limits, path);
  }
}

function edited(draft: Draft, edit: Exclude<Edit, PathEdit>): string {
  const { app } = draft;
  if ('entity' in edit) entityIn(app, edit.entity);
  switch (edit.kind) {
    case 'add_value':
      return addValue(app, fieldIn(app, edit.entity, edit.field), edit.value);
    case 'rename_field':
      return renameField(draft, edit.entity, edit);
    case 'rename_value':
      return renameValue(draft, fieldIn(app, edit.entity, edit.field), edit);
    case 'rename_action':
      return renameAction(draft, edit.entity, edit);
    case 'rename_list':
      return renameList(draft, edit.entity, edit);
    case 'rename_define':
      return renameIn(draft, ['entities', edit.entity, 'define'], edit);
    case 'rename_entity':
      return renameEntity(draft, edit);
    case 'rename_constant':
      return renameIn(draft, ['constants'], edit);
    case 'rename_error':
      return renameIn(draft, ['errors'], edit);
    case 'rename_call':
      return renameIn(draft, ['calls'], edit);
    case 'rename_screen':
      return renameScreen(draft, edit);
    case 'rename_role':
      return renameRole(draft, edit);
  }
}

/** The entity and the name of its field, list, action or value whose uses the edit follows. */
function memberChangedBy(edit: Edit): [entity: string, name: string] | null {
  if ('entity' in edit) return 'from' in edit && edit.to !== edit.from ? [edit.entity, edit.from] : null;
  if (edit.kind !== 'remove' && edit.kind !== 'remove_broken_uses') return null;
  const [section, entity, ...rest] = edit.path.map(String);
  const name = section === 'entities' ? rest[1] : section === 'workflows' ? rest[0] : undefined;
  return name === undefined ? null : [entity!, name];
}

/**
 * The definition after some edits, whose text differs only where it must. Throws `EditRefused` if it would have a
 * fault. The text may have faults between edits by path, but not before a rename.
 */
export const makeEdit = (draft: Draft, ...edits: Edit[]): App => makeEditWithUses(draft, edits).app;

/** Like `makeEdit`, but also returns the parts that were removed because they used something that was removed. */
export function makeEditWithUses(draft: Draft, edits: Edit[]): { app: App; uses: RemovedUse[] } {
  const { limits } = draft;
  const loaded = (source: string): App =>
    source === draft.app.source ? draft.app : loadOrRefuse(source, limits);
  let { source } = draft.app;
  const uses: RemovedUse[] = [];
  for (const edit of edits) {
    const member = memberChangedBy(edit);
    const units = member ? unitsNaming(source, draft.app, ...member) : [];
    if (member) source = withExplicitUnits(withOwnGrants(source, ...member), units);
    const result =
      'path' in edit ? editedAtPath(source, edit, limits) : edited({ ...draft, app: loaded(source) }, edit);
    source = withBareUnits(typeof result === 'string' ? result : result.source, units);
    if (typeof result !== 'string') uses.push(...result.uses);
  }
  return { app: loaded(source), uses };
}
