/** What the editor of a screen holds, and what it suggests for each kind. */
import { allScreens } from '../../../core/access/screen-views.ts';
import { askableMembers, mustBeGiven } from '../../../core/definition/load-screens.ts';
import {
  declaredFields,
  ownedLists,
  type App,
  type Entity,
  type Field,
} from '../../../core/definition/model.ts';
import { USER } from '../../../core/definition/names.ts';
import { SCREENS } from '../../../core/definition/screen-shapes.ts';
import { keysAt, namesIn, textIn } from '../../../core/editing/document.ts';
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { hasChoices, isDated, isPicked, isState, valueKindOf } from '../../../core/fields/field-types.ts';
import { recordMessages } from '../../../core/messages/topics.ts';
import type { Option } from '../../fields/options.ts';
import { optionsOf } from '../controls/key-inputs.tsx';
import { b } from '../messages.ts';
import { ownFields } from './field-paths.ts';
import { declarationOf, impliedTables } from './menu-edits.ts';
import { isPublicForm, questionsOf } from './public-form.ts';
import { suggestedPivot, suggestedTiles } from './tile-keys.ts';

export type ScreenKind = keyof typeof SCREENS;

export interface ScreenForm {
  /** Null until it is in the file. */
  name: string | null;
  /** Set once another code name is typed. */
  codeName?: string;
  /** Set for a table that is in the menu by itself, which a change writes out. */
  isImplied: boolean;
  /** As it is typed. Blank takes the suggestion. */
  label: string;
  keys: YamlMap;
  /** Its table, or the one from which a dashboard's tiles were suggested. */
  entity: Entity;
  /** The label of the field that is added for a board's columns or a calendar's dates. */
  newField: string | null;
  isPublic: boolean;
  /** The ids of the remedies that are ticked. */
  remedies: string[];
}

export interface ScreenFormProps {
  form: ScreenForm;
  onChange: (changed: Partial<ScreenForm>) => void;
}

const KEY_ORDER =
  'type label help path section entity where from to by hours color rows columns sum avg min max chart card fields sort colors thanks sections roles filters tiles'.split(
    ' ',
  );
const OF_ANY_TABLE = ['label', 'help', 'path', 'section', 'roles', 'thanks'];
const ENDING = /(^|_)(end|ends|ende|until|to|bis)(_|$)/;

export const kindOf = ({ keys }: Pick<ScreenForm, 'keys'>): ScreenKind => keys.type as ScreenKind;

export const inUsualOrder = (keys: YamlMap): YamlMap =>
  Object.fromEntries(givenEntries(keys).toSorted(([a], [z]) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(z)));

export const isSingle =
  (fits: (field: Field) => boolean) =>
  (field: Field): boolean =>
    fits(field) && !field.multiple;

export const fieldOptions = (entity: Entity, fits: (field: Field) => boolean): Option[] =>
  optionsOf(ownFields(entity).filter(isSingle(fits)));

export const isOverTime = (kind: ScreenKind): boolean => kind === 'calendar' || kind === 'timeline';

export const hasTimes = (field: Field | undefined): boolean =>
  field !== undefined && valueKindOf(field) === 'datetime';

/** People come last. A line is entered with its record, so it has no form. */
export function tablesFor(app: App, kind: ScreenKind): Entity[] {
  return [...app.entities.values()]
    .filter((entity) => kind !== 'form' || !entity.ownedBy)
    .toSorted((a, z) => Number(a === app.user) - Number(z === app.user));
}

/** The table with which a new screen of this kind starts: this one, unless only another has what the kind needs. */
export function fittingTable(app: App, kind: ScreenKind, entity: Entity): Entity {
  const fits = (table: Entity): boolean => recast(app, blankForm(table), kind, table).newField === null;
  return (
    [entity, ...tablesFor(app, kind).filter((table) => table !== app.user && !table.ownedBy)].find(fits) ??
    entity
  );
}

const recordPageOf = (app: App, entity: Entity): string | undefined =>
  Object.keys(keysAt(app, ['screens'])).find((name) => {
    const keys = keysAt(app, ['screens', name]);
    return keys.type === 'record' && keys.entity === entity.name;
  });

/** What a form asks for as things stand. */
export function askedIn(app: App, { name, keys, entity, isPublic }: ScreenForm): string[] {
  if (keys.fields !== undefined) return namesIn(keys.fields);
  const saved = app.screens.find((screen) => screen.name === name);
  const staysPublic = isPublic && isPublicForm(app, saved) && saved.entity === entity;
  return staysPublic ? questionsOf(app, saved).fields : askableMembers(entity);
}

/** Whether a form can do without a field that names a person: it is filled in, or may stay empty. */
export const isSparePerson = (field: Field | undefined): boolean => field?.to === USER && !mustBeGiven(field);

