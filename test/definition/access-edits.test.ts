import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { newWarnings } from '../../src/core/analysis/analyse.ts';
import type { App } from '../../src/core/definition/model.ts';
import { acceptOffers, offerKey, offersFor } from '../../src/core/editing/access/offers.ts';
import {
  ownerColumnEdits,
  ownerColumns,
  ownRowsEdits,
  usualRoles,
} from '../../src/core/editing/access/own-rows.ts';
import { ownershipsOf, pathText } from '../../src/core/editing/access/ownership.ts';
import { matchStaff, peopleFinder } from '../../src/core/editing/access/people.ts';
import { grantsOf, permissionsOf, setPermissions } from '../../src/core/editing/access/permissions.ts';
import { staffColumns, staffEdits } from '../../src/core/editing/access/staff.ts';
import { makeEdit, type Edit } from '../../src/core/editing/edits.ts';
import { handbookOf } from '../../src/core/handbook/handbook.ts';
import { toMarkdown } from '../../src/core/handbook/markdown.ts';
import { inLanguage } from '../../src/core/messages/languages.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load, startApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';

const edited = (app: App, edits: Edit[]) => makeEdit({ app, applied: app, limits: DEFAULT_LIMITS }, ...edits);

const SHOP = definition(`
entities:
  staff:
    fields:
      name: text
      email: email
      team: { type: choice, values: [Sales, Design] }
      boss: { type: ref, to: staff }
      mentor: text
  request:
    fields:
      item: text
      requester: { type: ref, to: staff }
      contact: email
      buyer: { type: text, required: true }
  part:
    fields:
      request: { type: ref, to: request, owned: true }
roles:
  viewer:
    grants:
      - { entity: staff, can: [read] }
      - { entity: request, can: [read] }
  editor:
    includes: [viewer]
    grants:
      - { entity: staff, can: [create, update, delete] }
      - { entity: request, can: [create, update, delete] }
`);

function withOwnRows(source: string, path: string, roles?: string[]) {
  const app = load(source);
  const entity = app.entities.get('request')!;
  const column = ownerColumns(app, entity).find((one) => pathText(one.path) === path)!;
  const narrowed = edited(app, [
    ...ownRowsEdits(app, { column, roles: roles ?? usualRoles(app, entity), links: [] }),
    ...ownerColumnEdits(app, column, { meant: new Map() }),
  ]);
  const offers = offersFor(narrowed, ['viewer', 'editor'], narrowed.entities.get('request')!);
  return edited(narrowed, acceptOffers(narrowed, offers));
}

const onRequests = (app: App, role: string) =>
  grantsOf(app, role).filter(({ entity }) => entity === 'request');

function withStaff(app: App) {
  const { fields } = app.entities.get('staff')!;
  const table = { name: fields.get('name')!, email: fields.get('email')! };
  const texts: Record<string, string[]> = { name: ['Ann', 'Ben'], mentor: ['Ben', ''] };
  return edited(
    app,
    staffEdits(
      app,
      table,
      staffColumns(table, ({ name }) => texts[name] ?? []),
      'Person',
    ),
  );
}

describe('the permissions of a cell', () => {
  it.each(['expenses', 'assets', 'helpdesk', 'leave'])('are written as they were read, in %s', (example) => {
    const app = load(readFileSync(new URL(`../../examples/${example}/app.yaml`, import.meta.url), 'utf8'));
    for (const role of app.roles.keys())
      for (const entity of app.entities.keys()) {
        const permissions = permissionsOf(app, role, entity);
        expect(setPermissions(app, role, entity, permissions)).toEqual([]);
        const touched = permissions.map((one) => ({ ...one, isChanged: true }));
        for (const edit of setPermissions(app, role, entity, touched))
          expect(edit).toMatchObject({ value: grantsOf(app, role) });
      }
  });

  it('take two grants for read-only fields, and are one again when read', () => {
    const app = load(SHOP);
    const keys = { entity: 'request', can: ['read', 'update', 'delete'], except: ['contact'] };
    const [old] = permissionsOf(app, 'viewer', 'request');
    const after = edited(
      app,
      setPermissions(app, 'viewer', 'request', [{ ...old!, keys, readOnly: ['buyer'], isChanged: true }]),
    );
    expect(onRequests(after, 'viewer')).toEqual([
      { entity: 'request', can: ['read', 'delete'], except: ['contact'] },
      { entity: 'request', can: ['update'], except: ['contact', 'buyer'] },
    ]);
    expect(permissionsOf(after, 'viewer', 'request')).toMatchObject([
      { keys: { except: ['contact'] }, readOnly: ['buyer'] },
    ]);
  });
});

