import { describe, expect, it } from 'vitest';
import { merged } from '../../src/client/builder/merge.ts';
import { suggestionsAt } from '../../src/core/editing/completion.ts';
import type { Edit } from '../../src/core/editing/edits.ts';
import { definition, load } from '../support/app.ts';
import { after } from './edit-support.ts';

const task = (fields: string, rest = '') => definition(`entities:\n  task:\n    fields:${fields}\n${rest}`);
const due: Edit = { kind: 'set', path: ['entities', 'task', 'fields', 'due'], value: { type: 'date' } };
const value = (text: string): Edit => ({ kind: 'add_value', entity: 'task', field: 'k', value: text });
const field = (from: string, to: string, entity = 'task'): Edit => ({
  kind: 'rename_field',
  entity,
  from,
  to,
});
const choice = (from: string, to: string): Edit => ({
  kind: 'rename_value',
  entity: 'task',
  field: 'k',
  from,
  to,
});
const choices = (values: string, more = '') =>
  task(`\n      k:\n        type: choice\n        values:${values}${more}`);

describe('an addition', () => {
  it.each([
    [
      '\n      a: text # why\n        # more\n  # next',
      '\n      a: text # why\n        # more\n      due: date\n  # next',
    ],
    [
      '\n      a:\n        type: text\n        help: >\n          Long.\n',
      '\n      a:\n        type: text\n        help: >\n          Long.\n      due: date\n',
    ],
    [' { a: text } # why', ' { a: text, due: date } # why'],
    [' { a: text, }', ' { a: text, due: date, }'],
    [' {\n      a: text # why\n    }', ' {\n      a: text, # why\n      due: date\n    }'],
    [' {\n      a: text,\n    }', ' {\n      a: text,\n      due: date,\n    }'],
    [' {}', '\n      due: date'],
    [' # none yet', ' # none yet\n      due: date'],
    [' ~', ' { due: date }'],
  ])('goes into %j', (before, expected) => expect(after(task(before), due)).toBe(task(expected)));

  it.each([
    [' [007, 1.10]', '008', ' [007, 1.10, "008"]'],
    [' [a]', '.pdf', ' [a, .pdf]'],
    [' [a]', '-b', ' [a, -b]'],
    [' [a]', '.NaN', ' [a, ".NaN"]'],
    [' a, b', 'true', ' ["a, b", "true"]'],
    ['\n        - a', "Won't do: #1", '\n        - a\n        - "Won\'t do: #1"'],
    ['\n          a:\n          b: # last', 'c', '\n          a:\n          b: # last\n          c: {}'],
  ])('extends the values %j', (before, added, expected) =>
    expect(after(choices(before), value(added))).toBe(choices(expected)),
  );

  it('makes the sections that it needs, with the line ends of the file', () => {
    const source = task(' { a: text }').trimEnd().replaceAll('\n', '\r\n');
    const keys = { entity: 'task', can: ['read'], where: "a in ['x', 'y']" };
    expect(after(source, { kind: 'append', path: ['roles', 'public', 'grants'], value: keys })).toBe(
      `${source}\r\nroles:\r\n  public:\r\n    grants:\r\n      - { entity: task, can: [read], where: "a in ['x', 'y']" }`,
    );
  });

  it('is refused with its cause', () => {
    expect(() => after(choices(' [due]'), value('due'))).toThrow('There is a “due” already.');
    expect(() =>
      after(task(' { a: text }'), { kind: 'append', path: ['rules', 'task'], value: { check: 'b > 1' } }),
    ).toThrow('task has no field "b"');
  });

  it('writes out an alias, so that only one of the places that share it changes', () => {
    const shared = (fields: string) =>
      definition(`entities:\n  note: { fields: &same { a: text } }\n  task: { fields: ${fields} }`);
    expect(after(shared('*same'), due)).toBe(shared('{ a: text, due: date }'));
  });
});

