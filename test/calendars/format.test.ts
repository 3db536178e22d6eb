import { expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load } from '../support/app.ts';

const withScreens = (...screens: string[]) =>
  definition(`
entities:
  shift:
    fields:
      name: text
      day: date
      starts: datetime
      post: { type: choice, values: [gate, desk] }
      crew: { type: ref, to: user, multiple: true }
screens:
${screens.map((keys, index) => `  screen_${index}: { entity: shift, ${keys} }\n`).join('')}`);

it.each([
  ['08:00-18:00', '08:00', '18:00'],
  ['8-18', '08:00', '18:00'],
  ['7:30 – 24:00', '07:30', '24:00'],
])('reads the hours %s', (hours, from, to) => {
  const [screen] = load(withScreens(`type: calendar, from: starts, hours: ${hours}`)).screens;
  expect(screen).toMatchObject({ hours: { from, to } });
});

it.each([
  ['type: calendar, from: starts, hours: mornings', 'not a range of hours'],
  ['type: calendar, from: starts, hours: 8-25', 'not a range of hours'],
  ['type: calendar, from: starts, hours: 22:00-06:00', 'end after they start'],
  ['type: calendar, from: day, hours: 8-18', '"day" is a date'],
  ['type: calendar, from: day, by: name', 'is of the type text'],
  ['type: timeline, from: day, by: crew', 'holds several values'],
  ['type: timeline, from: day', '"by" is missing'],
])('refuses %s', (keys, words) => {
  expect(loadDefinition(withScreens(keys)).problems).toMatchObject([
    { message: expect.stringContaining(words) },
  ]);
});

it('keeps a calendar whose resources are removed, but not a timeline', () => {
  const app = load(withScreens('type: calendar, from: day, by: post', 'type: timeline, from: day, by: post'));
  const draft = { app, applied: app, limits: DEFAULT_LIMITS };
  const { screens } = makeEdit(draft, { kind: 'remove', path: ['entities', 'shift', 'fields', 'post'] });
  expect(screens).toMatchObject([{ type: 'calendar', by: null }]);
});
