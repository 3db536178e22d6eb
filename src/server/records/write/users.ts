import type { Row } from '../../../core/definition/model.ts';
import { ADMIN } from '../../../core/definition/names.ts';
import type { AccessDetail, AccessEntry, AccessKind } from '../../../core/protocol/access-log.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import { appendToAccessLog } from '../../db/stores/access-log.ts';
import { removeLinks, removeSecretsOf } from '../../db/stores/credentials.ts';
import { PROVIDER } from '../actor.ts';
import { newId } from '../ids.ts';
import { listRecords } from '../read/list.ts';
import type { Transaction, WrittenRecord } from './transaction.ts';

export const ACTIVE_ADMINS = `active && '${ADMIN}' in roles`;

const isActiveAdmin = (user: Row | null): boolean =>
  user?.active === true && (user.roles as string[]).includes(ADMIN);

type WrittenUser = WrittenRecord & { id: string; row: Row };

type UserChange = [AccessKind, AccessDetail];

function changesToAccess({ old, row }: WrittenUser): UserChange[] {
  const { email, roles } = row as unknown as Me;
  if (!old) return [['user_added', { email, roles }]];
  const before = old as unknown as Me;
  const changes: UserChange[] = [];
  if (before.roles.toSorted().join() !== roles.toSorted().join())
    changes.push(['roles_changed', { old_roles: before.roles, roles }]);
  if (before.email !== email) changes.push(['email_changed', { old_email: before.email, email }]);
  if (old.active !== row.active) changes.push([row.active ? 'reactivated' : 'deactivated', {}]);
  return changes;
}

/**
 * Deactivation ends a user's sign-ins, tokens and links. So does reactivation, for any that an earlier release or an old
 * backup has left them with. A link also ends with the address that it was meant for.
 */
async function endCredentials(
  { unitOfWork }: Transaction,
  { id, old, row }: WrittenUser,
): Promise<UserChange[]> {
  if (!old) return [];
  if (old.email !== row.email) await removeLinks(await unitOfWork.connection(), id);
  if (old.active === row.active) return [];
  const tokens = await removeSecretsOf(await unitOfWork.connection(), id);
  return tokens.map((token) => ['token_revoked', { token }]);
}

async function applyChangesToAccess(transaction: Transaction, users: WrittenUser[]): Promise<void> {
  const { unitOfWork, caller } = transaction;
  const entries: AccessEntry[] = [];
  for (const user of users) {
    const changes = [...changesToAccess(user), ...(await endCredentials(transaction, user))];
    entries.push(
      ...changes.map(([kind, detail]): AccessEntry => ({
        id: newId(),
        at: caller.evalContext.now,
        kind,
        person: { id: user.id, name: user.row.name as string },
        by: caller.actor.me,
        address: null,
        detail: caller.actor === PROVIDER ? { ...detail, method: 'provider' } : detail,
      })),
    );
  }
  if (entries.length > 0) await appendToAccessLog(await unitOfWork.connection(), entries);
}

/**
 * What holds for users in every app: changes to access are logged, deactivation ends every credential for good, and the
 * last active admin stays.
 */
export async function checkUsers(transaction: Transaction, users: WrittenUser[]): Promise<void> {
  const { unitOfWork, caller } = transaction;
  if (transaction.violations.length === 0) await applyChangesToAccess(transaction, users);

  const demoted = users.find(({ old, row }) => isActiveAdmin(old) && !isActiveAdmin(row));
  if (!demoted) return;
  // Only an admin can have got this far, so their view is the whole table.
  const { items } = await listRecords(await unitOfWork.reader(), caller.app.user, {
    filter: ACTIVE_ADMINS,
    fields: ['id'],
    limit: 1,
  });
  if (items.length > 0) return;
  const message = caller.messages.lastAdmin;
  transaction.refuse(demoted, demoted.row.active ? 'roles' : 'active', { code: 'RULE_BROKEN', message });
}
