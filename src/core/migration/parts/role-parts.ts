import type { App, Grant, Role } from '../../definition/model.ts';
import { schemaKey } from '../../definition/schema-keys.ts';
import { grantSentences, roleLabel } from '../../handbook/chapter-roles.ts';
import { labels, sentence } from '../../handbook/prose.ts';
import { handbookMessages, planMessages } from '../../messages/topics.ts';
import { labelFacts, ownKeys, type Part } from './part.ts';

function grantPart(app: App, role: Role, grant: Grant): Part {
  const { parts, facts } = planMessages(app);
  const keys = {
    ...ownKeys(app, ['roles', role.name, 'grants', grant.written!.position]),
    entity: grant.entity.name,
  };
  const hasFields = ['read', 'create', 'update'].some((permission) => grant.can.has(permission));
  return {
    kind: 'grant',
    name: null,
    label: '',
    phrase: parts.grant({ role: roleLabel(app, role), table: grant.entity.label }),
    keys,
    facts() {
      const [may, cover] = grantSentences(app, grant);
      return {
        main: [may, cover],
        minor: [hasFields && !cover && facts.allFields, ...labelFacts(app, keys)],
      };
    },
    children: [],
  };
}

export function rolePart(app: App, role: Role): Part {
  const { name, label } = role;
  const { parts, facts } = planMessages(app);
  const included = [...role.holds].filter((held) => held !== name).map((held) => app.roles.get(held)!);
  return {
    kind: 'role',
    name,
    schemaKey: schemaKey('role', name),
    label,
    phrase: parts.role({ label }),
    keys: ownKeys(app, ['roles', name], 'grants'),
    facts: () => ({
      main: [
        sentence(role.help),
        included.length > 0 && handbookMessages(app).roles.includes({ roles: labels(included) }),
      ],
      minor: [facts.called({ label })],
    }),
    children: role.grants
      .filter(({ inherited, written }) => written && !inherited)
      .map((grant) => grantPart(app, role, grant)),
  };
}
