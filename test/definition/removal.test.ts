import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { makeEdit, type Edit } from '../../src/core/editing/edits.ts';
import { withoutComparison } from '../../src/core/editing/prune.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { load } from '../support/app.ts';
import { after } from './edit-support.ts';

const seed = Number(process.env.NINEFOLD_TEST_SEED ?? 20260301);
const numRuns = Number(process.env.NINEFOLD_TEST_RUNS ?? 200);

const source = (rest: string) => `format: 1
app: { name: Tasks }
entities:
  task:
    fields:
      name: text
      owner: { type: ref, to: user }
      helper: { type: ref, to: user }
      kind: { type: choice, values: [a, b, c] }
${rest}
`;
const grant = (where: string) =>
  `roles:\n  intern:\n  staff:\n    grants:\n      - entity: task\n        can: [read]\n        where: ${where}`;
const field = (name: string) => ['entities', 'task', 'fields', name];
const HELPER: Edit = { kind: 'remove', path: field('helper') };
const withoutB = (text: string) =>
  makeEdit(
    { app: load(text), applied: load(text), limits: DEFAULT_LIMITS },
    { kind: 'set', path: [...field('kind'), 'values'], value: ['a', 'c'] },
    { kind: 'remove_broken_uses', path: field('kind') },
  ).source;

describe('removing a field', () => {
  it('takes one way in from a grant, and leaves the others', () => {
    expect(after(source(grant('owner == me || helper == me')), HELPER)).toContain('where: owner == me\n');
    expect(after(source(grant(`"kind == 'a' && (helper == me || owner == me)"`)), HELPER)).toContain(
      "where: kind == 'a' && (owner == me)\n",
    );
  });

  it.each([
    'owner == me && helper != me',
    `"!(helper == me || owner == me)"`,
    '"owner == me ? helper == me : true"',
  ])('takes the whole grant where %s would otherwise hold for more records', (where) =>
    expect(after(source(grant(where)), HELPER)).not.toContain('can: [read]'),
  );

  it('keeps the rest of a rule, a lock, a screen and a message', () => {
    const text = after(
      source(`rules:
  task:
    - check: name != null && helper != owner
      message: "{name} cannot go to {helper.name}."
    - check: owner == null || helper != null
    - lock: >
        kind == 'a'
        || helper != null
screens:
  open: { type: table, entity: task, where: kind == 'a' && helper == null }`),
      HELPER,
    );
    expect(text).toContain(
      `    - check: name != null\n      message: "{name} cannot go to …."\n    - lock: kind == 'a'\n`,
    );
    expect(text).toContain("open: { type: table, entity: task, where: kind == 'a' }");
  });
});

describe('removing a field that a named condition uses', () => {
  const named = (meaning: string, rest: string, more = '') =>
    source(`    define:\n      # Who counts\n      is_mine: ${meaning}\n${more}${rest}`);

  it('takes one clause from it, and leaves its uses as they are written', () => {
    const text = named(
      'owner == me || helper == me',
      grant(`'is_near  &&  name != null'`),
      '      is_near: is_mine\n',
    );
    expect(after(text, HELPER)).toBe(
      text.replace(' || helper == me', '').replace('      helper: { type: ref, to: user }\n', ''),
    );
  });

  it.each([
    ['owner == me && helper != me', 'is_mine'],
    ['owner == me || helper == me', '"!is_mine"'],
  ])('keeps what is left of %s, but not a grant where %s would cover more', (meaning, where) => {
    const text = after(named(meaning, grant(where)), HELPER);
    expect(text).toContain('is_mine: owner == me\n');
    expect(text).not.toContain('can: [read]');
  });

  it('keeps for a rule what a grant cannot keep', () => {
    const rules = 'rules:\n  task:\n    - check: is_mine\n';
    const text = after(
      named('name != null || owner == me && helper != me', rules + grant('is_mine')),
      HELPER,
    );
    expect(text).toContain('is_mine: name != null\n');
    expect(text).toContain('where: is_mine\n');
    expect(text).toContain('check: "(name != null || owner == me)"\n');
  });

  it('never lets a grant cover more, nor a rule refuse more', () => {
    const over = (...names: string[]) =>
      fc.letrec<{ condition: string }>((tie) => ({
        condition: fc.oneof(
          { maxDepth: 2 },
          fc.constantFrom(...names, ...names.map((name) => `!${name}`)),
          fc
            .tuple(fc.constantFrom('', '!'), tie('condition'), fc.constantFrom('&&', '||'), tie('condition'))
            .map(([not, ...parts]) => `${not}(${parts.join(' ')})`),
        ),
      })).condition;
    const answers = (text: string) => {
      const { entities, roles, rules } = load(text).document as never;
      const defines = Object.entries(entities['t']['define'] ?? {}).map(
        ([name, is]) => `${name} = ${String(is)};`,
      );
      const tests = [roles['r']['grants']?.[0]['where'] ?? false, rules?.['t'][0]['check'] ?? true];
      const cases = `[0, 1, 2, 3, 4, 5, 6, 7].map((n) => { [a, b, x] = [n & 1, n & 2, n & 4]; ${defines.join('')} return [!!(${String(tests[0])}), !(${String(tests[1])})]; })`;
      return (runInNewContext(cases) as boolean[][]).flat();
    };
    const uses = over('a', 'inner', 'outer');
    const property = fc.property(
      over('a', 'b', 'x'),
      over('b', 'x', 'inner'),
      uses,
      uses,
      (inner, outer, where, check) => {
        const text = `format: 1
app: { name: T }
entities: { t: { define: { inner: "${inner}", outer: "${outer}" }, fields: { a: boolean, b: boolean, x: boolean } } }
rules: { t: [{ check: "${check}" }] }
roles: { r: { grants: [{ entity: t, can: [read], where: "${where}" }] } }`;
        const was = answers(text);
        const is = answers(after(text, { kind: 'remove', path: ['entities', 't', 'fields', 'x'] }));
        expect(is.filter((holds, at) => holds && !was[at])).toEqual([]);
      },
    );
    fc.assert(property, { seed, numRuns: numRuns / 2 });
  });
});

