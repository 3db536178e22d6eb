import { basename } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../core/protocol/problems.ts';
import type { ImportResult, RefusedRow } from '../core/protocol/import-export.ts';
import { actorFor, OPERATOR, type Actor } from '../server/records/actor.ts';
import type { Records } from '../server/records/records.ts';
import type { Instance } from '../server/instance.ts';
import type { ImportPlan } from '../server/features/import-export/import-plan.ts';
import { loadSpreadsheets } from '../server/features/import-export/load-spreadsheets.ts';
import { counted, quoted } from '../sheets/wording.ts';
import { withApp } from './open-app.ts';
import { print, printJson, REFUSED, remark } from './output.ts';
import { withProgressBar } from './progress-bar.ts';
import { addSheetOptions, askDateOrder, type SheetOptions } from './sheet-options.ts';

interface ImportFlags extends SheetOptions {
  match?: string;
  dryRun?: boolean;
  confirm?: boolean;
  as?: string;
  historical?: boolean;
  sheet?: string;
}

const SHOWN_REFUSALS = 50;

/** A file, and the entity that it goes into. */
interface ImportInput {
  entityName: string;
  path: string;
}

async function planOf(
  records: Records,
  actor: Actor,
  { entityName, path }: ImportInput,
  options: ImportFlags,
): Promise<ImportPlan> {
  const { planImport, requireMayImport, profileForImport } = await loadSpreadsheets();
  const [entity, caller] = [records.entity(actor, entityName), records.caller(actor)];
  requireMayImport(caller, entity);
  if (options.historical && !caller.access.isAdmin)
    throw caller.forbidden('Only an admin may import past records.');

  const { encoding, headerRow } = options;
  const tables = await withProgressBar((report) =>
    profileForImport({ path, name: basename(path) }, entity, {
      ...{ limits: records.limits, encoding, headerRow },
      progress: (fraction) => report({ stage: 'reading', fraction }),
    }),
  );
  const plan = planImport(caller, entity, tables, options);
  const messagesOf = (code: string): string[] =>
    plan.problems.filter((one) => one.code === code).map(({ message }) => message);
  const [marks, orders] = [messagesOf('DECIMAL_MARK'), messagesOf('DATE_ORDER')];
  if (marks.length > 0)
    throw new Refusal(
      'INVALID',
      `${marks.join('\n')}\nName the decimal mark with --decimal point or --decimal comma.`,
    );
  if (orders.length > 0 && orders.length === plan.problems.length) {
    return planImport(caller, entity, tables, { ...options, dates: await askDateOrder(orders) });
  }
  return plan;
}

async function run(instance: Instance, inputs: ImportInput[], options: ImportFlags): Promise<ImportResult[]> {
  const { importFiles } = await loadSpreadsheets();
  const actor = options.as === undefined ? OPERATOR : actorFor(await instance.accounts.withEmail(options.as));
  const records = await instance.definitions.current();
  const plans: ImportPlan[] = [];
  for (const input of inputs) plans.push(await planOf(records, actor, input, options));
  return withProgressBar((report) =>
    importFiles(records, actor, plans, {
      dryRun: options.dryRun,
      confirm: options.confirm,
      progress: (fraction) => report({ stage: 'loading', fraction }),
    }),
  );
}

function describeRefusal({ row, column, value, message }: RefusedRow): string {
  return `Row ${row}${column === null ? '' : `, ${column}`}${value ? ` (${quoted(value)})` : ''}: ${message}`;
}

function describeRows(rows: RefusedRow[]): string[] {
  const more = rows.length - SHOWN_REFUSALS;
  return [
    ...rows.slice(0, SHOWN_REFUSALS).map(describeRefusal),
    ...(more > 0 ? [`… and ${more.toLocaleString('en')} more, which --json lists.`] : []),
  ];
}

const countRows = (rows: RefusedRow[]): number => new Set(rows.map(({ row }) => row)).size;

function describeRefusals(refused: RefusedRow[], historical: boolean): string {
  const wantsHistory = !historical && refused.some(({ code }) => code === 'READ_ONLY');
  return [
    ...describeRows(refused),
    ...(wantsHistory
      ? ['An admin can import states, numbers and read-only fields as they are with --historical.']
      : []),
    `Nothing was imported: ${counted(countRows(refused), 'row was', 'rows were')} refused.`,
  ].join('\n');
}

function describeWarnings(warned: RefusedRow[]): string {
  const having = counted(countRows(warned), 'row has a warning', 'rows have warnings');
  return [...describeRows(warned), `Nothing was imported: ${having}. To import anyway, add --confirm.`].join(
    '\n',
  );
}

function describe(result: ImportResult, options: ImportFlags, lead: string, isRefused: boolean): void {
  const { rows, created, updated, unchanged, refused, warned, notices, saved } = result;
  if (!options.json) notices.forEach((notice) => remark(lead + notice));
  if (refused.length > 0) remark(lead + describeRefusals(refused, options.historical ?? false));
  if (warned.length > 0) remark(lead + describeWarnings(warned));
  if (isRefused || options.json) return;
  const counts = Object.entries({ added: created, ...(options.match && { changed: updated, unchanged }) });
  const summary = counts.map(([word, count]) => `${count.toLocaleString('en')} ${word}`).join(', ');
  print(
    `${lead}${counted(rows, 'row')} read: ${summary}.${saved ? '' : ' This was a dry run, so nothing was saved.'}`,
  );
}

async function importCommand(
  folder: string,
  entityName: string,
  path: string,
  more: string[],
  options: ImportFlags,
  command: Command,
): Promise<void> {
  if (more.length % 2 === 1) command.error('error: give an entity and a file for each further table');
  const inputs: ImportInput[] = [{ entityName, path }];
  for (let at = 0; at < more.length; at += 2) inputs.push({ entityName: more[at]!, path: more[at + 1]! });
  if (new Set(inputs.map((input) => input.entityName)).size < inputs.length)
    command.error('error: give only one file for each entity');

  const results = await withApp(folder, (instance) => run(instance, inputs, options));
  const isRefused = results.some(({ refused, warned }) => refused.length + warned.length > 0);
  if (isRefused) process.exitCode = REFUSED;
  if (options.json) printJson(more.length > 0 ? results : results[0]);
  results.forEach((result, index) =>
    describe(result, options, more.length > 0 ? `${inputs[index]!.path}: ` : '', isRefused),
  );
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description("add or change an entity's records from a file, all or nothing")
    .argument('<app>', "the app's folder")
    .argument('<entity>', "the entity's name")
    .argument('<file>', 'a CSV, TSV, .txt, .xlsx, .ods or JSON file')
    .argument('[more...]', 'further entities and their files, to import together: line lines.csv')
    .option(
      '--match <fields>',
      "change the record that has the row's values in these fields, such as sku or order,product, or else add one",
    )
    .option('--dry-run', 'test every row and rule, and save nothing')
    .option('--confirm', "accept the warnings of the app's rules")
    .option('--as <email>', "import with this person's grants (default: an admin's)")
    .option(
      '--historical',
      'take states, sequences and created_* as given, and skip triggers, locks and checks',
    )
    .option('--sheet <name>', "the workbook's sheet (default: the one that fits best)");
  addSheetOptions(command).action(importCommand);
}
