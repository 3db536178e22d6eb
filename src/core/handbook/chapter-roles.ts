import { accessOf, covers, type Access } from '../access/access.ts';
import {
  declaredFields,
  isForPeople,
  type App,
  type Entity,
  type Grant,
  type Role,
} from '../definition/model.ts';
import { ADMIN, ALWAYS_READABLE, inSentence, PERMISSIONS, PUBLIC } from '../definition/names.ts';
import type { Block, Prose } from '../protocol/handbook.ts';
import {
  allOf,
  capitalised,
  heading,
  inQuotes,
  labels,
  list,
  paragraph,
  prose,
  sentence,
  table,
} from './prose.ts';
import { Wording } from './wording.ts';
import { writtenGrant } from '../definition/written.ts';

const VERBS: Record<string, string> = { read: 'read', create: 'create', update: 'change', delete: 'delete' };

export const roleLabel = ({ name, label }: Role): string =>
  name === PUBLIC ? 'Anyone, signed in or not' : label;

/** `admin` last, and `public` only where it may do something. */
export function rolesInUse(app: App): Role[] {
  const isUsed = (role: Role): boolean =>
    role.name !== PUBLIC || role.grants.length > 0 || role.holds.size > 1;
  return [
    ...[...app.roles.values()].filter((role) => role.name !== ADMIN && isUsed(role)),
    app.roles.get(ADMIN)!,
  ];
}

/** The shorter way to say which fields a grant covers. */
function coverOf(grant: Grant): string | null {
  const { entity, can } = grant;
  if (!grant.covers || !['read', 'create', 'update'].some((permission) => can.has(permission))) return null;
  const members = [...entity.fields.values(), ...entity.lists.values()].filter(
    ({ name }) => !ALWAYS_READABLE.includes(name),
  );
  const [inside, outside] = [true, false].map((wanted) =>
    labels(members.filter(({ name }) => covers(grant, name) === wanted)),
  ) as [string[], string[]];
  if (outside.length === 0) return null;
  if (outside.length < inside.length / 2) return `All fields but ${allOf(outside)}.`;
  return inside.length > 0 ? `Only ${allOf(inside)}.` : 'None of its fields.';
}

function grantInWords(app: App, grant: Grant): Prose {
  const { entity, can, where } = grant;
  const verbs = PERMISSIONS.filter((permission) => can.has(permission)).map(
    (permission) => VERBS[permission]!,
  );
  const actions = labels([...entity.actions.values()].filter(({ name }) => can.has(name))).map(inQuotes);
  const condition = where && new Wording({ app, entity }).say(where, writtenGrant(app, grant).at('where'));
  const records = `${condition ? '' : 'all '}${inSentence(entity.plural)}`;
  const deeds = [
    verbs.length > 0 && `${allOf(verbs)} ${records}`,
    actions.length > 0 && `run ${allOf(actions)} on ${verbs.length > 0 ? 'them' : records}`,
  ].filter(Boolean);
  const limit = condition && prose`${deeds.length > 1 && ','} where ${condition}`;
  const cover = coverOf(grant);
  return prose`May ${deeds.join(', and ') || `do nothing to ${records}`}${limit}.${cover && ` ${cover}`}`;
}

function cellOf(app: App, access: Access, entity: Entity): string {
  const actions = [...entity.actions.values()].filter(isForPeople);
  const permissions = [
    ...PERMISSIONS.filter((name) => name !== 'delete' || entity !== app.user).map((name) => ({
      name,
      label: capitalised(VERBS[name]!),
    })),
    ...actions,
  ];
  const cells = permissions.flatMap(({ name, label }) => {
    const grants = access.grants(entity, name);
    const everywhere = grants.filter(({ where }) => !where);
    const isWhole =
      everywhere.length > 0 &&
      (!['read', 'create', 'update'].includes(name) ||
        declaredFields(entity).every((field) => everywhere.some((grant) => covers(grant, field.name))));
    return grants.length > 0 ? [isWhole ? label : `${label}*`] : [];
  });
  return cells.join(', ') || '–';
}

function roleBlocks(app: App, role: Role): Block[] {
  const included = [...role.holds].filter((name) => name !== role.name).map((name) => app.roles.get(name)!);
  const grants = role.grants.filter(({ inherited, written }) => !inherited && written);
  return [
    heading(roleLabel(role)),
    ...paragraph(
      sentence(role.help),
      included.length > 0 && `May do all that ${allOf(labels(included))} may.`,
      role.grants.length + included.length === 0 && 'Has no grants.',
    ),
    ...list(grants.map((grant) => ({ text: grantInWords(app, grant) }))),
  ];
}

export function rolesChapter(app: App): Block[] {
  const roles = rolesInUse(app);
  const others = roles.filter(({ name }) => name !== ADMIN);
  const rows = [...app.entities.values()].map((entity) => [
    entity.plural,
    ...others.map(({ name }) => cellOf(app, accessOf(app, [name]), entity)),
    'All',
  ]);
  return [
    ...paragraph(
      'Nothing is allowed until a role allows it, and someone with several roles may do what any of them allows.',
      !roles.some(({ name }) => name === PUBLIC) && 'Without signing in, nobody can read or change a record.',
    ),
    ...table('Who can do what', ['Records', ...roles.map(roleLabel)], rows),
    ...paragraph(others.length > 0 && 'A star (*) means only some records or some fields, as set out below.'),
    ...roles.flatMap((role) => roleBlocks(app, role)),
  ];
}