describe('a rename', () => {
  const named = (name: string, declared = `${name}: text`) =>
    definition(`entities:
  project: { fields: { name: text, parent: { type: ref, to: task } } }
  task:
    title: ${name} # the name
    define:
      both: > # name
        ${name} + project.name
        + project.parent.${name}
    fields:
      ${declared}
      project: { type: ref, to: project, inverse: tasks, help: Its name. }
rules:
  task:
    - check: "${name} != 'name' && others.all(o, o.${name} != project.name)"
      field: '${name}'
      error: TAKEN
  project:
    - { check: "tasks.all(t, t.${name} != name)", field: name }
workflows:
  task:
    reset: { input: { name: text }, do: [{ set: { ${name}: input.name } }] }
roles:
  staff:
    grants:
      - { entity: task, can: [read], fields: [${name}] }
      - { entity: project, can: [read], fields: [name] }
screens:
  all: { type: table, entity: task, columns: [project.name, ${name}], sort: [-${name}] }
errors:
  TAKEN: "The name {${name}} is that of {project.name}."
`);

  it('of a field follows the types, and leaves prose and namesakes alone', () => {
    expect(after(named('name'), field('name', 'subject'))).toBe(
      named('subject', 'subject: { type: text, was: name }'),
    );
  });

  it('says what the applied definition calls it, however often it is repeated', () => {
    const source = task(' { a: { type: text } }');
    expect(after(source, field('a', 'b'), field('b', 'c'))).toBe(task(' { c: { type: text, was: a } }'));
    expect(after(source, field('a', 'b'), field('b', 'a'))).toBe(source);
    expect(after(source, due, field('due', 'ends'))).toBe(task(' { a: { type: text }, ends: date }'));
    expect(after(task(' { b: { type: text, was: a }, a: { type: text } }'), field('a', 'c'))).toBe(
      task(' { b: { type: text }, c: { type: text, was: a } }'),
    );
  });

  it('of a value reaches lists, constants and branches, and not the same word as other text', () => {
    const using = (word: string, map = '') =>
      task(
        `\n      k: { type: choice, values: [${word}, b], default: ${word}${map} }\n      other: { type: choice, values: [a] }\n      t: text`,
        `constants: { WORDS: [a], OPEN: [${word}, b] }
rules:
  task:
    - check: k in OPEN && t == 'a' && other == 'a' && !(t in WORDS)
    - check: 'k in [''b'', ''${word}'']'
    - check: coalesce(k, '${word}') == '${word}'
workflows:
  task:
    pick: { do: [{ set: { k: "t == 'a' && other == 'a' ? '${word}' : 'b'" } }] }
`,
      );
    expect(after(using('a'), choice('a', 'In work'))).toBe(using('In work', ', map: { a: In work }'));
    expect(() => after(using('a'), choice('a', "it's"))).toThrow('free of quotes');
  });

  it('of a value maps only what the applied definition has', () => {
    const source = choices(' [007, b]');
    expect(after(source, choice('007', 'x'), choice('x', 'y'))).toBe(
      choices(' [y, b]', '\n        map: { "007": y }'),
    );
    expect(after(source, choice('b', 'x'), choice('x', 'b'))).toBe(source);
    expect(after(source, value('c'), choice('c', 'd'))).toBe(choices(' [007, b, d]'));
    expect(after(choices(' [b]', '\n        map: { a: b }'), choice('b', 'c'))).toBe(
      choices(' [c]', '\n        map: { b: c }'),
    );
  });

  it('changes a label with the name or without it, and writes none that the name gives', () => {
    const source = task(' { a: { type: text, label: Alpha }, b: text }');
    expect(
      after(source, { ...field('a', 'first'), label: 'First' }, { ...field('b', 'b'), label: 'Beta' }),
    ).toBe(task(' { first: { type: text, was: a }, b: { type: text, label: Beta } }'));
    expect(
      after(
        choices(' { a: Alpha, b: { color: red } }'),
        { ...choice('a', 'a'), label: 'One' },
        { ...choice('b', 'b'), label: 'Two' },
      ),
    ).toBe(choices(' { a: One, b: { color: red, label: Two } }'));
  });

  it('of a value reaches the fields that share its values, or compute theirs from it', () => {
    const sharing = (word: string, map = '') =>
      task(`
      first: { type: choice, values: &kinds [${word}, b]${map} }
      k: { type: choice, values: *kinds${map} }
      same: { type: choice, values: [${word}, b], formula: k }
      other: { type: choice, values: [a, b] }`);
    expect(after(sharing('a'), choice('a', 'c'))).toBe(sharing('c', ', map: { a: c }'));
    expect(after(sharing('a'), value('c'))).toBe(sharing('a').replace('&kinds [a, b]', '&kinds [a, b, c]'));
  });

  it('is refused where it would change a meaning', () => {
    const captured = task(' { a: integer }', 'rules: { task: [{ check: "[1, 2].all(n, n > a)" }] }');
    expect(() => after(captured, field('a', 'n'))).toThrow('would mean something else');
    const two = (rest: string) => task(' { a: text }', `  note: { fields: { a: text } }\n${rest}`);
    const copied = two('workflows: { task: { keep: { do: [{ create: note, copy: self }] } } }');
    expect(() => after(copied, field('a', 'b'))).toThrow('a step that copies a record');
    const shared = two(
      `rules: { task: [{ check: "true", error: E }], note: [{ check: "true", error: E }] }\nerrors: { E: "{a}" }`,
    );
    expect(() => after(shared, field('a', 'b'))).toThrow('Keep the code name and change the label');
  });
});

