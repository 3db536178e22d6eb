#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../server/package-root.ts';
import { addApply, addPlan } from './apply.ts';
import { addBackup, addRestore } from './backup.ts';
import { addCheck } from './check.ts';
import { addDemo } from './demo.ts';
import { addDescribe } from './describe.ts';
import { addExport } from './export.ts';
import { addImport } from './import.ts';
import { addInit } from './init.ts';
import { reportFailure } from './output.ts';
import { addRevisions } from './revisions.ts';
import { addServe } from './serve.ts';
import { addTest } from './test.ts';
import { addToken } from './token.ts';
import { addUser } from './user.ts';

const WRONG_USAGE = 2;

const program = new Command('ninefold')
  .description('Serves a multi-user web app and API from one file.')
  .version(VERSION)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

for (const add of [
  addInit,
  addServe,
  addImport,
  addExport,
  addCheck,
  addDescribe,
  addTest,
  addPlan,
  addApply,
  addRevisions,
  addBackup,
  addRestore,
  addUser,
  addToken,
  addDemo,
])
  add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else reportFailure(error, process.argv.includes('--json'));
}
