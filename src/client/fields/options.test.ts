import { expect, test } from 'vitest';
import { matchesAmong, matchingOption, namedBy } from './options.ts';

const options = (...labels: string[]) => labels.map((label, index) => ({ value: `v${index}`, label }));

test.each([
  ['Tofu', ['Longlife Tofu', 'Tofu', 'TOFU'], ['Tofu']],
  ['tofu', ['Longlife Tofu', 'Tofu', 'TOFU'], ['Tofu', 'TOFU']],
  [' sour  cream ', ['Sour cream '], ['Sour cream ']],
  ['Café', ['Cafe\u0301', 'Cafe'], ['Cafe\u0301']],
  ['zurich', ['Zürich', 'Zürich Airport'], ['Zürich']],
  ['får', ['far'], []],
  ['Tof', ['Tofu'], []],
])('%j among %j names %j', (text, labels, named) => {
  expect(namedBy(options(...labels), text).map(({ label }) => label)).toEqual(named);
});

test.each([
  ['niger', 'Niger', 'Niger'],
  ['nigeri', 'Nigeria', undefined],
  ['nig', undefined, undefined],
  ['a', 'Algeria', undefined],
  ['v2', 'Algeria', 'Algeria'],
  ['x', undefined, undefined],
])('the typed choice %j means %j on Enter, and %j on leaving', (text, accepted, left) => {
  const matches = matchesAmong(options('Nigeria', 'Niger', 'Algeria'), text);
  expect([matchingOption(matches, 'accept')?.label, matchingOption(matches, 'leave')?.label]).toEqual([
    accepted,
    left,
  ]);
});

test("a text that is one choice's value and starts another's label means neither", () => {
  const fruit = [
    { value: 'a', label: 'Melon' },
    { value: 'b', label: 'Apple' },
  ];
  expect(matchingOption(matchesAmong(fruit, 'a'), 'accept')).toBeUndefined();
});
