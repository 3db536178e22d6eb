import { expect, test } from 'vitest';
import { changesAfter, CLASH, reviewed } from './drafts.ts';

const fields = ['a', 'b'].map((name) => ({
  name,
  label: name.toUpperCase(),
  type: 'integer',
  required: true,
}));
const change = (was, value) => ({ was: { value: was }, entry: { value } });
const review = (changes, now) => reviewed({ fields }, { changes, problems: [] }, { id: '1', ...now });

test('a draft sends its own fields, whatever became of the others', () => {
  expect(review({ a: change(1, '2') }, { a: 1, b: 9 })).toMatchObject({ body: { a: 2 }, problems: [] });
});

test('a field that someone else changed is a clash, unless there is nothing to choose', () => {
  expect(review({ a: change(1, 2) }, { a: 3 })).toMatchObject({
    changes: { a: { theirs: { value: 3 } } },
    problems: [{ code: CLASH, field: 'a' }],
  });
  expect(review({ a: change(1, 2) }, { a: 2 }).changes).toEqual({});
  expect(review({ a: change(1, 1) }, { a: 3 }).changes).toEqual({});
});

test('what the field itself refuses is not sent', () => {
  expect(review({ a: change(1, null) }, { a: 1 }).problems).toMatchObject([{ message: 'A is required.' }]);
});

test('what is typed during a save stays, and starts from what was saved', () => {
  const sent = { record: { id: '1' }, changes: { a: change(1, 2), b: change(5, 6) } };
  const draft = { changes: { ...sent.changes, a: change(1, 3) } };
  expect(changesAfter(draft, sent, { id: '1', a: 2, b: 6 })).toEqual({ a: change(2, 3) });
});
