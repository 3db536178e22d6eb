import { ADMIN } from '../../../core/definition/names.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { AccessDetail, AccessEntry, AccessKind, Named } from '../../../core/protocol/access-log.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { Viewing } from '../../../core/protocol/handbook.ts';
import { invalid } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import {
  appendToAccessLog,
  findAccessEntry,
  listAccessEntries,
  updateAccessDetail,
  type AccessFilter,
} from '../../db/stores/access-log.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { newId } from '../../records/ids.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import type { Records } from '../../records/records.ts';
import { meOf, requireUser, userById, type Account } from '../auth/users.ts';

const VIEWING_MINUTES = 60;

/** Who does something to an account, and from where. */
export interface Source {
  by: Named | null;
  address: string | null;
  userAgent?: string;
}

export const COMMAND_LINE: Source = { by: null, address: null };

/** Call it in the transaction that makes the change, so that neither is kept without the other. */
export function logAccess(
  connection: Connection,
  kind: AccessKind,
  person: Named | null,
  { by, address }: Source,
  detail: AccessDetail = {},
): Promise<void> {
  const at = new Date().toISOString();
  return appendToAccessLog(connection, [{ id: newId(), at, kind, person, by, address, detail }]);
}

function asViewing({ id, at, by, person, address, detail }: AccessEntry): Viewing {
  return { id, at, until: detail.until!, admin: by!, person: person!, address: address! };
}

function asEntry({ id, at, until, admin, person, address }: Viewing): AccessEntry {
  return { id, at, kind: 'viewing', person, by: admin, address, detail: { until } };
}

/** Whom an admin is viewing the app as. The entry in the log is the only key to that, so no viewing goes unlogged. */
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

/** Sign-ins, changes to access, and the times that admins viewed the app as other people. */
export class AccessLog {
  constructor(private readonly database: Database) {}

  list(filter: AccessFilter, page: PageRequest): Promise<AccessEntry[]> {
    return this.database.lookUp((connection) => listAccessEntries(connection, filter, page));
  }

  person(records: Records, id: string): Promise<Account> {
    return this.database.lookUp((connection) => requireUser(records, connection, id));
  }

  begin(
    records: Records,
    admin: Me,
    personId: string,
    address: string,
    key?: IdempotencyKey,
  ): Promise<Viewing> {
    return writeOnce(this.database, key, async (connection) => {
      const { id, name, active } = await requireUser(records, connection, personId);
      const fault =
        id === admin.id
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
      };
      await appendToAccessLog(connection, [asEntry(viewing)]);
      return viewing;
    });
  }

  end(viewing: Viewing): Promise<void> {
    const ended = asEntry({ ...viewing, until: new Date().toISOString() });
    return this.database.write((connection) => updateAccessDetail(connection, ended));
  }

  async viewings(page: PageRequest): Promise<Viewing[]> {
    return (await this.list({ kinds: ['viewing'] }, page)).map(asViewing);
  }
}
