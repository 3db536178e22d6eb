import { defaultPath, isReservedPath } from '../definition/load-screens.ts';
import {
  declaredFields,
  type App,
  type Entity,
  type Field,
  type Input,
  type Ref,
  type Step,
  type TableScreen,
} from '../definition/model.ts';
import { inSentence, PUBLIC } from '../definition/names.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import type {
  AppView,
  ColumnView,
  EntityView,
  FieldView,
  ListView,
  ScreenView,
} from '../protocol/app-view.ts';
import type { Access } from './access.ts';

const DEFAULT_COLUMNS = 8;

export function specOf(input: Input): FieldSpec {
  const {
    name,
    label,
    help,
    type,
    required,
    min,
    max,
    pattern,
    scale,
    currency,
    unit,
    values,
    multiple,
    to,
    editable,
  } = input;
  const constraints = { min, max, pattern, scale, currency, unit, values, multiple, to, editable };
  return {
    name,
    label,
    help,
    type,
    required,
    default: input.default,
    ...constraints,
    limited: input.where && true,
  };
}

/** An input with an `initial` is filled by the server when it is left out. */
function inputView(input: Input): FieldSpec {
  return { ...specOf(input), required: input.required && input.initial === undefined };
}

function fieldView(field: Field, access: Access): FieldView {
  return {
    ...specOf(field),
    system: field.system,
    computed: field.formula !== undefined,
    prefilled:
      field.default !== undefined ||
      field.initial !== undefined ||
      ['state', 'sequence'].includes(field.type),
    can: {
      read: access.mayRead(field),
      create: access.mayWrite('create', field),
      update: access.mayWrite('update', field),
    },
  };
}

function listViews(via: Ref, access: Access): ListView[] {
  const { entity, target } = via;
  const list = [...target.lists.values()].find((candidate) => candidate.via === via);
  const owned = list?.owned ?? false;
  const creatable = owned && access.grants(entity, 'create').some((grant) => grant.inherited !== 'update');
  const readable =
    access.may('read', entity) && (owned || access.mayRead(via)) && (!list || access.mayRead(list));
  if (!readable && !creatable) return [];
  const hasTwin = target.referrers.some((other) => other !== via && other.entity === entity);
  const label =
    list?.label ??
    (hasTwin || entity === target ? `${entity.plural} (${inSentence(via.label)})` : entity.plural);
  const name = list?.name ?? `${entity.name}.${via.name}`;
  return [{ name, label, entity: entity.name, via: via.name, owned, named: list !== undefined, creatable }];
}

function columnViews(paths: Field[][], access: Access): ColumnView[] {
  const shown = paths.filter((path) => path.every((field) => access.mayRead(field)));
  const lastLabel = (path: Field[]): string => path.at(-1)?.label ?? '';
  return shown.map((path) => {
    const [before, last] = path.slice(-2);
    const isPlain =
      !last ||
      (last !== last.entity.title &&
        shown.every((other) => other === path || lastLabel(other) !== last.label));
    return {
      path: path.map((field) => field.name).join('.'),
      label: isPlain ? lastLabel(path) : `${before?.label} ${inSentence(last.label)}`,
    };
  });
}

function defaultColumns(entity: Entity, access: Access): ColumnView[] {
  const others = declaredFields(entity).filter(
    (field) => field !== entity.title && field.type !== 'longtext',
  );
  const states = others.filter((field) => field.type === 'state');
  const readable = [...(entity.title ? [entity.title] : []), ...others].filter((field) =>
    access.mayRead(field),
  );
  const chosen = readable.filter((field, index) => index < DEFAULT_COLUMNS || states.includes(field));
  const fields = chosen.length > 0 ? chosen : [entity.fields.get('created_at')!];
  return columnViews(
    fields.map((field) => [field]),
    access,
  );
}

