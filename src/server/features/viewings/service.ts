import { ADMIN } from '../../../core/definition/names.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { AccessEntry } from '../../../core/protocol/access-log.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { Viewing } from '../../../core/protocol/viewings.ts';
import { invalid } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import {
  appendToAccessLog,
  findAccessEntry,
  listAccessEntries,
  updateAccessDetail,
} from '../../db/stores/access-log.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { newId } from '../../records/ids.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import type { Records } from '../../records/records.ts';
import { meOf, requireUser, userById } from '../users/service.ts';
import type { Definitions } from '../../records/definitions.ts';

const VIEWING_MINUTES = 60;

type ViewingRequest = { user: string } & Pick<Viewing, 'draft' | 'roles'>;

function asViewing({ id, at, by, person, address, detail }: AccessEntry): Viewing {
  const { until, draft, roles } = detail;
  return { id, at, until: until!, admin: by!, person: person!, address: address!, draft, roles };
}

function asEntry({ id, at, admin, person, address, ...detail }: Viewing): AccessEntry {
  return { id, at, kind: 'viewing', person, by: admin, address, detail };
}

/**
 * Finds the person whom an admin is viewing the app as. It is read from the access log, so no viewing can go
 * unlogged.
 */
export async function viewedBy(
  admin: Me,
  id: string,
  records: Records,
  connection: Connection,
): Promise<{ me: Me; viewing: Viewing } | null> {
  const entry =
    admin.roles.includes(ADMIN) && looksLikeId(id)
      ? await findAccessEntry(connection, 'viewing', id)
      : undefined;
  const viewing = entry && asViewing(entry);
  if (viewing?.admin.id !== admin.id || viewing.until <= new Date().toISOString()) return null;
  const person = await userById(records, connection, viewing.person.id);
  return person?.active ? { me: meOf(person), viewing } : null;
}

/** The times that admins view the app as other people. They are kept in the access log. */
export class Viewings {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
  ) {}

  begin(
    admin: Me,
    { user, draft, roles }: ViewingRequest,
    address: string,
    key?: IdempotencyKey,
  ): Promise<Viewing> {
    return writeOnce(this.database, key, async (connection) => {
      const { id, name, active } = await requireUser(
        await this.definitions.current(connection),
        connection,
        user,
      );
      const fault =
        id === admin.id && !draft
          ? 'Choose someone other than yourself.'
          : !active && `${name} is deactivated, and sees nothing.`;
      if (fault) throw invalid([{ code: 'BAD_VALUE', field: 'user', message: fault }]);
      const now = Date.now();
      const viewing = {
        id: newId(),
        at: new Date(now).toISOString(),
        until: new Date(now + VIEWING_MINUTES * 60_000).toISOString(),
        admin: { id: admin.id, name: admin.name },
        person: { id, name },
        address,
        ...(draft && { draft, roles }),
      };
      await appendToAccessLog(connection, [asEntry(viewing)]);
      return viewing;
    });
  }

  end(viewing: Viewing): Promise<void> {
    const ended = asEntry({ ...viewing, until: new Date().toISOString() });
    return this.database.write((connection) => updateAccessDetail(connection, ended));
  }

  async list(page: PageRequest): Promise<Viewing[]> {
    const entries = await this.database.lookUp((connection) =>
      listAccessEntries(connection, { kinds: ['viewing'] }, page),
    );
    return entries.map(asViewing);
  }
}
