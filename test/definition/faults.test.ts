import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { FaultyEdit } from '../../src/core/editing/draft.ts';
import { makeEdit, type Edit } from '../../src/core/editing/edits.ts';
import { explainFaults } from '../../src/core/editing/faults.ts';
import { parsePath, type Path } from '../../src/core/editing/path.ts';
import { readDocument } from '../../src/core/editing/write-document.ts';
import type { YamlValue } from '../../src/core/editing/write-yaml.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load } from '../support/app.ts';

const seed = Number(process.env.NINEFOLD_TEST_SEED ?? 20260301);
const numRuns = Number(process.env.NINEFOLD_TEST_RUNS ?? 80);

const SOURCE = definition(`
entities:
  task:
    define: { is_big: size > 5, is_huge: is_big && size > 9 }
    fields:
      name: { type: text, required: true }
      size: { type: integer, max: 20 }
      due: date
      double: { type: integer, formula: size * 2 }
      triple: { type: integer, formula: double + size }
      is_late: { type: boolean, formula: due < today }
workflows:
  task:
    ask: { input: { why: text } }
    pass: { do: [{ run: ask }] }
roles:
  staff:
  boss: { includes: [staff] }
`);

function refusalOf(source: string, ...edits: Edit[]) {
  try {
    const app = load(source);
    makeEdit({ app, applied: app, limits: DEFAULT_LIMITS }, ...edits);
    return null;
  } catch (error) {
    if (error instanceof FaultyEdit) return error;
    throw error;
  }
}

it.each<[string, YamlValue, string, string]>([
  ['entities.task.define.is_big', 'is_big', 'entities.task.define.is_big', 'defined by itself'],
  ['entities.task.fields.size.min', '30', 'entities.task.fields.size', 'lower limit is above'],
  ['entities.task.fields.size.default', '30', 'entities.task.fields.size', 'value that it starts with'],
  ['entities.task.key', 'name', 'entities.task', 'would allow duplicates'],
  ['rules.task.0', { always: '!is_late' }, 'rules.task.0', 'holds at all times'],
  ['rules.task.0', { unique: ['double'] }, 'rules.task.0', 'not a formula'],
  ['rules.task.0', { no_overlap: { from: 'due', to: 'size' } }, 'rules.task.0', 'two dates'],
  ['rules.task.0', { check: 'size > 1', message: '{sise}' }, 'rules.task.0', 'curly brackets'],
  ['workflows.task.ask.input.why.required', true, 'workflows.task.pass.do.0', 'must answer'],
  ['workflows.task.pass.every', '0 0 31 2 *', 'workflows.task.pass', 'never comes round'],
  ['roles.staff.includes', ['boss'], 'roles.staff', 'include itself'],
  ['screens.ask', { type: 'form', entity: 'task', fields: ['due'] }, 'screens.ask', 'nobody could send'],
])('says what is wrong when %s becomes %j', (path, value, part, words) => {
  const refusal = refusalOf(SOURCE, { kind: 'set', path: parsePath(path), value })!;
  expect(explainFaults(refusal, 'en').faults[0]).toMatchObject({
    part: parsePath(part),
    sentence: expect.stringContaining(words),
  });
});

it.each([
  ['entities.task.define.is_big', 'is_huge', 'defined by itself'],
  ['entities.task.fields.double', { type: 'integer', formula: 'triple' }, 'its own result'],
])('blames a circle through %s on the circle, and removes no part of it', (text, value, words) => {
  const path = parsePath(text);
  const refusal = refusalOf(SOURCE, { kind: 'set', path, value }, { kind: 'remove_broken_uses', path })!;
  expect(explainFaults(refusal, 'en').faults[0]!.sentence).toContain(words);
});

it(
  'names a part and uses no code for whatever fault an edit leaves, in each language',
  { timeout: 120_000 },
  () => {
    const source = readFileSync(new URL('every-key.yaml', import.meta.url), 'utf8');
    const leaves = (value: unknown, path: Path): [Path, YamlValue][] =>
      typeof value === 'object' && value !== null
        ? Object.entries(value).flatMap(([key, inner]) =>
            leaves(inner, [...path, Array.isArray(value) ? Number(key) : key]),
          )
        : [[path, value as YamlValue]];
    const all = leaves(readDocument(source), []).filter(([path]) => path.length > 2);
    let refused = 0;
    // A control offers what the same key holds elsewhere, or nothing.
    const property = fc.property(fc.noBias(fc.nat(all.length - 1)), fc.noBias(fc.nat()), (at, pick) => {
      const [path] = all[at]!;
      const keyOf = (one: Path) => one.findLast((step) => typeof step === 'string');
      const values = [
        undefined,
        ...all.filter(([other]) => keyOf(other) === keyOf(path)).map(([, one]) => one),
      ];
      const refusal = refusalOf(source, { kind: 'set', path, value: values[pick % values.length] });
      if (!refusal) return;
      refused++;
      const [english, german] = ['en', 'de'].map((language) => explainFaults(refusal, language).faults);
      for (const [index, { part, sentence }] of english!.entries()) {
        expect(part.length).toBeGreaterThan(1);
        expect(sentence).not.toBe(german![index]!.sentence);
        expect(sentence + german![index]!.sentence).not.toMatch(/zq_|"|\b(entity|ref|grant|undefined)\b/i);
      }
    });
    fc.assert(property, { seed, numRuns });
    expect(refused).toBeGreaterThan(numRuns / 10);
  },
);
