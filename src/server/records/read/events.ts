import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import { equal, literal, path, TRUE } from '../../../core/expression/build.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { DATETIME } from '../../../core/expression/types.ts';
import type { Events } from '../../../core/protocol/together.ts';
import type { FeedEntry } from '../../db/stores/feed.ts';
import { Workspace } from '../workspace.ts';
import type { Reader } from './reader.ts';

export type Event = { [Name in keyof Events]: { name: Name; data: Events[Name] } }[keyof Events];

type AboutRecords = Exclude<FeedEntry, { kind: 'notice' }>;

async function eventsAbout(workspace: Workspace, entity: Entity, entries: AboutRecords[]): Promise<Event[]> {
  const { access } = workspace.caller;
  const condition = access.rowCondition(entity);
  const query = { entity, trash: 'too' as const, fields: [fieldOf(entity, 'id')] };
  const ids = entries.flatMap((entry) => ('id' in entry ? entry.id : []));
  const readable = new Set(
    condition === TRUE ? ids : (await workspace.selectVisible({ ...query, ids })).map(({ id }) => id),
  );

  const concerns = async (entry: AboutRecords): Promise<boolean> => {
    if (entry.kind === 'comment')
      return readable.has(entry.id) && workspace.caller.actor.me !== null && access.mayComment(entity);
    if (entry.kind === 'many') {
      const where = [equal(path(entity, [fieldOf(entity, 'updated_at')]), literal(entry.at, DATETIME))];
      return condition === TRUE || (await workspace.selectVisible({ ...query, where, limit: 1 })).length > 0;
    }
    if (readable.has(entry.id) || !entry.before) return readable.has(entry.id);
    // Someone who has just lost a record would otherwise go on seeing it.
    const row = await workspace.row(entity, entry.id);
    return row !== null && holds(condition, workspace.about(entity, { ...row, ...entry.before }));
  };

  const events = new Map<string, Event>();
  for (const entry of entries) {
    const id = 'id' in entry ? entry.id : null;
    const event = {
      name: entry.kind === 'comment' ? 'comment' : 'change',
      data: { entity: entity.name, id },
    } as Event;
    if (await concerns(entry)) events.set(`${event.name} ${id}`, event);
  }
  return [...events.values()];
}

/** Of what has been committed, that which the caller may learn of. */
export async function eventsFor({ caller, connection }: Reader, entries: FeedEntry[]): Promise<Event[]> {
  const workspace = new Workspace(caller, connection);
  const aboutRecords = entries.filter((entry) => entry.kind !== 'notice');
  const events: Event[] = [];
  for (const name of new Set(aboutRecords.map((entry) => entry.entity))) {
    const entity = caller.app.entities.get(name);
    if (!entity || !caller.access.may('read', entity)) continue;
    events.push(
      ...(await eventsAbout(
        workspace,
        entity,
        aboutRecords.filter((entry) => entry.entity === name),
      )),
    );
  }
  const hasNotice = entries.some((entry) => entry.kind === 'notice' && entry.user === caller.actor.me?.id);
  return hasNotice ? [...events, { name: 'notice', data: {} }] : events;
}
