import { extname } from 'node:path';
import { Refusal } from '../../core/protocol/problems.ts';
import { openFile } from '../read/open-file.ts';
import { sourceName, type InputFile, type OpenOptions, type Source } from '../read/source.ts';
import { surveyTable, type Table, type TableOptions } from '../table/table.ts';

/** What one reading of a set of files has found. Proposals are made from it without reading them again. */
export interface Survey {
  /** The tables of each file. */
  files: Table[][];
  notices: string[];
}

export interface SurveyOptions extends OpenOptions, Omit<TableOptions, 'progress'> {
  progress?: (fraction: number) => void;
}

export async function surveyFiles(inputs: InputFile[], options: SurveyOptions): Promise<Survey> {
  const notices: string[] = [];
  // Every file is opened before any is read, so that a bad one is refused at once.
  const opened: Source[][] = [];
  for (const input of inputs) {
    try {
      opened.push(await openFile(input, options));
    } catch (error) {
      // A folder's .txt files are as often notes as data.
      if (!(error instanceof Refusal) || inputs.length === 1 || extname(input.name) !== '.txt') throw error;
      notices.push(`Left out: ${error.message}`);
    }
  }

  const total = opened.flat().reduce((sum, source) => sum + source.bytes, 0);
  let done = 0;
  const files: Table[][] = [];
  for (const sources of opened) {
    const tables: Table[] = [];
    for (const source of sources) {
      const progress = (bytes: number): void => options.progress?.((done + bytes) / total);
      const table = await surveyTable(source, { ...options, progress });
      if (table && table.columns.length > 0) tables.push(table);
      else notices.push(`${sourceName(source)}: Left out, as it is empty.`);
      done += source.bytes;
    }
    files.push(tables);
  }
  return { files, notices };
}
