import { createWriteStream, fchmodSync, fstatSync, renameSync, rmSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import { EXPORT_FORMATS, type ExportFormat } from '../core/protocol/constants.ts';
import { OPERATOR } from '../server/records/actor.ts';
import { loadSpreadsheets } from '../server/features/import-export/load-spreadsheets.ts';
import { withApp } from './open-app.ts';

interface ExportOptions {
  format?: ExportFormat;
  out?: string;
  json?: boolean;
}

const PRIVATE = 0o600;

/**
 * The file gets its name only once it is complete, so that a failure never replaces an earlier export with
 * half of one.
 */
async function save(pieces: AsyncIterable<string | Buffer>, out: string): Promise<void> {
  if (statSync(out, { throwIfNoEntry: false })?.isFile() === false)
    return pipeline(pieces, createWriteStream(out));
  const partial = `${out}.${process.pid}.partial`;
  try {
    await pipeline(pieces, createWriteStream(partial, { flags: 'wx', mode: PRIVATE }));
    renameSync(partial, out);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** With `> orders.csv` the shell makes the file, and lets every user of the machine read it. */
function makeOutputPrivate(): void {
  const output = fstatSync(process.stdout.fd);
  if (!output.isFile() || output.size > 0) return;
  try {
    fchmodSync(process.stdout.fd, PRIVATE);
  } catch {
    // The file belongs to another user, or its drive has no permissions. The export goes ahead anyway.
  }
}

async function toOutput(pieces: AsyncIterable<string | Buffer>): Promise<void> {
  makeOutputPrivate();
  await pipeline(pieces, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` has closed the pipe.
    if (error.code !== 'EPIPE') throw error;
  });
}

function exportCommand(
  folder: string,
  entityName: string,
  options: ExportOptions,
  command: Command,
): Promise<void> {
  const { out } = options;
  const implied = options.json
    ? 'json'
    : EXPORT_FORMATS.find((one) => `.${one}` === extname(out ?? '').toLowerCase());
  const format = options.format ?? implied ?? 'csv';
  if (format === 'xlsx' && out === undefined && process.stdout.isTTY)
    command.error('error: a workbook needs --out FILE');
  return withApp(folder, async ({ definitions }) => {
    const { exportRecords } = await loadSpreadsheets();
    const records = await definitions.current();
    const entity = records.entity(OPERATOR, entityName);
    await records.read(OPERATOR, (reader) => {
      const pieces = exportRecords(reader, entity, {}, format);
      return out === undefined ? toOutput(pieces) : save(pieces, out);
    });
  });
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description("write an entity's records to a file or to standard output, oldest first")
    .argument('<app>', "the app's folder")
    .argument('<entity>', "the entity's name")
    .addOption(
      new Option('--format <format>', "default: by --out's extension, or else csv").choices(EXPORT_FORMATS),
    )
    .option('--out <file>', 'the file to write')
    .addOption(new Option('--json', 'short for --format json').conflicts('format'))
    .action(exportCommand);
}