describe('completion', () => {
  const source = task(
    '\n      owner: { type: ref, to: user, inverse: tasks }\n      status: { type: state, values: [open, done] }',
    'errors: { LATE: Too late. }\n',
  );
  const app = load(source);
  const at = (text: string) =>
    suggestionsAt(text.replace('|', ''), text.indexOf('|'), app).map(({ word }) => word);

  it.each([
    [`${source}work|`, ['workflows', 'rules'], ['entities']],
    [task('\n      a: te|'), ['text', 'date'], ['label']],
    [task('\n      a: { type: decimal, | }'), ['scale', 'required'], ['type', 'values']],
    [task('\n      a:\n        type: ref\n        t|'), ['to'], ['scale']],
    [task('\n      a: { type: ref, to: | }'), ['task', 'user'], ['owner']],
    [`${source}rules:\n  |`, ['task'], ['check']],
    [`${source}rules:\n  task:\n    - ch|`, ['check', 'lock'], []],
    [`${source}rules:\n  task:\n    - check: owner.|`, ['email', 'tasks'], ['status']],
    [`${source}rules:\n  task:\n    - check: >\n        owner != me &&\n        st|`, ['status'], ['lock']],
    [`${source}rules:\n  task:\n    - check: me.tasks.all(t, t.status == '|')`, ['open', 'done'], ['owner']],
    [`${source}rules:\n  task:\n    - error: |`, ['LATE'], ['owner']],
    [`${source}workflows:\n  task:\n    close: { from: [open, |] }`, ['done'], ['owner']],
    [`${source}roles:\n  a:\n    grants:\n      - { entity: task, can: [r|] }`, ['read'], ['owner']],
    [`${source}screens:\n  a:\n    type: board\n    |`, ['by'], ['columns']],
    [`${source}screens:\n  a: { type: table, entity: task, columns: [|] }`, ['owner'], ['today']],
    [task('\n      a: { type: text, help: The ow| }'), [], ['owner']],
  ])('offers what fits in case %#', (text, wanted, unwanted) => {
    const words = at(text);
    expect(wanted.filter((word) => !words.includes(word))).toEqual([]);
    expect(unwanted.filter((word) => words.includes(word))).toEqual([]);
  });
});

it('combines two edits of one text unless they change the same line', () => {
  const base = 'a\nb\nc\n';
  expect(merged(base, 'A\nb\nc\n', 'a\nb\nC\nd\n')).toBe('A\nb\nC\nd\n');
  expect(merged(base, `${base}x\n`, `${base}y\n`)).toBe(`${base}x\ny\n`);
  expect(merged(base, 'a\nB\nc\n', 'a\nx\nb\nc\n')).toBe('a\nx\nB\nc\n');
  expect(merged(base, 'a\nB\nc\n', 'a\nB\nc\nd\n')).toBe('a\nB\nc\nd\n');
  expect(merged(base, 'a\nB\nc\n', 'a\nc\n')).toBeNull();
});
