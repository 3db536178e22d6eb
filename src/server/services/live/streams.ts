import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { aboutLimit } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Database } from '../../db/database.ts';
import { readFeed, type FeedEntry } from '../../db/stores/feed.ts';
import { log } from '../../log.ts';
import type { Actor } from '../../records/actor.ts';
import { eventsFor, type Event } from '../../records/read/events.ts';
import type { Records } from '../../records/records.ts';
import type { Credential, SignIns } from '../auth/sign-ins.ts';
import type { Definitions } from '../migrate/definitions.ts';

const POLL_MS = 150;
const HEARTBEAT_MS = 15_000;

export interface Listener {
  records: Records;
  actor: Actor;
  credential: Credential | null;
  /** With no events, it only shows that the stream is alive. */
  send(events: Event[]): void;
  end(): void;
}

/** The open event streams of this process. They follow the feed in the database, and so every process's writes. */
export class Streams {
  private readonly listeners = new Map<Listener, { heardAt: number }>();
  private loop: Promise<void> | null = null;
  private started: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly signIns: SignIns,
  ) {}

  /** Tells the listener `ready`, and from then on of everything that it may know. */
  async open(listener: Listener): Promise<void> {
    const { limits } = listener.records;
    if (this.listeners.size >= limits.eventStreams)
      throw new Refusal('BUSY', `Too many event streams are open. ${aboutLimit(limits, 'eventStreams')}`);
    this.listeners.set(listener, { heardAt: Date.now() });
    this.loop ??= this.follow();
    await this.started;
    listener.send([{ name: 'ready', data: {} }]);
  }

  close(listener: Listener): void {
    if (this.listeners.delete(listener)) listener.end();
  }

  async stop(): Promise<void> {
    this.closeAll();
    await this.loop;
  }

  private closeAll(): void {
    for (const listener of this.listeners.keys()) this.close(listener);
  }

  private async follow(): Promise<void> {
    const read = (cursor: string | null): ReturnType<typeof readFeed> =>
      this.database.lookUp((connection) => readFeed(connection, cursor));
    try {
      let feed = await (this.started = read(null));
      while (this.listeners.size > 0) {
        feed = await read(feed.cursor);
        await this.tellAll(feed.entries);
        await sleep(POLL_MS);
      }
    } catch (error) {
      // Listeners come back by themselves, and read again what they missed.
      if (!(error instanceof Refusal)) log.error({ err: error }, 'The event streams failed');
      this.closeAll();
    }
    this.loop = null;
  }

  private async tellAll(entries: FeedEntry[]): Promise<void> {
    const records = await this.definitions.current();
    const changedUsers = entries.flatMap((entry) =>
      'entity' in entry && entry.entity === 'user' ? ('id' in entry ? entry.id : '*') : [],
    );
    const byUser = new Map<string, Event[]>();
    for (const [listener, state] of this.listeners) {
      const { actor } = listener;
      const key = `${actor.me?.id} ${actor.roles.join()}`;
      if (entries.length > 0 && !byUser.has(key)) {
        byUser.set(key, await records.read(actor, (reader) => eventsFor(reader, entries)));
        await nextTurn();
      }
      const events = byUser.get(key) ?? [];
      const mayHaveChanged =
        records !== listener.records || changedUsers.some((id) => id === '*' || id === actor.me?.id);
      if (events.length === 0 && !mayHaveChanged && Date.now() - state.heardAt < HEARTBEAT_MS) continue;
      state.heardAt = Date.now();
      await this.tell(listener, records, events);
    }
  }

  /** Nothing is sent on the strength of a sign-in or a role that has ended since the stream was opened. */
  private async tell(listener: Listener, records: Records, events: Event[]): Promise<void> {
    const { credential, actor } = listener;
    const me = credential && (await this.signIns.identify(credential)).me;
    if (credential && !me) return this.close(listener);
    const isSame = records === listener.records && (me?.roles ?? []).join() === actor.roles.join();
    Object.assign(listener, { records, actor: { me, roles: me?.roles ?? [] } });
    listener.send(isSame ? events : [{ name: 'app', data: {} }]);
  }
}
