import type { App, Row } from '../../../core/definition/model.ts';
import { fieldKey, parseSchemaKey, schemaKey } from '../../../core/definition/schema-keys.ts';
import { follow, NO_RENAMES, type RenameMap } from '../../../core/migration/rename-map.ts';
import type { AccessDetail } from '../../../core/protocol/access-log.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { emailKey } from '../../../core/text/email.ts';
import type { Connection } from '../../db/database.ts';
import { entityTable, systemTables, type WholeTable } from '../../db/dump.ts';
import { updateRow } from '../../db/entities/mutate.ts';
import { renameMapsAfter } from '../../db/stores/definitions.ts';
import { advanceSeries } from '../../db/stores/sequences.ts';
import { storedVersion } from '../../db/system-tables.ts';
import type { Manifest } from './archive.ts';
import { DELIVERY_COLUMNS, keepBackupSchedule, keepDeliveries } from './later-jobs.ts';
import { columnsOf, deleteRowsOfUsers, insertRows, rowsSince, rowsWithIds, systemTable } from './store.ts';

/*
 * A restore takes records back in time, but must not undo everything: access that was taken away since the backup stays
 * away, a number that was issued since is not issued again, and what was sent since is not sent again.
 */

const CREDENTIALS = ['_passwords', '_secrets', '_second_factors', '_identities'];
/** A transaction can begin before a backup's moment and commit after it. */
const MARGIN_MS = 24 * 60 * 60 * 1000;

type RevisionRenames = Awaited<ReturnType<typeof renameMapsAfter>>[number];

/** The rows of the database that is being replaced which must survive the restore. */
export interface LaterChanges {
  revisions: RevisionRenames[];
  /** By table. One that could not be read is missing. */
  rows: Map<string, Row[]>;
  isWhole: boolean;
}

/** From a `damaged` database it takes the tables that can be read. */
export async function readLaterChanges(
  connection: Connection,
  { made_at }: Manifest,
  { damaged = false } = {},
): Promise<LaterChanges> {
  const since = new Date(Math.min(Date.parse(made_at), Date.now()) - MARGIN_MS).toISOString();
  const later: LaterChanges = {
    revisions: await renameMapsAfter(connection, 0),
    rows: new Map(),
    isWhole: true,
  };
  const read = (table: WholeTable): Promise<Row[]> =>
    table.name === '_outbox'
      ? columnsOf(connection, table, DELIVERY_COLUMNS)
      : rowsSince(connection, table, table.name === '_access_log' ? since : undefined);
  for (const table of systemTables(await storedVersion(connection), connection.dialect)) {
    if (![...CREDENTIALS, '_sequences', '_access_log', '_outbox', '_marks'].includes(table.name)) continue;
    try {
      later.rows.set(table.name, await read(table));
    } catch (error) {
      if (!damaged) throw error;
      later.isWhole = false;
    }
  }
  return later;
}

/**
 * The renames that lead from the backup's names to those of the replaced database, by way of the last revision that both
 * had. Null where they had none, and so are different apps.
 */
function renamesBetween(restored: RevisionRenames[], replaced: RevisionRenames[]): RenameMap[] | null {
  const shared =
    restored.findLastIndex(({ appliedAt }, index) => replaced[index]?.appliedAt === appliedAt) + 1;
  if (shared === 0) return null;
  const undone = restored.slice(shared).map(({ became }): RenameMap => {
    const pairs = Object.entries(became).flatMap(([old, fresh]) => (fresh ? [[fresh, old] as const] : []));
    return { ...NO_RENAMES, became: Object.fromEntries(pairs) };
  });
  return [...undone.reverse(), ...replaced.slice(shared)];
}

async function keepSequences(
  connection: Connection,
  app: App,
  later: LaterChanges,
  renames: RenameMap[],
): Promise<void> {
  const fields = [...app.entities.values()].flatMap((entity) => [...entity.fields.values()]);
  const byLaterName = new Map(fields.map((field) => [fieldKey(field), field]));
  for (const field of fields) {
    const renamed = follow(fieldKey(field), renames);
    if (renamed) byLaterName.set(renamed.thing, field);
  }
  for (const { entity, field: name, series, last } of later.rows.get('_sequences') ?? []) {
    const field = byLaterName.get(schemaKey('field', name as string, entity as string));
    if (field) await advanceSeries(connection, field, series as string, last as number);
  }
}

