import type { Audience, Entity, RecordPart } from '../definition/model.ts';
import { and, FALSE, field, self, TRUE } from '../expression/build.ts';
import { substitute, type Expression } from '../expression/expression.ts';
import { whereAny, type Access } from './access.ts';

/** A line's changes are part of its parent's history, so it follows the parent's `history` unless it has its own. */
export function audienceOf(entity: Entity, part: RecordPart): Audience | null {
  const { audiences, ownedBy } = entity;
  if (audiences[part] || part === 'comments' || !ownedBy) return audiences[part];
  const parent = audienceOf(ownedBy.via.target, part);
  if (!parent?.where) return parent;
  return { ...parent, where: substitute(parent.where, 'self', field(self(entity), ownedBy.via)) };
}

/** The grants through which comments or history can be read, and any further condition. */
export function audienceTerms(
  access: Access,
  entity: Entity,
  part: RecordPart,
): { granted: Expression; where: Expression } {
  const audience = audienceOf(entity, part);
  const readable = access.rowCondition(entity);
  if (!audience) {
    // A comment can speak of any field, whereas history leaves out those that its reader may not read.
    const whole = access.grants(entity, 'read').filter((grant) => !grant.listsFields);
    return { granted: part === 'comments' ? whereAny(whole) : readable, where: TRUE };
  }
  const { roles, where } = audience;
  // `comments: false` turns comments off, but history is always kept, and an admin reads it.
  if (access.isAdmin)
    return { granted: part === 'comments' && roles?.length === 0 ? FALSE : TRUE, where: TRUE };
  const holdsRole = roles?.some((role) => access.roles.has(role)) ?? true;
  return { granted: holdsRole ? readable : FALSE, where: where ?? TRUE };
}

/**
 * The condition under which these roles may read a record's comments or history. It is the constant `TRUE` or
 * `FALSE` if that does not depend on the record. Like a grant it sees all data, and it never holds for a
 * record that they may not read.
 */
export function audienceCondition(access: Access, entity: Entity, part: RecordPart): Expression {
  const { granted, where } = audienceTerms(access, entity, part);
  return granted === FALSE ? FALSE : and([granted, where].filter((term) => term !== TRUE));
}
