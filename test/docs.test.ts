import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { loadDefinition } from '../src/core/definition/load-definition.ts';
import { COLOR_RULE, SCREENS, SECTION, TILE } from '../src/core/definition/screen-shapes.ts';
import { LABELLED, type Shape } from '../src/core/definition/shape.ts';
import * as shapes from '../src/core/definition/shapes.ts';
import { FIELD_TYPES } from '../src/core/fields/field-types.ts';
import { DEFAULT_LIMITS, limitSetting, type Limits } from '../src/core/limits.ts';
import { REFUSAL_STATUS, VIOLATION_CODES } from '../src/core/protocol/problems.ts';
import { ninefold } from './support/command.ts';
import { scratchFolder } from './support/databases.ts';
import {
  codeIn,
  filesIn,
  listedUnder,
  PAGES,
  proseOf,
  read,
  ROOT,
  rowsUnder,
  sectionsOf,
  yamlBlocksOf,
} from './support/manual.ts';

const without = (names: string[], others: string[]) =>
  [...new Set(names)].filter((name) => !others.includes(name));

/** A section of the reference, such as `format#rules`. */
function section(place: string) {
  const [page, anchor] = place.split('#');
  const text = sectionsOf(`docs/reference/${page}.md`).get(anchor!);
  if (text === undefined) throw new Error(`The reference has no section ${place}.`);
  return text;
}

describe('the reference of the format', () => {
  const { FIELD, INPUT } = shapes;
  /** The shapes whose keys each section lists, in its tables that are headed "Key". */
  const SECTIONS: Record<string, Shape[]> = {
    'format#the-file': [shapes.FILE],
    'format#app': [shapes.APP],
    'format#constants': [shapes.CONSTANT],
    'format#errors': [shapes.ERROR],
    'format#entities': [shapes.ENTITY],
    'format#fields': [FIELD, INPUT],
    'format#text-and-numbers': [FIELD, INPUT],
    'format#choices-and-states': [FIELD, INPUT, shapes.CHOICE],
    'format#running-numbers': [FIELD],
    'format#refs-and-lines': [FIELD, INPUT],
    'format#files': [FIELD, INPUT],
    'format#conversations': [shapes.CONVERSATION],
    'format#rules': [shapes.RULE],
    'format#overlaps': [shapes.OVERLAP],
    'format#roles': [shapes.ROLE],
    'format#grants': [shapes.GRANT],
    'automation#actions': [shapes.ACTION],
    'automation#tables-of-inputs': [shapes.INPUT_TABLE],
    'automation#steps': [shapes.STEP],
    'automation#webhooks': [shapes.WEBHOOK, shapes.FROM_ENVIRONMENT],
    'automation#named-queries': [shapes.QUERY],
    'screens#common-keys': Object.values(SCREENS),
    ...Object.fromEntries(Object.entries(SCREENS).map(([type, shape]) => [`screens#${type}`, [shape]])),
    'screens#tiles': [TILE],
    'screens#colours': [COLOR_RULE],
    'screens#sections': [SECTION],
  };
  const keysAt = (place: string) => listedUnder('Key', section(place));
  const documented = [...new Set(Object.values(SECTIONS).flat())];

  function keysOfShapesIn(schema: unknown): object[] {
    if (typeof schema !== 'object' || schema === null) return [];
    const own = 'properties' in schema ? [schema.properties as object] : [];
    return [...own, ...Object.values(schema).flatMap(keysOfShapesIn)];
  }

  it('has a section for every shape in the schema', () => {
    const inSchema = keysOfShapesIn(shapes.definitionJsonSchema());
    expect(new Set(inSchema)).toEqual(new Set(documented.map(({ keys }) => keys)));
  });

  it.each(documented)('lists every key of $name', (shape) => {
    const places = Object.keys(SECTIONS).filter((place) => SECTIONS[place]!.includes(shape));
    const listed = ['format#names-and-labels', ...places].flatMap(keysAt);
    expect(without(Object.keys(shape.keys), listed)).toEqual([]);
  });

  it.each(['format', 'automation', 'screens'])('lists no key in %s.md that does not exist there', (page) => {
    const unknown = [...sectionsOf(`docs/reference/${page}.md`).keys()].flatMap((anchor) => {
      const place = `${page}#${anchor}`;
      const known =
        place === 'format#names-and-labels' ? [LABELLED] : (SECTIONS[place] ?? []).map(({ keys }) => keys);
      return without(keysAt(place), known.flatMap(Object.keys)).map((key) => `${place}: ${key}`);
    });
    expect(unknown).toEqual([]);
  });

  it('lists the types of field, each with its options', () => {
    const listed = rowsUnder('Type', section('format#fields')).flatMap(([types, , options]) =>
      codeIn(types!).map((type) => [type, codeIn(options!)]),
    );
    const real = Object.entries(FIELD_TYPES).map(([type, { options }]) => [type, options]);
    expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(real));
  });
});

