import fc from 'fast-check';
import { fieldOfRow } from '../../src/core/expression/evaluate.ts';
import { RecordValue } from '../../src/core/expression/values.ts';
import { newId } from '../../src/server/records/ids.ts';
import { definition } from '../support/app.ts';

export const WORLD = definition(`
entities:
  thing:
    fields:
      name: text
      word: text
      mail: email
      count: integer
      price: decimal
      rate: { type: decimal, scale: 5 }
      done: boolean
      due: date
      opens: time
      seen: datetime
      size: { type: choice, values: [s, m, l] }
      tags: { type: choice, values: [red, green, blue], multiple: true }
      parent: { type: ref, to: thing, inverse: children }
      owner: { type: ref, to: user }
      friends: { type: ref, to: thing, multiple: true, inverse: fans }
      watchers: { type: ref, to: user, multiple: true }
      total: { type: decimal, formula: "parts.sum(p, p.cost * p.pieces)" }
      late: { type: boolean, formula: due < today }
      heir: { type: ref, to: thing, formula: "children.sort_by(c, c.price).first()" }
  part:
    fields:
      thing: { type: ref, to: thing, inverse: parts }
      label: text
      cost: { type: decimal, scale: 3 }
      pieces: integer
      made: date
`);

export const TEXTS = [
  'a',
  'A',
  'ab',
  'b a',
  'Äb',
  'ß',
  'a\u0308B',
  'SS',
  'й',
  'и',
  'ﾊﾟ',
  '\u0301',
  'İx',
  'ΟΔΟΣ',
  '😀',
  '\uFFFD',
  'z%',
  '_',
  "o'k",
  '10',
  '9',
  'a\\',
];
export const EMAILS = [
  'a@b.de',
  'A@b.DE',
  'jü@ö.de',
  'JÜ@Ö.de',
  'jä@ö.de',
  'k@b.de',
  '\u212A@b.de',
  'İ@b.de',
  'i\u0307@b.de',
];
export const DATES = [
  '2026-03-29',
  '2026-03-28',
  '2026-10-25',
  '2024-02-29',
  '2026-01-31',
  '2025-12-31',
  '2027-01-03',
  '1999-08-15',
];
export const TIMES = ['00:00:00', '02:30:00', '09:00:59', '23:59:59'];
// Around midnight in Berlin, and around both changes of daylight saving.
export const MOMENTS = [
  '2026-03-28T01:30:00.000Z',
  '2026-03-29T01:00:00.000Z',
  '2026-10-24T00:30:00.250Z',
  '2026-10-25T00:30:00.000Z',
  '2026-10-25T01:30:00.000Z',
  '2025-12-31T23:00:00.000Z',
  '2026-01-31T22:59:59.999Z',
];

const maybe = <T>(...values: T[]) => fc.option(fc.constantFrom(...values), { freq: 4 });

/** Rows by entity, with many empty and extreme values. */
export function makeRows(seed: number, userIds: string[]) {
  const ids = Array.from({ length: 9 }, newId);
  const thing = fc.record({
    name: maybe(...TEXTS),
    word: maybe(...TEXTS),
    mail: maybe(...EMAILS),
    count: maybe(0, 1, -1, 2, 3, 7, -12, 100, Number.MAX_SAFE_INTEGER),
    price: maybe(
      '0.00',
      '0.50',
      '-0.50',
      '1.00',
      '2.50',
      '-7.25',
      '100.00',
      '12345678.91',
      '9999999999999999.99',
    ),
    rate: maybe('0.00001', '0.50000', '1.00000', '-2.50000', '3.14159'),
    done: maybe(true, false),
    due: maybe(...DATES),
    opens: maybe(...TIMES),
    seen: maybe(...MOMENTS),
    size: maybe('s', 'm', 'l'),
    tags: fc.subarray(['red', 'green', 'blue']),
    parent: maybe(...ids.slice(0, 4)),
    owner: maybe(...userIds),
    friends: fc.shuffledSubarray(ids.slice(0, 7), { maxLength: 4 }),
    watchers: fc.shuffledSubarray(userIds),
  });
  const part = fc.record({
    thing: maybe(...ids.slice(0, 6)),
    label: maybe(...TEXTS),
    cost: maybe('0.005', '1.000', '-0.125', '19.990', '250.500'),
    pieces: maybe(0, 1, 2, 3, -1),
    made: maybe(...DATES),
  });
  return {
    thing: fc.sample(thing, { seed, numRuns: ids.length }).map((row, index) => ({
      ...row,
      id: ids[index],
      // Whatever the seed, the tree has a cycle with a branch hanging from it.
      parent: [ids[1], ids[0], ids[1]][index] ?? row.parent,
    })),
    part: fc.sample(part, { seed, numRuns: 16 }).map((row) => ({ ...row, id: newId() })),
  };
}

/** An environment for the evaluator that knows no SQL. */
export function inMemory(rows, evalContext) {
  const source = {
    field: (record, field) =>
      fieldOfRow(
        rows[record.entity.name].find((row) => row.id === record.id),
        field,
        environment,
      ),
    list: async (entity, via) =>
      rows[entity.name]
        .filter((row) => !via || [row[via.ref.name]].flat().includes(via.id))
        .map((row) => new RecordValue(entity, row.id)),
  };
  const environment = { evalContext, source, variables: {} };
  return environment;
}
