import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../limits.ts';
import { loadDefinition } from './load-definition.ts';

const EXPENSES = readFileSync(new URL('../../../examples/expenses/app.yaml', import.meta.url), 'utf8');

const BASE = `format: 1
app: { name: Test }
entities:
  task:
    fields:
      name: text
      done: boolean
      size: integer
      kind: { type: choice, values: [refund, sale] }
      status: { type: state, values: [open, closed] }
      parent: { type: ref, to: task, inverse: children }
`;

const problemsOf = (more: string) => loadDefinition(BASE + more).problems;
const field = (text: string) => `      ${text}\n`;
const rule = (text: string) => `rules:\n  task:\n    - ${text}\n`;
const action = (text: string) => `workflows:\n  task:\n    go: ${text}\n`;
const grant = (text: string) => `roles:\n  clerk:\n    grants:\n      - ${text}\n`;
const screen = (text: string) => `screens:\n  ${text}\n`;

describe('loading a definition', () => {
  it('reads the same app from a file with a byte order mark and Windows line ends', () => {
    const saved = loadDefinition(`\uFEFF${EXPENSES.replaceAll('\n', '\r\n')}`);
    expect(saved.problems).toEqual([]);
    expect(saved.app.document).toEqual(loadDefinition(EXPENSES).app.document);
  });

  it('reports every fault at once, each where it stands, and none twice', () => {
    const source = EXPENSES.replace('limit: { type: decimal', 'limit: { type: decimel')
      .replace('when: lines.size() > 0', 'when: line.size() > 0 && totl > 0')
      .replace('to: paid', 'to: payed')
      .replace('can: [read, pay]', 'can: [read, pai]')
      .replace('sort: [-created_at]', 'srot: [-created_at]');
    const found = loadDefinition(source).problems.map(({ line, column, message }) => [
      /^\w+/.exec(source.split('\n')[line - 1].slice(column - 1))[0],
      /"(\w+)"\?$/.exec(message)[1],
    ]);
    expect(found).toEqual([
      ['decimel', 'decimal'],
      ['line', 'lines'],
      ['totl', 'total'],
      ['payed', 'paid'],
      ['pai', 'pay'],
      ['srot', 'sort'],
    ]);
  });

  it('finds a fault inside a folded or quoted expression', () => {
    expect(problemsOf(rule('check: >\n        size > 0 &&\n        nme != null'))).toMatchObject([
      { line: 16, column: 9 },
    ]);
    expect(problemsOf(rule('check: "name == \\"a\\" && nme"'))).toMatchObject([{ line: 14, column: 32 }]);
  });

  it.each([
    [rule('check: !done && size > 0'), '- check: "!done && size > 0"'],
    [rule('check: ! done # not yet'), '- check: "! done" # not yet'],
    [rule('{ check: !done, field: done }'), '- { check: "!done", field: done }'],
    [rule('check: done ? size > 1 : true'), '- check: "done ? size > 1 : true"'],
    [rule("check: 'a' == name"), `- check: "'a' == name"`],
    [rule("{ check: kind in ['sale'] }"), `- { check: "kind in ['sale']" }`],
    [rule('check: done\n      message: {name} is late.'), 'message: "{name} is late."'],
    [rule('check: done\n      message: {name}'), 'message: "{name}"'],
    [rule('{ check: done, message: Sorry, no. }'), 'message: "Sorry, no." }'],
    [
      action('{ do: [{ set: { size: coalesce(size, 1), done: true } }] }'),
      '{ size: "coalesce(size, 1)", done: true }',
    ],
    [action("{ do: [{ set: { kind: 'refund' } }] }"), `{ kind: "'refund'" }`],
    [action('{ do: [{ set: { kind: refund } }] }'), `{ kind: "'refund'" }`],
  ])('gives the corrected line for YAML trap %#', (text, corrected) => {
    expect(problemsOf(text)).toMatchObject([{ message: expect.stringContaining(corrected) }]);
  });

  it.each([
    ['x: { type: text, was: id }', 'RESERVED_NAME'],
    ['x: { type: text, was: Old Name }', 'BAD_NAME'],
    ['x: { type: text, fill: "a +" }', 'SYNTAX'],
    ['x: { type: choice, values: [a], map: { b: c } }', 'BAD_VALUE'],
    ['x: { type: file, max_size: big }', 'BAD_VALUE'],
    ['x: { type: file, accept: "*" }', 'BAD_VALUE'],
  ])('refuses %s', (text, code) => {
    expect(problemsOf(field(text))).toMatchObject([{ code }]);
  });

  it.each([
    [field('Due Date: date'), 'BAD_NAME', '"due_date"'],
    [field(`${'x'.repeat(49)}: date`), 'BAD_NAME', '48'],
    ...['id', 'created_at', 'me', 'in', 'let'].map((name) => [field(`${name}: text`), 'RESERVED_NAME', name]),
    [field('name: text'), 'YAML_SYNTAX', 'unique'],
    [field('x: string'), 'UNKNOWN_NAME', '"text"'],
    [field('x: ref'), 'MISSING_KEY', '"to"'],
    [field('x: { type: ref, to: tasks }'), 'UNKNOWN_NAME', '"task"'],
    [field('x: { type: ref, to: task, inverse: name }'), 'DUPLICATE', '"name"'],
    [field('x: { type: ref, to: task, owned: true }'), 'CONFLICT', 'line of itself'],
    [field('x: { type: date, scale: 2 }'), 'UNKNOWN_KEY', 'not an option'],
    [field('x: { type: text, required: yes }'), 'BAD_VALUE', 'true or false'],
    [field('x: { type: integer, min: 5, max: 1 }'), 'CONFLICT', '"min"'],
    [field('x: { type: decimal, default: 1.234 }'), 'BAD_VALUE', '2 decimal places'],
    [field('x: { type: date, default: today }'), 'BAD_VALUE', '"initial"'],
    [field('x: { type: text, pattern: "(?=a)" }'), 'BAD_VALUE', 'RE2'],
    [field('x: { type: sequence, pattern: "A-{yaer}-{00}" }'), 'BAD_VALUE', '{yaer}'],
    [field('x: { type: choice, values: [a, a] }'), 'DUPLICATE', 'twice'],
    [field('x: { type: integer, formula: parent.x + 1 }'), 'CYCLE', '"x"'],
    [field('x: { type: integer, formula: size, unique: true }'), 'CONFLICT', '"unique"'],
    [field('x: { type: text, formula: me.name }'), 'NOT_ALLOWED', '"me"'],
    [field('x: { type: integer, formula: name }'), 'TYPE_MISMATCH', 'Expected a number'],
    ['    key: name\n', 'CONFLICT', 'unique'],
    ['    title: parent\n', 'CYCLE', 'title'],
    ['  user:\n    fields: { email: text }\n', 'RESERVED_NAME', '"email"'],
    ['  pg_class: {}\n', 'RESERVED_NAME', 'pg_'],
    [rule('check: size'), 'TYPE_MISMATCH', 'true or false'],
    [rule("check: kind == 'refnud'"), 'TYPE_MISMATCH', '"refund"'],
    [rule("check: status in ['open', 'shut']"), 'TYPE_MISMATCH', '"shut"'],
    [rule('check: done and size > 1'), 'SYNTAX', '&&'],
    [rule('check: today - today > 1'), 'TYPE_MISMATCH', 'days_between'],
    [rule('check: children.size > 1'), 'TYPE_MISMATCH', 'list'],
    [rule('check: input.note != null'), 'NOT_ALLOWED', 'no input'],
    [rule(`check: "has_role('boss')"`), 'UNKNOWN_NAME', '"boss"'],
    [rule('{ check: done, error: LATE }'), 'UNKNOWN_NAME', '"LATE"'],
    [rule('{ check: done, on: [approve] }'), 'UNKNOWN_NAME', '"approve"'],
    [rule('{ check: done, message: "{nme}" }'), 'UNKNOWN_NAME', '"name"'],
    [rule('{ field: name }'), 'MISSING_KEY', 'tests nothing'],
    [action(`{ do: [{ set: { status: "'closed'" } }] }`), 'CONFLICT', 'only "to"'],
    ['workflows:\n  user:\n    promote: { do: [{ set: { active: true } }] }\n', 'CONFLICT', 'only an admin'],
    ['workflows:\n  task:\n    delete: {}\n', 'RESERVED_NAME', 'permission'],
    [grant('{ entity: task, can: [read], where: old.done }'), 'NOT_ALLOWED', '"old"'],
    [grant('{ entity: task, can: [read], except: [nmae] }'), 'UNKNOWN_NAME', '"name"'],
    [grant('{ entity: task, can: [read], where: }'), 'BAD_VALUE', 'no value'],
    [grant('{ entity: task }'), 'MISSING_KEY', '"can"'],
    ['roles:\n  a: { includes: [a] }\n', 'CYCLE', 'itself'],
    [screen('api: { type: table, entity: task }'), 'RESERVED_NAME', '/api'],
    [screen('s: { type: table, entity: task, columns: [parent.nme] }'), 'UNKNOWN_NAME', '"name"'],
    ['constants: { lower: 1 }\n', 'BAD_NAME', '"LOWER"'],
    ['constants: { MIXED: [1, a] }\n', 'TYPE_MISMATCH', 'one type'],
    ['x: &a [*a]\n', 'YAML_SYNTAX', 'alias'],
  ])('refuses %s', (text, code, words) => {
    expect(problemsOf(text)).toMatchObject([
      { severity: 'error', code, message: expect.stringContaining(words) },
    ]);
  });

  it('refuses another format, an unknown zone and an empty file', () => {
    expect(loadDefinition(BASE.replace('format: 1', 'format: 2')).problems[0].message).toContain(
      'later Ninefold',
    );
    expect(
      loadDefinition(BASE.replace('Test', 'Test, timezone: Europe/Berlim')).problems[0].message,
    ).toContain('"Europe/Berlin"');
    expect(loadDefinition('').problems.map(({ code }) => code)).toEqual([
      'MISSING_KEY',
      'MISSING_KEY',
      'MISSING_KEY',
    ]);
  });

  it('names the setting of a limit that is passed', () => {
    const messages = (limits) =>
      loadDefinition(EXPENSES, { ...DEFAULT_LIMITS, ...limits })
        .problems.map(({ message }) => message)
        .join();
    expect(messages({ definitionBytes: 100 })).toContain('NINEFOLD_MAX_DEFINITION_BYTES');
    expect(messages({ entities: 3 })).toContain('NINEFOLD_MAX_ENTITIES');
    expect(messages({ fields: 8 })).toContain('NINEFOLD_MAX_FIELDS');
  });

  it('reads numbers from their text', () => {
    const { app } = loadDefinition(`${BASE}constants: { BIG: 123456789012345678.10 }\n`);
    expect(app.constants.get('BIG')).toMatchObject({ type: { scale: 2 } });
    expect(app.constants.get('BIG').value.toFixed(2)).toBe('123456789012345678.10');
  });

  it('gives an app or a fault, and never throws, however a file is damaged', () => {
    const words = [
      ...new Set(EXPENSES.split(/\s+/)),
      '',
      '[]',
      '{}',
      'null',
      '*x',
      '&x',
      '!',
      '\n',
      '- ',
      '? ',
    ];
    const damage = fc.record({
      at: fc.nat(EXPENSES.length),
      length: fc.nat(12),
      word: fc.constantFrom(...words),
    });
    const property = fc.property(fc.noBias(damage), ({ at, length, word }) => {
      const { app, problems } = loadDefinition(EXPENSES.slice(0, at) + word + EXPENSES.slice(at + length));
      expect(app === null).toBe(problems.length > 0);
    });
    fc.assert(property, { seed: 9, numRuns: 150 });
  });
});
