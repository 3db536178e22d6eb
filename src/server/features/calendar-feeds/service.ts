import type { App } from '../../../core/definition/model.ts';
import { localized, recordMessages } from '../../../core/messages/topics.ts';
import type { Migration } from '../../../core/migration/compare.ts';
import { renamedScreens } from '../../../core/migration/renamed-screens.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { CalendarFeed, NewCalendarFeed } from '../../../core/protocol/calendar-feeds.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import { removeSecret, renameFeeds, secretsOf, type StoredSecret } from '../../db/stores/credentials.ts';
import { actorFor, type Caller } from '../../records/actor.ts';
import type { Definitions } from '../../records/definitions.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';
import { issueSecret, liveSecret, type Credential } from '../auth/service.ts';
import { meOf, userById } from '../users/service.ts';
import { calendarOf, readEntries } from './entries.ts';
import { writeCalendar } from './icalendar.ts';

const noFeed = (): Refusal =>
  new Refusal(
    'NOT_FOUND',
    localized((messages) => messages.noFeed),
  );

const described = ({ id, name, createdAt }: StoredSecret): CalendarFeed => ({
  id,
  screen: name!,
  created_at: createdAt,
});

async function remove(
  connection: Connection,
  me: Me,
  app: App,
  feed: StoredSecret,
  source: AccessOrigin,
): Promise<void> {
  await removeSecret(connection, feed);
  const screen = app.screens.find(({ name }) => name === feed.name)?.label;
  await logAccess(connection, 'feed_revoked', me, source, { screen });
}

export async function migrateFeeds(connection: Connection, { before, after }: Migration): Promise<void> {
  for (const [from, to] of renamedScreens(before, after)) await renameFeeds(connection, from, to);
}

/** Secret addresses at which calendar programs read one screen, as the person who subscribed. */
export class CalendarFeeds {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
  ) {}

  async list(me: Me): Promise<CalendarFeed[]> {
    return (await this.database.lookUp((connection) => secretsOf(connection, 'feed', me.id))).map(described);
  }

  async create(
    me: Me,
    caller: Caller,
    name: string,
    credential: Credential,
    source: AccessOrigin,
  ): Promise<NewCalendarFeed> {
    const calendar = calendarOf(caller, name);
    if (!calendar)
      throw new Refusal(
        'NOT_FOUND',
        localized((messages) => messages.noCalendar),
      );
    return this.database.write(async (connection) => {
      // A caller can hold a request open until after a reset or a deactivation.
      if (!(await liveSecret(connection, credential.kind, credential.secret)))
        throw new Refusal('UNAUTHENTICATED', (locale) => recordMessages(locale).signIn);
      for (const feed of await secretsOf(connection, 'feed', me.id))
        if (feed.name === name) await remove(connection, me, caller.app, feed, source);
      const issued = await issueSecret(connection, 'feed', me.id, { name });
      await logAccess(connection, 'feed_created', me, source, { screen: calendar.label });
      return { ...described(issued), path: `/api/feeds/${issued.secret}/calendar.ics` };
    });
  }

  revoke(me: Me, app: App, id: string, source: AccessOrigin, key?: IdempotencyKey): Promise<void> {
    return writeOnce(this.database, key, async (connection) => {
      const feed = (await secretsOf(connection, 'feed', me.id)).find((candidate) => candidate.id === id);
      if (!feed) throw noFeed();
      await remove(connection, me, app, feed, source);
    });
  }

  /** The person and their roles are looked up each time, so a change to either holds at once. */
  async read(secret: string, origin: string): Promise<string> {
    const { records, feed, user } = await this.database.lookUp(async (connection) => {
      const current = await this.definitions.current(connection);
      const found = await liveSecret(connection, 'feed', secret);
      return {
        records: current,
        feed: found,
        user: found && (await userById(current, connection, found.userId!)),
      };
    });
    if (!feed || !user?.active) throw noFeed();
    const actor = actorFor(meOf(user));
    const calendar = calendarOf(records.caller(actor), feed.name!);
    if (!calendar) throw noFeed();
    const entries = await records.read(actor, (reader) => readEntries(reader, calendar));
    return writeCalendar(`${calendar.label} · ${records.app.name}`, entries, origin);
  }
}
