import type { Cursor, Keys } from './cursor.ts';
import type { Loader } from './loader.ts';
import type { Audience, Entity } from './model.ts';
import { LOWER_SNAKE } from './names.ts';
import type { ENTITY } from './shapes.ts';

/** A single word is a role, unless the app has no such role and the entity has a field or a define of that name. */
function namesRoles({ app, faulty }: Loader, entity: Entity, cursor: Cursor): boolean {
  const { scalar } = cursor;
  if (typeof scalar !== 'string') return true;
  const isMember =
    entity.fields.has(scalar) || entity.defines.has(scalar) || faulty.has(`${entity.name}.${scalar}`);
  return app.roles.has(scalar) || (LOWER_SNAKE.test(scalar) && !isMember);
}

function readAudience(loader: Loader, entity: Entity, cursor: Cursor | undefined): Audience | null {
  if (!cursor) return null;
  if (typeof cursor.scalar === 'boolean') return { roles: cursor.scalar ? null : [], where: null };
  if (namesRoles(loader, entity, cursor)) {
    const roles = cursor.items().flatMap((item) => item.oneOf(loader.app.roles.keys(), 'role') ?? []);
    return { roles, where: null };
  }
  const place = `"${cursor.key}"`;
  return {
    roles: null,
    where: loader.condition(cursor, { entity, place, names: ['me'], emptiesDiffer: true }),
  };
}

/** Who reads an entity's comments and history. Conditions may read any field, so all fields must be loaded first. */
export function loadAudiences(loader: Loader, entity: Entity, keys: Keys<typeof ENTITY>): void {
  entity.audiences = {
    comments: readAudience(loader, entity, keys.comments),
    history: readAudience(loader, entity, keys.history),
  };
}
