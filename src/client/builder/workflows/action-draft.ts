/** A table's actions while they are edited, with the fields and roles that are made for them, and the edits that save all that. */
import type { App, Entity, Field } from '../../../core/definition/model.ts';
import { grantsOf, setGrants } from '../../../core/editing/access/permissions.ts';
import { keysAt, namesIn, textIn, valueAt } from '../../../core/editing/document.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newActionName } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { isState } from '../../../core/fields/field-types.ts';
import { showAsColumn, showOnRecordPage } from '../fields/field-edits.ts';
import { b } from '../messages.ts';
import { fieldsSetBy, mapIn } from './keys.ts';
import { missingReads, runnersOf, withAction, withReads, type Runners } from './runners.ts';

export interface ActionDraft {
  /** Tells it from the others for as long as the panel is open. */
  id: number;
  /** Its name in the file; null for a new one. */
  stored: string | null;
  /** The name that it is to have; null for one made from the label. */
  name: string | null;
  label: string;
  keys: YamlMap;
  runners: Runners[];
}

/** What is made on the spot, by name. Only what is still used is saved. */
export interface Additions {
  newFields: Record<string, YamlMap>;
  /** The label of each. */
  newRoles: Record<string, string>;
}

export interface ActionsDraft extends Additions {
  actions: ActionDraft[];
}

export type ActionKind = 'button' | 'trigger' | 'timer';

export const kindOf = ({ on, every }: YamlMap): ActionKind =>
  on !== undefined ? 'trigger' : every !== undefined ? 'timer' : 'button';

export const actionPath = (entity: Entity, name: string): string[] => ['workflows', entity.name, name];

export const stateFieldsOf = (entity: Entity): Field[] => [...entity.fields.values()].filter(isState);

let lastId = 0;

export function newAction(label: string, keys: YamlMap, runners: Runners[] = []): ActionDraft {
  return { id: ++lastId, stored: null, name: null, label, keys, runners };
}

export function readAction(app: App, entity: Entity, name: string): ActionDraft {
  const keys = keysAt(app, actionPath(entity, name));
  return {
    ...newAction(entity.actions.get(name)!.label, keys, runnersOf(app, entity, name)),
    stored: name,
    name,
  };
}

const runnersToWrite = ({ keys, runners }: ActionDraft): Runners[] =>
  kindOf(keys) === 'button' ? runners : [];

export function usedRoles({ actions, newRoles }: ActionsDraft): [name: string, label: string][] {
  const named = actions.flatMap(runnersToWrite).flatMap(({ roles }) => roles);
  return Object.entries(newRoles).filter(([name]) => named.includes(name));
}

function fieldEdits(app: App, entity: Entity, { actions, newFields }: ActionsDraft): Edit[] {
  const fields = actions.flatMap(({ keys }) => fieldsSetBy(keys.do));
  return Object.entries(newFields)
    .filter(([name]) => fields.includes(name))
    .flatMap(([name, value]): Edit[] => [
      { kind: 'set', path: fieldPath(entity.name, name), value },
      // A grid that lists no columns shows the field by itself.
      ...showAsColumn(app, entity, name).filter(({ kind }) => kind === 'append'),
      ...showOnRecordPage(app, entity, name),
    ]);
}

const newRoleEdit = (name: string, label: string, grants?: YamlMap[]): Edit => ({
  kind: 'set',
  path: ['roles', name],
  value: { label: labelToWrite(label, name), grants },
});

/** The new fields and roles alone, without the actions and grants that use them. */
export const additionEdits = (app: App, entity: Entity, draft: ActionsDraft): Edit[] => [
  ...fieldEdits(app, entity, draft),
  ...usedRoles(draft).map(([name, label]) => newRoleEdit(name, label)),
];

const KEY_ORDER = 'label help was on every state inbox from to when error message show_when input do'.split(
  ' ',
);

/** New keys take their usual place among those that are written, whose order stays. */
function inOrder(keys: YamlMap, written: YamlMap): YamlMap {
  const order = Object.keys(written);
  for (const [at, key] of KEY_ORDER.entries()) {
    if (order.includes(key)) continue;
    const next = order.findIndex((other) => KEY_ORDER.indexOf(other) > at);
    order.splice(next < 0 ? order.length : next, 0, key);
  }
  return Object.fromEntries(givenEntries(Object.fromEntries(order.map((key) => [key, keys[key]]))));
}

