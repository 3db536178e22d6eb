import type { Command } from 'commander';
import { definitionFile, requireDefinition } from '../server/app-folder.ts';
import { runScenarios, type ScenarioResult } from '../server/features/scenarios/service.ts';
import { readSettings } from '../server/settings.ts';
import { appArgument } from './open-app.ts';
import { print, printJson, REFUSED } from './output.ts';

function printResult({ title, failure }: ScenarioResult): void {
  print(failure === null ? `✓ ${title}` : `✗ ${title}\n${failure.replace(/^/gm, '    ')}`);
}

async function test(folder: string, { only, json }: { only?: string; json?: boolean }): Promise<void> {
  const settings = readSettings();
  const report = await runScenarios(folder, requireDefinition(folder, settings.limits), settings, {
    only,
    onResult: json ? undefined : printResult,
  });
  const failed = report.scenarios.filter(({ failure }) => failure !== null).length;
  if (failed > 0) process.exitCode = REFUSED;
  if (json) return printJson(report);
  if (!only) {
    const lines = report.unexercised.map(
      ({ kind, description, line }) => `  ${definitionFile(folder)}:${line}: ${kind}: ${description}`,
    );
    print(
      lines.length > 0
        ? `\nNo scenario exercised:\n${lines.join('\n')}`
        : '\nEvery rule, action and grant was exercised.',
    );
  }
  print(`\n${report.scenarios.length - failed} passed, ${failed} failed`);
}

export function addTest(program: Command): void {
  program
    .command('test')
    .description("run the scenarios in the app's tests folder, on a scratch database")
    .addArgument(appArgument())
    .option('--only <text>', 'only those whose title contains this')
    .option('--json', 'print {scenarios, unexercised}')
    .action(test);
}
