import type { AccessDetail, AccessEntry, AccessKind, NamedUser } from '../../../core/protocol/access-log.ts';
import type { Connection, Database } from '../../db/database.ts';
import { appendToAccessLog, listAccessEntries, type AccessFilter } from '../../db/stores/access-log.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { newId } from '../../records/ids.ts';

/** Who does something to an account, and from where. */
export interface AccessOrigin {
  by: NamedUser | null;
  address: string | null;
  userAgent?: string;
  /** The language of their messages, if it differs from the app's. */
  language?: string;
}

export const COMMAND_LINE: AccessOrigin = { by: null, address: null };

/** Call it in the transaction that makes the change, so that neither is kept without the other. */
export function logAccess(
  connection: Connection,
  kind: AccessKind,
  person: NamedUser | null,
  { by, address }: AccessOrigin,
  detail: AccessDetail = {},
): Promise<void> {
  const at = new Date().toISOString();
  return appendToAccessLog(connection, [{ id: newId(), at, kind, person, by, address, detail }]);
}

/** Sign-ins, changes to access, and the times that admins viewed the app as other people. */
export class AccessLog {
  constructor(private readonly database: Database) {}

  list(filter: AccessFilter, page: PageRequest): Promise<AccessEntry[]> {
    return this.database.lookUp((connection) => listAccessEntries(connection, filter, page));
  }
}
