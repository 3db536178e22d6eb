import { looksLikeId } from '../../../core/fields/ref.ts';
import { isStorableText } from '../../../core/fields/text.ts';
import { perObject } from '../../../core/per-object.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { localized } from '../../../core/messages/topics.ts';
import type { Connection } from '../../db/database.ts';
import { OPERATOR } from '../../records/actor.ts';
import { fetchPage } from '../../records/read/fetch.ts';
import { listRecords } from '../../records/read/list.ts';
import { projectionOf } from '../../records/read/projection.ts';
import type { Records } from '../../records/records.ts';
import { ACTIVE_ADMINS } from '../../records/write/users.ts';

export type Account = Me & { active: boolean };

const fields = ['name', 'email', 'roles', 'active'];
const accountShape = perObject((records: Records) =>
  projectionOf(records.caller(OPERATOR), records.app.user, { fields }),
);
const asAccount = (record: RecordJson | null | undefined): Account | null =>
  (record as Account | null | undefined) ?? null;

export function meOf({ id, name, email, roles }: Account): Me {
  return { id, name, email, roles };
}

export function canonicalEmail(email: string): string {
  return email.trim().toLowerCase();
}

async function firstUserWhere(
  records: Records,
  connection: Connection,
  filter: string,
): Promise<Account | null> {
  const { items } = await listRecords({ caller: records.caller(OPERATOR), connection }, records.app.user, {
    filter,
    fields,
    limit: 1,
  });
  return asAccount(items[0]);
}

export async function userById(
  records: Records,
  connection: Connection,
  id: string,
): Promise<Account | null> {
  const reader = { caller: records.caller(OPERATOR), connection };
  const [found] = looksLikeId(id)
    ? (await fetchPage(reader, accountShape(records), { ids: [id] })).fetched
    : [];
  return asAccount(found?.record);
}

export async function requireUser(records: Records, connection: Connection, id: string): Promise<Account> {
  const user = await userById(records, connection, id);
  if (!user)
    throw new Refusal(
      'NOT_FOUND',
      localized((messages) => messages.noUser),
    );
  return user;
}

export async function userByEmail(
  records: Records,
  connection: Connection,
  email: string,
): Promise<Account | null> {
  if (email.length > 254 || !isStorableText(email)) return null;
  return firstUserWhere(records, connection, `email == ${JSON.stringify(canonicalEmail(email))}`);
}

export async function hasAdmin(records: Records, connection: Connection, besides?: Me): Promise<boolean> {
  const others = besides ? ` && email != ${JSON.stringify(besides.email)}` : '';
  return (await firstUserWhere(records, connection, ACTIVE_ADMINS + others)) !== null;
}
