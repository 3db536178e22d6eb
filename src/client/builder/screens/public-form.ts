/** A form is open to anyone when the role `public` may create its records, and its `roles`, if any, include `public`. */
import { accessOf } from '../../../core/access/access.ts';
import { isInMenu } from '../../../core/access/screen-views.ts';
import {
  declaredFields,
  isRef,
  isWritable,
  type App,
  type Entity,
  type Ref,
} from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import type { FormScreen, Screen } from '../../../core/definition/screens.ts';
import { grantsOf, setGrants } from '../../../core/editing/access/permissions.ts';
import { namesIn, valueAt } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';

/** What a public form asks for. */
export interface Questions {
  entity: Entity;
  fields: string[];
}

const formsOf = (app: App): FormScreen[] => app.screens.filter((screen) => screen.type === 'form');

export function isPublicForm(app: App, screen: Screen | undefined): screen is FormScreen {
  const guest = accessOf(app, []);
  return screen?.type === 'form' && isInMenu(screen, guest) && guest.may('create', screen.entity);
}

function guestsMayGive(app: App, entity: Entity, name: string): boolean {
  const [guest, field] = [accessOf(app, []), entity.fields.get(name)];
  return field
    ? guest.mayWrite('create', field)
    : guest.mayCreateWithParent(entity.lists.get(name)!.via.entity);
}

/** With no list of its own, a public form asks for what the grant covers. */
export function questionsOf(app: App, { name, entity, fields }: FormScreen): Questions {
  const isListed = valueAt(app, ['screens', name, 'fields']) !== undefined;
  return { entity, fields: isListed ? fields : fields.filter((one) => guestsMayGive(app, entity, one)) };
}

/** The links that a form asks for, those of its lines too. */
export function linksIn({ entity, fields }: Questions): Ref[] {
  return fields
    .flatMap((name) => {
      const via = entity.lists.get(name)?.via;
      return via
        ? declaredFields(via.entity).filter((field) => field !== via)
        : (entity.fields.get(name) ?? []);
    })
    .filter(isWritable)
    .filter(isRef);
}

/** Lets a picker offer a table's records, and shows nothing of them but their names. */
const namesGrant = ({ name, title, key }: Entity): YamlMap => ({
  entity: name,
  can: ['read'],
  fields: [(title ?? key).name],
});

export const showNamesEdits = (entity: Entity): Edit[] => [
  { kind: 'append', path: ['roles', PUBLIC, 'grants'], value: namesGrant(entity) },
];

const askedOf = (forms: Questions[], entity: Entity): string[] => [
  ...new Set(forms.flatMap((form) => (form.entity === entity ? form.fields : []))),
];

function withoutCreating(grants: YamlMap[], entity: Entity): YamlMap[] {
  return grants.flatMap((grant): YamlMap[] => {
    if (grant.entity !== entity.name || !namesIn(grant.can).includes('create')) return [grant];
    const can = namesIn(grant.can).filter((permission) => permission !== 'create');
    return can.length > 0 ? [{ ...grant, can }] : [];
  });
}

function withQuestions(
  app: App,
  grants: YamlMap[],
  entity: Entity,
  before: string[],
  after: string[],
): YamlMap[] {
  const added = after.filter((name) => !before.includes(name) && !guestsMayGive(app, entity, name));
  // A grant that also lets them read must not grow with the form.
  const own = grants.find((grant) => grant.entity === entity.name && namesIn(grant.can).join() === 'create');
  if (!own)
    return added.length > 0 ? [...grants, { entity: entity.name, can: ['create'], fields: after }] : grants;
  const dropped = before.filter((name) => !after.includes(name));
  if (added.length + dropped.length === 0) return grants;
  const covered = own.fields ? namesIn(own.fields) : before;
  const fields = [...new Set([...covered.filter((name) => !dropped.includes(name)), ...after])];
  return grants.with(grants.indexOf(own), { ...own, fields, except: undefined });
}

/** The `roles` of a form that is for all who sign in, where its table is open to guests. */
export function signedInRoles(app: App): string[] {
  const roles = [...app.roles.keys()].filter((name) => name !== ADMIN && name !== PUBLIC);
  return roles.length > 0 ? roles : [ADMIN];
}

/**
 * Keeps the grants of `public` in step with the screen of this name, which from now on asks guests for `questions`, or
 * for nothing. Also tells the tables to which guests may then add.
 */
export function publicFormEdits(
  app: App,
  name: string,
  questions: Questions | null,
): { edits: Edit[]; isOpen: (entity: Entity) => boolean } {
  const open = formsOf(app).filter((form) => isPublicForm(app, form));
  const before = open.map((form) => questionsOf(app, form));
  const after = [
    ...before.filter((_, index) => open[index]!.name !== name),
    ...(questions ? [questions] : []),
  ];
  const hasForm = (forms: Questions[], entity: Entity): boolean =>
    forms.some((form) => form.entity === entity);

  let grants = grantsOf(app, PUBLIC);
  for (const entity of new Set([...before, ...after].map((form) => form.entity)))
    grants = hasForm(after, entity)
      ? withQuestions(app, grants, entity, askedOf(before, entity), askedOf(after, entity))
      : withoutCreating(grants, entity);
  const targetsOf = (forms: Questions[]): Entity[] => forms.flatMap(linksIn).map(({ target }) => target);
  const unused = targetsOf(before).filter((target) => !targetsOf(after).includes(target));
  grants = grants.filter((grant) => !unused.some((target) => isSameValue(grant, namesGrant(target))));

  // The new grant would open the table's other forms too.
  const others = formsOf(app).filter(
    (form) => form.name !== name && form.entity === questions?.entity && !form.roles && !open.includes(form),
  );
  return {
    edits: [
      ...setGrants(app, PUBLIC, grants),
      ...others.map((form): Edit => ({
        kind: 'set',
        path: ['screens', form.name, 'roles'],
        value: signedInRoles(app),
      })),
    ],
    isOpen: (entity) =>
      hasForm(after, entity) || (!hasForm(before, entity) && accessOf(app, []).may('create', entity)),
  };
}
