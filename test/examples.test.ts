import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { figuresOf, isListing } from '../src/core/definition/screens.ts';
import { OPERATOR } from '../src/server/records/actor.ts';
import { listRecords } from '../src/server/records/read/list.ts';
import { tileOf } from '../src/server/features/dashboards/service.ts';
import { createFromExample, exampleFolder, exampleNames } from '../src/server/features/setup/examples.ts';
import { Instance } from '../src/server/instance.ts';
import { runScenarios, type ScenarioResult } from '../src/server/features/scenarios/service.ts';
import { readSettings } from '../src/server/settings.ts';
import { load } from './support/app.ts';
import { ninefold } from './support/command.ts';
import { databaseEnvironment, hasPostgres, scratchFolder, type DatabaseKind } from './support/databases.ts';

/** The scenarios that also run on PostgreSQL, where a new database is dear: some that ask much of its SQL. */
const ON_POSTGRES: Record<string, string> = {
  assets: 'S7 Sending',
  expenses: 'director',
  helpdesk: 'H17 A team hands out tickets by',
  leave: 'L7 A weekend',
  rooms: 'R8 A team',
};

const settingsFor = (kind: DatabaseKind) => readSettings(databaseEnvironment(kind));

describe.each(exampleNames())('the %s example', (name) => {
  const read = (file: string) => readFileSync(join(exampleFolder(name), file), 'utf8');

  const failed = (scenarios: ScenarioResult[]) => scenarios.filter(({ failure }) => failure !== null);

  it('passes its scenarios, which cover each numbered rule of its README', { timeout: 180_000 }, async () => {
    const { scenarios } = JSON.parse((await ninefold(['test', exampleFolder(name), '--json'])).stdout);
    expect(failed(scenarios)).toEqual([]);
    const covered = scenarios.flatMap(({ title }) => /^[A-Z]\d+(?= )/.exec(title) ?? []);
    expect(new Set(covered)).toEqual(new Set(read('README.md').match(/(?<=^\| )[A-Z]\d+(?= )/gm)));
  });

  it.skipIf(!hasPostgres)('passes some of them on PostgreSQL', async () => {
    const { scenarios } = await runScenarios(
      exampleFolder(name),
      load(read('app.yaml')),
      settingsFor('SQLite'),
      {
        only: ON_POSTGRES[name],
        open: (folder) => Instance.open(folder, settingsFor('PostgreSQL')),
      },
    );
    expect(failed(scenarios)).toEqual([]);
  });

  it('loads sample data that fills its boards, calendars and charts', async () => {
    const instance = await createFromExample(scratchFolder(), name, settingsFor('SQLite'));
    try {
      const records = await instance.definitions.current();
      await records.read(OPERATOR, async (reader) => {
        const screens = records.app.screens.filter(isListing).filter(({ type }) => type !== 'table');
        const charts = figuresOf(records.app).filter(({ chart }) => chart);
        expect(Math.min(screens.length, charts.length)).toBeGreaterThan(0);
        for (const { entity, name: screen } of screens)
          expect((await listRecords(reader, entity, { screen })).items.length, screen).toBeGreaterThan(1);
        for (const chart of charts)
          expect((await tileOf(reader, chart.name)).groups.length, chart.label).toBeGreaterThan(1);
      });
    } finally {
      await instance.close();
    }
  });
});
