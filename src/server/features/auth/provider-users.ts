import { ADMIN } from '../../../core/definition/names.ts';
import type { ProviderRefusal } from '../../../core/protocol/constants.ts';
import type { Connection } from '../../db/database.ts';
import { issuersOf, storeIdentity, userIdOf } from './identities-store.ts';
import { PROVIDER } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';
import type { Writer } from '../../records/write/writer.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';
import type { Profile } from './oidc-client.ts';
import type { OidcSettings } from './oidc-settings.ts';
import { hasAdmin, userByEmail, userById, type Account } from '../users/service.ts';

/** A sign-in at the provider that does not lead into the app. */
export class ProviderSignInRefused extends Error {
  constructor(
    readonly reason: ProviderRefusal,
    readonly user: Account | null = null,
  ) {
    super(reason);
  }
}

export interface ProviderVisit {
  records: Records;
  connection: Connection;
  profile: Profile;
  mapping: OidcSettings['roles'];
  source: AccessOrigin;
}

function rolesFromGroups({ profile, mapping }: ProviderVisit): string[] {
  return [...new Set(mapping.filter(({ group }) => profile.groups?.includes(group)).map(({ role }) => role))];
}

function write<T>({ records, connection }: ProviderVisit, work: (writer: Writer) => Promise<T>): Promise<T> {
  return records.writeWithin(connection, PROVIDER, work, { confirm: true });
}

/** Only someone whose groups give them a role is added: a provider may know many more people than the app should. */
async function addUser(visit: ProviderVisit, email: string): Promise<Account> {
  const { records, connection, profile } = visit;
  const roles = rolesFromGroups(visit);
  if (roles.length === 0) throw new ProviderSignInRefused('no_account');
  const name = profile.name ?? email.replace(/@.*/, '');
  const id = await write(visit, (writer) => writer.create(records.app.user, { name, email, roles }));
  return (await userById(records, connection, id))!;
}

async function linkByAddress(visit: ProviderVisit): Promise<Account> {
  const { records, connection, profile, source } = visit;
  // In lower case a Kelvin sign is a plain k, which would turn the verified address into someone else's.
  if (!profile.email || !profile.emailIsVerified || profile.email !== profile.email.normalize('NFC').trim())
    throw new ProviderSignInRefused('unverified_email');
  const user =
    (await userByEmail(records, connection, profile.email)) ?? (await addUser(visit, profile.email));
  // The provider has given the address of someone who left to someone new.
  if ((await issuersOf(connection, user.id)).includes(profile.issuer))
    throw new ProviderSignInRefused('linked_elsewhere', user);
  await storeIdentity(connection, profile, user.id, new Date().toISOString());
  await logAccess(connection, 'provider_linked', user, source, { method: 'provider', email: user.email });
  return user;
}

/** Sets the roles that the mapping names from the person's groups. Other roles are left as the admins gave them. */
async function applyGroups(visit: ProviderVisit, user: Account): Promise<Account> {
  const { records, connection, profile, mapping } = visit;
  if (!profile.groups) return user;
  const roles = new Set(user.roles.filter((held) => !mapping.some(({ role }) => role === held)));
  for (const role of rolesFromGroups(visit)) roles.add(role);
  if (user.roles.includes(ADMIN) && !(await hasAdmin(records, connection, user))) roles.add(ADMIN);
  if (roles.size === user.roles.length && user.roles.every((role) => roles.has(role))) return user;
  await write(visit, (writer) => writer.update(records.app.user, user.id, { roles: [...roles] }));
  return (await userById(records, connection, user.id))!;
}

/** Finds, links or adds the user that a profile stands for. If it throws, the transaction must not commit. */
export async function userOf(visit: ProviderVisit): Promise<Account> {
  const { records, connection, profile } = visit;
  const linked = await userIdOf(connection, profile);
  const user = linked ? (await userById(records, connection, linked))! : await linkByAddress(visit);
  if (!user.active) throw new ProviderSignInRefused('deactivated', user);
  return applyGroups(visit, user);
}
