import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { newWarnings } from '../../src/core/analysis/analyse.ts';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { definitionJsonSchema } from '../../src/core/definition/shapes.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { inLanguage } from '../../src/core/messages/languages.ts';
import { planMessages } from '../../src/core/messages/topics.ts';
import { compareDefinitions } from '../../src/core/migration/compare.ts';
import { originsByName } from '../../src/core/migration/rename-map.ts';
import { load } from '../support/app.ts';

const SOURCE = readFileSync(new URL('every-key.yaml', import.meta.url), 'utf8');
const APP = load(SOURCE);
const SCHEMA = definitionJsonSchema();

/** A code name of the app, a piece of YAML or of an expression, or a value that was not put into words. */
const RAW = /zq_|[{}]|[=!<>]=|&&|\|\||\b(entity|ref|grant|null|undefined|true|false)\b/i;

/** What a key is changed to where it cannot simply be left out. A screen of another type is written anew. */
const OTHER_VALUES: Record<string, unknown[]> = {
  type: ['longtext', { type: 'table', entity: 'zq_job' }],
  name: ['Yard'],
  entity: ['zq_job', 'zq_client'],
  by: ['zq_kind'],
  group: ['zq_owner'],
  from: ['zq_ends', 'zq_starts'],
  to: ['zq_client', 'zq_starts'],
  sections: [{ Main: ['zq_name', 'zq_code'] }],
  tiles: [[{ entity: 'zq_client' }]],
  screen: ['zq_jobs'],
  fields: [
    { zq_job: { type: 'ref', to: 'zq_job', owned: true, inverse: 'zq_parts' }, zq_count: 'integer' },
    ['zq_name'],
  ],
  define: [{ zq_is_dear: 'zq_price > 7' }],
  values: [['zq_well', 'zq_red']],
  state: ['zq_phase'],
  text: ['zq_code'],
  rows: ['zq_parts.filter(p, p.zq_count > 0)'],
  columns: [{ zq_spent: 'integer', zq_lost: 'integer' }],
  for: [{ zq_line: 'zq_client.zq_orders' }],
  set: [{ zq_ends: 'today' }],
  create: ['zq_job'],
  update: ['self'],
  delete: ['zq_client'],
  run: ['zq_hold'],
  notify: ['me'],
  message: ['Mind {zq_price}.'],
  call: ['zq_ping'],
  do: [[{ call: 'zq_ping' }]],
  always: ['zq_price < 900'],
  check: ['zq_price > 3'],
  lock: ['zq_price > 3'],
  unique: [['zq_name', 'zq_owner']],
  no_overlap: [{ from: 'zq_starts', to: 'zq_ends' }],
  can: [['read', 'update']],
  returns: [{ clients: 'db.zq_client.size()' }],
  post: [{ env: 'ELSEWHERE' }],
  env: ['ELSEWHERE'],
  value: [200],
  when: ['zq_price > 3'],
  color: ['teal'],
  label: ['Tardy'],
};

/** These hold the parts that the other keys are in, or say nothing about the app: a version, a former name, a variable. */
const WORDLESS = /^(format|app|screens|entities|workflows|rules|roles|calls|errors|constants)$|\.(was|as)$/;

function shapesIn(schema, found = new Set<object>()): Set<object> {
  if (schema.properties) found.add(schema.properties);
  const inner = [
    schema.anyOf,
    schema.items,
    schema.additionalProperties,
    Object.values(schema.properties ?? {}),
  ];
  for (const one of inner.flat()) if (one) shapesIn(one, found);
  return found;
}

/** The paths at which the app uses each key of each shape. */
const uses = new Map(
  [...shapesIn(SCHEMA, shapesIn(SCHEMA.definitions.step))].map((shape) => [shape, new Map()]),
);

function findUses(given, value, path: string[]): void {
  const schema = given.$ref ? SCHEMA.definitions.step : given;
  if (typeof value !== 'object' || value === null) return;
  for (const option of schema.anyOf ?? []) findUses(option, value, path);
  const { properties, required = [] } = schema;
  const type = properties?.type?.const;
  if (properties && (!required.every((key: string) => key in value) || (type && type !== value.type))) return;
  for (const [key, inner] of Object.entries(value)) {
    const known = uses.get(properties);
    known?.set(key, [...(known.get(key) ?? []), [...path, key]]);
    const next = Array.isArray(value) ? schema.items : (properties?.[key] ?? schema.additionalProperties);
    if (next) findUses(next, inner, [...path, key]);
  }
}

/** The app with the key at one of these paths left out or changed. */
function variantOf(paths: string[][]) {
  for (const value of [undefined, ...(OTHER_VALUES[paths[0]!.at(-1)!] ?? [])]) {
    for (const path of paths) {
      const document = structuredClone(DOCUMENT);
      const owner = path.slice(0, -1).reduce((inner, step) => inner[step], document);
      if (JSON.stringify(owner[path.at(-1)!]) === JSON.stringify(value)) continue;
      if (path[0] === 'screens' && path[2] === 'type' && value) document.screens[path[1]!] = value;
      else owner[path.at(-1)!] = value;
      const { app } = loadDefinition(JSON.stringify(document, null, 1));
      if (app) return app;
    }
  }
  return undefined;
}

