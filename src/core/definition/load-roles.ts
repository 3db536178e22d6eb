import { field, self } from '../expression/build.ts';
import { substitute } from '../expression/expression.ts';
import { aboutLimit } from '../limits.ts';
import { recordMessages } from '../messages/topics.ts';
import type { Cursor, Keys } from './cursor.ts';
import { isWellNamed, labelsOf, type Loader } from './loader.ts';
import { isForPeople, ownedLists, type App, type Entity, type Grant, type Role } from './model.ts';
import { ADMIN, PERMISSIONS, PUBLIC, USER } from './names.ts';
import { GRANT, ROLE } from './shapes.ts';

export type DeclaredRoles = Map<Role, Keys<typeof ROLE>>;

function newRole(name: string, keys: Keys<typeof ROLE>): Role {
  return { name, ...labelsOf(name, keys), holds: new Set([name]), grants: [] };
}

/** Names the roles, which the entity `user` and `has_role` need before any grant can be read. */
export function declareRoles({ app, limits }: Loader, section: Cursor | undefined): DeclaredRoles {
  const declared: DeclaredRoles = new Map();
  app.roles.set(ADMIN, { ...newRole(ADMIN, {}), help: recordMessages(app.locale).adminHelp });
  const cursors = section?.entries() ?? [];
  if (cursors.length > limits.roles)
    section?.reportKey('LIMIT', 'There are too many roles.', aboutLimit(limits, 'roles'));
  for (const cursor of cursors) {
    const keys = cursor.keys(ROLE);
    isWellNamed(cursor, 'a role');
    if (cursor.key === ADMIN) {
      (keys.grants ?? keys.includes)?.reportKey(
        'RESERVED_NAME',
        '"admin" is built in, and has every grant.',
        'Remove this.',
      );
    }
    const role = newRole(cursor.key, keys);
    app.roles.set(role.name, role);
    declared.set(role, keys);
  }
  if (!app.roles.has(PUBLIC)) app.roles.set(PUBLIC, newRole(PUBLIC, {}));
  return declared;
}

function permissionsOn(entity: Entity): string[] {
  return [...PERMISSIONS, ...[...entity.actions.values()].filter(isForPeople).map((action) => action.name)];
}

/** A written grant gives one for each entity that it names. */
function loadWrittenGrant(loader: Loader, role: Role, cursor: Cursor, position: number): Grant[] {
  const keys = cursor.keys(GRANT);
  const named = keys.entity?.isList ? keys.entity.items() : [keys.entity];
  if (named.length === 0) keys.entity?.report('BAD_VALUE', 'Name at least one entity.');
  const entities = new Set(named.flatMap((name) => loader.entity(name) ?? []));
  return [...entities].map((entity) => ({
    ...loadGrant(loader, entity, keys),
    written: { role: role.name, line: cursor.line, position },
  }));
}

function loadGrant(loader: Loader, entity: Entity, keys: Keys<typeof GRANT>): Omit<Grant, 'written'> {
  const permissions = permissionsOn(entity);
  const can = (keys.can?.items() ?? []).flatMap((item) => {
    if (entity.name === USER && item.scalar === 'delete')
      item.report('CONFLICT', 'Users are deactivated, never deleted.');
    const action = entity.actions.get(String(item.scalar));
    if (action && !isForPeople(action))
      return (
        item.report('CONFLICT', `"${action.name}" is a trigger or a timer, which people do not run.`) ?? []
      );
    return item.oneOf(permissions, `permission or action on ${entity.name} named`) ?? [];
  });
  if (keys.fields) keys.except?.reportKey('CONFLICT', 'Give "fields" or "except", not both.');
  const except = loader.members(keys.except, entity);
  const rest = [...entity.fields.keys(), ...entity.lists.keys()].filter((name) => !except.includes(name));
  const covers = keys.fields
    ? new Set(loader.members(keys.fields, entity))
    : keys.except
      ? new Set(rest)
      : null;
  const where = loader.condition(keys.where, {
    entity,
    place: 'a grant',
    names: ['me'],
    emptiesDiffer: true,
  });
  return {
    entity,
    can: new Set(can),
    where,
    covers,
    listsFields: keys.fields !== undefined,
    inherited: null,
  };
}

/** Copies a grant on a parent to its lines, so that the read and write paths need no special case for lines. */
function inheritedBy(parent: Grant, decidesItself: (line: Entity) => boolean): Grant[] {
  return ownedLists(parent.entity)
    .filter((list) => (parent.covers?.has(list.name) ?? true) && !decidesItself(list.via.entity))
    .flatMap(({ via }) => {
      const where = parent.where && substitute(parent.where, 'self', field(self(via.entity), via));
      const grantFor = (inherited: 'read' | 'create' | 'update', can: string[]): Grant[] =>
        parent.can.has(inherited)
          ? [
              {
                entity: via.entity,
                can: new Set(can),
                where,
                covers: null,
                listsFields: parent.listsFields,
                inherited,
                written: parent.written,
              },
            ]
          : [];
      const grants = [
        ...grantFor('read', ['read']),
        ...grantFor('create', ['create']),
        ...grantFor('update', ['create', 'update', 'delete']),
      ];
      return [...grants, ...grants.flatMap((grant) => inheritedBy(grant, decidesItself))];
    });
}

function resolveIncludes(app: App, declared: DeclaredRoles): void {
  const includable = [...app.roles.keys()].filter((name) => name !== ADMIN);
  const includes = new Map<string, string[]>();
  for (const [role, keys] of declared) {
    const named = (keys.includes?.items() ?? []).flatMap(
      (item) => item.oneOf(includable, 'role to include named') ?? [],
    );
    includes.set(role.name, named);
  }
  for (const [role, keys] of declared) {
    const reached = new Set(includes.get(role.name));
    for (const name of reached) includes.get(name)?.forEach((next) => reached.add(next));
    if (reached.has(role.name))
      keys.includes?.report('CYCLE', `"${role.name}" ends up including itself.`, 'Remove one of the links.');
    reached.forEach((name) => role.holds.add(name));
  }
}

export function loadGrants(loader: Loader, declared: DeclaredRoles): void {
  const { app, limits } = loader;
  // The work grows with the square of the number of roles.
  if (declared.size > limits.roles) return;
  resolveIncludes(app, declared);
  const written = new Map<string, Grant[]>();
  for (const [role, keys] of declared) {
    written.set(
      role.name,
      (keys.grants?.items() ?? []).flatMap((cursor, position) =>
        loadWrittenGrant(loader, role, cursor, position),
      ),
    );
  }
  for (const role of declared.keys()) {
    const held = [...role.holds].flatMap((name) => written.get(name) ?? []);
    const decidesItself = (line: Entity): boolean =>
      held.some(
        (grant) => grant.entity === line && PERMISSIONS.some((permission) => grant.can.has(permission)),
      );
    const own = written.get(role.name) ?? [];
    role.grants = [...own, ...own.flatMap((grant) => inheritedBy(grant, decidesItself))];
  }
  app.roles.get(ADMIN)!.grants = [...app.entities.values()].map((entity) => ({
    entity,
    can: new Set(permissionsOn(entity)),
    written: null,
    where: null,
    covers: null,
    listsFields: false,
    inherited: null,
  }));
}
