import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseDocument } from 'yaml';
import { valueIn, withValue } from '../../src/core/editing/document.ts';
import type { Edit } from '../../src/core/editing/edits.ts';
import { newEntityName, newMemberName } from '../../src/core/editing/new-name.ts';
import { partOf, removeWithUses } from '../../src/core/editing/removal.ts';
import { readDocument, writeDocument } from '../../src/core/editing/write-document.ts';
import { asText, inline, isYamlMap, type YamlValue } from '../../src/core/editing/write-yaml.ts';
import { moveEntry } from '../../src/core/editing/yaml-edits.ts';
import type { Path } from '../../src/core/editing/path.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load } from '../support/app.ts';
import { after } from './edit-support.ts';

const EXAMPLES = new URL('../../examples/', import.meta.url);
const example = (name: string) => readFileSync(new URL(`${name}/app.yaml`, EXAMPLES), 'utf8');
const seed = Number(process.env.NINEFOLD_TEST_SEED ?? 20260301);
const numRuns = Number(process.env.NINEFOLD_TEST_RUNS ?? 60);

const task = (fields: string, rest = '') => definition(`entities:\n  task:\n    fields:${fields}\n${rest}`);
const field = (...rest: Path): Path => ['entities', 'task', 'fields', ...rest];
const set = (path: Path, value?: YamlValue): Edit => ({ kind: 'set', path, value });

