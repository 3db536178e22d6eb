import type { App, Entity, Field, Input, Ref } from '../definition/model.ts';
import { PUBLIC } from '../definition/names.ts';
import { operationsOf } from '../definition/parts.ts';
import { FALSE } from '../expression/build.ts';
import { isSetByEngine } from '../fields/field-types.ts';
import type {
  AppView,
  ConversationView,
  EntityView,
  FieldView,
  InputView,
  ListView,
} from '../protocol/app-view.ts';
import { recordMessages } from '../messages/topics.ts';
import type { Access } from './access.ts';
import { audienceCondition } from './audiences.ts';
import { usualColumns } from './columns.ts';
import { codeFields, detailFields } from './details.ts';
import { fieldsBehindConditions, usableSections } from './display.ts';
import { hasNoSum } from './no-sum.ts';
import { menuOf } from './screen-views.ts';
import { specOf } from './spec-of.ts';

/** An input with an `initial` is filled by the server when it is left out. */
function inputView(input: Input): InputView {
  if (input.table) return { ...specOf(input), columns: [...input.table.columns.values()].map(inputView) };
  return {
    ...specOf(input),
    ...(input.initial && { required: false, prefilled: true }),
    ...(input.showWhen && { conditional: true }),
  };
}

function fieldView(field: Field, access: Access): FieldView {
  const toMeasure = field.measuredBy?.path;
  return {
    ...specOf(field),
    system: field.system,
    computed: field.formula !== undefined,
    ...(hasNoSum(field) && { no_sum: true }),
    ...(toMeasure?.every((step) => access.mayRead(step)) && {
      measure_path: toMeasure.map(({ name }) => name),
    }),
    prefilled: field.default !== undefined || field.initial !== undefined || isSetByEngine(field),
    can: {
      read: access.mayRead(field),
      create: access.mayWrite('create', field),
      update: access.mayWrite('update', field),
    },
  };
}

function conversationView({ conversation, target }: Ref, access: Access): ConversationView | undefined {
  if (!conversation || !access.mayRead(conversation.text)) return undefined;
  const { text, author, at, replies } = conversation;
  const nameOf = (field: Field): string | null => (access.mayRead(field) ? field.name : null);
  const own = replies
    .filter(({ action }) => access.may(action.name, target))
    .map(({ action, input }) => ({ action: action.name, input: input.name }));
  return {
    text: text.name,
    author: nameOf(author),
    at: nameOf(at),
    replies: replies.length > 0 ? own : null,
  };
}

function listViews(via: Ref, access: Access): ListView[] {
  const { entity, target } = via;
  const list = [...target.lists.values()].find((candidate) => candidate.via === via);
  const owned = list?.owned ?? false;
  const creatable = owned && access.mayCreateWithParent(entity);
  const readable =
    access.may('read', entity) && (owned || access.mayRead(via)) && (!list || access.mayRead(list));
  if (!readable && !creatable) return [];
  const hasTwin = target.referrers.some((other) => other !== via && other.entity === entity);
  const label =
    list?.label ??
    (hasTwin || entity === target
      ? `${entity.plural} (${recordMessages(via.locale).noun({ label: via.label })})`
      : entity.plural);
  const name = list?.name ?? `${entity.name}.${via.name}`;
  return [
    {
      name,
      label,
      entity: entity.name,
      via: via.name,
      owned,
      named: list !== undefined,
      creatable,
      conversation: conversationView(via, access),
    },
  ];
}

function entityView(app: App, entity: Entity, access: Access, signedIn: boolean): EntityView {
  const fields = [...entity.fields.values()]
    .filter((field) => field.name !== 'id' && field.name !== 'version')
    .map((field) => fieldView(field, access))
    .filter(({ can }) => can.read || can.create || can.update);
  const lists = entity.referrers.flatMap((via) => listViews(via, access));
  const names = [...fields.filter((field) => !field.system), ...lists.filter((list) => list.owned)].map(
    ({ name }) => name,
  );
  const usable = new Set([...fields, ...lists].map(({ name }) => name));
  const sections = entity.sections
    ? usableSections(access, entity, (name) => usable.has(name)).map(({ label, items }) => ({ label, items }))
    : [{ label: null, items: names }].filter(({ items }) => items.length > 0);
  return {
    name: entity.name,
    label: entity.label,
    plural: entity.plural,
    help: entity.help,
    title: entity.title && usable.has(entity.title.name) ? entity.title.name : null,
    key: usable.has(entity.key.name) ? entity.key.name : 'id',
    codes: codeFields(entity, access).map(({ name }) => name),
    details: detailFields(app, entity, access).map(({ name }) => name),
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
    columns: usualColumns(app, entity, access),
    sections,
    shown_by: fieldsBehindConditions(access, entity),
    comments: signedIn && audienceCondition(access, entity, 'comments') !== FALSE,
  };
}

/** The part of the definition that these roles may read, write or run. */
export function describeApp(
  app: App,
  access: Access,
  signedIn: boolean,
): Omit<AppView, 'me' | 'language' | 'revision' | 'needs_admin' | 'sign_in'> {
  const { name, purpose, locale, timezone } = app;
  const actions = [...app.entities.values()].flatMap((entity) => [...entity.actions.values()]);
  const notifies = actions.some(({ steps }) => operationsOf(steps).some(({ kind }) => kind === 'notify'));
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
      .map((entity) => entityView(app, entity, access, signedIn)),
    screens: menuOf(app, access),
    calls: [...app.queries.values()]
      .filter((query) => access.mayCall(query, signedIn))
      .map((query) => ({
        name: query.name,
        label: query.label,
        help: query.help,
        input: [...query.input.values()].map(inputView),
      })),
    has_jobs: access.isAdmin && (notifies || app.webhooks.size > 0 || actions.some((action) => action.every)),
  };
}
