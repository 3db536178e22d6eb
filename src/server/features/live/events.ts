import type { Access } from '../../../core/access/access.ts';
import { readersUnder, type Readers } from '../../../core/access/readers.ts';
import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import { equal, literal, path, TRUE } from '../../../core/expression/build.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { DATETIME } from '../../../core/expression/types.ts';
import type { Events } from '../../../core/protocol/live.ts';
import type { Connection } from '../../db/database.ts';
import type { FeedEntry } from '../../db/stores/feed.ts';
import type { Caller } from '../../records/actor.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { withReadable } from '../../records/read/audiences.ts';

export type Event = { [Name in keyof Events]: { name: Name; data: Events[Name] } }[keyof Events];

type AboutRecords = Extract<FeedEntry, { entity: string }>;

interface Readable {
  byAll: string[];
  byUser: Map<string, string[]>;
}

/** What has been committed to one entity's records. */
class EntityChanges {
  private readonly ids: string[];
  /** The position of each record's last entry in the feed. */
  private readonly places: Map<string, number>;
  private readonly changed = new Set<string>();
  private readonly commented = new Set<string>();
  /** Entries whose readers cannot be worked out from the record's current state. */
  private readonly special: AboutRecords[];
  private readonly byAccess = new Map<Access, Readable>();

  constructor(
    private readonly connection: Connection,
    private readonly entity: Entity,
    entries: AboutRecords[],
  ) {
    this.places = new Map(entries.flatMap((entry, place) => ('id' in entry ? [[entry.id, place]] : [])));
    this.ids = [...this.places.keys()];
    for (const entry of entries)
      if ('id' in entry) (entry.kind === 'comment' ? this.commented : this.changed).add(entry.id);
    this.special = entries.filter((entry) => entry.kind === 'many' || ('before' in entry && entry.before));
  }

  /**
   * If there are more than `most` changes, the last ones get an event each, and one event with no id stands
   * for the rest.
   */
  async eventsFor(caller: Caller, most: number): Promise<Event[]> {
    const readable = await this.readableBy(caller);
    const { lost, hasMany } = await this.specialFor(caller, readable);
    const changed = this.inOrder([...lost, ...readable.filter((id) => this.changed.has(id))]);
    const commented = await withReadable(
      { caller, connection: this.connection },
      'comments',
      this.entity,
      readable.filter((id) => this.commented.has(id)),
    );
    const entity = this.entity.name;
    return [
      ...[...(hasMany || changed.length > most ? [null] : []), ...changed.slice(-most)].map((id): Event => ({
        name: 'change',
        data: { entity, id },
      })),
      ...commented.map((id): Event => ({ name: 'comment', data: { entity, id } })),
    ];
  }

  private inOrder(ids: string[]): string[] {
    return ids.sort((a, b) => this.places.get(a)! - this.places.get(b)!);
  }

  private async readableBy(caller: Caller): Promise<string[]> {
    const { entity, ids } = this;
    const { access, actor } = caller;
    const condition = access.rowCondition(entity);
    if (condition === TRUE) return ids;
    const readers = actor.me && readersUnder(condition);
    if (!readers) {
      const query = { entity, ids, trash: 'too' as const, fields: [fieldOf(entity, 'id')] };
      return (await new UnitOfWork(caller, this.connection).selectVisible(query)).map(
        ({ id }) => id as string,
      );
    }
    if (!this.byAccess.has(access)) this.byAccess.set(access, await this.findReaders(caller, readers));
    const { byAll, byUser } = this.byAccess.get(access)!;
    return [...new Set([...byAll, ...(byUser.get(actor.me!.id) ?? [])])];
  }

  /** One query for all people with the same roles. Grants see all data. */
  private async findReaders(caller: Caller, { everyone, named }: Readers): Promise<Readable> {
    const { entity, ids } = this;
    const extras = [everyone, ...named.flatMap(({ when, who }) => [when, who])];
    const found = await new UnitOfWork(caller, this.connection).evaluateUnrestricted(entity, ids, extras);
    const readable: Readable = { byAll: [], byUser: new Map() };
    for (const id of ids) {
      const [isForAll, ...pairs] = found.get(id) ?? [];
      if (isForAll === true) readable.byAll.push(id);
      for (let index = 0; index < pairs.length; index += 2) {
        const user = pairs[index] === true ? pairs[index + 1] : null;
        if (typeof user !== 'string') continue;
        if (!readable.byUser.has(user)) readable.byUser.set(user, []);
        readable.byUser.get(user)!.push(id);
      }
    }
    return readable;
  }

  private async specialFor(
    caller: Caller,
    readable: string[],
  ): Promise<{ lost: Set<string>; hasMany: boolean }> {
    const { entity, special } = this;
    const found = { lost: new Set<string>(), hasMany: false };
    if (special.length === 0) return found;
    const condition = caller.access.rowCondition(entity);
    const unitOfWork = new UnitOfWork(caller, this.connection);
    const still = new Set(readable);
    const gone = special.flatMap((entry) => (entry.kind === 'change' && !still.has(entry.id) ? entry : []));
    await unitOfWork.preloadUnrestricted(
      entity,
      gone.map(({ id }) => id),
    );
    // Someone who has just lost a record would otherwise go on seeing it.
    for (const { id, before } of gone) {
      const row = await unitOfWork.unrestrictedRow(entity, id);
      if (row && (await holds(condition, unitOfWork.about(entity, { ...row, ...before }))))
        found.lost.add(id);
    }
    for (const { at } of special.filter((entry) => entry.kind === 'many')) {
      const where = [equal(path(entity, [fieldOf(entity, 'updated_at')]), literal(at, DATETIME))];
      const query = { entity, where, trash: 'too' as const, fields: [], limit: 1 };
      found.hasMany ||= condition === TRUE || (await unitOfWork.selectVisible(query)).length > 0;
    }
    return found;
  }
}

/** For each caller, the events about committed changes that they may see. All callers must be of one app. */
export async function eventsFor(
  connection: Connection,
  callers: Caller[],
  entries: FeedEntry[],
  most: number,
): Promise<Event[][]> {
  const noticed = new Set(entries.flatMap((entry) => (entry.kind === 'notice' ? entry.user : [])));
  const events = callers.map((): Event[] => []);
  const aboutRecords = entries.filter((entry) => 'entity' in entry);
  for (const name of new Set(aboutRecords.map((entry) => entry.entity))) {
    const entity = callers[0]?.app.entities.get(name);
    if (!entity) continue;
    const news = new EntityChanges(
      connection,
      entity,
      aboutRecords.filter((entry) => entry.entity === name),
    );
    for (const [index, caller] of callers.entries())
      if (caller.access.may('read', entity)) events[index]!.push(...(await news.eventsFor(caller, most)));
  }
  for (const [index, { actor }] of callers.entries())
    if (actor.me && noticed.has(actor.me.id)) events[index]!.push({ name: 'notice', data: {} });
  if (entries.some(({ kind }) => kind === 'proposal'))
    for (const [index, { access }] of callers.entries())
      if (access.isAdmin) events[index]!.push({ name: 'proposal', data: {} });
  return events;
}
