import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PLAIN_VIEW, readView, UNAVAILABLE_CONDITION, writeView } from './table-view.ts';

test('a plain view leaves the URL bare', () => {
  expect(writeView(PLAIN_VIEW)).toBe('');
  expect(readView('')).toEqual(PLAIN_VIEW);
});

test('whatever is searched for or filtered on survives the URL', () => {
  const text = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom('a:b,c', '100%25', 'ü & #', '%3A'));
  const value = fc.oneof(text, fc.array(text, { minLength: 1 }), fc.constant(null));
  const condition = fc.record({ path: fc.constant('owner.name'), operator: fc.constant('is'), value });
  const withOther = fc.constantFrom(
    { path: 'owner', operator: 'is', value: null, other: 'me.manager' },
    {
      path: 'due',
      operator: 'from',
      value: null,
      other: 'today',
      shift: { sign: '+', amount: '7', unit: 'days' },
    },
    {
      path: 'due',
      operator: 'from',
      value: null,
      other: 'start',
      shift: { sign: '-', amount: '', unit: 'years' },
    },
  );
  const groupOf = (inner) =>
    fc.record({ any: fc.boolean(), denied: fc.boolean(), conditions: fc.array(inner) });
  const filter = fc.oneof(condition, withOther, groupOf(fc.oneof(condition, groupOf(withOther))));
  const view = fc.record({
    search: text,
    conditions: fc.array(filter),
    any: fc.boolean(),
    sort: fc.constantFrom(null, [], ['-total', 'owner.name']),
    columns: fc.constantFrom(null, ['number', 'total']),
    pinned: fc.constantFrom([], ['total']),
    widths: fc.constantFrom({}, { 'owner.name': 120, total: 64 }),
    group: fc.constantFrom(null, 'owner.name'),
    totals: fc.constantFrom({}, { total: 'avg', 'owner.pay': 'max' }),
    report: fc.constantFrom(
      null,
      { form: 'pivot', rows: ['owner', 'due:month'], columns: ['status'], measure: null },
      { form: 'bar', rows: ['owner'], columns: [], measure: { path: 'total', total: 'sum' } },
    ),
    saved: fc.option(text),
    within: fc.option(fc.record({ screen: text, label: text })),
  });
  fc.assert(
    fc.property(view, (given) => void expect(readView(writeView(given))).toEqual(given)),
    { seed: 9 },
  );
});

test('a group that is not closed, or not opened, makes the view one that no table can apply', () => {
  for (const query of ['?where=(any&where=a:is:1', '?where=a:is:1&where=)'])
    expect(readView(query).conditions).toContain(UNAVAILABLE_CONDITION);
});

test('a condition that is not a path and an operator is one that no table can apply', () => {
  expect(readView('?where=total>1||true:is:1&where=total').conditions).toEqual([
    UNAVAILABLE_CONDITION,
    UNAVAILABLE_CONDITION,
  ]);
});
