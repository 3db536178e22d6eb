import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { analyse } from '../../src/core/analysis/analyse.ts';
import { publicAbilities } from '../../src/core/analysis/public-access.ts';
import { appYaml } from '../../src/sheets/infer/app-yaml.ts';
import { infer } from '../sheets/infer.ts';
import { definition, EXPENSES, load } from '../support/app.ts';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** Each warning as its code and the first word at its line and column. */
function warnings(source: string) {
  const lines = source.split('\n');
  return analyse(load(source)).map(({ severity, code, line, column }) => {
    expect(severity).toBe('warning');
    return `${code} ${/[\w.]+(: \w+)?/.exec(lines[line - 1]!.slice(column - 1))![0]}`;
  });
}

function expensesWith(...changes: [string, string][]) {
  return changes.reduce((source, [old, changed]) => {
    expect(source).toContain(old);
    return source.replace(old, changed);
  }, EXPENSES);
}

describe('no false alarm', () => {
  it.each(readdirSync(new URL('../../examples', import.meta.url)))('on the example %s', (name) => {
    expect(analyse(load(read(`examples/${name}/app.yaml`)))).toEqual([]);
  });

  it('on what init infers from spreadsheets', async () => {
    const { proposal } = await infer({
      'products.csv':
        'product_id,Name,Email\n1,Tea,a@example.com\n2,Rice,b@example.com\n3,Salt,c@example.com\n',
      'orders.csv': 'order_id,Placed\n10,2024-01-02\n11,2024-01-03\n12,2024-01-03\n',
      'order_details.csv': 'order_id,product_id,Quantity\n10,1,2\n10,2,1\n11,1,5\n11,3,5\n12,2,1\n',
    });
    const source = appYaml(proposal);
    for (const part of ['owned: true', 'unique: true', 'initial:']) expect(source).toContain(part);
    expect(analyse(load(source))).toEqual([]);
  });

  it("on the plain expenses app, or on the tutorial's", () => {
    expect(analyse(load(EXPENSES))).toEqual([]);
    const blocks = [...read('docs/reference/tutorial.md').matchAll(/```yaml\n(?!people:)(.*?)```/gs)].map(
      ([, text]) => text,
    );
    expect(blocks.length).toBeGreaterThan(3);
    expect(analyse(load(blocks.join('\n')))).toEqual([]);
  });
});

