import type { Viewing } from '../../../core/protocol/handbook.ts';
import type { Connection } from '../database.ts';
import { sql, type Sql } from '../sql.ts';
import { newestFirst, type PageRequest } from './paging.ts';

const KIND = 'viewing';

/** Names are kept as they were, since a log must not change with its users. */
function detailOf({ until, admin, person }: Viewing): string {
  return JSON.stringify({ until, admin: admin.name, person: person.name });
}

async function select(connection: Connection, which: Sql): Promise<Viewing[]> {
  const rows = await connection.all(
    sql`SELECT id, at, user_id, subject_id, address, detail FROM _access_log${which}`,
  );
  return rows.map(([id, at, adminId, personId, address, detail]) => {
    const { until, admin, person } = JSON.parse(detail as string) as Record<string, string>;
    return {
      id,
      at,
      until,
      admin: { id: adminId, name: admin },
      person: { id: personId, name: person },
      address,
    } as Viewing;
  });
}

export function storeViewing(connection: Connection, viewing: Viewing): Promise<void> {
  const { id, at, admin, person, address } = viewing;
  return connection.run(
    sql`INSERT INTO _access_log VALUES (${id}, ${at}, ${KIND}, ${admin.id}, ${person.id}, ${address}, ${detailOf(viewing)})`,
  );
}

export function endViewing(connection: Connection, viewing: Viewing, until: string): Promise<void> {
  return connection.run(
    sql`UPDATE _access_log SET detail = ${detailOf({ ...viewing, until })} WHERE id = ${viewing.id}`,
  );
}

export async function findViewing(connection: Connection, id: string): Promise<Viewing | undefined> {
  return (await select(connection, sql` WHERE id = ${id} AND kind = ${KIND}`))[0];
}

export function listViewings(connection: Connection, page: PageRequest): Promise<Viewing[]> {
  return select(connection, newestFirst([sql`kind = ${KIND}`], page));
}
