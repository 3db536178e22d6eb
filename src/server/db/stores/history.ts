import { perObject } from '../../../core/per-object.ts';
import type { ChangeKind, FieldValue } from '../../../core/protocol/records.ts';
import type { Connection } from '../database.ts';
import type { SqlColumn, Dialect } from '../dialect.ts';
import type { FirstRows } from '../first-rows.ts';
import { digits, sql, type Sql } from '../sql.ts';

export interface HistoryRow {
  recordId: string;
  version: number;
  entity: string;
  at: string;
  userId: string | null;
  kind: ChangeKind;
  action: string | null;
  /** Old and new value by field. */
  changes: Record<string, [FieldValue, FieldValue]>;
  /** For a line: the version of its parent that this change is part of. */
  parent: { id: string; version: number } | null;
  /** The revision of the definition whose names this entry uses. */
  revision: number;
}

const COLUMNS =
  'record_id version entity at user_id kind action changes parent_id parent_version revision'.split(' ');

const columnsIn = perObject(({ types }: Dialect): SqlColumn[] =>
  COLUMNS.map((name) => ({ name, type: /version|revision/.test(name) ? types.integer : types.text })),
);

export function appendHistory(connection: Connection, rows: HistoryRow[]): Promise<void> {
  return connection.insert(
    '_history',
    columnsIn(connection.dialect),
    rows.map(({ recordId, version, entity, at, userId, kind, action, changes, parent, revision }) => [
      recordId,
      BigInt(version),
      entity,
      at,
      userId,
      kind,
      action,
      JSON.stringify(changes),
      parent && parent.id,
      parent && BigInt(parent.version),
      BigInt(revision),
    ]),
  );
}

const TEXTS = COLUMNS.map((name) => name === 'changes');

async function historyWhere(
  connection: Connection,
  rest: Sql,
  bytes: number,
): Promise<FirstRows<HistoryRow>> {
  const statement = sql`
    SELECT record_id, version, entity, at, user_id, kind, action, changes, parent_id, parent_version, revision
    FROM _history WHERE ${rest}`;
  const found = await connection.first(statement, bytes, TEXTS);
  const rows = found.rows.map(
    ([recordId, version, entity, at, userId, kind, action, changes, parentId, parentVersion, revision]) => ({
      ...({ recordId, entity, at, userId, kind, action } as HistoryRow),
      version: Number(version),
      revision: Number(revision),
      changes: JSON.parse(changes as string) as HistoryRow['changes'],
      parent: parentId === null ? null : { id: parentId as string, version: Number(parentVersion) },
    }),
  );
  return { ...found, rows };
}

/**
 * A record's entries before a version, newest first, up to and including the one that takes their size past
 * `bytes`.
 */
export async function historyBefore(
  connection: Connection,
  id: string,
  version: number,
  { limit, bytes }: { limit: number; bytes: number },
): Promise<HistoryRow[]> {
  const rest = sql`record_id = ${id} AND version < ${BigInt(version)} ORDER BY version DESC LIMIT ${digits(limit)}`;
  return (await historyWhere(connection, rest, bytes)).rows;
}

/** The first entries of a record's lines within a range of its versions, those of the newest version first. */
export function historyOfLines(
  connection: Connection,
  id: string,
  { from, to, bytes }: { from: number; to: number; bytes: number },
): Promise<FirstRows<HistoryRow>> {
  const range = sql`parent_version BETWEEN ${BigInt(from)} AND ${BigInt(to)}`;
  return historyWhere(
    connection,
    sql`parent_id = ${id} AND ${range} ORDER BY parent_version DESC, record_id`,
    bytes,
  );
}

export async function idsWithHistory(connection: Connection, ids: string[]): Promise<string[]> {
  const among = connection.dialect.amongIds(sql`record_id`, ids);
  const rows = await connection.all(sql`SELECT DISTINCT record_id FROM _history WHERE ${among}`);
  return rows.map(([id]) => id as string);
}
