import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Instance } from '../../src/server/instance.ts';
import { runScenarios } from '../../src/server/features/scenarios/service.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition, load } from '../support/app.ts';
import { ninefold } from '../support/command.ts';
import { databaseEnvironment, onBothDatabases, scratchFolder } from '../support/databases.ts';

const APPS = join(import.meta.dirname, 'apps');

onBothDatabases('apps unlike the examples', (kind) => {
  it.each(readdirSync(APPS))('%s passes its scenarios', async (name) => {
    const folder = join(APPS, name);
    const open = (scratch) => Instance.open(scratch, readSettings(databaseEnvironment(kind)));
    const app = load(readFileSync(join(folder, 'app.yaml'), 'utf8'));
    const { scenarios } = await runScenarios(folder, app, readSettings({}), { open });
    expect(scenarios.map(({ failure }) => failure)).toEqual([null, null, null]);
  });
});

const LOANS = definition(`entities:
  loan:
    fields: { fee: integer, status: { type: state, values: [out, late] } }
workflows:
  loan:
    fine: { every: 0 3 * * *, from: out, to: late, do: [{ set: { fee: fee * 2 } }] }
    forgive: { to: out }
rules:
  loan:
    - { check: fee < 100, error: TOO_MUCH, field: fee }
    - { check: fee > 0 }
roles:
  clerk:
    grants:
      - { entity: loan, can: [read, create] }
      - { entity: loan, can: [delete] }
errors: { TOO_MUCH: "{fee} is too much." }
`);

const SCENARIOS = `people:
  ann: { roles: [clerk] }
scenarios:
  A fee doubles overnight:
    - { by: ann, create: loan, as: book, values: { fee: 2 } }
    - wait: 3 days
    - { read: book, expect: { fee: 4, status: late } }
  A large fee doubles too:
    - { create: loan, as: book, values: { fee: 60 } }
    - wait: 1 day
    - { read: book, expect: { fee: 120 } }
  A refusal is not foreseen:
    - { by: ann, create: loan, values: { fee: 100 } }
  A refusal does not come:
    - { create: loan, values: { fee: 5 }, error: TOO_MUCH }
  A name is misspelt:
    - { create: laon, error: NOT_FOUND }
`;

describe('ninefold test', () => {
  function run(scenarios, ...args) {
    const cwd = scratchFolder();
    mkdirSync(join(cwd, 'tests'));
    writeFileSync(join(cwd, 'app.yaml'), LOANS);
    writeFileSync(join(cwd, 'tests', 'loans.yaml'), scenarios);
    return ninefold(['test', ...args], { cwd }).then((ended) => ({ ...ended, files: readdirSync(cwd) }));
  }

  it('says where and how each scenario fails, and what none exercised', async () => {
    const { status, stdout, files } = await run(SCENARIOS);
    expect([status, files]).toEqual([1, ['app.yaml', 'tests']]);
    expect(stdout).toBe(`✓ A fee doubles overnight
✗ A large fee doubles too
    tests/loans.yaml:11: read book
      fee: expected 120, but it is 60
      earlier, the timer loan.fine skipped a record: 120 is too much.
✗ A refusal is not foreseen
    tests/loans.yaml:13: create loan by ann
      expected it to succeed
      it was refused with TOO_MUCH at fee: 100 is too much.
✗ A refusal does not come
    tests/loans.yaml:15: create loan
      expected the error TOO_MUCH
      it succeeded
✗ A name is misspelt
    tests/loans.yaml:17: create laon
      There is no entity "laon". Did you mean "loan"?

No scenario exercised:
  app.yaml:9: action: loan.forgive
  app.yaml:13: rule: check on loan
  app.yaml:18: grant: clerk can delete loan

1 passed, 4 failed
`);
  });

  it('runs some alone, and reports in JSON', async () => {
    const { status, stdout } = await run(SCENARIOS, '--only', 'overnight', '--json');
    expect([status, JSON.parse(stdout).scenarios]).toEqual([
      0,
      [{ file: 'tests/loans.yaml', title: 'A fee doubles overnight', failure: null }],
    ]);
  });

  it('refuses a file with an expectation that could never fail', async () => {
    const { status, stderr } = await run(
      'scenarios:\n  Typo:\n    - { create: loan, expcet: { fee: 1 } }\n    - { list: loan, message: Hello }\n    - { wait: 1 day, hidden: [fee] }\n',
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /tests\/loans\.yaml:3:.*expcet[^]*"expect"[^]*:4:.*never be looked at[^]*:5:.*"hidden" does not go with "wait"/,
    );
  });
});
