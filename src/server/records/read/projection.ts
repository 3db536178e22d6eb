import { fieldOf, ownedLists, type Entity, type Field, type List } from '../../../core/definition/model.ts';
import type { Caller } from '../actor.ts';
import { splitPath, unknownMember } from './filter.ts';
import { badRequest } from '../../../core/protocol/problems.ts';

/** Which fields a caller asks for, and which refs and lists to expand. */
export interface ProjectionOptions {
  fields?: string[];
  expand?: string[];
  titles?: boolean;
}

/** The fields to fetch of an entity, and the refs and lists to follow from it. */
export interface Projection {
  entity: Entity;
  /** Null for all. */
  fields: Set<Field> | null;
  expanded: Map<Field | List, Projection>;
}

const wholeRecord = (entity: Entity): Projection => ({ entity, fields: null, expanded: new Map() });

function expand(shape: Projection, member: Field | List, parameter: string): Projection {
  const target = 'via' in member ? member.via.entity : member.target;
  if (!target) throw badRequest(`In ${parameter}: "${member.name}" is not a ref or a list.`);
  const inner = shape.expanded.get(member) ?? wholeRecord(target);
  shape.expanded.set(member, inner);
  if (!('via' in member)) shape.fields?.add(member);
  return inner;
}

function addLines(shape: Projection): void {
  for (const list of ownedLists(shape.entity)) addLines(expand(shape, list, 'expand'));
}

export function projectionOf(
  caller: Caller,
  entity: Entity,
  { fields, expand: paths = [] }: ProjectionOptions,
  withLines = false,
): Projection {
  const root = wholeRecord(entity);
  const memberOf = ({ entity }: Projection, name: string, parameter: string): Field | List => {
    const member = entity.fields.get(name) ?? entity.lists.get(name);
    if (!member) throw unknownMember(caller, entity, parameter, name);
    return member;
  };
  for (const path of fields ?? []) {
    const names = splitPath(caller, 'fields', path);
    names.reduce((shape, name, index) => {
      const member = memberOf(shape, name, 'fields');
      shape.fields ??= new Set([fieldOf(shape.entity, 'id')]);
      if ('via' in member || index < names.length - 1) return expand(shape, member, 'fields');
      shape.fields.add(member);
      return shape;
    }, root);
  }
  for (const path of paths) {
    splitPath(caller, 'expand', path).reduce(
      (shape, name) => expand(shape, memberOf(shape, name, 'expand'), 'expand'),
      root,
    );
  }
  if (withLines && !fields) addLines(root);
  return root;
}
