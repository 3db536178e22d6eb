import { isDeepStrictEqual } from 'node:util';
import type { Access } from '../../../core/access/access.ts';
import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import { ADMIN } from '../../../core/definition/names.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { Migration } from '../../../core/migration/compare.ts';
import { followView } from '../../../core/migration/follow-view.ts';
import { renamedScreens } from '../../../core/migration/renamed-screens.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { readGrouping, readSelection } from '../../../core/protocol/selection.ts';
import {
  allConditions,
  mapConditions,
  readView,
  UNAVAILABLE_CONDITION,
  writeView,
  type Condition,
} from '../../../core/protocol/table-view.ts';
import type { NewView, SavedView } from '../../../core/protocol/saved-views.ts';
import { localized } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import {
  findView,
  moveViews,
  removeView,
  rewriteViews,
  storeView,
  viewsOf,
  type StoredView,
} from './store.ts';
import { newId } from '../../records/ids.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import type { Actor } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';
import { requireReadable } from '../../records/read/reader.ts';

const MOST_EACH = 100;

function described(me: Me, { userId, ...view }: StoredView): SavedView {
  const mine = userId === me.id;
  return { ...view, mine, can_change: mine || me.roles.includes(ADMIN) };
}

function mayFollow(
  access: Access,
  entity: Entity | null | undefined,
  [name = '', ...rest]: string[],
): boolean {
  const field = entity?.fields.get(name);
  if (!field || !access.mayRead(field)) return false;
  return rest.length === 0 || mayFollow(access, field.target, rest);
}

/** A condition on a hidden field would reveal its values, so it is replaced by a placeholder. */
function withoutHidden(access: Access, entity: Entity, query: string): string {
  const view = readView(query);
  const mayName = (path: string): boolean => {
    const [first, ...rest] = path.split('.');
    if (first !== 'me') return path === 'today' || mayFollow(access, entity, path.split('.'));
    return rest.length === 0 || mayFollow(access, fieldOf(entity, 'created_by').target, rest);
  };
  const conditions = mapConditions(view.conditions, (condition) =>
    mayName(condition.path) && mayName(condition.other ?? 'me') ? condition : UNAVAILABLE_CONDITION,
  );
  const isWithinHidden = readSelection(view.within?.screen ?? '').narrowings.some(
    (one) => Array.isArray(one) && typeof one[0] === 'string' && !mayName(readGrouping(one[0]).path),
  );
  if (isWithinHidden)
    return writeView({ ...view, within: null, conditions: [...conditions, UNAVAILABLE_CONDITION] }).slice(1);
  const hidesSome = allConditions(conditions).includes(UNAVAILABLE_CONDITION);
  return hidesSome ? writeView({ ...view, conditions }).slice(1) : query;
}

/**
 * Puts hidden conditions back. Someone who renames a view sends back the placeholders that they got, which
 * must not replace the real conditions.
 */
function withHidden(query: string, stored: string): string {
  const [view, { conditions }] = [readView(query), readView(stored)];
  const isHidden = (condition: Condition): boolean => isDeepStrictEqual(condition, UNAVAILABLE_CONDITION);
  const given = allConditions(view.conditions);
  let position = 0;
  const asGiven = mapConditions(conditions, (condition) => {
    const sent = given[position++];
    return sent && isHidden(sent) ? sent : condition;
  });
  const isUnchanged = isDeepStrictEqual(asGiven, view.conditions);
  return isUnchanged && given.some(isHidden) ? writeView({ ...view, conditions }).slice(1) : query;
}

async function changeable(connection: Connection, me: Me, id: string): Promise<StoredView> {
  const view = looksLikeId(id) ? await findView(connection, me.id, id) : undefined;
  if (!view)
    throw new Refusal(
      'NOT_FOUND',
      localized((messages) => messages.noView),
    );
  if (!described(me, view).can_change)
    throw new Refusal(
      'FORBIDDEN',
      localized((messages) => messages.notYourView),
    );
  return view;
}

export function readableEntity(records: Records, actor: Actor, name: string): Entity {
  const entity = records.entity(actor, name);
  requireReadable(records.caller(actor), entity);
  return entity;
}

/** Rewrites everyone's views for a changed definition. Call it before the views' entities are renamed. */
export async function migrateViews(connection: Connection, migration: Migration): Promise<void> {
  for (const [from, to] of renamedScreens(migration.before, migration.after))
    await moveViews(connection, from, to);
  await rewriteViews(connection, (name, query) => {
    const entity = migration.before.entities.get(name);
    return entity ? followView(entity, query, migration.renameMap, migration.after) : query;
  });
}

/** Saved ways of looking at a table. One holds no records: whoever opens it sees what their own grants show. */
export class Views {
  constructor(private readonly database: Database) {}

  async list(me: Me, entity: Entity, access: Access): Promise<SavedView[]> {
    const views = await this.database.lookUp((connection) => viewsOf(connection, me.id, entity.name));
    return views.map((view) => described(me, { ...view, query: withoutHidden(access, entity, view.query) }));
  }

  save(me: Me, given: NewView, id?: string, key?: IdempotencyKey): Promise<SavedView> {
    return writeOnce(this.database, key, async (connection) => {
      const old = id === undefined ? undefined : await changeable(connection, me, id);
      const view = old
        ? { ...old, ...given, query: withHidden(given.query, old.query) }
        : { id: newId(), userId: me.id, ...given };
      const own = (await viewsOf(connection, me.id, view.entity)).filter(
        (other) => other.userId === me.id && other.id !== id,
      );
      if (own.length >= MOST_EACH)
        throw new Refusal(
          'TOO_LARGE',
          localized((messages) => messages.tooManyViews({ most: MOST_EACH })),
        );
      await storeView(connection, view);
      return described(me, { ...view, query: given.query });
    });
  }

  remove(me: Me, id: string, key?: IdempotencyKey): Promise<void> {
    return writeOnce(this.database, key, async (connection) =>
      removeView(connection, (await changeable(connection, me, id)).id),
    );
  }
}