describe('settings', () => {
  const settingsIn = (text: string) => text.match(/NINEFOLD_\w*[A-Z]\b/g) ?? [];
  const real = [
    ...filesIn('src', /(?<!\.test)\.ts$/).flatMap((path) => settingsIn(read(path))),
    ...Object.keys(DEFAULT_LIMITS).map((limit) => limitSetting(limit as keyof Limits)),
  ];

  it('each have a row in a table of settings', () => {
    const listed = PAGES.flatMap((page) => listedUnder('Setting', proseOf(page)));
    expect(without(real, listed)).toEqual([]);
  });

  it('are named only if they exist', () => {
    const ofTests = filesIn('test', /\.ts$/).flatMap((path) => read(path).match(/NINEFOLD_TEST_\w+/g) ?? []);
    const named = PAGES.flatMap((page) => settingsIn(read(page)));
    expect(without(named, [...real, ...ofTests])).toEqual([]);
  });

  it('have the default limits that the table gives', () => {
    const UNITS: Record<string, number> = { MB: 1024 ** 2, GB: 1024 ** 3 };
    const listed = rowsUnder('Setting', section('commands#limits')).map(([setting, value]) => {
      const [digits, unit] = value!.replaceAll(',', '').split(' ');
      return [codeIn(setting!)[0], Number(digits) * (unit ? UNITS[unit]! : 1)];
    });
    const limits = Object.entries(DEFAULT_LIMITS).map(([name, most]) => [
      limitSetting(name as keyof Limits),
      most,
    ]);
    expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(limits));
  });
});

it('lists exactly the codes of errors, with their statuses', () => {
  const rows = rowsUnder('Code', section('api#errors')).map((cells) => [
    codeIn(cells[0]!)[0],
    cells.length === 3 ? Number(cells[1]) : null,
  ]);
  expect(Object.fromEntries(rows)).toEqual({
    ...REFUSAL_STATUS,
    ...Object.fromEntries(VIOLATION_CODES.map((code) => [code, null])),
  });
});

it('lists exactly the codes of warnings', () => {
  const [, union] = /type WarningCode =([^;]+)/.exec(read('src/core/analysis/warnings.ts'))!;
  expect(listedUnder('Code', section('handbook#warnings')).sort()).toEqual(union!.match(/\w+/g)!.sort());
});

it('lists exactly the commands', async () => {
  const commands = (await ninefold(['--help'])).stdout
    .split('Commands:')[1]!
    .match(/(?<=^ {2})(?!help)\w+/gm)!;
  const listed = listedUnder('Command', section('commands#commands')).map((usage) => usage.split(' ')[0]);
  expect(new Set(listed)).toEqual(new Set(commands));
});

describe('links', () => {
  const linksOf = (page: string) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
      path: path ? join(dirname(page), path) : page,
      anchor,
    }));
  const exists = (path: string) => existsSync(join(ROOT, path));

  it.each(PAGES)('in %s lead to files and headings that exist', (page) => {
    const broken = linksOf(page).filter(
      ({ path, anchor }) => !exists(path) || (anchor !== undefined && !sectionsOf(path).has(anchor)),
    );
    const sources = codeIn(proseOf(page)).filter((code) => /^(src|test)\/[\w./-]+$/.test(code));
    expect([...broken, ...sources.filter((path) => !exists(path))]).toEqual([]);
  });

  it('in the index lead to every page', () => {
    const indexed = linksOf('docs/README.md').map(({ path }) => path);
    expect(without(filesIn('docs', /\/.*\.md$/), indexed)).toEqual([]);
  });

  it('lead to every picture', () => {
    const linked = PAGES.flatMap(linksOf).map(({ path }) => path);
    expect(without(filesIn('docs/images', /./), linked)).toEqual([]);
  });
});

describe('examples in YAML', () => {
  const blocks = PAGES.flatMap((page) => yamlBlocksOf(page).map((text, index) => ({ page, index, text })));
  const whole = blocks.filter(({ text }) => text.startsWith('format:'));

  it.each(whole)('load, where they are a whole app: $page, $index', ({ text }) => {
    expect(loadDefinition(text, DEFAULT_LIMITS).problems).toEqual([]);
  });

  it('are all YAML, and fit the schema where they are sections of an app', () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile({
      ...shapes.definitionJsonSchema(),
      required: [],
    });
    const sections = blocks.filter(({ text }) => Object.keys(parse(text))[0]! in shapes.FILE.keys);
    expect(whole).not.toEqual([]);
    expect(sections.length).toBeGreaterThan(whole.length);
    expect(sections.filter(({ text }) => !validate(parse(text)))).toEqual([]);
  });
});

it('has a tutorial whose every step only adds, and whose test passes', async () => {
  const blocks = yamlBlocksOf('docs/reference/tutorial.md');
  const folder = scratchFolder();
  mkdirSync(join(folder, 'tests'));
  writeFileSync(join(folder, 'tests/booking.yaml'), blocks.pop()!);
  for (const step of blocks.keys()) {
    writeFileSync(join(folder, 'app.yaml'), blocks.slice(0, step + 1).join('\n'));
    const { status, stdout, stderr } = await ninefold(['apply', folder, '--json']);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).changes.filter(({ kind }: { kind: string }) => kind !== 'addition')).toEqual(
      [],
    );
  }
  expect((await ninefold(['test', folder])).stdout).toContain('1 passed, 0 failed');
});
