import fc from 'fast-check';
import { expect, it } from 'vitest';
import { joinNames, possibleNames, splitNames } from './name-lists.ts';

const KNOWN = ['Drill', 'Saw, small', 'Nuts; bolts', '1', '234', '1,234'];

it.each([
  ['Drill,Saw, small', ['Drill', 'Saw, small']],
  [' Drill |\n"Nuts; bolts" ;; ', ['Drill', 'Nuts; bolts']],
  ['Nuts; bolts', ['Nuts; bolts']],
  ['"6"" nails",Axe, blunt', ['6" nails', 'Axe', 'blunt']],
  ['1,234', ['1', '234']],
  ['["Drill", "a, b"]', ['Drill', 'a, b']],
])('finds the names in %j', (text, names) => {
  expect(splitNames(text, (name) => KNOWN.includes(name))).toEqual(names);
});

it('reads back what it joins, and asks only about names that it has announced', () => {
  const name = fc
    .string({ unit: fc.constantFrom(...'ab1 ,;|"[]\n'), maxLength: 6 })
    .filter((text) => text.trim() !== '');
  const property = fc.property(fc.uniqueArray(name, { minLength: 1, maxLength: 4 }), (names) => {
    const text = joinNames(names);
    const announced = new Set(possibleNames(text));
    expect(splitNames(text, (one) => announced.has(one) && names.includes(one))).toEqual(names);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
