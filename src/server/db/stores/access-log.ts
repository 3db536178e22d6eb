import type { AccessDetail, AccessEntry, AccessKind } from '../../../core/protocol/access-log.ts';
import { SIGN_IN_KINDS } from '../../../core/protocol/constants.ts';
import type { Connection } from '../database.ts';
import { join, sql, type Sql } from '../sql.ts';
import { newestFirst, type PageRequest } from './paging.ts';

export interface AccessFilter {
  /** An empty list selects all kinds. */
  kinds: readonly AccessKind[];
  personId?: string;
}

const COLUMNS = ['id', 'at', 'kind', 'user_id', 'subject_id', 'address', 'detail'];

const detailOf = ({ by, person, detail }: AccessEntry): string =>
  JSON.stringify({ by: by?.name, person: person?.name, ...detail });

const ofKinds = (kinds: readonly AccessKind[]): Sql =>
  sql`kind IN (${join(kinds.map((kind) => sql`${kind}`))})`;

async function select(connection: Connection, which: Sql): Promise<AccessEntry[]> {
  const rows = await connection.all(
    sql`SELECT id, at, kind, user_id, subject_id, address, detail FROM _access_log${which}`,
  );
  return rows.map(([id, at, kind, byId, personId, address, text]) => {
    const { by, person, ...detail } = JSON.parse(text as string) as AccessDetail &
      Record<'by' | 'person', string>;
    return {
      id,
      at,
      kind,
      person: personId === null ? null : { id: personId, name: person },
      by: byId === null ? null : { id: byId, name: by },
      address,
      detail,
    } as AccessEntry;
  });
}

export function appendToAccessLog(connection: Connection, entries: AccessEntry[]): Promise<void> {
  return connection.insert(
    '_access_log',
    COLUMNS.map((name) => ({ name, type: connection.dialect.types.text })),
    entries.map((entry) => {
      const { id, at, kind, by, person, address } = entry;
      return [id, at, kind, by?.id ?? null, person?.id ?? null, address, detailOf(entry)];
    }),
  );
}

export function updateAccessDetail(connection: Connection, entry: AccessEntry): Promise<void> {
  return connection.run(sql`UPDATE _access_log SET detail = ${detailOf(entry)} WHERE id = ${entry.id}`);
}

export async function findAccessEntry(
  connection: Connection,
  kind: AccessKind,
  id: string,
): Promise<AccessEntry | undefined> {
  return (await select(connection, sql` WHERE id = ${id} AND kind = ${kind}`))[0];
}

export function listAccessEntries(
  connection: Connection,
  { kinds, personId }: AccessFilter,
  page: PageRequest,
): Promise<AccessEntry[]> {
  const conditions = [
    ...(kinds.length > 0 ? [ofKinds(kinds)] : []),
    ...(personId ? [sql`subject_id = ${personId}`] : []),
  ];
  return select(connection, newestFirst(conditions, page));
}

/** Removes only old sign-ins. Changes to access are kept for ever. */
export function removeLoggedSignInsBefore(connection: Connection, moment: string): Promise<void> {
  return connection.run(sql`DELETE FROM _access_log WHERE ${ofKinds(SIGN_IN_KINDS)} AND at < ${moment}`);
}
