/** Roles and grants in words. */
import { accessOf } from '../../../core/access/access.ts';
import { isForPeople, type App, type Entity, type Field, type Role } from '../../../core/definition/model.ts';
import { ADMIN, PERMISSIONS, PUBLIC, USER } from '../../../core/definition/names.ts';
import { ownershipOf, type Ownership } from '../../../core/editing/access/ownership.ts';
import { permissionsOf, type Permission } from '../../../core/editing/access/permissions.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import { groupBy } from '../../../core/group-by.ts';
import { Wording } from '../../../core/handbook/wording.ts';
import { inLanguage } from '../../../core/messages/languages.ts';
import type { Option } from '../../fields/options.ts';
import { LANGUAGE } from '../../messages/catalogue.ts';
import { b } from '../messages.ts';

export const roleLabel = (app: App, name: string): string =>
  name === PUBLIC ? b.access.public : app.roles.get(name)!.label;

export const tableLabel = (entity: Entity): string => entity.plural;

export const pathLabel = (path: Field[]): string => path.map(({ label }) => label).join(' → ');

/** Those that can have grants, with the public last. */
export function editableRoles(app: App): Role[] {
  const declared = [...app.roles.values()].filter(({ name }) => name !== ADMIN && name !== PUBLIC);
  return [...declared, app.roles.get(PUBLIC)!];
}

/** What a grant's `can` may hold. */
export function operationOptions(entity: Entity): Option[] {
  return [
    ...PERMISSIONS.filter((name) => name !== 'delete' || entity.name !== USER).map((name) => ({
      value: name,
      label: b.access.operations[name],
    })),
    ...[...entity.actions.values()].filter(isForPeople).map(({ name, label }) => ({ value: name, label })),
  ];
}

export const ownershipLabel = ({ kind, path }: Ownership): string =>
  path.length === 0 ? b.access.records.self : b.access.records.by[kind]({ path: pathLabel(path) });

function recordsInWords(app: App, role: string, entity: Entity, { keys, written }: Permission): string {
  const messages = b.access.records;
  const text = textIn(keys.where);
  if (text === '') return messages.all;
  const ownership = ownershipOf(app, entity, text);
  if (ownership?.path.length === 0) return messages.self;
  if (ownership) return messages.summary[ownership.kind]({ path: pathLabel(ownership.path) });
  const { where } = app.roles.get(role)!.grants[[...written.keys()][0]!]!;
  const wording = new Wording({ app: inLanguage(app, LANGUAGE), entity, names: { me: messages.me } });
  const condition = where && wording.words(where, 'condition');
  return condition ? messages.where({ condition }) : messages.someCondition;
}

function limitsInWords(entity: Entity, { keys, readOnly }: Permission): string[] {
  const messages = b.access.fields;
  const labels = (names: string[]): string[] =>
    names.map((name) => (entity.fields.get(name) ?? entity.lists.get(name)!).label);
  const except = labels(namesIn(keys.except));
  return [
    keys.fields !== undefined && messages.onlySummary({ fields: labels(namesIn(keys.fields)) }),
    except.length > 0 &&
      (namesIn(keys.can).includes('read') ? messages.hiddenSummary : messages.readOnlySummary)({
        fields: except,
      }),
    readOnly.length > 0 && messages.readOnlySummary({ fields: labels(readOnly) }),
  ].filter((line) => line !== false);
}

export interface AccessLine {
  operations: string[];
  records: string;
  limits: string[];
}

const operationsInWords = (entity: Entity, has: (permission: string) => boolean): string[] =>
  operationOptions(entity)
    .filter(({ value }) => has(value))
    .map(({ label }) => label);

/** What the role itself is given for the table. */
export function ownLines(app: App, role: string, entity: Entity): AccessLine[] {
  const written = permissionsOf(app, role, entity.name).map((permission) => ({
    operations: operationsInWords(entity, (name) => namesIn(permission.keys.can).includes(name)),
    records: recordsInWords(app, role, entity, permission),
    limits: limitsInWords(entity, permission),
  }));
  const following = app.roles.get(role)!.grants.filter((grant) => grant.entity === entity && grant.inherited);
  if (following.length === 0) return written;
  const operations = operationsInWords(entity, (name) => following.some(({ can }) => can.has(name)));
  const records = b.access.records.asParent({ parent: entity.ownedBy!.via.target.label });
  return [...written, { operations, records, limits: [] }];
}

/** What it has through the roles that it includes, and through the public. */
export function includedLines(
  app: App,
  role: string,
  entity: Entity,
): { role: string; lines: AccessLine[] }[] {
  return [...accessOf(app, [role]).roles]
    .filter((held) => held !== role)
    .map((held) => ({ role: held, lines: ownLines(app, held, entity) }))
    .filter(({ lines }) => lines.length > 0);
}

/** One line for each set of records, without the names of fields. */
export function inBrief(lines: AccessLine[]): AccessLine[] {
  return [...groupBy(lines, ({ records }) => records)].map(([records, alike]) => ({
    operations: [...new Set(alike.flatMap(({ operations }) => operations))],
    records,
    limits: alike.some(({ limits }) => limits.length > 0) ? [b.access.fields.someSummary] : [],
  }));
}