/** Adds the entries of the access log that the backup lacks, and gives them by the person whom they are about. */
async function keepAccessLog(connection: Connection, later: LaterChanges): Promise<Map<string, Row[]>> {
  const recent = later.rows.get('_access_log') ?? [];
  const ids = recent.map(({ id }) => id as string);
  const known = await rowsWithIds(connection, systemTable(connection, '_access_log'), ids);
  const knownIds = new Set(known.map(({ id }) => id));
  const fresh = recent.filter(({ id }) => !knownIds.has(id));
  await insertRows(connection, '_access_log', fresh);
  const byPerson = new Map<string, Row[]>();
  for (const entry of fresh) {
    const person = entry.subject_id as string | null;
    if (person) (byPerson.get(person) ?? byPerson.set(person, []).get(person)!).push(entry);
  }
  return byPerson;
}

/** Whether the last change that touched the role took it away, under any name that it has had since the backup. */
function wasTakenAway(role: string, entries: Row[], renameMaps: RenameMap[]): boolean {
  const names = [role];
  for (const renameMap of renameMaps) {
    const renamed = follow(schemaKey('role', names.at(-1)!), [renameMap]);
    if (!renamed) break;
    names.push(parseSchemaKey(renamed.thing).name);
  }
  const holds = (roles: string[] = []): boolean => roles.some((name) => names.includes(name));
  const last = entries
    .filter(({ kind }) => kind === 'roles_changed')
    .map(({ detail }) => JSON.parse(detail as string) as AccessDetail)
    .findLast(({ old_roles, roles }) => holds(old_roles) !== holds(roles));
  return last !== undefined && !holds(last.roles);
}

/** Whoever reads a person's mail can reset their password, so a new address stays, unless the backup gives it to another. */
async function keepAddresses(connection: Connection, app: App, entriesOf: Map<string, Row[]>): Promise<void> {
  const users = await columnsOf(connection, entityTable(app.user, connection.dialect), ['id', 'email']);
  const taken = new Set(users.map(({ email }) => emailKey(email as string)));
  for (const user of users) {
    const change = entriesOf.get(user.id as string)?.findLast(({ kind }) => kind === 'email_changed');
    const email = change && (JSON.parse(change.detail as string) as AccessDetail).email;
    if (!email || taken.has(emailKey(email))) continue;
    taken.add(emailKey(email));
    await updateRow(connection, app.user, user.id as string, { email });
  }
}

/** Call this once the backup is loaded. Gives the addresses of the people who have less access than the backup gave them. */
export async function keepLaterChanges(
  connection: Connection,
  app: App,
  later: LaterChanges,
): Promise<string[]> {
  const renames = renamesBetween(await renameMapsAfter(connection, 0), later.revisions);
  if (!renames) return [];
  await keepSequences(connection, app, later, renames);
  await keepDeliveries(connection, app, later.rows.get('_outbox') ?? []);
  await keepBackupSchedule(connection, later.rows.get('_marks') ?? []);

  const entriesOf = await keepAccessLog(connection, later);
  await keepAddresses(connection, app, entriesOf);
  const users = await rowsWithIds(connection, entityTable(app.user, connection.dialect), [
    ...entriesOf.keys(),
  ]);
  const [restricted, inactive] = [[] as string[], new Set<FieldValue>()];
  for (const user of users) {
    const [entries, held] = [entriesOf.get(user.id as string)!, (user.roles ?? []) as string[]];
    const lastSwitch = entries.findLast(({ kind }) => kind === 'deactivated' || kind === 'reactivated');
    const active = user.active === true && lastSwitch?.kind !== 'deactivated';
    const roles = held.filter((role) => !wasTakenAway(role, entries, renames));
    if (!active) inactive.add(user.id!);
    if (active === user.active && roles.length === held.length) continue;
    await updateRow(connection, app.user, user.id as string, { active, roles });
    restricted.push(user.email as string);
  }

  // Every change to a person's ways of signing in is logged, so those of everyone else are as the backup has them.
  const ids = new Set(users.map(({ id }) => id as string));
  for (const name of CREDENTIALS) {
    // Secrets that cannot be read count as revoked: people sign in again, and make new tokens.
    const rows = later.rows.get(name) ?? (name === '_secrets' ? [] : null);
    if (!rows) continue;
    const kept = rows.filter(
      ({ user_id }) => ids.has(user_id as string) && !(name === '_secrets' && inactive.has(user_id!)),
    );
    await deleteRowsOfUsers(connection, name, [...ids]);
    await insertRows(connection, name, kept);
  }
  return restricted;
}
