import { Option, type Command } from 'commander';
import { definitionFile } from '../server/app-folder.ts';
import { createFromExample, requireNoApp } from '../server/features/setup/examples.ts';
import { readSettings } from '../server/settings.ts';
import { counted } from '../sheets/wording.ts';
import { describeNewApp, describeRegion, NEAR_LINKS, newAppJson } from './init-report.ts';
import { appArgument } from './open-app.ts';
import { print, printJson } from './output.ts';
import { withProgressBar } from './progress-bar.ts';
import { addSheetOptions, askDateOrder, type SheetOptions } from './sheet-options.ts';

interface InitOptions extends SheetOptions {
  example?: string;
  from?: string[];
  timezone?: string;
  locale?: string;
  unmatched?: 'text' | 'add' | 'empty';
  split?: boolean;
  wide?: boolean;
}

async function fromExample(folder: string, example: string, { json }: InitOptions): Promise<void> {
  await (await createFromExample(folder, example, readSettings())).close();
  if (json) printJson({ tables: [], notices: [] });
  else print(`Copied the ${example} example with its sample data. Next: ninefold serve ${folder}`);
}

async function fromSheets(folder: string, paths: string[], options: InitOptions): Promise<void> {
  // The libraries for spreadsheets are large, and the other commands should start without them.
  const { appNameOf, createFromSheets, knownLocale, requireLocale, requireTimezone } =
    await import('../server/features/setup/new-app.ts');
  const { propose } = await import('../sheets/infer/propose.ts');
  const { profileFiles } = await import('../sheets/infer/profile-files.ts');
  const { listFiles } = await import('../sheets/read/open-file.ts');
  const settings = readSettings();
  const { limits } = settings;
  const { encoding, headerRow, dates, decimal } = options;
  const stated = {
    name: appNameOf(folder),
    timezone: requireTimezone(options.timezone),
    locale: requireLocale(options.locale),
    own_locale: knownLocale(new Intl.DateTimeFormat().resolvedOptions().locale),
    dates,
    decimal,
    unmatched: options.unmatched,
    wide: options.wide,
    split: options.split ? ('all' as const) : undefined,
  };
  requireNoApp(folder);
  const { files, notices: skipped } = await listFiles(paths);
  const filesProfile = await withProgressBar((report) =>
    profileFiles(files, {
      limits,
      encoding,
      headerRow,
      progress: (fraction) => report({ stage: 'reading', fraction }),
    }),
  );
  filesProfile.notices.push(...skipped);

  let inference = await propose(filesProfile, stated, limits);
  const { problems } = inference.proposal;
  if (problems.length > 0 && problems.every(({ code }) => code === 'DATE_ORDER')) {
    const answer = await askDateOrder(problems.map(({ message }) => message));
    inference = await propose(filesProfile, { ...stated, dates: answer }, limits);
  }
  const { instance, notices } = await withProgressBar((report) =>
    createFromSheets(folder, settings, inference, (fraction) => report({ stage: 'loading', fraction })),
  );
  await instance.close();

  if (options.json) return printJson(newAppJson(inference.proposal, notices));
  const rows = inference.tables.reduce((sum, { table }) => sum + table.rows, 0);
  print(describeNewApp(inference.proposal, notices));
  print(
    `\nLoaded ${counted(rows, 'row')} into ${counted(inference.tables.length, 'table')}, and wrote ${definitionFile(folder)}.`,
  );
  if (inference.tables.some(({ columns }) => columns.some(({ nearTarget }) => nearTarget))) print(NEAR_LINKS);
  print(describeRegion(inference.proposal));
  print(`Next: ninefold serve ${folder}`);
}

function init(folder: string, options: InitOptions, command: Command): Promise<void> {
  if (options.from) return fromSheets(folder, options.from, options);
  if (options.example !== undefined) return fromExample(folder, options.example, options);
  return command.error('error: say what to start from, with --from or --example');
}

export function addInit(program: Command): void {
  const command = program
    .command('init')
    .description('start a new app, from spreadsheets or an example')
    .addArgument(appArgument())
    .option('--from <paths...>', 'CSV, TSV, .txt, .xlsx or .ods files, or folders of them')
    .addOption(new Option('--example <name>', 'copy an example, with its sample data').conflicts('from'))
    .option('--timezone <name>', "the app's time zone (default: this machine's)")
    .option(
      '--locale <tag>',
      'how dates and numbers are shown and typed, such as en-GB (default: as in the sheets, or on this machine)',
    )
    .addOption(
      new Option(
        '--unmatched <what>',
        'where a few cells of a link have no match: keep the column as text (default), add the missing records, or leave those cells empty',
      ).choices(['text', 'add', 'empty']),
    )
    .option('--wide', 'keep a column for each month or year of a cross-tab, and make no records of its cells')
    .option(
      '--split',
      'make linked tables of a sheet that repeats details, such as its customers and orders',
    );
  addSheetOptions(command).action(init);
}
