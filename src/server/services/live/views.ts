import type { Entity } from '../../../core/definition/model.ts';
import { ADMIN } from '../../../core/definition/names.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { NewView, SavedView } from '../../../core/protocol/together.ts';
import { said } from '../../../core/words/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import { findView, removeView, storeView, viewsOf, type StoredView } from '../../db/stores/views.ts';
import { newId } from '../../records/ids.ts';

const MOST_EACH = 100;

function described(me: Me, { userId, ...view }: StoredView): SavedView {
  const mine = userId === me.id;
  return { ...view, mine, can_change: mine || me.roles.includes(ADMIN) };
}

async function changeable(connection: Connection, me: Me, id: string): Promise<StoredView> {
  const view = looksLikeId(id) ? await findView(connection, me.id, id) : undefined;
  if (!view)
    throw new Refusal(
      'NOT_FOUND',
      said((words) => words.noView),
    );
  if (!described(me, view).can_change)
    throw new Refusal(
      'FORBIDDEN',
      said((words) => words.notYourView),
    );
  return view;
}

/** Saved ways of looking at a table. One holds no records: whoever opens it sees what their own grants show. */
export class Views {
  constructor(private readonly database: Database) {}

  async list(me: Me, entity: Entity): Promise<SavedView[]> {
    const views = await this.database.lookUp((connection) => viewsOf(connection, me.id, entity.name));
    return views.map((view) => described(me, view));
  }

  save(me: Me, given: NewView, id?: string): Promise<SavedView> {
    return this.database.write(async (connection) => {
      const view = {
        ...(id === undefined ? { id: newId(), userId: me.id } : await changeable(connection, me, id)),
        ...given,
      };
      const own = (await viewsOf(connection, me.id, view.entity)).filter(
        (other) => other.userId === me.id && other.id !== id,
      );
      if (own.length >= MOST_EACH)
        throw new Refusal(
          'TOO_LARGE',
          said((words) => words.tooManyViews(MOST_EACH)),
        );
      await storeView(connection, view);
      return described(me, view);
    });
  }

  remove(me: Me, id: string): Promise<void> {
    return this.database.write(async (connection) =>
      removeView(connection, (await changeable(connection, me, id)).id),
    );
  }
}
