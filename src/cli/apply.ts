import { InvalidArgumentError, Option, type Command } from 'commander';
import type { App } from '../core/definition/model.ts';
import { describePlan } from '../core/migration/describe-plan.ts';
import type { Plan } from '../core/protocol/plan.ts';
import { requireDefinition, writeDefinition } from '../server/app-folder.ts';
import type { Instance } from '../server/instance.ts';
import { loadStored } from '../server/records/definitions.ts';
import { appArgument, withApp } from './open-app.ts';
import { print, printJson, REFUSED, remark } from './output.ts';

interface ApplyFlags {
  json?: boolean;
  revision?: number;
  allowDataLoss?: boolean;
}

export function revisionNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('A revision is a number from 1.');
}

async function wanted({ folder, settings, changes }: Instance, { revision }: ApplyFlags): Promise<App> {
  return revision
    ? loadStored(await changes.sourceOf(revision), settings.limits)
    : requireDefinition(folder, settings.limits);
}

/** What to do next about a plan that has not been applied. */
export function adviceOn({ verdict }: Plan, folder: string, revision?: number): string {
  const command = `ninefold apply ${folder}${revision ? ` --revision ${revision}` : ''}`;
  return {
    unchanged: 'The applied definition is up to date.',
    ready: `Nothing was changed. To go ahead: ${command}`,
    loses_data: `Nothing was changed. To go ahead and lose that data: ${command} --allow-data-loss`,
    blocked: 'Nothing was changed.',
  }[verdict];
}

function show(plan: Plan, ending: string): void {
  const body =
    plan.verdict === 'unchanged' ? '' : describePlan(plan) || 'Only comments, order or layout differ.';
  print([body, ending].filter(Boolean).join('\n\n'));
}

async function plan(instance: Instance, options: ApplyFlags): Promise<void> {
  const made = await instance.changes.plan(await wanted(instance, options));
  if (options.json) printJson(made);
  else show(made, adviceOn(made, instance.folder, options.revision));
}

async function apply(instance: Instance, options: ApplyFlags): Promise<void> {
  const { folder, changes, definitions } = instance;
  const [app, before] = [await wanted(instance, options), await definitions.current()];
  const outcome = await changes.apply(app, { allowDataLoss: options.allowDataLoss });
  if (!outcome.applied && outcome.verdict !== 'unchanged') process.exitCode = REFUSED;
  const kept = outcome.applied && options.revision && writeDefinition(folder, app.source, before.app.source);
  if (kept) remark(`app.yaml had changes that were never applied. They are kept in ${kept}.`);
  if (options.json) return printJson(outcome);
  const done = `Applied as revision ${outcome.revision + 1}. The records as they were are in ${outcome.backup}.`;
  show(outcome, outcome.applied ? done : adviceOn(outcome, folder, options.revision));
}

function addChange(program: Command, name: string, work: typeof plan): Command {
  return program
    .command(name)
    .addArgument(appArgument())
    .addOption(
      new Option('--revision <number>', 'an earlier revision, in place of app.yaml').argParser(
        revisionNumber,
      ),
    )
    .option('--json', 'print the plan as JSON')
    .action((folder: string, options: ApplyFlags) => withApp(folder, (instance) => work(instance, options)));
}

export function addPlan(program: Command): void {
  addChange(program, 'plan', plan).description('say what a changed app.yaml would do to people and records');
}

export function addApply(program: Command): void {
  addChange(program, 'apply', apply)
    .description('take a backup, and apply a changed app.yaml in one transaction')
    .option('--allow-data-loss', 'go ahead where the plan drops data');
}
