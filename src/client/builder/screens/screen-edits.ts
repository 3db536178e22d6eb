/** What saving a screen's editor does to the file. */
import { allScreens } from '../../../core/access/screen-views.ts';
import { defaultPath, isPath, isReservedPath } from '../../../core/definition/load-screens.ts';
import type { App } from '../../../core/definition/model.ts';
import { asList, keysAt, textIn } from '../../../core/editing/document.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newMemberName } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { addFieldEdits } from '../fields/field-edits.ts';
import { newRow, valuesToWrite } from '../fields/value-rows.ts';
import { b } from '../messages.ts';
import { declarationOf, declare, impliedTables, newScreenName, tablesUpTo } from './menu-edits.ts';
import { publicFormEdits, signedInRoles } from './public-form.ts';
import { remedyEdits } from './remedies.ts';
import { askedIn, inUsualOrder, isOverTime, kindOf, labelOf, type ScreenForm } from './screen-form.ts';

export const nameOf = (app: App, form: ScreenForm): string =>
  form.name ??
  newScreenName(app, kindOf(form) === 'record' ? `${form.entity.name} page` : labelOf(app, form));

export const isScreenNameTaken = (app: App, form: ScreenForm, name: string): boolean =>
  name !== nameOf(app, form) &&
  (Object.hasOwn(keysAt(app, ['screens']), name) || allScreens(app).some((screen) => screen.name === name));

/** A renamed screen keeps its label, and its address, which people have saved and passed on. */
function keptThroughRename(app: App, form: ScreenForm, name: string): YamlMap {
  if (kindOf(form) === 'record') return {};
  const address = addressOf(app, form);
  return {
    label: labelToWrite(labelOf(app, form), name),
    path: address === defaultPath(name) ? undefined : address,
  };
}

export const addressOf = (app: App, form: ScreenForm): string =>
  textIn(form.keys.path) || defaultPath(nameOf(app, form));

export function addressFault(app: App, form: ScreenForm): string | null {
  if (kindOf(form) === 'record') return null;
  const [words, address] = [b.screens.address, addressOf(app, form)];
  if (!isPath(address) && form.keys.path !== undefined) return words.malformed;
  if (isReservedPath(address)) return words.reserved;
  const rival = allScreens(app).find(({ name, path }) => path === address && name !== form.name);
  return rival && address !== app.screens.find(({ name }) => name === form.name)?.path
    ? words.taken(rival)
    : null;
}

function labelKey(app: App, form: ScreenForm, name: string): YamlMap {
  if (kindOf(form) === 'record') return {};
  const label = labelOf(app, form);
  const saved = app.screens.find((screen) => screen.name === name);
  return label === saved?.label ? {} : { label: labelToWrite(label, name) };
}

/** The field that a board or a calendar was lacking, and the key that names it. */
function addedField(draft: Draft, form: ScreenForm): { edits: Edit[]; keys: YamlMap } {
  const { entity, newField: label } = form;
  if (label === null) return { edits: [], keys: {} };
  const name = newMemberName(entity, label.trim());
  if (isOverTime(kindOf(form)))
    return { edits: addFieldEdits(draft, entity, label, { type: 'date' }), keys: { from: name } };
  const stages = Object.values(b.screens.newField.stages).map((stage) => newRow(stage));
  const keys = { type: 'choice', values: valuesToWrite(stages, undefined) };
  return { edits: addFieldEdits(draft, entity, label, keys), keys: { by: name } };
}

/** The screen stands right after its table in the menu, and a narrower table does not take that one's place. */
function tableEdits(app: App, form: ScreenForm): Edit[] {
  if (form.name !== null && !form.isImplied) return [];
  const kind = kindOf(form);
  if (kind === 'record' || kind === 'dashboard') return [];
  const own = impliedTables(app).find((table) => declarationOf(app, table).name === form.name);
  const tables = tablesUpTo(app, (own?.entity ?? form.entity).name);
  const replaces = !own && kind === 'table' && tables.at(-1)?.label === labelOf(app, form);
  return declare(app, replaces ? tables.slice(0, -1) : tables);
}

export function screenEdits(draft: Draft, form: ScreenForm): Edit[] {
  const { app } = draft;
  const { entity } = form;
  const [kind, name] = [kindOf(form), nameOf(app, form)];
  const fault = addressFault(app, form);
  if (fault) refuse(fault);
  if (kind === 'dashboard' && asList(form.keys.tiles).length === 0) refuse(b.screens.tile.needsOne);

  const path = ['screens', name];
  const questions = form.isPublic ? { entity, fields: askedIn(app, form) } : null;
  const guests = publicFormEdits(app, name, questions);
  const staysPrivate = kind === 'form' && !form.isPublic && guests.isOpen(entity) && !form.keys.roles;
  const field = addedField(draft, form);
  const { codeName = name } = form;
  const isRenamed = codeName !== name;
  const keys = {
    ...form.keys,
    section: textIn(form.keys.section) === '' ? undefined : form.keys.section,
    ...(isRenamed ? keptThroughRename(app, form, codeName) : labelKey(app, form, name)),
    ...field.keys,
    ...(staysPrivate && { roles: signedInRoles(app) }),
  };
  const remedies = remedyEdits(app, form);
  const isAsImplied = impliedTables(app).some((table) => isSameValue(declarationOf(app, table).keys, keys));
  if (form.isImplied && isAsImplied && !isRenamed) return remedies;
  const written = keysAt(app, path);
  return [
    ...tableEdits(app, form),
    ...field.edits,
    { kind: 'set', path, value: written.type === undefined || isRenamed ? inUsualOrder(keys) : keys },
    ...guests.edits,
    ...remedies,
    // A dashboard that shows this screen cannot show a form or another dashboard.
    ...(written.type !== undefined && written.type !== kind
      ? [{ kind: 'remove_broken_uses', path } as const]
      : []),
    ...(isRenamed ? [{ kind: 'rename_screen', from: name, to: codeName } as const] : []),
  ];
}