function keysToWrite(app: App, entity: Entity, action: ActionDraft, name: string): YamlMap {
  const { stored, label, keys } = action;
  const written = stored ? keysAt(app, actionPath(entity, stored)) : {};
  const isAsCalled = stored === name && label === entity.actions.get(name)!.label;
  return inOrder(
    {
      ...keys,
      label: isAsCalled ? keys.label : labelToWrite(label, name),
      ...(kindOf(keys) !== 'button' && { show_when: undefined, input: undefined }),
      ...(keys.when === undefined && { error: undefined, message: undefined }),
    },
    written,
  );
}

/** The name of each action once it is saved. */
function namesOf(entity: Entity, actions: ActionDraft[]): string[] {
  const names: string[] = [];
  for (const { name, label, keys } of actions) {
    if (label.trim() === '') refuse(b.workflows.action.needsLabel);
    if (kindOf(keys) === 'trigger' && namesIn(keys.on).length === 0) refuse(b.workflows.action.needsEvent);
    if (name && names.includes(name)) refuse(b.fields.codeName.taken({ name }));
    const typed = actions.flatMap((other) => other.name ?? []);
    names.push(name ?? newActionName(entity, label, [...names, ...typed]));
  }
  return names;
}

interface Saved extends ActionDraft {
  /** Its name until the renames, which come last. */
  written: string;
}

function grantEdits(
  app: App,
  entity: Entity,
  saved: Saved[],
  newRoles: Additions['newRoles'],
  { removed = [], tidy = (grants) => grants }: SaveContext,
): Edit[] {
  const wheresOf = (runners: Runners[], role: string): string[] =>
    runners.filter(({ roles }) => roles.includes(role)).map(({ where }) => where.trim());
  const named = saved.flatMap(runnersToWrite).flatMap(({ roles }) => roles);
  return [...new Set([...Object.keys(keysAt(app, ['roles'])), ...named])].flatMap((role): Edit[] => {
    const before = grantsOf(app, role);
    let grants = removed.reduce((held, name) => withAction(held, entity, name, []), tidy(before));
    const [added, picked]: [string[], Entity[]] = [[], []];
    for (const action of saved) {
      const wheres = wheresOf(runnersToWrite(action), role);
      const had = wheresOf(runnersOf(app, entity, action.written), role);
      const fresh = wheres.filter((where) => !had.includes(where));
      grants = withAction(grants, entity, action.written, wheres);
      added.push(...fresh);
      const asked = entity.actions.get(action.written)?.input;
      for (const [name, input] of wheres.length > 0 ? givenEntries(mapIn(action.keys.input)) : []) {
        const target = app.entities.get(textIn(mapIn(input).to));
        if (target && (fresh.length > 0 || asked?.get(name)?.target !== target)) picked.push(target);
      }
    }
    grants = withReads(grants, missingReads(app, role, entity, added, picked));
    if (isSameValue(before, grants)) return [];
    if (!app.roles.has(role)) return [newRoleEdit(role, newRoles[role]!, grants)];
    return setGrants(app, role, grants);
  });
}

interface SaveContext {
  /** The names of the actions that go. */
  removed?: string[];
  /** A further change to each role's grants. */
  tidy?: (grants: YamlMap[]) => YamlMap[];
  /** A field that changes too, such that other parts may no longer fit it. */
  changedField?: string;
}

export function actionEdits(
  app: App,
  entity: Entity,
  draft: ActionsDraft,
  context: SaveContext = {},
): Edit[] {
  const { removed = [], changedField } = context;
  const names = namesOf(entity, draft.actions);
  const saved = draft.actions.map((action, at) => ({
    ...action,
    name: names[at]!,
    written: action.stored ?? names[at]!,
  }));
  const edits = fieldEdits(app, entity, draft);
  let changed = changedField ? fieldPath(entity.name, changedField) : null;
  for (const action of saved) {
    const path = actionPath(entity, action.written);
    const [before, value] = [keysAt(app, path), keysToWrite(app, entity, action, action.name)];
    if (valueAt(app, path) === undefined || !isSameValue(before, value))
      edits.push({ kind: 'set', path, value });
    // Rules and other actions may read its inputs.
    if (action.stored && !isSameValue(before.input ?? null, value.input ?? null)) changed ??= path;
  }
  for (const name of removed) {
    edits.push({ kind: 'set', path: actionPath(entity, name), value: undefined });
    changed ??= actionPath(entity, name);
  }
  edits.push(...grantEdits(app, entity, saved, draft.newRoles, context));
  if (changed) edits.push({ kind: 'remove_broken_uses', path: changed });
  for (const { written: from, name: to } of saved)
    if (from !== to) edits.push({ kind: 'rename_action', entity: entity.name, from, to });
  return edits;
}