describe('an edit by path', () => {
  it('spells a shorthand out, and writes a new field as one', () => {
    expect(
      after(task('\n      a: text # why'), set(field('a', 'max'), '20'), set(field('b'), { type: 'date' })),
    ).toBe(task('\n      a: { type: text, max: 20 } # why\n      b: date'));
  });

  it('keeps the spelling of what stays the same', () => {
    const source = task(`\n      a: {type: 'choice', values: [007, "b"], help: 'Hi'}`);
    expect(after(source, set(field('a'), { type: 'choice', values: ['007', 'c', 'b'] }))).toBe(
      task(`\n      a: {type: 'choice', values: [007, c, "b"]}`),
    );
  });

  it('writes a block in place of empty brackets', () => {
    const manager = set(['entities', 'user', 'fields', 'manager'], { type: 'ref', to: 'user' });
    expect(after(definition('entities: {}\n'), manager)).toBe(
      definition('entities:\n  user:\n    fields:\n      manager: { type: ref, to: user }\n'),
    );
  });

  it('puts a new section where the format has it', () => {
    const text = after(
      'format: 1\n\napp: { name: A }\n\n# The tables\nentities:\n  task:\n',
      set(['constants', 'MOST'], '5'),
      set(['roles', 'staff', 'label'], 'Team'),
      set(['screens', 'all'], { type: 'table', entity: 'task' }),
      set(['workflows', 'task', 'tick', 'help'], 'Hi'),
    );
    expect(text.match(/(?<=\n\n)(\w+|#.*)/g)).toEqual([
      'app',
      'screens',
      '# The tables',
      'workflows',
      'roles',
      'constants',
    ]);
  });

  it('drops the evidence that inference gave for a field once the field is another', () => {
    const source = task('\n      # Few values. (inferred)\n      a: text\n      # Ask Kim\n      b: text');
    expect(after(source, set(field('a', 'help'), 'Hi'))).toContain('# Few values.');
    expect(after(source, set(field('a'), 'integer'), set(field('b'), 'integer'))).toBe(
      task('\n      a: integer\n      # Ask Kim\n      b: integer'),
    );
    expect(after(source, set(field('a')))).toBe(task('\n      # Ask Kim\n      b: text'));
  });

  it('keeps a comment with its item when the one before it goes', () => {
    const rules = (first: string, test: string) =>
      task(
        '\n      a: integer',
        `rules:\n  task:\n    - lock: a > 9\n${first}    # Two\n    - { check: ${test}, message: Two }\n`,
      );
    expect(
      after(
        rules('    # One\n    - { check: a > 1, message: One }\n', 'a > 2'),
        set(['rules', 'task'], [{ lock: 'a > 9' }, { check: 'a > 3', message: 'Two' }]),
      ),
    ).toBe(rules('', 'a > 3'));
  });

  it('turns a line that grows too long into a block', () => {
    const help = 'Long '.repeat(22).trim();
    expect(after(task('\n      a: { type: text } # why\n      b: text'), set(field('a', 'help'), help))).toBe(
      task(`\n      a: # why\n        type: text\n        help: ${help}\n      b: text`),
    );
  });

  it('moves a part with its comments', () => {
    const [a, b] = ['\n      # First\n      a: text # one', '\n      b:\n        type: date\n        # two'];
    expect(after(task(a + b), { kind: 'move', path: field('b'), to: 0 })).toBe(task(b + a));
  });

  it('removes a part with its own comment, and keeps one that heads a group', () => {
    const [a, b, c] = ['\n      a: text', '\n      b: text', '\n      c: text'];
    expect(after(task(`${a}\n      # Why b${b}${c}`), set(field('b')))).toBe(task(a + c));
    expect(after(task(`${a}\n\n      # Others${b}${c}`), set(field('b')))).toBe(
      task(`${a}\n\n      # Others${c}`),
    );
  });

  it('drops a section with its last member', () => {
    const source = task(' { a: text }', '\nrules:\n  task:\n    - check: a != null\n      message: No.\n');
    expect(after(source, set(['rules', 'task', 0]))).toBe(task(' { a: text }'));
  });

  it('tells a constant that is text from one that is a number', () => {
    const constants = (written: string) => task(' { a: text }', `constants: { A: ${written} }\n`);
    expect(after(constants('12'), set(['constants', 'A'], asText('12')))).toBe(constants('"12"'));
    expect(after(constants('"12"'), set(['constants', 'A'], '12'))).toBe(constants('12'));
  });

  it('changes only one of the places that share a value', () => {
    const source = task('\n      a: { type: text, help: &same Hi }\n      b: { type: text, help: *same }');
    expect(readDocument(after(source, set(field('a', 'help'), 'Ho')))).toMatchObject({
      entities: { task: { fields: { a: { help: 'Ho' }, b: { help: 'Hi' } } } },
    });
  });
});

const pathsIn = (value: YamlValue | undefined, path: Path = []): Path[] =>
  (Array.isArray(value) ? [...value.entries()] : isYamlMap(value) ? Object.entries(value) : []).flatMap(
    ([step, inner]) => [[...path, step], ...pathsIn(inner, [...path, step])],
  );

const STYLES = [
  (text: string) => text,
  (text: string) => text.trimEnd().replaceAll('\n', '\r\n'),
  (text: string) => parseDocument(text).toString({ collectionStyle: 'block', indent: 4, indentSeq: false }),
  (text: string) => parseDocument(text).toString({ collectionStyle: 'flow' }),
];

const SAMPLE = `format: 1
app: { name: Sample } # A comment

entities:
  # About tasks
  task:
    title: name
    fields:
      name: &text { type: text, max: 20 }
      other: *text

      # Kinds
      kind:
        type: choice
        values:
          - 007
          - 'b' # Why
        help: >
          Folded
          text.
  empty:

rules:
  task:
    - check: name != 'x' # First
      on: [create, update]

    # Second
    - { unique: [name, kind] }
    - lock: "true"
      except:
        - name
`;

it('any edit by path, written and read again, means the same and leaves the other lines alone', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.constantFrom('007', '1.10', 'true', 'a: b', '- x', '', 'word '.repeat(30)),
  );
  const key = fc.stringMatching(/^[a-z][a-z_]{0,6}$/);
  const { value } = fc.letrec<{ value: YamlValue }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constantFrom(true, null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const step = fc.record({ pick: fc.nat(), kind: fc.nat(3), key, value, to: fc.nat() });
  const property = fc.property(
    fc.nat(3),
    fc.array(fc.noBias(step), { minLength: 4, maxLength: 4 }),
    (style, steps) => {
      let source = STYLES[style]!(SAMPLE);
      for (const { pick, kind, key, value, to } of steps) {
        const document = readDocument(source);
        const paths = pathsIn(document).filter((path) => path.length > 1);
        const path = paths[pick % paths.length]!;
        const parent = valueIn(document, path.slice(0, -1))!;
        const siblings = Array.isArray(parent) ? [...parent.entries()] : Object.entries(parent);
        const before = source;
        let expected: YamlValue;
        if (kind === 3) {
          const at = siblings.findIndex(([step]) => step === path.at(-1));
          siblings.splice(to % siblings.length, 0, ...siblings.splice(at, 1));
          const moved = Array.isArray(parent)
            ? siblings.map(([, item]) => item)
            : Object.fromEntries(siblings);
          expected = withValue(document, path.slice(0, -1), moved);
          source = moveEntry(source, path, to % siblings.length);
        } else {
          const sibling = [...path.slice(0, -1), Array.isArray(parent) ? parent.length : key];
          expected = withValue(document, kind === 2 ? sibling : path, kind === 0 ? undefined : value);
          source = writeDocument(source, expected);
        }
        const story = `${before}\n---\n${path.join('.')}\n---\n${source}`;
        expect(parseDocument(source).errors, story).toEqual([]);
        expect(inline(readDocument(source)), story).toBe(inline(expected));
        if (style === 1) expect(source).not.toMatch(/[^\r]\n/);
        if (style === 3) continue;
        const sections = (text: string) =>
          text.split(/^(?=\w+:)/m).filter((part) => !part.startsWith(`${path[0]}:`));
        expect(
          sections(source).map((part) => part.trimEnd()),
          story,
        ).toEqual(sections(before).map((part) => part.trimEnd()));
      }
    },
  );
  fc.assert(property, { seed, numRuns, endOnFailure: true });
});

