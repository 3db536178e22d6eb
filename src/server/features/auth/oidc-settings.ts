import { Refusal } from '../../../core/protocol/problems.ts';
import { isLoopback } from '../../network-address.ts';

export interface OidcSettings {
  issuer: URL;
  clientId: string;
  clientSecret: string | undefined;
  /** The provider's name on the sign-in page. */
  label: string;
  scopes: string;
  groupsClaim: string;
  /** Whether the provider leaves the claim out for someone who is in no group. */
  omitsEmptyGroups: boolean;
  roles: { role: string; group: string }[];
}

const refuse = (message: string): Refusal => new Refusal('BAD_REQUEST', message);

function readIssuer(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname))) return url;
  throw refuse(`NINEFOLD_OIDC_ISSUER must be an address that starts with https://, not "${text}".`);
}

/** The role comes first and semicolons divide, since a directory's group names hold both commas and equals signs. */
function readRoles(text = ''): OidcSettings['roles'] {
  const pairs = text.split(';').filter((pair) => pair.trim());
  return pairs.map((pair) => {
    const [, role, group] = /^(\w+)\s*=\s*(.+)$/.exec(pair.trim()) ?? [];
    if (role && group) return { role, group };
    throw refuse(`NINEFOLD_OIDC_ROLES holds pairs such as "finance=Accounting;admin=IT", not "${pair}".`);
  });
}

function readOmitsEmptyGroups(text = ''): boolean {
  if (['', 'true', 'false'].includes(text)) return text === 'true';
  throw refuse(`NINEFOLD_OIDC_OMITS_EMPTY_GROUPS is true or false, not "${text}".`);
}

export function readOidcSettings(environment: NodeJS.ProcessEnv): OidcSettings | null {
  const { NINEFOLD_OIDC_ISSUER: address, NINEFOLD_OIDC_CLIENT_ID: clientId } = environment;
  if (!address && !clientId) return null;
  if (!address || !clientId || !environment.NINEFOLD_URL)
    throw refuse(
      'OpenID Connect needs all of NINEFOLD_OIDC_ISSUER, NINEFOLD_OIDC_CLIENT_ID and NINEFOLD_URL.',
    );
  const issuer = readIssuer(address);
  return {
    issuer,
    clientId,
    clientSecret: environment.NINEFOLD_OIDC_CLIENT_SECRET || undefined,
    label: environment.NINEFOLD_OIDC_LABEL || issuer.hostname,
    scopes: environment.NINEFOLD_OIDC_SCOPES || 'openid email profile',
    groupsClaim: environment.NINEFOLD_OIDC_GROUPS_CLAIM || 'groups',
    omitsEmptyGroups: readOmitsEmptyGroups(environment.NINEFOLD_OIDC_OMITS_EMPTY_GROUPS),
    roles: readRoles(environment.NINEFOLD_OIDC_ROLES),
  };
}
