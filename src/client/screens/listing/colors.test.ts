import { expect, it } from 'vitest';
import type { Field } from '../../model/app.ts';
import { colorsFor } from './colors.ts';

const CATEGORY = { name: 'category', type: 'text' } as Field;
const NAMES = ['Laptops', 'Phones', 'Desks', 'Cameras', 'Cables', 'Screens', 'Docks', 'Lamps'];

it('gives values the same colours in whatever order a chart has them', () => {
  const colors = colorsFor(CATEGORY, NAMES);
  expect(colorsFor(CATEGORY, NAMES.toReversed())).toEqual(colors);
  expect(new Set(colors.values()).size).toBe(NAMES.length);
});

it('keeps the leading values apart when there are more values than colours', () => {
  const colors = colorsFor(CATEGORY, [...NAMES, 'Adapters', 'Bags']);
  expect(new Set(NAMES.map((name) => colors.get(name))).size).toBe(NAMES.length);
});
