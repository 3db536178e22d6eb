import { basename } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../core/protocol/problems.ts';
import type { ImportResult, RefusedRow } from '../core/protocol/transfer.ts';
import { actorFor, OPERATOR } from '../server/records/actor.ts';
import type { Instance } from '../server/services/instance.ts';
import { loadSpreadsheets } from '../server/services/transfer/load-spreadsheets.ts';
import { counted, quoted } from '../sheets/wording.ts';
import { withApp } from './open-app.ts';
import { print, printJson, REFUSED, remark } from './output.ts';
import { withProgressBar } from './progress-bar.ts';
import { addSheetOptions, askDateOrder, type SheetOptions } from './sheet-options.ts';

interface ImportOptions extends SheetOptions {
  match?: string;
  dryRun?: boolean;
  confirm?: boolean;
  as?: string;
  historical?: boolean;
  sheet?: string;
}

const SHOWN_REFUSALS = 50;

async function run(
  instance: Instance,
  entityName: string,
  path: string,
  options: ImportOptions,
): Promise<ImportResult> {
  const { importFile, planImport, requireMayImport, surveyForImport } = await loadSpreadsheets();
  const actor = options.as === undefined ? OPERATOR : actorFor(await instance.accounts.withEmail(options.as));
  const records = await instance.definitions.current();
  const [entity, caller] = [records.entity(actor, entityName), records.caller(actor)];
  requireMayImport(caller, entity);
  if (options.historical && !caller.access.isAdmin)
    throw caller.forbidden('Only an admin may import past records.');

  const { encoding, headerRow, dryRun, confirm } = options;
  const tables = await withProgressBar((report) =>
    surveyForImport({ path, name: basename(path) }, entity, {
      ...{ limits: records.limits, encoding, headerRow },
      progress: (fraction) => report({ stage: 'reading', fraction }),
    }),
  );
  let plan = planImport(caller, entity, tables, options);
  const messagesOf = (code: string): string[] =>
    plan.problems.filter((one) => one.code === code).map(({ message }) => message);
  const [marks, orders] = [messagesOf('DECIMAL_MARK'), messagesOf('DATE_ORDER')];
  if (marks.length > 0)
    throw new Refusal(
      'INVALID',
      `${marks.join('\n')}\nName the decimal mark with --decimal point or --decimal comma.`,
    );
  if (orders.length > 0 && orders.length === plan.problems.length) {
    plan = planImport(caller, entity, tables, { ...options, dates: await askDateOrder(orders) });
  }
  return withProgressBar((report) =>
    importFile(instance, records, actor, plan, {
      dryRun,
      confirm,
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

async function importCommand(
  folder: string,
  entity: string,
  path: string,
  options: ImportOptions,
): Promise<void> {
  const result = await withApp(folder, (instance) => run(instance, entity, path, options));
  const { rows, created, updated, unchanged, refused, warned, notices, saved } = result;
  if (options.json) printJson(result);
  else notices.forEach((notice) => remark(notice));
  if (refused.length + warned.length > 0) {
    process.exitCode = REFUSED;
    remark(
      refused.length > 0 ? describeRefusals(refused, options.historical ?? false) : describeWarnings(warned),
    );
  } else if (!options.json) {
    const counts = Object.entries({ added: created, ...(options.match && { changed: updated, unchanged }) });
    const summary = counts.map(([word, count]) => `${count.toLocaleString('en')} ${word}`).join(', ');
    print(
      `${counted(rows, 'row')} read: ${summary}.${saved ? '' : ' This was a dry run, so nothing was saved.'}`,
    );
  }
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description("add or change an entity's records from a file, all or nothing")
    .argument('<app>', "the app's folder")
    .argument('<entity>', "the entity's name")
    .argument('<file>', 'a CSV, TSV, .txt, .xlsx or JSON file')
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