describe('one slip in the expenses app', () => {
  const field = (line) => ['      audit_note: longtext', `      audit_note: longtext\n      ${line}`];
  const rule = (check) => ['rules:\n  claim:', `rules:\n  claim:\n    - check: "${check}"`];
  const publicly = (grant) => ['\nroles:', `\nroles:\n  public:\n    grants:\n      - ${grant}`];
  const SLIPS: Record<string, [change: string[], expected: string[]]> = {
    'a state with no way in': [['rejected, paid]', 'rejected, paid, lost]'], ['UNREACHABLE_STATE lost']],
    'a way in that starts where it ends': [['from: approved', 'from: paid'], ['UNREACHABLE_STATE paid']],
    'an action in no grant': [['[read, pay]', '[read]'], ['UNRUNNABLE_ACTION pay']],
    'a grant for another state': [
      ["[read, pay], where: status != 'draft'", "[read, pay], where: status == 'submitted'"],
      ['UNRUNNABLE_ACTION pay'],
    ],
    'an action on records that its role cannot see': [
      [
        "[read, pay], where: status != 'draft' }",
        '[read] }\n  payer:\n    grants:\n      - { entity: claim, can: [pay] }',
      ],
      ['UNRUNNABLE_ACTION pay'],
    ],
    'a hidden column': [
      ['[number, purpose, total, status]', '[number, audit_note]'],
      ['SCREEN_UNREADABLE audit_note'],
    ],
    'a hidden field in a filter': [
      ["where: status in ['submitted', 'escalated']", 'where: audit_note == null'],
      ['SCREEN_UNREADABLE where: audit_note'],
    ],
    'a screen for a role with no grant': [
      ['category, roles: [finance]', 'category, roles: [public]'],
      ['SCREEN_UNREADABLE roles'],
    ],
    'a form that asks too much': [
      ['\nscreens:', '\nscreens:\n  ask: { type: form, entity: claim, fields: [purpose, audit_note] }'],
      ['SCREEN_UNREADABLE audit_note'],
    ],
    'a required field outside the grant': [
      field('project: { type: text, required: true }'),
      ['REQUIRED_UNWRITABLE entity: claim'],
    ],
    'a required field with a default': [field('project: { type: text, required: true, default: None }'), []],
    'a required ref with nothing to choose': [
      ['      - { entity: category, can: [read] }\n', ''],
      ['UNIQUE_DISCLOSES unique: true', 'REQUIRED_UNWRITABLE entity: claim', 'SCREEN_UNREADABLE roles'],
    ],
    'an unused error': [['\nerrors:', '\nerrors:\n  SPARE: Never said.'], ['UNUSED_ERROR SPARE: Never']],
    'an unused constant': [['\nconstants:', '\nconstants:\n  GRACE: 3'], ['UNUSED_CONSTANT GRACE: 3']],
    'a formula over a hidden field': [
      field('audited: { type: boolean, formula: audit_note != null }'),
      ['FORMULA_DISCLOSES formula: audit_note'],
    ],
    "a formula over another record's hidden field": [
      field('pay_to: { type: text, formula: owner.iban }'),
      ['FORMULA_DISCLOSES formula: owner'],
    ],
    'a formula over what is shown anyway': [field('boss: { type: text, formula: owner.manager.name }'), []],
    'a unique field that one reads only on oneself': [
      ['label: IBAN', 'label: IBAN, unique: true'],
      ['UNIQUE_DISCLOSES unique: true'],
    ],
    'a unique rule across owners': [
      ['rules:\n  claim:', 'rules:\n  claim:\n    - unique: [purpose]'],
      ['UNIQUE_DISCLOSES unique'],
    ],
    'a unique rule for each owner': [
      ['rules:\n  claim:', 'rules:\n  claim:\n    - unique: [owner, purpose]'],
      [],
    ],
    'a rule that no index helps': [
      rule('!others.exists(o, o.purpose.lower() == purpose.lower())'),
      ['TABLE_SCAN check'],
    ],
    'a rule over a whole table': [rule('db.claim.sum(c, c.total) < 9000'), ['TABLE_SCAN check']],
    'a rule that an index helps': [rule('!others.exists(o, o.owner == owner && o.total > 9000)'), []],
    'a rule with a bound': [rule('db.claim.filter(c, c.paid_on >= today).size() < 9'), []],
    'the public reads a catalogue': [publicly('{ entity: category, can: [read] }'), []],
    'the public deletes': [
      publicly('{ entity: category, can: [read, delete] }'),
      ['PUBLIC_RISK entity: category'],
    ],
    'the public reads users': [
      publicly('{ entity: user, can: [read], fields: [name] }'),
      ['PUBLIC_RISK entity: user'],
    ],
    'everyone who is signed in reads users': [
      publicly('{ entity: user, can: [read], where: me != null }'),
      [],
    ],
    'everyone reads themselves': [publicly('{ entity: user, can: [read], where: self == me }'), []],
  };

  it.each(Object.entries(SLIPS))('%s', (_, [change, expected]) => {
    expect(warnings(expensesWith(change as [string, string]))).toEqual(expected);
  });

  it('names only the roles to whom a formula tells something new', () => {
    const source = expensesWith(field('pay_to: { type: text, formula: owner.iban }') as [string, string]);
    expect(analyse(load(source))[0]!.message).toContain('tells "manager" and "director" about "user.iban"');
  });
});

it('follows triggers and steps, and knows what they fill', () => {
  const source = definition(`
entities:
  job:
    fields:
      code: { type: text, required: true }
      status: { type: state, values: [new, queued, done, stuck, gone] }
workflows:
  job:
    queue: { on: [create], to: queued, do: [{ set: { code: "'x'" } }, { run: finish }] }
    finish: { from: queued, to: done }
    retry: { from: stuck, to: queued }
    drop: { on: [retry], to: gone }
roles:
  clerk: { grants: [{ entity: job, can: [read, create, retry], except: [code] }] }`);
  expect(warnings(source)).toEqual(['UNREACHABLE_STATE stuck', 'UNREACHABLE_STATE gone']);
});

it('tells what the public can do, and warns only of the risks in it', () => {
  const signUps = (can, email) =>
    definition(`
entities:
  sign_up: { fields: { email: ${email} } }
roles:
  public: { grants: [{ entity: sign_up, can: ${can} }] }`);
  expect(publicAbilities(load(signUps('[create]', 'email')))).toEqual(['create: sign_up, line 7']);
  expect(warnings(signUps('[create]', 'email'))).toEqual([]);
  expect(warnings(signUps('[create, read]', 'email'))).toEqual(['PUBLIC_RISK entity: sign_up']);
  expect(warnings(signUps('[create]', '{ type: email, unique: true }'))).toEqual([
    'UNIQUE_DISCLOSES unique: true',
  ]);
});
