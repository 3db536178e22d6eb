import { expect, test } from 'vitest';
import { merge } from './merge.ts';

const entity = { lists: [{ name: 'parts' }] };
const line = (id, cost = '1.00', version = 1) => ({ id, version, name: `Part ${id}`, cost });
const base = { id: 'j', name: 'Roof', note: null, tags: ['a', 'b'], parts: [line('a'), line('b')] };

function merged(theirs, mine, side?) {
  const versions = { entity, base, latest: { ...base, ...theirs }, creatable: () => ['name', 'cost'] };
  const unsettled = merge(versions, mine, new Map());
  return side ? merge(versions, mine, new Map(unsettled.conflicts.map(({ key }) => [key, side]))) : unsettled;
}

test('different fields, the same value and the same choices in another order do not clash', () => {
  expect(merged({ name: 'Wall', tags: ['b', 'a'] }, { name: 'Wall', note: 'Mine', tags: ['c'] })).toEqual({
    changes: { note: 'Mine', tags: ['c'] },
    conflicts: [],
    origins: new Map(),
  });
});

test("both people's new lines stay, as do their removals and their changes to other cells", () => {
  const { changes, conflicts, origins } = merged(
    { parts: [line('b', '5.00', 2), line('c')] },
    { parts: [{ id: 'a' }, { id: 'b', name: 'Mine' }, { name: 'New' }] },
  );
  expect(changes).toEqual({ parts: [{ id: 'b', name: 'Mine' }, { name: 'New' }, { id: 'c' }] });
  expect(conflicts).toEqual([]);
  expect(origins.get('parts')).toEqual([1, 2]);
});

test.each([
  ['a field', { name: 'Theirs' }, { name: 'Mine' }, { name: 'Mine' }, {}],
  [
    'a cell',
    { parts: [line('a', '5.00', 2)] },
    { parts: [{ id: 'a', cost: '9.00' }] },
    { parts: [{ id: 'a', cost: '9.00' }] },
    { parts: [{ id: 'a' }] },
  ],
  [
    'a line that they removed',
    { parts: [] },
    { parts: [{ id: 'a', cost: '9.00' }, { id: 'b' }] },
    { parts: [{ name: 'Part a', cost: '9.00' }] },
    { parts: [] },
  ],
  [
    'a line that they changed',
    { parts: [line('a', '5.00', 2), line('b')] },
    { parts: [] },
    { parts: [] },
    { parts: [{ id: 'a' }] },
  ],
])('a clash over %s goes the way that is chosen', (_, theirs, mine, ifMine, ifTheirs) => {
  expect(merged(theirs, mine).conflicts).toHaveLength(1);
  expect(merged(theirs, mine, 'mine').changes).toEqual(ifMine);
  expect(merged(theirs, mine, 'theirs').changes).toEqual(ifTheirs);
});

test('a choice does not cover a value that was saved after it', () => {
  const [{ key }] = merged({ name: 'Theirs' }, { name: 'Mine' }).conflicts;
  const versions = { entity, base, latest: { ...base, name: 'Later' } };
  expect(merge(versions, { name: 'Mine' }, new Map([[key, 'mine']])).conflicts).toHaveLength(1);
});