describe('own rows', () => {
  it('narrow the roles that a chosen role includes, and the public', () => {
    const open = `${SHOP}  public:\n    grants:\n      - { entity: request, can: [read] }\n      - { entity: request, can: [create] }\n`;
    const app = withOwnRows(open, 'contact', ['editor']);
    const where = 'contact == me.email';
    expect([...onRequests(app, 'viewer'), ...onRequests(app, 'editor')]).toMatchObject([
      { where },
      { where },
    ]);
    expect(onRequests(app, 'public').map((grant) => grant.where)).toEqual([where, undefined]);
  });

  it('leave another role what it had through a narrowed one, with the names that it needs', () => {
    const app = withOwnRows(SHOP, 'buyer', ['viewer']);
    expect(onRequests(app, 'editor').at(-1)).toEqual({ entity: 'request', can: ['read'] });
    expect(grantsOf(app, 'viewer').at(-1)).toEqual({
      entity: 'user',
      can: ['read'],
      where: 'self == me',
      fields: ['name'],
    });
    expect(grantsOf(app, 'editor').at(-1)).toEqual({ entity: 'user', can: ['read'], fields: ['name'] });
    expect(app.source).toContain('buyer: { type: ref, to: user, required: true, initial: me }');
  });

  it('keep a condition, reach lines that have grants of their own, and change nothing the second time', () => {
    const source = SHOP.replace(
      '{ entity: request, can: [read] }',
      `{ entity: request, can: [read], where: item == 'a' || item == 'b' }\n      - { entity: part, can: [read] }`,
    );
    const app = withOwnRows(source, 'contact', ['editor']);
    expect(grantsOf(app, 'viewer').map(({ where }) => where)).toEqual([
      undefined,
      "contact == me.email && (item == 'a' || item == 'b')",
      'request.contact == me.email',
    ]);
    expect(withOwnRows(app.source, 'contact', ['editor']).source).toBe(app.source);
  });

  it('come with an offer to guard what decides them, also for a role that includes theirs', () => {
    const app = withStaff(withOwnRows(SHOP, 'requester.email'));
    const offered = (one: App) => offersFor(one, ['viewer'], one.entities.get('request')!).map(offerKey);
    expect(offered(app)).toEqual([]);
    const grant = { entity: 'request', can: ['read'], where: 'requester.team == me.team' };
    const byTeam = edited(app, [{ kind: 'append', path: ['roles', 'viewer', 'grants'], value: grant }]);
    expect(offered(byTeam)).toEqual(['readOnly editor staff team']);
  });
});

describe('a table of staff', () => {
  const people = [
    { name: 'José Ruiz', email: 'jose@example.com' },
    { name: 'Kim Lee', email: 'kim@example.com' },
    { name: 'Kim Lee', email: 'lee@example.com' },
  ];

  it('finds people by address, or by name in any spelling, and tells of namesakes', () => {
    const found = ['JOSE@example.com', 'jose  ruiz', 'Kim Lee', 'Jo'].map(peopleFinder(people));
    expect(found.map(({ length }) => length)).toEqual([1, 1, 2, 0]);
  });

  it('says what becomes of each row', () => {
    const rows = [
      ['Kim', ' KIM@example.com'],
      ['', 'new@example.com'],
      ['New', 'new@example.com'],
      ['Twin', 'New@example.com'],
      ['Away', ''],
      ['Typo', 'typo at example.com'],
    ].map(([name, email]) => ({ name: name!, email: email! }));
    expect(matchStaff(rows, people).map(({ outcome }) => outcome)).toEqual(
      'matched noName added repeated noAddress badAddress'.split(' '),
    );
  });

  it('is joined once', () => {
    const app = withStaff(load(SHOP));
    expect(withStaff(app).source).toBe(app.source);
    expect(newWarnings(load(SHOP), app)).toEqual([]);
    const told = (language: string) => toMarkdown(handbookOf(inLanguage(app, language), DEFAULT_LIMITS));
    expect(told('en')).toContain('as the Team of the staff whose Email is this person’s Email.');
    expect(told('en') + told('de')).not.toContain('db.');
  });
});

onBothDatabases('access through a table of staff', (kind) => {
  it('shows each person their own and their team’s records, and cannot be widened by editing the table', async () => {
    const joined = withStaff(withOwnRows(SHOP, 'requester.email'));
    const ways = ownershipsOf(joined, joined.entities.get('request')!).map(({ where }) => where);
    const teams = [
      'requester.team == me.team',
      'requester.boss.email == me.email',
      'created_by.mentor == me',
    ];
    expect(ways).toEqual(expect.arrayContaining(teams));
    const roles = teams.map((where, at): Edit => ({
      kind: 'set',
      path: ['roles', `team_${at}`, 'grants'],
      value: [{ entity: 'request', can: ['read'], where }],
    }));
    const app = await startApp(kind, edited(joined, roles).source);
    try {
      const { admin } = app;
      const ben = await admin.create('staff', { name: 'Ben', email: 'ben@example.com', team: 'Design' });
      const row = (name: string, more: object) =>
        admin.create('staff', { name, email: `${name}@Example.com`, ...more });
      const ann = await row('Ann', { team: 'Sales', boss: ben.id, mentor: 'Di' });
      await row('Cy', { team: 'Sales' });
      await row('Di', {});
      await admin.create('request', { item: 'Pen', buyer: 'x', requester: ben.id });
      await admin.create('request', { item: 'Ink', buyer: 'x' });
      const asAnn = await app.person(['editor'], 'Ann');
      expect(await asAnn.create('request', { item: 'Desk', buyer: 'x' })).toMatchObject({
        requester: ann.id,
      });
      const readers = [asAnn, await app.person(['team_0'], 'Cy'), await app.person(['team_1'], 'Ben')];
      readers.push(await app.person(['team_2'], 'Di'));
      for (const reader of readers)
        expect((await reader.list('request')).map(({ item }) => item)).toEqual(['Desk']);
      expect(await (await app.person(['editor', 'team_0', 'team_1'], 'Stranger')).list('request')).toEqual(
        [],
      );
      expect((await admin.read('staff', ann.id)).person).toBe(asAnn.id);
      expect((await asAnn.patch(`/records/staff/${ben.id}`, { email: 'ann@example.com' })).status).toBe(403);
    } finally {
      await app.stop();
    }
  });
});
