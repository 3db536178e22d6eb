/** What else a change of access needs in order to work, which is offered with it. */
import { accessOf, covers, type Access } from '../../access/access.ts';
import { isVariable } from '../../analysis/conditions.ts';
import {
  declaredFields,
  inputsAndColumns,
  isRef,
  ownedLists,
  type App,
  type Entity,
  type Field,
  type Grant,
} from '../../definition/model.ts';
import { grantSource } from '../../definition/source-text.ts';
import { titlePath } from '../../expression/build.ts';
import { allNodes, conjuncts, fieldsRead, type Expression } from '../../expression/expression.ts';
import { groupBy } from '../../group-by.ts';
import { namesIn } from '../document.ts';
import type { Edit } from '../edits.ts';
import type { YamlMap } from '../write-yaml.ts';
import { ownershipOf } from './ownership.ts';
import { grantsOf, setGrants, withAdded, withReadOnly } from './permissions.ts';

export interface Offer {
  /** To show the titles of records that are linked to, or to stop people from changing a field that decides what they see. */
  kind: 'titles' | 'readOnly';
  role: string;
  field: Field;
  /** The label of the link that needs the titles, or of the table that the field decides on. */
  reason: string;
  /** The link only ever holds the acting person, so their own name is enough. */
  onlySelf?: boolean;
}

export const offerKey = ({ kind, role, field }: Offer): string =>
  [kind, role, field.entity.name, field.name].join(' ');

const isOwnField = (node: Expression, field: Field): boolean =>
  node.kind === 'field' && node.field === field && isVariable(node.operands[0], 'self');

const isMe = (node: Expression): boolean =>
  isVariable(node, 'me') ||
  (node.kind === 'field' && node.field.name === 'email' && isVariable(node.operands[0], 'me'));

/** Whether the grant holds only where this is the acting person. */
const requiresMe = ({ where }: Grant, isSubject: (node: Expression) => boolean): boolean =>
  where !== null &&
  conjuncts(where).some(
    ({ kind, operands }) => kind === 'equal' && operands.some(isMe) && operands.some(isSubject),
  );

const withLines = (entity: Entity): Entity[] => [
  entity,
  ...ownedLists(entity).flatMap(({ via }) => withLines(via.entity)),
];

function linksInUse(access: Access, entity: Entity): { target: Entity; label: string; onlySelf: boolean }[] {
  const fields = declaredFields(entity)
    .filter(isRef)
    .filter((ref) => ref !== entity.ownedBy?.via)
    .flatMap((ref) => {
      const grants = ['read', 'create', 'update']
        .flatMap((permission) => access.grants(entity, permission))
        .filter((grant) => covers(grant, ref.name));
      const onlySelf = grants.every((grant) => requiresMe(grant, (node) => isOwnField(node, ref)));
      return grants.length > 0 ? [{ target: ref.target, label: ref.label, onlySelf }] : [];
    });
  const inputs = [...entity.actions.values()]
    .filter(({ name }) => access.may(name, entity))
    .flatMap(inputsAndColumns)
    .flatMap(({ target, label }) => (target ? [{ target, label, onlySelf: false }] : []));
  return [...fields, ...inputs];
}

function titleOffers(app: App, role: string, entity: Entity): Offer[] {
  const access = accessOf(app, [role]);
  return withLines(entity)
    .flatMap((table) => linksInUse(access, table))
    .flatMap(({ target, label, onlySelf }) =>
      (titlePath(target).length > 0 ? titlePath(target) : [target.key])
        .filter((field) => {
          const showing = access
            .grants(field.entity, 'read')
            .filter((grant) => field.system || covers(grant, field.name));
          // Any other condition is a limit that someone has chosen.
          const showsOnlySelf = (grant: Grant): boolean =>
            requiresMe(grant, (node) => isVariable(node, 'self'));
          return onlySelf ? showing.length === 0 : showing.every(showsOnlySelf);
        })
        .map((field): Offer => ({ kind: 'titles', role, field, reason: label, onlySelf })),
    );
}

/** A grant must hold before and after an edit, which guards the record's own fields but not those that it reads elsewhere. */
function fieldsReadElsewhere(where: Expression): Field[] {
  return allNodes(where).flatMap((node) => {
    if (node.kind !== 'field') return [];
    const { field } = node;
    return field.formula ? [...fieldsRead(field.formula)] : isOwnField(node, field) ? [] : [field];
  });
}

function readOnlyOffers(app: App, role: string, entity: Entity): Offer[] {
  const access = accessOf(app, [role]);
  const reading = access.grants(entity, 'read');
  if (reading.some(({ where }) => !where)) return [];
  return reading
    .filter((grant) => !grant.inherited && ownershipOf(app, entity, grantSource(app, grant).at('where').text))
    .flatMap(({ where }) => fieldsReadElsewhere(where!))
    .filter((field) => access.mayWrite('update', field))
    .flatMap((field) =>
      access
        .grants(field.entity, 'update')
        .filter((grant) => !grant.inherited && covers(grant, field.name))
        .filter((grant) => !requiresMe(grant, (node) => isOwnField(node, field)))
        .map((grant): Offer => ({
          kind: 'readOnly',
          role: grant.written!.role,
          field,
          reason: entity.plural,
        })),
    );
}

/** For the roles' access to one table. What a role will have through another is not offered to it again. */
export function offersFor(app: App, roles: string[], entity: Entity): Offer[] {
  // A role that includes one of these gets the same limit, and may be the one that can edit its way around it.
  const holders = [...app.roles.keys()].filter((name) =>
    roles.some((role) => accessOf(app, [name]).roles.has(role)),
  );
  const all = [
    ...roles.flatMap((role) => titleOffers(app, role, entity)),
    ...holders.flatMap((role) => readOnlyOffers(app, role, entity)),
  ].toSorted((a, b) => Number(a.onlySelf ?? 0) - Number(b.onlySelf ?? 0));
  const distinct = all.filter(
    (offer, at) => all.findIndex((other) => offerKey(other) === offerKey(offer)) === at,
  );
  const comesWith = (offer: Offer, other: Offer): boolean =>
    offer.kind === 'titles' &&
    other.kind === 'titles' &&
    other.field === offer.field &&
    other.role !== offer.role &&
    app.roles.get(offer.role)!.holds.has(other.role) &&
    (offer.onlySelf === true || !other.onlySelf);
  return distinct.filter((offer) => !distinct.some((other) => comesWith(offer, other)));
}

function withOffer(grants: YamlMap[], { kind, field, onlySelf }: Offer): YamlMap[] {
  const entity = field.entity.name;
  if (kind === 'titles')
    return withAdded(grants, [
      { entity, can: ['read'], where: onlySelf ? 'self == me' : undefined, fields: [field.name] },
    ]);
  const writesIt = (grant: YamlMap): boolean =>
    grant.entity === entity &&
    (grant.fields === undefined
      ? !namesIn(grant.except).includes(field.name)
      : namesIn(grant.fields).includes(field.name));
  return grants.flatMap((grant): YamlMap[] =>
    writesIt(grant) ? withReadOnly(grant, [field.name]) : [grant],
  );
}

/** `app` is the definition for which the offers were made. */
export function acceptOffers(app: App, offers: Offer[]): Edit[] {
  return [...groupBy(offers, ({ role }) => role)].flatMap(([role, own]) =>
    setGrants(app, role, own.reduce(withOffer, grantsOf(app, role))),
  );
}