describe('a removal', () => {
  const usesOf = (path: Path) =>
    removeWithUses(example('expenses'), path, DEFAULT_LIMITS).uses.map((use) => use.path.join('.'));

  it('takes a field out of lists, and takes along what cannot stand without it', () => {
    expect(usesOf(['entities', 'claim', 'fields', 'paid_on']).sort()).toEqual([
      'screens.overview.tiles.2',
      'workflows.claim.pay.do.0',
    ]);
    expect(usesOf(['entities', 'user', 'fields', 'iban']).sort()).toEqual([
      'roles.employee.grants.2',
      'screens.to_pay.columns.2',
    ]);
  });

  it('never leaves a grant without its condition', () => {
    const { source } = removeWithUses(
      example('expenses'),
      ['entities', 'claim', 'fields', 'owner'],
      DEFAULT_LIMITS,
    );
    const { roles } = load(source);
    expect(roles.get('employee')!.grants.map(({ entity }) => entity.name)).not.toContain('claim');
  });

  it('closes comments whose last role goes', () => {
    const source = definition(
      'entities:\n  task: { comments: [staff], fields: { a: text } }\nroles: { staff: }',
    );
    expect(after(source, { kind: 'remove', path: ['roles', 'staff'] })).toContain('comments: false');
  });

  it.each(readdirSync(EXAMPLES))(
    'of any part of the %s example leaves a definition with no faults',
    (name) => {
      const source = example(name);
      const parts = pathsIn(readDocument(source)).filter(
        (path) => path.length > 1 && path[0] !== 'app' && partOf(path) === path,
      );
      for (const path of fc.sample(fc.constantFrom(...parts), { seed, numRuns: Math.ceil(numRuns / 20) }))
        expect(load(removeWithUses(source, path, DEFAULT_LIMITS).source).source, path.join('.')).not.toBe(
          source,
        );
    },
  );
});

it('finds a free name for a label in any script', () => {
  const app = load(task(' { due: date }'));
  const names = ['Due', 'Größe', '数量', '2027 plan', 'Today', '€€', '…', 'Owner’s note'].map((label) =>
    newMemberName(app.entities.get('task')!, label),
  );
  expect(names).toEqual([
    'due_2',
    'grosse',
    'shuliang',
    'field_2027_plan',
    'today_2',
    'eureur',
    'field',
    'owners_note',
  ]);
  expect(['User', 'PG'].map((label) => newEntityName(app, label))).toEqual(['user_2', 'table_pg']);
});
