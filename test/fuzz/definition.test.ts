import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { analyse } from '../../src/core/analysis/analyse.ts';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { handbookOf } from '../../src/core/handbook/handbook.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { EXPENSES, startApp } from '../support/app.ts';
import { hasPostgres } from '../support/databases.ts';
import { fuzz, mutateText, ODD_WORDS, type Dice } from './mutations.ts';

const read = (folder: string) => readFileSync(new URL(`../${folder}/app.yaml`, import.meta.url), 'utf8');
const SMALL = [
  EXPENSES,
  ...['invoicing', 'rooms', 'stock'].map((name) => read(`scenarios/apps/${name}`)),
  ...['lending', 'workshop'].map((name) => read(`browser/apps/${name}`)),
];
const LARGE = ['assets', 'expenses', 'helpdesk', 'leave'].map((name) => read(`../examples/${name}`));
const YAML_WORDS = [
  ...ODD_WORDS,
  ...'&a *a !!binary !x <<: --- ... %YAML ~ >- |+'.split(' '),
  '? ',
  '- ',
  ': ',
  '\n  ',
];

type Place = [parent: object, key: string];

const placesIn = (node: unknown): Place[] =>
  typeof node === 'object' && node !== null
    ? Object.entries(node).flatMap(([key, value]): Place[] => [[node, key], ...placesIn(value)])
    : [];
const EVERY_PLACE = [...SMALL, ...LARGE].flatMap((source) => placesIn(parse(source)));

/** Keeps the YAML valid, so that the mutation reaches the checks behind it. */
function mutateTree(source: string, dice: Dice) {
  const { pick } = dice;
  const tree = parse(source);
  const places = placesIn(tree);
  const [parent, key] = pick(places);
  const valueAt = ([holder, name]: Place) => structuredClone(holder[name]);
  const cousin = pick(EVERY_PLACE.filter(([holder]) => Object.hasOwn(holder, key)))[0];
  const borrowed = pick(Object.keys(cousin));
  const odd = pick(ODD_WORDS);
  pick([
    () => delete parent[key],
    () => (parent[key] = pick([null, true, [], {}, [[]], [null], -1, 0, 1.5, 1e21, odd])),
    () => (parent[key] = valueAt(pick(places))),
    () => (parent[key] = valueAt(pick(places.filter((place) => place[1] === key)))),
    () => (parent[key] = [parent[key], valueAt([parent, key])]),
    () => (parent[key] = typeof parent[key] === 'string' ? mutateText(parent[key], dice) : odd),
    () => (parent[borrowed] = valueAt([cousin, borrowed])),
    () =>
      Array.isArray(parent) ||
      Object.defineProperty(parent, odd, { value: valueAt([parent, key]), enumerable: true }),
  ])();
  return stringify(tree);
}

function mutate(source: string, dice: Dice) {
  const kind = dice.below(8);
  if (kind < 2) return mutateText(source, dice, YAML_WORDS);
  // A name is changed wherever it stands.
  const name = dice.pick(source.match(/\w+(?=:)/g)!);
  if (kind < 3)
    return source.replaceAll(
      new RegExp(`\\b${name}\\b`, 'g'),
      dice.pick(ODD_WORDS.filter((word) => /^\w+$/.test(word))),
    );
  return mutateTree(source, dice);
}

async function expectItServes(source: string, kind: 'SQLite' | 'PostgreSQL') {
  const app = await startApp(kind, source);
  try {
    const { entities } = (await app.admin.get('/app')).body;
    const paths = entities.map(({ name }) => `/records/${name}?titles=true&search=a`);
    for (const path of ['/openapi.json', '/inbox', ...paths])
      expect((await app.admin.get(path)).status, path).toBe(200);
    for (const { name } of entities)
      expect((await app.admin.post(`/records/${name}`)).status, name).toBeLessThan(500);
  } finally {
    await app.stop();
  }
}

it(
  'says where a mangled definition is wrong, or else can describe and serve it',
  { timeout: 3_600_000 },
  async () => {
    let loaded = 0;
    await fuzz(
      150,
      (dice) => mutate(dice.pick(dice.below(12) === 0 ? LARGE : SMALL), dice),
      async (source) => {
        const { app, problems } = loadDefinition(source);
        if (!app) {
          expect(problems).not.toEqual([]);
          for (const { message, line, column } of problems) {
            expect(Math.min(line, column)).toBeGreaterThan(0);
            expect(message).not.toMatch(/undefined|\[object /);
          }
          return 'refused';
        }
        analyse(app);
        handbookOf(app, DEFAULT_LIMITS);
        if (++loaded % 8 === 0)
          await expectItServes(source, hasPostgres && loaded % 32 === 0 ? 'PostgreSQL' : 'SQLite');
        return 'taken';
      },
    );
  },
);
