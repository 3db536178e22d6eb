import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { App } from '../../../core/definition/model.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { Instance } from '../../instance.ts';
import type { Settings } from '../../settings.ts';
import { ScenarioFailure } from './fixtures.ts';
import { Coverage, type Unexercised } from './coverage.ts';
import { readMoment } from './moments.ts';
import { ScenarioRunner } from './runner.ts';
import { readScenarioFile, type ScenarioFile } from './scenario-file.ts';

export { ScenarioRunner, readScenarioFile };

const DEFAULT_START = '2026-01-05 09:00';

export interface ScenarioResult {
  file: string;
  title: string;
  failure: string | null;
}

export interface TestRun {
  only?: string;
  onResult?: (result: ScenarioResult) => void;
  /** Opens an empty database. By default, SQLite in the given scratch folder. */
  open?: (folder: string) => Promise<Instance>;
}

function readFiles(folder: string): ScenarioFile[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  return names
    .sort()
    .map((name) => readScenarioFile(join(folder, name), readFileSync(join(folder, name), 'utf8')));
}

function startOf(app: App, file: ScenarioFile, shared: ScenarioFile | undefined): Date {
  const text = file.now ?? shared?.now ?? DEFAULT_START;
  const moment = readMoment(text, new Date(), app.timezone);
  if (!moment)
    throw new Refusal(
      'INVALID',
      `${file.path}: "now: ${text}" is not a time. Write it like ${DEFAULT_START}.`,
    );
  return new Date(moment.epochMilliseconds);
}

/** Runs the scenarios in an app's `tests` folder, each on a scratch database. */
export async function runScenarios(
  folder: string,
  app: App,
  settings: Settings,
  run: TestRun = {},
): Promise<{ scenarios: ScenarioResult[]; unexercised: Unexercised[] }> {
  const {
    only = '',
    open = (scratch: string): Promise<Instance> => Instance.openThrowaway(scratch, settings),
  } = run;
  const files = readFiles(join(folder, 'tests'));
  const shared = files.find((file) => /^setup\.ya?ml$/.test(basename(file.path)));
  const coverage = new Coverage();
  const scenarios: ScenarioResult[] = [];
  for (const file of files) {
    const before = [...new Set([...(shared ? [shared] : []), file])];
    for (const { title, steps } of file.scenarios.filter((scenario) => scenario.title.includes(only))) {
      const result: ScenarioResult = { file: file.path, title, failure: null };
      const scratch = mkdtempSync(join(tmpdir(), 'ninefold-scenario-'));
      const instance = await open(scratch);
      try {
        const runner = new ScenarioRunner(
          instance,
          await instance.definitions.begin(app),
          startOf(app, file, shared),
          { observer: coverage },
        );
        await runner.play(
          before.flatMap(({ people }) => people),
          [...before.flatMap(({ setup }) => setup), ...steps],
        );
      } catch (error) {
        if (!(error instanceof ScenarioFailure)) throw error;
        result.failure = error.message;
      } finally {
        await instance.close();
        rmSync(scratch, { recursive: true, force: true });
      }
      scenarios.push(result);
      run.onResult?.(result);
    }
  }
  if (scenarios.length === 0)
    throw new Refusal(
      'NOT_FOUND',
      `There is no scenario ${only && `with "${only}" in its title `}in ${join(folder, 'tests')}.`,
    );
  return { scenarios, unexercised: coverage.unexercised(app) };
}
