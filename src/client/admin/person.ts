import { MIN_PASSWORD_LENGTH } from '../../core/protocol/auth.ts';
import type { RecordJson } from '../../core/protocol/records.ts';
import { recordsApi, type RecordBody } from '../api/records.ts';
import { refreshSession } from '../api/session.ts';
import { asList, asText } from '../fields/field-ui.ts';
import { t } from '../messages/catalogue.ts';
import { cellAt } from '../model/values.ts';

export interface Person {
  id: string;
  name: string;
  email: string;
  roles: string[];
  active: boolean;
}

export function personFrom(record: RecordJson): Person {
  const email = asText(cellAt(record, 'email')?.value ?? null);
  return {
    id: record.id,
    name: asText(cellAt(record, 'name')?.value ?? email),
    email,
    roles: asList(cellAt(record, 'roles')?.value ?? null),
    active: record.active === true,
  };
}

/** Admins may change their own roles, and with them what the whole app shows. */
export async function changePerson({ id }: Person, body: RecordBody): Promise<void> {
  await recordsApi.save({ entity: 'user', id, body });
  await refreshSession();
}

export function passwordFault(password: string): string | undefined {
  return [...password].length < MIN_PASSWORD_LENGTH
    ? t.auth.passwordTooShort(MIN_PASSWORD_LENGTH)
    : undefined;
}
