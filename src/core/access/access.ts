import { isForAdminOnly } from '../definition/built-in-fields.ts';
import {
  isWritable,
  type App,
  type Entity,
  type Field,
  type Grant,
  type List,
  type NamedQuery,
} from '../definition/model.ts';
import { ADMIN, ALWAYS_READABLE, PUBLIC } from '../definition/names.ts';
import { or, TRUE } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import { perObject } from '../per-object.ts';

export function covers(grant: Grant, member: string): boolean {
  return grant.covers?.has(member) ?? true;
}

/**
 * The condition under which any of the grants applies. It is the constant `TRUE` or `FALSE` if that does not
 * depend on the record.
 */
export function whereAny(grants: Grant[]): Expression {
  const conditions = grants.flatMap((grant) => grant.where ?? []);
  return conditions.length < grants.length ? TRUE : or(conditions);
}

/** What a set of roles may do. It knows grants, not records: conditions come back as expressions over `self`. */
export class Access {
  readonly roles: ReadonlySet<string>;
  readonly isAdmin: boolean;
  private readonly byEntity = new Map<Entity, Grant[]>();
  private readonly byPermission = perObject<Entity, Map<string, Grant[]>>(() => new Map());
  private readonly isShown = perObject((member: Field | List) => this.showing(member).length > 0);
  /** The fields that may be read on at least some records. */
  readonly readableFields = perObject((entity: Entity) =>
    [...entity.fields.values()].filter((field) => this.mayRead(field)),
  );
  private readonly conditions = new Map<Entity | Field | List, Expression>();
  private readonly sharedConditions = new Map<string, Expression>();

  constructor(
    readonly app: App,
    roleNames: string[],
  ) {
    this.roles = new Set([...roleNames, PUBLIC].flatMap((name) => [...(app.roles.get(name)?.holds ?? [])]));
    this.isAdmin = this.roles.has(ADMIN);
    for (const grant of [...this.roles].flatMap((name) => app.roles.get(name)?.grants ?? [])) {
      this.byEntity.set(grant.entity, [...(this.byEntity.get(grant.entity) ?? []), grant]);
    }
  }

  grants(entity: Entity, permission: string): Grant[] {
    const known = this.byPermission(entity);
    let grants = known.get(permission);
    if (!grants) {
      grants = (this.byEntity.get(entity) ?? []).filter((grant) => grant.can.has(permission));
      known.set(permission, grants);
    }
    return grants;
  }

  /** Whether the permission is held on at least some records. */
  may(permission: string, entity: Entity): boolean {
    return this.grants(entity, permission).length > 0;
  }

  mayCall({ roles }: NamedQuery, signedIn: boolean): boolean {
    return this.isAdmin || (roles?.some((role) => this.roles.has(role)) ?? signedIn);
  }

  hasAnyGrant(entity: Entity): boolean {
    return this.byEntity.has(entity);
  }

  /** Which records of the entity may be read. */
  rowCondition(entity: Entity): Expression {
    const condition = this.conditions.get(entity) ?? whereAny(this.grants(entity, 'read'));
    this.conditions.set(entity, condition);
    return condition;
  }

  /** Among the records that may be read, those on which the field or list may be. */
  memberCondition(member: Field | List): Expression {
    const condition = this.conditions.get(member) ?? this.findMemberCondition(member);
    this.conditions.set(member, condition);
    return condition;
  }

  /** Whether the field or list may be read on at least some records. */
  mayRead(member: Field | List): boolean {
    return this.isShown(member);
  }

  /** Whether the field is a list of links, some of which may lead to records that cannot be read. Those are left out of it. */
  hidesLinks({ multiple, target }: Field): boolean {
    return multiple === true && target !== undefined && this.rowCondition(target) !== TRUE;
  }

  /** Whether the field may be given, on create or on update, for at least some records. */
  mayWrite(permission: 'create' | 'update', field: Field): boolean {
    if (!isWritable(field) || (isForAdminOnly(field, permission === 'create') && !this.isAdmin)) return false;
    const grants = this.grants(field.entity, permission);
    if (field === field.entity.ownedBy?.via) return permission === 'create' && grants.length > 0;
    return grants.some((grant) => covers(grant, field.name));
  }

  /** Whether lines of this entity may be given to a new parent. */
  mayCreateWithParent(line: Entity): boolean {
    return this.grants(line, 'create').some((grant) => grant.inherited !== 'update');
  }

  private showing(member: Field | List): Grant[] {
    const grants = this.grants('via' in member ? member.via.target : member.entity, 'read');
    const linesDecide =
      'via' in member &&
      member.owned &&
      this.grants(member.via.entity, 'read').some((grant) => !grant.inherited);
    if (linesDecide || ALWAYS_READABLE.includes(member.name)) return grants;
    return grants.filter((grant) => covers(grant, member.name));
  }

  private findMemberCondition(member: Field | List): Expression {
    const entity = 'via' in member ? member.via.target : member.entity;
    const all = this.grants(entity, 'read');
    const showing = this.showing(member);
    if (all.length > 0 && showing.length === all.length) return TRUE;
    // Members that the same grants show share one condition, so that a query can test it once.
    const key = `${entity.name} ${showing.map((grant) => all.indexOf(grant)).join()}`;
    const condition = this.sharedConditions.get(key) ?? whereAny(showing);
    this.sharedConditions.set(key, condition);
    return condition;
  }
}

const known = perObject<App, Map<string, Access>>(() => new Map());

export function accessOf(app: App, roleNames: string[]): Access {
  const byRoles = known(app);
  const key = roleNames.length === 1 ? roleNames[0]! : roleNames.toSorted().join();
  return byRoles.get(key) ?? byRoles.set(key, new Access(app, roleNames)).get(key)!;
}
