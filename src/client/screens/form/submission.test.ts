import { expect, test } from 'vitest';
import { rebased, withEntry, withRows } from './draft.ts';
import { newRow, planToEdit } from './form-plan.ts';
import { submissionOf } from './submission.ts';

const can = { read: true, create: true, update: true, delete: true };
const field = (name, type, more = {}) => ({ name, label: name, type, required: false, can, ...more });
const part = {
  name: 'part',
  owned_by: 'job',
  fields: [
    field('job', 'ref', { required: true }),
    field('constructor', 'text', { required: true }),
    field('cost', 'decimal', { scale: 2 }),
  ],
};
const job = {
  name: 'job',
  fields: [field('name', 'text'), field('note', 'text')],
  lists: [{ name: 'parts', entity: 'part', via: 'job', owned: true }],
};
const line = (id, cost = '1.00') => ({ id, job: 'j', constructor: `Part ${id}`, cost });
const record = { id: 'j', version: 1, name: 'Roof', note: null, parts: [line('a'), line('b')] };
const plan = planToEdit({ entities: [job, part] }, job, new Map(), {
  record,
  permissions: { update: ['name', 'note'], lines: { parts: can } },
});

const enter = (draft, key, name, value) => withEntry(draft, key && { list: 'parts', key }, name, { value });
const addLine = (draft, key) => withRows(draft, 'parts', (rows) => [...rows, newRow(key, { id: '' })]);

test('the same values in another spelling, and a line left blank, are no change', () => {
  const draft = addLine(enter(enter(plan.start, 'a', 'cost', '1'), null, 'note', ' '), 'blank');
  expect(submissionOf(plan, draft).body).toEqual({});
});

test('only changes are sent, and errors find their line past a blank one', () => {
  const withNew = addLine(addLine(enter(plan.start, 'b', 'cost', '2.5'), 'blank'), 'new');
  const { body, faults, spots } = submissionOf(plan, enter(withNew, 'new', 'cost', '3'));
  expect(body).toEqual({
    parts: [{ id: 'a' }, { id: 'b', cost: '2.50' }, { constructor: null, cost: '3.00' }],
  });
  expect([...faults]).toEqual([['parts/new/constructor', 'constructor is required.']]);
  expect(spots.get('parts.2.cost')).toBe('parts/new/cost');
});

test("after a conflict, both people's changes stand, and an edited line that was removed comes back", () => {
  const mine = enter(enter(plan.start, null, 'note', 'Mine'), 'b', 'cost', '9');
  const theirs = { ...record, version: 2, name: 'Theirs', parts: [line('a', '5.00'), line('c')] };
  expect(submissionOf(plan, rebased(mine, theirs)).body).toEqual({
    note: 'Mine',
    parts: [{ id: 'a' }, { constructor: 'Part b', cost: '9.00' }, { id: 'c' }],
  });
});