describe('removing a value', () => {
  it.each([
    [`"kind in ['a', 'b', 'c']"`, `where: "kind in ['a', 'c']"`],
    ["owner == me && kind != 'b'", 'where: owner == me\n'],
    ["kind == 'b' || name == 'b'", "where: name == 'b'\n"],
    ["kind != 'b'", 'can: [read]\n'],
  ])('leaves %s meaning the same for the other values', (where, expected) => {
    const text = withoutB(source(grant(where)));
    expect(text).toContain(expected);
    expect(text).not.toMatch(/kind [=!]= 'b'/);
  });

  it('takes a grant that held only for it, and keeps a formula', () => {
    expect(withoutB(source(grant("owner == me && kind == 'b'")))).not.toContain('can: [read]');
    expect(withoutB(source(`      size: { type: integer, formula: "kind == 'b' ? 1 : 2" }`))).toContain(
      '"false ? 1 : 2"',
    );
  });
});

describe('removing a role', () => {
  const INTERN: Edit = { kind: 'remove', path: ['roles', 'intern'] };

  it.each([`"!has_role('intern')"`, `"!('intern' in me.roles)"`])(
    'does not open what %s kept from it',
    (where) => expect(after(source(grant(where)), INTERN)).not.toContain('can: [read]'),
  );

  it('leaves its screens to the admins', () => {
    const screens = 'roles: { intern: }\nscreens:\n  all: { type: table, entity: task, roles: [intern] }';
    expect(after(source(screens), INTERN)).toContain('all: { type: table, entity: task, roles: [admin] }');
  });
});

it('narrows or loosens any condition, whatever the comparison that goes would have said', () => {
  const { condition } = fc.letrec<{ condition: string }>((tie) => ({
    condition: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('a', 'b', 'c', 'x'),
      fc
        .tuple(tie('condition'), fc.constantFrom(' && ', ' || '), tie('condition'))
        .map((parts) => parts.join('')),
      fc.tuple(fc.constantFrom('(', '!('), tie('condition')).map(([opening, inner]) => `${opening}${inner})`),
    ),
  }));
  const answer = (text: string | boolean, values: boolean[]) =>
    runInNewContext(
      String(text),
      Object.fromEntries([...'abcx'].map((name, at) => [name, values[at]])),
    ) as boolean;
  const property = fc.property(
    condition,
    fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }),
    (text, values) => {
      const [narrow, loose] = (['narrow', 'loosen'] as const).map((way) =>
        withoutComparison(text, text.indexOf('x'), way),
      );
      expect(Number(answer(narrow!, values))).toBeLessThanOrEqual(Number(answer(text, values)));
      expect(Number(answer(loose!, values))).toBeGreaterThanOrEqual(Number(answer(text, values)));
      expect(String(narrow).split('x').length).toBeLessThan(Math.max(2, text.split('x').length));
    },
  );
  fc.assert(property, { seed, numRuns });
});

describe('renaming', () => {
  const expenses = readFileSync(new URL('../../examples/expenses/app.yaml', import.meta.url), 'utf8');

  it('a table follows its uses, and not a field of the same name', () => {
    const text = after(expenses, { kind: 'rename_entity', from: 'claim', to: 'request' });
    expect(text).toContain('claim: { type: ref, to: request, owned: true, inverse: lines }');
    expect(text).toContain('    was: claim\n');
    expect(text).toContain("!(claim.status in ['draft', 'rejected'])");
    expect(text).not.toContain('entity: claim');
  });

  it('a table of lines keeps the name of their list', () => {
    const lines = source(
      '      count: { type: integer, formula: steps.size() }\n  step:\n    fields:\n      task: { type: ref, to: task, owned: true }',
    );
    expect(after(lines, { kind: 'rename_entity', from: 'step', to: 'stage' })).toContain(
      'owned: true, inverse: steps }',
    );
    expect(after(lines, { kind: 'rename_list', entity: 'task', from: 'steps', to: 'parts' })).toContain(
      'formula: parts.size()',
    );
  });

  it('a constant, an error, a named condition and a call follows their uses', () => {
    const text = after(
      expenses,
      { kind: 'rename_constant', from: 'GRACE_DAYS', to: 'OLDEST' },
      { kind: 'rename_error', from: 'NO_LINES', to: 'EMPTY' },
    );
    expect(text).toBe(expenses.replaceAll('GRACE_DAYS', 'OLDEST').replaceAll('NO_LINES', 'EMPTY'));
    const named = source(`    define: { is_mine: owner == me }
${grant('is_mine')}
calls:
  tell: { entity: task, post: { env: HOOK } }
workflows:
  task:
    send: { do: [{ call: tell }] }`);
    expect(
      after(
        named,
        { kind: 'rename_define', entity: 'task', from: 'is_mine', to: 'is_own' },
        { kind: 'rename_call', from: 'tell', to: 'report' },
      ),
    ).toBe(named.replaceAll('is_mine', 'is_own').replaceAll('tell', 'report'));
  });
});