function entityView(app: App, entity: Entity, access: Access): EntityView {
  const fields = [...entity.fields.values()]
    .filter((field) => field.name !== 'id' && field.name !== 'version')
    .map((field) => fieldView(field, access))
    .filter(({ can }) => can.read || can.create || can.update);
  const lists = entity.referrers.flatMap((via) => listViews(via, access));
  const names = [...fields.filter((field) => !field.system), ...lists.filter((list) => list.owned)].map(
    ({ name }) => name,
  );
  const usable = new Set([...fields, ...lists].map(({ name }) => name));
  const sections = (entity.sections ?? [{ label: null, items: names }])
    .map(({ label, items }) => ({ label, items: items.filter((item) => usable.has(item)) }))
    .filter(({ items }) => items.length > 0);
  const table = app.screens.find(
    (screen) => screen.entity === entity && screen.columns && !screen.where && !screen.roles,
  );
  return {
    name: entity.name,
    label: entity.label,
    plural: entity.plural,
    help: entity.help,
    title: entity.title && usable.has(entity.title.name) ? entity.title.name : null,
    key: usable.has(entity.key.name) ? entity.key.name : 'id',
    owned_by: entity.ownedBy?.via.name ?? null,
    can: {
      read: access.may('read', entity),
      create: access.may('create', entity),
      update: access.may('update', entity),
      delete: access.may('delete', entity) && entity !== app.user,
    },
    fields,
    lists,
    actions: [...entity.actions.values()]
      .filter((action) => access.may(action.name, entity))
      .map(({ name, label, help, state, from, to, input }) => ({
        name,
        label,
        help,
        state: state?.name ?? null,
        from,
        to,
        input: [...input.values()].map(inputView),
      })),
    columns: table?.columns ? columnViews(table.columns, access) : defaultColumns(entity, access),
    sections,
  };
}

/** The declared tables, then one for each entity that has none, unless it is a line or `user`. */
export function tableScreens(app: App): TableScreen[] {
  const taken = (path: string): boolean =>
    isReservedPath(path) || app.screens.some((screen) => screen.path === path);
  const implied = [...app.entities.values()]
    .filter(
      (entity) =>
        entity !== app.user && !entity.ownedBy && !app.screens.some((screen) => screen.entity === entity),
    )
    .map((entity): TableScreen => {
      const { name, plural: label, help } = entity;
      const path = taken(defaultPath(name)) ? `/r/${name}` : defaultPath(name);
      const unique = app.screens.some((screen) => screen.name === name) ? `${name}.table` : name;
      return {
        type: 'table',
        name: unique,
        label,
        help,
        path,
        entity,
        where: null,
        columns: null,
        sort: [],
        roles: null,
      };
    });
  return [...app.screens, ...implied];
}

function screenViews(screen: TableScreen, access: Access): ScreenView[] {
  const { type, name, label, help, path, entity, columns, roles } = screen;
  const inMenu = access.isAdmin || (roles?.some((role) => access.roles.has(role)) ?? true);
  if (!inMenu || !access.may('read', entity)) return [];
  const sort = screen.sort
    .filter((key) => key.path.every((field) => access.mayRead(field)))
    .map((key) => (key.descending ? '-' : '') + key.path.map((field) => field.name).join('.'));
  const shown = columns ? columnViews(columns, access) : defaultColumns(entity, access);
  return [{ type, name, label, help, path, entity: entity.name, columns: shown, sort }];
}

function hasNotice(steps: Step[]): boolean {
  return steps.some(({ deed }) => deed.kind === 'notify' || (deed.kind === 'do' && hasNotice(deed.steps)));
}

/** The definition as these roles meet it: nothing that they can neither read, write nor run. */
export function describeApp(
  app: App,
  access: Access,
  signedIn: boolean,
): Omit<AppView, 'me' | 'revision' | 'needs_admin'> {
  const { name, purpose, locale, timezone } = app;
  const actions = [...app.entities.values()].flatMap((entity) => [...entity.actions.values()]);
  const notifies = actions.some((action) => hasNotice(action.steps));
  return {
    name,
    purpose,
    locale,
    timezone,
    roles: [...app.roles.values()]
      .filter((role) => role.name !== PUBLIC && (access.isAdmin || access.roles.has(role.name)))
      .map((role) => ({ name: role.name, label: role.label, help: role.help })),
    entities: [...app.entities.values()]
      .filter((entity) => access.hasAnyGrant(entity))
      .map((entity) => entityView(app, entity, access)),
    screens: tableScreens(app).flatMap((screen) => screenViews(screen, access)),
    calls: [...app.queries.values()]
      .filter((query) => access.mayCall(query, signedIn))
      .map((query) => ({
        name: query.name,
        label: query.label,
        help: query.help,
        input: [...query.input.values()].map(inputView),
      })),
    has_notices: signedIn && notifies,
    has_jobs: access.isAdmin && (notifies || app.webhooks.size > 0 || actions.some((action) => action.every)),
  };
}
