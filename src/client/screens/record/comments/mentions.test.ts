import { expect, test } from 'vitest';
import { mentionAt, segmentsOf } from './mentions.ts';

test.each([
  ['Ask @', ''],
  ['(@Zoë M', 'Zoë M'],
  ['请问@李', '李'],
  ['mail ann@exa', undefined],
  ['5 @ 3', undefined],
  ['@Ann Lee said', undefined],
])('after %j, people are looked for by %j', (text, typed) => {
  expect(mentionAt(text, text.length)?.typed).toBe(typed);
});

test('the longest name wins, a name is no pattern, and only a web address is a link', () => {
  const mentions = ['Ann', 'Ann (HR)'].map((name) => ({ id: name, name }));
  const pieces = segmentsOf('@Ann (HR), @Bo: see (https://a.test/x?y=1). javascript:alert(1)', mentions);
  expect(pieces.filter(({ kind }) => kind !== 'text')).toEqual([
    { kind: 'mention', text: '@Ann (HR)' },
    { kind: 'link', text: 'https://a.test/x?y=1' },
  ]);
});
