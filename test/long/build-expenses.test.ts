import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { startBlank } from '../browser/builder/start-steps.ts';
import { useBuilderSite } from '../browser/builder/support.ts';
import { startLink } from '../browser/files.ts';
import { hasChromium } from '../browser/support.ts';
import { ninefold } from '../support/command.ts';
import { STAGES } from './expenses-stages.ts';

const EXAMPLE = fileURLToPath(new URL('../../examples/expenses', import.meta.url));

/** The example, with the few places in which the builder says the same in another way. */
function expectedDefinition() {
  const example = parse(readFileSync(join(EXAMPLE, 'app.yaml'), 'utf8'));
  const { app, rules, roles, screens } = example;
  app.purpose = app.purpose.trim();
  rules.claim[0].lock = "!(status in ['draft', 'rejected'])";
  // Actions are listed in the order of the workflow, which follows that of its stages.
  roles.manager.grants[1].can = ['escalate', 'approve', 'reject'];
  // A table's own screen keeps the address that it had, and a board shows these fields unasked.
  screens.category = { ...screens.categories, label: 'Categories' };
  delete screens.categories;
  delete screens.pipeline.card;
  // A total takes its currency from what it adds up.
  const { fields } = example.entities.claim;
  fields.total = { formula: fields.total.formula };
  return example;
}

async function scenariosOf(folder: string) {
  const { status, stdout, stderr } = await ninefold(['test', folder, '--json']);
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(stdout).scenarios;
}

describe.skipIf(!hasChromium)('the expenses example', () => {
  const { site, folder, onDisk } = useBuilderSite(mkdirSync, { withAdmin: false });

  it('is built from a blank start with no YAML and no expression, and passes its scenarios', async () => {
    const page = await site.open(null, startLink(site));
    await startBlank(page, 'Expenses', { locale: 'English (United Kingdom)', timezone: 'Europe/Berlin' });
    for (const stage of STAGES) await stage(page);

    cpSync(join(EXAMPLE, 'tests'), join(folder(), 'tests'), { recursive: true });
    const outcomes = ({ title, failure }) => ({ title, failure });
    const [built, original] = await Promise.all([folder(), EXAMPLE].map(scenariosOf));
    expect(built.length).toBeGreaterThan(0);
    expect(built.map(outcomes)).toEqual(original.map(outcomes));

    // The scenarios say nothing of screens, or of how the file reads.
    expect(parse(onDisk())).toEqual(expectedDefinition());
  }, 900_000);
});
