import { ADMIN } from '../../../core/definition/names.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { Viewing } from '../../../core/protocol/handbook.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import { endViewing, findViewing, listViewings, storeViewing } from '../../db/stores/access-log.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { newId } from '../../records/ids.ts';
import type { Records } from '../../records/records.ts';
import { meOf, userById, type Account } from './users.ts';

const VIEWING_MINUTES = 60;

/** Whom an admin is viewing the app as. The entry in the log is the only key to that, so no viewing goes unlogged. */
export async function viewedBy(
  admin: Me,
  id: string,
  records: Records,
  connection: Connection,
): Promise<{ me: Me; viewing: Viewing } | null> {
  const viewing =
    admin.roles.includes(ADMIN) && looksLikeId(id) ? await findViewing(connection, id) : undefined;
  if (viewing?.admin.id !== admin.id || viewing.until <= new Date().toISOString()) return null;
  const person = await userById(records, connection, viewing.person.id);
  return person?.active ? { me: meOf(person), viewing } : null;
}

async function requirePerson(records: Records, connection: Connection, id: string): Promise<Account> {
  const person = looksLikeId(id) ? await userById(records, connection, id) : null;
  if (!person) throw new Refusal('NOT_FOUND', 'There is no such user.');
  return person;
}

/** The times that admins viewed the app as other people. */
export class AccessLog {
  constructor(private readonly database: Database) {}

  person(records: Records, id: string): Promise<Account> {
    return this.database.lookUp((connection) => requirePerson(records, connection, id));
  }

  begin(records: Records, admin: Me, personId: string, address: string): Promise<Viewing> {
    return this.database.write(async (connection) => {
      const { id, name, active } = await requirePerson(records, connection, personId);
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
      await storeViewing(connection, viewing);
      return viewing;
    });
  }

  end(viewing: Viewing): Promise<void> {
    return this.database.write((connection) => endViewing(connection, viewing, new Date().toISOString()));
  }

  list(page: PageRequest): Promise<Viewing[]> {
    return this.database.lookUp((connection) => listViewings(connection, page));
  }
}
