import { extname } from 'node:path';
import { sheetMessages } from '../../core/messages/topics.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import type { StrayValidation } from '../../core/protocol/validations.ts';
import type { Setting, Summary } from '../layout/blocks.ts';
import { keepLinkedWide } from '../layout/cross-tab.ts';
import { readFile } from '../layout/file-tables.ts';
import { openFile } from '../read/open-file.ts';
import type { InputFile, OpenOptions, SheetSource } from '../read/source.ts';
import type { SheetTable, TableOptions } from '../table/table.ts';
import { placeValidations } from '../validation/placement.ts';

/** What one reading of a set of files has found. Proposals are made from it without reading them again. */
export interface FilesProfile {
  /** The tables of each file. */
  files: SheetTable[][];
  /** Every sheet of every file, whole. */
  sheets: SheetSource[];
  /** What the sheets hold beside their tables. */
  settings: Setting[];
  summaries: Summary[];
  strayValidations: StrayValidation[];
  notices: string[];
}

export interface ProfileOptions extends OpenOptions, Omit<TableOptions, 'progress' | 'bounds'> {
  progress?: (fraction: number) => void;
}

export async function profileFiles(inputs: InputFile[], options: ProfileOptions): Promise<FilesProfile> {
  const notices: string[] = [];
  // Every file is opened before any is read, so that a bad one is refused at once.
  const opened: SheetSource[][] = [];
  for (const input of inputs) {
    try {
      opened.push(await openFile(input, options));
    } catch (error) {
      // A folder's .txt files are as often notes as data.
      if (!(error instanceof Refusal) || inputs.length === 1 || extname(input.name) !== '.txt') throw error;
      notices.push(sheetMessages(input).remarks.fileLeftOut({ why: error.messageIn(input.language) }));
    }
  }

  const total = opened.flat().reduce((sum, source) => sum + source.bytes, 0);
  const [settings, summaries]: [Setting[], Summary[]] = [[], []];
  let done = 0;
  const files: SheetTable[][] = [];
  const strayValidations: StrayValidation[] = [];
  for (const sources of opened) {
    const progress = (bytes: number): void => options.progress?.((done + bytes) / total);
    const { tables, ...others } = await readFile(sources, { ...options, progress });
    done += sources.reduce((sum, source) => sum + source.bytes, 0);
    settings.push(...others.settings);
    summaries.push(...others.summaries);
    notices.push(...others.notices);
    strayValidations.push(...(await placeValidations(sources, tables, others.summaries)));
    files.push(tables);
  }
  keepLinkedWide(files.flat());
  return { files, sheets: opened.flat(), settings, summaries, strayValidations, notices };
}