function suggestedKeys(app: App, kind: ScreenKind, entity: Entity): YamlMap {
  const fields = declaredFields(entity).filter(({ multiple }) => !multiple);
  const choice = fields.find(isState) ?? fields.find(hasChoices);
  switch (kind) {
    case 'table':
      return {};
    case 'board':
      return {
        by: (choice ?? fields.find((field) => isPicked(field) && field !== entity.ownedBy?.via))?.name,
      };
    case 'calendar':
    case 'timeline': {
      const [from, ...later] = fields.filter(isDated);
      const to = later.find(({ name, type }) => type === from!.type && ENDING.test(name));
      // Every table has a link to who made the record, so a timeline never lacks rows.
      const rows = fields.find(({ target }) => target) ?? choice ?? entity.fields.get('created_by');
      const by = kind === 'timeline' ? rows?.name : undefined;
      return { from: from?.name, to: to?.name, by, color: choice?.name };
    }
    case 'form': {
      const all = askableMembers(entity);
      const asked = all.filter(
        (name) => !(isSparePerson(entity.fields.get(name)) && entity.fields.get(name)!.initial),
      );
      return { fields: asked.length < all.length && asked.length > 0 ? asked : undefined };
    }
    case 'record': {
      const lists = ownedLists(entity).map(({ name, label }) => [label, [name]] as [string, string[]]);
      const names = declaredFields(entity).map(({ name }) => name);
      const heading = lists.some(([label]) => label === entity.label)
        ? b.screens.record.details
        : entity.label;
      return { sections: { [heading]: names, ...Object.fromEntries(lists) } };
    }
    case 'pivot':
      return suggestedPivot(entity);
    case 'dashboard':
      return { tiles: suggestedTiles(app, entity) };
  }
}

/** The form for another kind or table, with all that still holds. A table has one record page, so that one is opened. */
export function recast(app: App, form: ScreenForm, kind: ScreenKind, wanted: Entity): ScreenForm {
  const tables = tablesFor(app, kind);
  const entity = tables.includes(wanted) ? wanted : tables[0]!;
  const page = kind === 'record' ? recordPageOf(app, entity) : undefined;
  if (page) return formOf(app, page)!;
  const { name, isImplied, label } = kindOf(form) === 'record' ? blankForm(entity) : form;
  const kept = givenEntries(form.keys).filter(
    ([key]) => key in SCREENS[kind].keys && (entity === form.entity || OF_ANY_TABLE.includes(key)),
  );
  // A board's columns are stages, which would make odd resources.
  const isOtherBy = isOverTime(kind) !== isOverTime(kindOf(form));
  // A table's columns are fields to show, and a pivot's are what it is split by.
  const isOtherColumns = (kind === 'pivot') !== (kindOf(form) === 'pivot');
  const keys = inUsualOrder({
    ...suggestedKeys(app, kind, entity),
    ...Object.fromEntries(
      kept.filter(([key]) => !(key === 'by' && isOtherBy) && !(key === 'columns' && isOtherColumns)),
    ),
    ...(form.isPublic && { roles: undefined }),
    type: kind,
    entity: kind === 'dashboard' ? undefined : entity.name,
  });
  const lacks = (kind === 'board' && !keys.by) || (isOverTime(kind) && !keys.from);
  const newField = lacks ? b.screens.newField.suggestion({ kind }) : null;
  return { name, isImplied, label, keys, entity, newField, isPublic: false, remedies: [] };
}

export const blankForm = (entity: Entity, keys: YamlMap = {}): ScreenForm => ({
  name: null,
  isImplied: false,
  label: '',
  keys,
  entity,
  newField: null,
  isPublic: false,
  remedies: [],
});

/** The form for a screen that the app has. */
export function formOf(app: App, name: string): ScreenForm | null {
  const screen = allScreens(app).find((one) => one.name === name);
  const table = impliedTables(app).find((one) => one.name === name);
  const declaration = table && declarationOf(app, table);
  const keys = declaration?.keys ?? keysAt(app, ['screens', name]);
  if (keys.type === undefined) return null;
  const entity = app.entities.get(textIn(keys.entity)) ?? tablesFor(app, 'table')[0]!;
  return {
    ...blankForm(entity, keys),
    name: declaration?.name ?? name,
    isImplied: table !== undefined,
    label: screen?.label ?? textIn(keys.label),
    isPublic: isPublicForm(app, screen),
  };
}

/** The typed label, or else one that no other screen has. */
export function labelOf(app: App, form: ScreenForm): string {
  if (form.label.trim()) return form.label.trim();
  const { entity } = form;
  const record = recordMessages(app.locale).noun(entity);
  const suggestion = b.screens.suggestedName({ kind: kindOf(form), plural: entity.plural, record });
  const taken = allScreens(app).flatMap(({ name, label }) => (name === form.name ? [] : label));
  let label = suggestion;
  for (let count = 2; taken.includes(label); count++) label = `${suggestion} ${count}`;
  return label;
}
