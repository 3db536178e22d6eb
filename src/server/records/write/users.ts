import type { Row } from '../../../core/definition/model.ts';
import { ADMIN } from '../../../core/definition/names.ts';
import { endSignIns } from '../../db/stores/credentials.ts';
import { listRecords } from '../read/list.ts';
import type { Transaction, Written } from './transaction.ts';

export const ACTIVE_ADMINS = `active && '${ADMIN}' in roles`;

const isActiveAdmin = (user: Row | null): boolean =>
  user?.active === true && (user.roles as string[]).includes(ADMIN);

/** What holds for users in every app: deactivation ends sign-ins for good, and the last active admin stays. */
export async function judgeUsers(
  transaction: Transaction,
  users: (Written & { id: string; row: Row })[],
): Promise<void> {
  const { workspace, caller } = transaction;
  for (const { id, old, row } of users)
    if (old?.active && !row.active) await endSignIns(await workspace.connection(), id);

  const demoted = users.find(({ old, row }) => isActiveAdmin(old) && !isActiveAdmin(row));
  if (!demoted) return;
  // Only an admin can have got this far, so their view is the whole table.
  const { items } = await listRecords(await workspace.reader(), caller.app.user, {
    filter: ACTIVE_ADMINS,
    fields: ['id'],
    limit: 1,
  });
  if (items.length > 0) return;
  const message = caller.words.lastAdmin;
  transaction.refuse(demoted, demoted.row.active ? 'roles' : 'active', { code: 'RULE_BROKEN', message });
}