function changesOf(before: typeof APP, after: typeof APP, language: string) {
  const origins = originsByName(before, after);
  const context = {
    before,
    after: inLanguage(after, language),
    origins,
    limits: DEFAULT_LIMITS,
    since: null,
  };
  return compareDefinitions(context).changes;
}

const DOCUMENT = parse(SOURCE);
findUses(SCHEMA, DOCUMENT, []);

it('has an app that uses every key of the schema', () => {
  const unused = [...uses].flatMap(([shape, known]) => Object.keys(shape).filter((key) => !known.has(key)));
  expect(unused).toEqual([]);
});

it('words a change of every key without YAML or a code name, in each language', { timeout: 120_000 }, () => {
  const faults: string[] = [];
  for (const paths of [...uses.values()].flatMap((known) => [...known.values()])) {
    const place = paths[0].join('.');
    if (WORDLESS.test(place)) continue;
    const variant = variantOf(paths);
    if (!variant) {
      faults.push(`${place}: OTHER_VALUES has nothing to change it to`);
      continue;
    }
    for (const language of ['en', 'de']) {
      const changes = [...changesOf(variant, APP, language), ...changesOf(APP, variant, language)];
      const said = changes.map(({ description }) => description);
      const isTold = changes.some(
        ({ kind, before, now }) => kind !== 'edit' || before!.length + now!.length > 0,
      );
      if (!isTold) faults.push(`${place}: not told: ${said.join(' ')}`);
      faults.push(...said.filter((text) => RAW.test(text)).map((text) => `${place}: ${text}`));
    }
  }
  expect(faults).toEqual([]);
});

it('words all that is added or removed at once, with the warnings that come of it', () => {
  const blank = load('format: 1\napp: { name: Works }\nentities: { note: { fields: { text: text } } }');
  for (const language of ['en', 'de']) {
    const said = [
      ...[...changesOf(blank, APP, language), ...changesOf(APP, blank, language)].map(
        (one) => one.description,
      ),
      ...newWarnings(blank, APP).map(({ say }) => say(planMessages(language).warnings)),
    ];
    expect(said.length).toBeGreaterThan(50);
    expect(said.filter((text) => RAW.test(text))).toEqual([]);
  }
});

it.each([
  [
    'where: zq_owner == me,',
    '',
    'Changes a permission of “Clerk” for Zq job. Before: May read zq jobs, and run “Finish” on them, where Zq owner is the acting person. After: May read all zq jobs, and run “Finish” on them.',
  ],
  ['card: [zq_price]', 'card: [zq_price, zq_ends]', 'Changes the screen “Board”. It also shows Zq ends.'],
  ['text, required: true }', 'text }', 'Changes the field “Zq name” of Zq job. No longer: Required.'],
  [
    'zq_count: integer',
    'zq_count: decimal',
    expect.stringMatching(/^Converts .* Before: Whole number\. After: Number\./),
  ],
  [
    'zq_count: integer',
    'zq_count: integer\n      due: { type: date, required: true }',
    'Adds the field “Due” of Zq part. Date. Required.',
  ],
])('says of %s to %s', (old, fresh, description) => {
  expect(changesOf(APP, load(SOURCE.replace(old, fresh)), 'en')).toMatchObject([{ description }]);
});

it('says nothing of the uses that follow a rename', () => {
  const renamed = SOURCE.replaceAll('zq_owner', 'boss').replace(
    'boss: { type',
    'boss: { was: zq_owner, type',
  );
  expect(changesOf(APP, load(renamed), 'en').map(({ description }) => description)).toEqual([
    'Renames the field “Zq owner” of Zq job to “Boss”.',
  ]);
});

const notes = (fields: string, rest = '') =>
  load(
    `format: 1\napp: { name: Works, locale: de-DE }\nentities: { note: { fields: { ${fields} } } }\n${rest}`,
  );
const toldOf = (before: typeof APP, after: typeof APP) =>
  changesOf(before, after, 'en')
    .map(({ description }) => description)
    .join(' ');

it.each([
  ['due: text', 'due: { type: date, map: { soon: 2027-01-18 } }', '“soon” becomes “18.01.2027”.'],
  ['due: date', `due: { type: date, required: true, fill: "'2027-01-31'" }`, 'empty get 31.01.2027.'],
  ['due: date', 'due: date, number: { type: sequence, pattern: "R-{000}" }', 'R-001'],
])('shows the values of %s to %s as people read them', (old, fresh, words) => {
  expect(toldOf(notes(old), notes(fresh))).toContain(words);
});

it('does not call a table new that was in the menu by itself', () => {
  const screens =
    'screens: { note: { type: table, label: Notes, entity: note }, ask: { type: form, entity: note } }';
  const label = notes('due: date').entities.get('note')!.plural;
  const told = toldOf(notes('due: date'), notes('due: date', screens.replace('Notes', label)));
  expect(told.match(/Adds the screen “\w+”/g)).toEqual(['Adds the screen “Ask”']);
});
