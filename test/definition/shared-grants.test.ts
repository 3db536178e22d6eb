import { describe, expect, it } from 'vitest';
import { accessOf } from '../../src/core/access/access.ts';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { grantsOf, permissionsOf, setPermissions } from '../../src/core/editing/access/permissions.ts';
import { makeEdit, type Edit } from '../../src/core/editing/edits.ts';
import { handbookOf } from '../../src/core/handbook/handbook.ts';
import { toMarkdown } from '../../src/core/handbook/markdown.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load } from '../support/app.ts';

const withGrants = (...grants: string[]) =>
  definition(`
entities:
  trip: { fields: { name: text, owner: { type: ref, to: user } } }
  claim: { fields: { name: text, owner: { type: ref, to: user } } }
  note: { fields: { name: text, owner: { type: ref, to: user } } }
  city: { fields: { name: text } }
roles:
  staff:
    grants:
${grants.map((grant) => `      - ${grant}\n`).join('')}`);
const mine = (entity: string, field = 'owner') => `{ entity: ${entity}, can: [read], where: ${field} == me }`;
const CITY = '{ entity: city, can: [read] }';
const app = load(withGrants(mine('[trip, claim, note]'), CITY));

const grantsAfter = (...edits: Edit[]) =>
  makeEdit({ app, applied: app, limits: DEFAULT_LIMITS }, ...edits).source.match(/(?<=- )\{ entity.*/g);

describe('a grant for several entities', () => {
  it('means one grant for each', () => {
    const apart = load(withGrants(mine('trip'), mine('claim'), mine('note'), CITY));
    expect(toMarkdown(handbookOf(app, DEFAULT_LIMITS))).toBe(toMarkdown(handbookOf(apart, DEFAULT_LIMITS)));
    expect(grantsOf(app, 'staff')).toEqual(grantsOf(apart, 'staff'));
    expect(accessOf(app, ['staff']).grants(app.entities.get('note')!, 'read')[0]!.where).not.toBeNull();
  });

  it('must fit each of them', () => {
    const faults = (entities: string) =>
      loadDefinition(withGrants(mine(entities)), DEFAULT_LIMITS).problems.map(({ message }) => message);
    expect(faults('[trip, city]')).toEqual([expect.stringContaining('"owner"')]);
    expect(faults('[trip, town]')).toEqual([expect.stringContaining('"town"')]);
    expect(faults('[]')).toEqual(['Name at least one entity.']);
  });

  it('gives up only the entity whose access is edited', () => {
    const [own] = permissionsOf(app, 'staff', 'claim');
    expect(setPermissions(app, 'staff', 'claim', [own!])).toEqual([]);
    const wider = { ...own!, keys: { ...own!.keys, where: undefined }, isChanged: true };
    expect(grantsAfter(...setPermissions(app, 'staff', 'claim', [wider]))).toEqual([
      mine('[trip, note]'),
      '{ entity: claim, can: [read] }',
      CITY,
    ]);
  });

  it('keeps the access to the others when a part of one is renamed or removed', () => {
    const others = [mine('[claim, note]'), CITY];
    expect(grantsAfter({ kind: 'rename_field', entity: 'trip', from: 'owner', to: 'traveller' })).toEqual([
      ...others,
      mine('trip', 'traveller'),
    ]);
    expect(grantsAfter({ kind: 'remove', path: ['entities', 'trip', 'fields', 'owner'] })).toEqual(others);
    expect(grantsAfter({ kind: 'remove', path: ['entities', 'trip'] })).toEqual(others);
    expect(grantsAfter({ kind: 'rename_entity', from: 'trip', to: 'journey' })).toEqual([
      mine('[journey, claim, note]'),
      CITY,
    ]);
    expect(grantsAfter({ kind: 'rename_field', entity: 'trip', from: 'name', to: 'title' })).toEqual([
      mine('[trip, claim, note]'),
      CITY,
    ]);
  });
});
