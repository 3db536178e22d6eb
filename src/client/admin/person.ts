import { MIN_PASSWORD_LENGTH } from '../../core/protocol/constants.ts';
import type { RecordJson } from '../../core/protocol/records.ts';
import { hasCode } from '../api/http.ts';
import { recordsApi } from '../api/records.ts';
import { refreshSession } from '../api/session.ts';
import { asList, asText } from '../fields/field-ui.ts';
import { t } from '../messages/catalogue.ts';
import { cellAt, versionOf } from '../model/values.ts';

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

/** With a version, it fails if the person has been changed since. Gives the new version. */
export async function setActive(
  { id }: Person,
  active: boolean,
  version?: number,
): Promise<number | undefined> {
  const saved = await recordsApi.save({ entity: 'user', id, version, body: { active } });
  await refreshSession();
  return versionOf(saved);
}

/** The roles that an admin has ticked, and those that they have unticked. */
export interface RoleChanges {
  given: string[];
  taken: string[];
}

export function withChanges(roles: string[], { given, taken }: RoleChanges): string[] {
  return [...new Set([...roles, ...given])].filter((role) => !taken.includes(role));
}

export function changesBetween(before: string[], after: string[]): RoleChanges {
  return {
    given: after.filter((role) => !before.includes(role)),
    taken: before.filter((role) => !after.includes(role)),
  };
}

/** How often a save starts over on a person whom others keep changing. */
const MOST_ATTEMPTS = 5;

/** Applies the changes to the roles that the person has now, so that what others gave or took meanwhile stays so. */
export async function changeRoles({ id }: Person, changes: RoleChanges): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const latest = await recordsApi.get('user', id);
    const roles = withChanges(personFrom(latest).roles, changes);
    try {
      await recordsApi.save({ entity: 'user', id, version: versionOf(latest), body: { roles } });
      // Admins may change their own roles, and with them what the whole app shows.
      return await refreshSession();
    } catch (error) {
      if (!hasCode(error, 'STALE_VERSION') || attempt === MOST_ATTEMPTS) throw error;
    }
  }
}

export function passwordFault(password: string): string | undefined {
  return [...password].length < MIN_PASSWORD_LENGTH
    ? t.auth.passwordTooShort({ length: MIN_PASSWORD_LENGTH })
    : undefined;
}
