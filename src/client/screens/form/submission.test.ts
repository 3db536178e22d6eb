import { expect, test } from 'vitest';
import { withEntry, withRows } from './draft.ts';
import { newRow, planToEdit } from './form-plan.ts';
import { afterSaving, rebaseDraft } from './rebase.ts';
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
const planFor = (record) =>
  planToEdit({ entities: [job, part] }, job, new Map(), {
    record,
    permissions: { update: ['name', 'note'], lines: { parts: can } },
  });
const plan = planFor(record);

const enter = (draft, key, name, value) => withEntry(draft, key && { list: 'parts', key }, name, { value });
const addLine = (draft, key) => withRows(draft, 'parts', (rows) => [...rows, newRow(key, { id: '' })]);

test('the same values in another spelling, and a line left blank, are no change', () => {
  const draft = addLine(enter(enter(plan.start, 'a', 'cost', '1'), null, 'note', ' '), 'blank');
  expect(submissionOf(plan, draft).body).toEqual({});
});

test('only changes are sent, and errors find their line past a blank one', () => {
  const withNew = addLine(addLine(enter(plan.start, 'b', 'cost', '2.5'), 'blank'), 'new');
  const { body, faults, errorKeys } = submissionOf(plan, enter(withNew, 'new', 'cost', '3'));
  expect(body).toEqual({
    parts: [{ id: 'a' }, { id: 'b', cost: '2.50' }, { constructor: null, cost: '3.00' }],
  });
  expect([...faults]).toEqual([['parts/new/constructor', 'constructor is required.']]);
  expect(errorKeys.get('parts.2.cost')).toBe('parts/new/cost');
});

test("a draft takes in others' changes, and an entry that changed nothing does not undo them", () => {
  const mine = enter(enter(enter(plan.start, null, 'note', 'Mine'), null, 'name', 'Roof'), 'b', 'cost', '9');
  const theirs = { ...record, version: 2, name: 'Theirs', parts: [line('b'), line('c')] };
  const { draft } = rebaseDraft(planFor(theirs), mine);
  expect(draft.record.base).toBe(theirs);
  expect(submissionOf(plan, draft).body).toEqual({
    note: 'Mine',
    parts: [{ id: 'b', cost: '9.00' }, { id: 'c' }],
  });
});

test('a draft that clashes keeps its version, so that saving it asks', () => {
  const mine = enter(plan.start, null, 'name', 'Mine');
  expect(rebaseDraft(planFor({ ...record, version: 2, name: 'Theirs' }), mine).draft).toBe(mine);
});

test('what is entered while a save is on its way stays, and a new line is not added twice', () => {
  const sent = enter(addLine(enter(plan.start, null, 'name', 'Wall'), 'new'), 'new', 'cost', '3');
  const saved = { ...record, version: 2, name: 'Wall', parts: [...record.parts, line('c', '3.00')] };
  const left = afterSaving(plan, enter(sent, null, 'note', 'Later'), sent, saved);
  expect(submissionOf(plan, left).body).toEqual({ note: 'Later' });
});
