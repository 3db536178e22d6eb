import { accessOf, covers, type Access } from '../access/access.ts';
import {
  declaredFields,
  isForPeople,
  RECORD_PARTS,
  type App,
  type Entity,
  type Grant,
  type RecordPart,
  type Role,
} from '../definition/model.ts';
import { ADMIN, ALWAYS_READABLE, PERMISSIONS, PUBLIC } from '../definition/names.ts';
import type { HandbookBlock, Prose } from '../protocol/handbook.ts';
import { capitalised, heading, joined, labels, list, paragraph, sentence, table } from './prose.ts';
import { Wording } from './wording.ts';
import { appSource, grantSource } from '../definition/source-text.ts';
import { handbookMessages } from '../messages/topics.ts';

export const roleLabel = (app: App, { name, label }: Role): string =>
  name === PUBLIC ? handbookMessages(app).roles.public : label;

/** `admin` last, and `public` only where it may do something. */
export function rolesInUse(app: App): Role[] {
  const isUsed = (role: Role): boolean =>
    role.name !== PUBLIC || role.grants.length > 0 || role.holds.size > 1;
  return [
    ...[...app.roles.values()].filter((role) => role.name !== ADMIN && isUsed(role)),
    app.roles.get(ADMIN)!,
  ];
}

/** Describes which fields a grant covers, by listing the covered or the excluded ones, whichever is shorter. */
function coverOf(app: App, grant: Grant): string | null {
  const messages = handbookMessages(app).roles;

  const { entity, can } = grant;
  if (!grant.covers || !['read', 'create', 'update'].some((permission) => can.has(permission))) return null;
  const members = [...entity.fields.values(), ...entity.lists.values()].filter(
    ({ name }) => !ALWAYS_READABLE.includes(name),
  );
  const [inside, outside] = [true, false].map((wanted) =>
    labels(members.filter(({ name }) => covers(grant, name) === wanted)),
  ) as [string[], string[]];
  if (outside.length === 0) return null;
  return outside.length < inside.length / 2
    ? messages.allBut({ fields: outside })
    : messages.only({ fields: inside });
}

/** What a grant allows on which records, and on which fields unless that is all of them. */
export function grantSentences(app: App, grant: Grant): [Prose, string | null] {
  const messages = handbookMessages(app).roles;
  const { entity, can, where } = grant;
  const verbs = PERMISSIONS.filter((permission) => can.has(permission)).map(
    (permission) => messages.verbs[permission],
  );
  const actions = labels([...entity.actions.values()].filter(({ name }) => can.has(name)));
  const condition = where && new Wording({ app, entity }).say(where, grantSource(app, grant).at('where'));
  const records = (condition ? messages.someRecords : messages.allRecords)({ plural: entity.plural });
  const abilities = [
    ...(verbs.length > 0 ? [messages.abilities({ verbs, records })] : []),
    ...(actions.length > 0 ? [messages.runs({ actions, records: verbs.length > 0 ? null : records })] : []),
  ];
  return [
    messages.may.rich({
      abilities: abilities.length > 0 ? abilities : [messages.nothing({ records })],
      condition,
    }),
    coverOf(app, grant),
  ];
}

function cellOf(app: App, access: Access, entity: Entity): string {
  const actions = [...entity.actions.values()].filter(isForPeople);
  const permissions = [
    ...PERMISSIONS.filter((name) => name !== 'delete' || entity !== app.user).map((name) => ({
      name,
      label: capitalised(handbookMessages(app).roles.verbs[name]),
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

function roleBlocks(app: App, role: Role): HandbookBlock[] {
  const messages = handbookMessages(app).roles;
  const included = [...role.holds].filter((name) => name !== role.name).map((name) => app.roles.get(name)!);
  const grants = role.grants.filter(({ inherited, written }) => !inherited && written);
  return [
    heading(roleLabel(app, role)),
    ...paragraph(
      sentence(role.help),
      included.length > 0 && messages.includes({ roles: labels(included) }),
      role.grants.length + included.length === 0 && messages.noGrants,
    ),
    ...list(grants.map((grant) => ({ text: joined(grantSentences(app, grant), ' ') }))),
  ];
}

export function audienceInWords(app: App, entity: Entity, part: RecordPart): Prose[] {
  const audience = entity.audiences[part];
  if (!audience) return [];
  const messages = handbookMessages(app).roles.audiences;
  const { roles, where } = audience;
  if (roles?.length === 0) return [[messages.closed[part]({ plural: entity.plural })]];
  const condition =
    where && new Wording({ app, entity }).say(where, appSource(app).at('entities', entity.name, part));
  const holders = roles?.map((name) => roleLabel(app, app.roles.get(name)!)) ?? null;
  return [
    messages.open.rich({ part: messages.parts[part]({ plural: entity.plural }), roles: holders, condition }),
  ];
}

function audienceBlocks(app: App): HandbookBlock[] {
  const messages = handbookMessages(app).roles.audiences;
  const exceptions = [...app.entities.values()].flatMap((entity) =>
    RECORD_PARTS.flatMap((part) => audienceInWords(app, entity, part)),
  );
  return [
    heading(messages.title),
    ...paragraph(messages.usual, exceptions.length > 0 && messages.exceptions),
    ...list(exceptions.map((text) => ({ text }))),
  ];
}

export function rolesChapter(app: App): HandbookBlock[] {
  const messages = handbookMessages(app).roles;
  const roles = rolesInUse(app);
  const others = roles.filter(({ name }) => name !== ADMIN);
  const rows = [...app.entities.values()].map((entity) => [
    entity.plural,
    ...others.map(({ name }) => cellOf(app, accessOf(app, [name]), entity)),
    messages.all,
  ]);
  return [
    ...paragraph(messages.lead, !roles.some(({ name }) => name === PUBLIC) && messages.noPublic),
    ...table(messages.title, [messages.records, ...roles.map((role) => roleLabel(app, role))], rows),
    ...paragraph(others.length > 0 && messages.star),
    ...roles.flatMap((role) => roleBlocks(app, role)),
    ...audienceBlocks(app),
  ];
}
