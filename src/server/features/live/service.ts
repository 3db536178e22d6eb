import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Database } from '../../db/database.ts';
import { readFeed, type FeedEntry } from '../../db/stores/feed.ts';
import { log } from '../../log.ts';
import { OPERATOR, type Actor } from '../../records/actor.ts';
import { eventsFor, type Event } from './events.ts';
import type { Records } from '../../records/records.ts';
import type { Credential, SignIns } from '../auth/service.ts';
import type { Definitions } from '../../records/definitions.ts';
import { StreamQuota } from './stream-quota.ts';

const POLL_MS = 150;
/**
 * The pause after a round is several times as long as the round took, to leave time for writes, but never
 * longer than this.
 */
const LONGEST_PAUSE_MS = 450;
const PAUSE_FACTOR = 5;
const HEARTBEAT_MS = 15_000;
const ROUTINE_CHECKS = 100;
const CHECKED_AT_ONCE = 4;
/** Shared out among the streams: how many changes of an entity one round names by their ids. */
const EVENTS_PER_ROUND = 20_000;
const FEWEST_NAMED = 20;
const NOTIFIED_AT_ONCE = 250;
const EVERYONE = '*';

/** The users whose sign-ins or roles the entry may have changed. */
function affectedUsers(entry: FeedEntry): string[] {
  if (entry.kind === 'revocation') return [entry.user];
  if (!('entity' in entry) || entry.entity !== 'user') return [];
  return ['id' in entry ? entry.id : EVERYONE];
}

export interface Listener {
  records: Records;
  actor: Actor;
  credential: Credential | null;
  /** Whose quota the stream counts against: a user's id, or a guest's address. */
  holder: string;
  /** An empty list sends a heartbeat. */
  send(events: Event[]): void;
  end(): void;
}

/** The open event streams of this process. They follow the feed in the database, and so every process's writes. */
export class Streams {
  private readonly listeners = new Map<Listener, { checkedAt: number }>();
  private readonly shares = new StreamQuota();
  private loop: Promise<void> | null = null;
  private started: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly signIns: SignIns,
  ) {}

  /** Sends `ready` to the listener, and from then on every event that it may see. */
  async open(listener: Listener): Promise<void> {
    this.shares.take(listener.holder, listener.actor.me === null, listener.records.limits);
    this.listeners.set(listener, { checkedAt: 0 });
    this.loop ??= this.follow();
    await this.started;
    listener.send([{ name: 'ready', data: {} }]);
  }

  close(listener: Listener): void {
    if (!this.listeners.delete(listener)) return;
    this.shares.release(listener.holder, listener.actor.me === null);
    listener.end();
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
        const records = await this.definitions.current();
        await this.checkAll(records, feed.entries);
        const started = performance.now();
        if (feed.entries.length > 0) await this.tell(records, feed.entries);
        await sleep(
          Math.min(LONGEST_PAUSE_MS, Math.max(POLL_MS, (performance.now() - started) * PAUSE_FACTOR)),
        );
      }
    } catch (error) {
      // Listeners come back by themselves, and read again what they missed.
      if (!(error instanceof Refusal)) log.error({ err: error }, 'The event streams failed');
      this.closeAll();
    }
    this.loop = null;
  }

  /** Checks the listeners' credentials again, so that nothing is sent under a sign-in or a role that has ended. */
  private async checkAll(records: Records, entries: FeedEntry[]): Promise<void> {
    const byCredential = new Map<string, Listener[]>();
    const inDoubt = new Set(entries.flatMap(affectedUsers));
    let routineChecks = ROUTINE_CHECKS;
    for (const [listener, state] of this.listeners) {
      const { actor, credential } = listener;
      const mayHaveChanged =
        records !== listener.records ||
        inDoubt.has(EVERYONE) ||
        inDoubt.has(actor.me?.id ?? '') ||
        // The end of a viewing is not in the feed, and neither is whether a sign-in ended just before its stream opened.
        (entries.length > 0 && credential?.viewing !== undefined) ||
        state.checkedAt === 0;
      if (!mayHaveChanged && (Date.now() - state.checkedAt < HEARTBEAT_MS || routineChecks-- <= 0)) continue;
      state.checkedAt = Date.now();
      const key = JSON.stringify(credential);
      if (!byCredential.has(key)) byCredential.set(key, []);
      byCredential.get(key)!.push(listener);
    }
    const waiting = byCredential.values();
    const checkInTurn = async (): Promise<void> => {
      for (const listeners of waiting) {
        const { credential } = listeners[0]!;
        const me = credential && (await this.signIns.identify(credential)).me;
        for (const listener of listeners) this.renew(listener, records, me);
      }
    };
    await Promise.all(Array.from({ length: CHECKED_AT_ONCE }, checkInTurn));
  }

  private renew(listener: Listener, records: Records, me: Actor['me']): void {
    const { credential, actor } = listener;
    if (!this.listeners.has(listener)) return;
    if (credential && !me) return this.close(listener);
    const isSame = records === listener.records && (me?.roles ?? []).join() === actor.roles.join();
    Object.assign(listener, { records, actor: { me, roles: me?.roles ?? [] } });
    listener.send(isSame ? [] : [{ name: 'app', data: {} }]);
  }

  private async tell(records: Records, entries: FeedEntry[]): Promise<void> {
    const byUser = new Map<string, Listener[]>();
    for (const [listener, { checkedAt }] of this.listeners) {
      if (checkedAt === 0) continue;
      const key = `${listener.actor.me?.id} ${listener.actor.roles.join()}`;
      if (!byUser.has(key)) byUser.set(key, []);
      byUser.get(key)!.push(listener);
    }
    const audiences = [...byUser.values()];
    const callers = audiences.map(([first]) => records.caller(first!.actor));
    const most = Math.max(FEWEST_NAMED, Math.floor(EVENTS_PER_ROUND / Math.max(1, this.listeners.size)));
    const events = await records.read(OPERATOR, ({ connection }) =>
      eventsFor(connection, callers, entries, most),
    );
    let told = 0;
    for (const [index, audience] of audiences.entries()) {
      for (const listener of events[index]!.length > 0 ? audience : []) {
        listener.send(events[index]!);
        if (++told % NOTIFIED_AT_ONCE === 0) await nextTurn();
      }
    }
  }
}
