import { createInterface } from 'node:readline/promises';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { Refusal } from '../core/protocol/problems.ts';
import type { DateOrder, DecimalMark } from '../core/protocol/import-export.ts';

export interface SheetOptions {
  encoding?: string;
  headerRow?: number;
  dates?: DateOrder;
  decimal?: DecimalMark;
  json?: boolean;
}

function rowNumber(text: string): number {
  if (/^\d{1,7}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give the number of a row.');
}

export function addSheetOptions(command: Command): Command {
  return command
    .option('--encoding <name>', "the text files' encoding, where the guess is wrong")
    .option('--header-row <number>', "the header's row, where the guess is wrong; 0 for none", rowNumber)
    .addOption(
      new Option('--dates <order>', 'day or month first, where a file does not show it').choices([
        'dmy',
        'mdy',
      ]),
    )
    .addOption(
      new Option('--decimal <mark>', 'the decimal mark, where a file does not show it').choices([
        'point',
        'comma',
      ]),
    )
    .option('--json', 'print the result as JSON');
}

/**
 * Asks the user at a terminal. Without one, it refuses, and names the ambiguous columns and the option that
 * settles them.
 */
export async function askDateOrder(doubts: string[]): Promise<DateOrder> {
  const refusal = new Refusal(
    'INVALID',
    `${doubts.join('\n')}\nSay which with --dates dmy (day first) or --dates mdy (month first).`,
  );
  if (!process.stdin.isTTY || !process.stderr.isTTY) throw refusal;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    process.stderr.write(`${doubts.join('\n')}\n`);
    terminal.setPrompt('Does the day or the month come first? [d/m] ');
    terminal.prompt();
    for await (const answer of terminal) {
      if (/^(d|day|dmy)$/i.test(answer.trim())) return 'dmy';
      if (/^(m|month|mdy)$/i.test(answer.trim())) return 'mdy';
      terminal.prompt();
    }
    throw refusal;
  } finally {
    terminal.close();
  }
}
