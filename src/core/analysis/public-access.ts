import { accessOf } from '../access/access.ts';
import type { App, Grant } from '../definition/model.ts';
import { PUBLIC } from '../definition/names.ts';
import { needsSignIn } from './conditions.ts';
import { pathOfGrant, type Warning } from './warnings.ts';

/** The written grants that can hold for someone who is not signed in. */
function openGrants(app: App): Grant[] {
  return [...accessOf(app, []).roles]
    .flatMap((name) => app.roles.get(name)!.grants)
    .filter(({ inherited, where }) => !inherited && !needsSignIn(where));
}

/** What anyone can do without signing in, a line each. */
export function publicAbilities(app: App): string[] {
  const grants = openGrants(app).map(({ entity, can, where, covers, written }) => {
    const limits = [where && 'some records', covers && 'some fields'].filter(Boolean).join(', ');
    return `${[...can].join(', ')}: ${entity.name}${limits && ` (${limits})`}, line ${written!.line}`;
  });
  const calls = [...app.queries.values()].filter((query) => accessOf(app, []).mayCall(query, false));
  return [...grants, ...calls.map(({ name }) => `call: ${name}`)];
}

function riskOf(app: App, grant: Grant, all: Grant[]): string | null {
  const { entity, can, where } = grant;
  const changes = [...can].filter((permission) => permission !== 'read' && permission !== 'create');
  if (entity === app.user) return `${[...can].join(' and ')} the app's users`;
  if (changes.length > 0) return `${changes.join(' and ')} records of ${entity.name}`;
  const entered = all.some((other) => other.entity === entity && other.can.has('create'));
  return can.has('read') && entered && !where ? `read all that others have entered as ${entity.name}` : null;
}

export function publicRisks(app: App): Warning[] {
  const grants = openGrants(app);
  return grants.flatMap((grant): Warning[] => {
    const risk = riskOf(app, grant, grants);
    const message = `Anyone who can reach the app may ${risk}, without signing in. Unless that is meant, move the grant from "${PUBLIC}" to another role.`;
    const changes = [...grant.can].some((permission) => permission !== 'read' && permission !== 'create');
    const say: Warning['say'] = ({ publicRisk }) =>
      publicRisk({
        risk: grant.entity === app.user ? 'people' : changes ? 'changes' : 'reads',
        plural: grant.entity.plural,
      });
    return risk ? [{ code: 'PUBLIC_RISK', place: pathOfGrant(grant), message, say }] : [];
  });
}
