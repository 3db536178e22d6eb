import Big from 'big.js';
import { unreadable, type SheetCell, type InputFile, type SheetRow, type SheetSource } from './source.ts';
import { readText } from './text-stream.ts';

const BATCH_ROWS = 1000;

function toCell(value: unknown): SheetCell {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') return { kind: 'number', text: new Big(value).toFixed(), symbol: '' };
  return { kind: 'literal', text: typeof value === 'string' ? value : JSON.stringify(value) };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A list of records, as a JSON export has them. Unlike the other sources it is held in memory. */
export async function openJson(file: InputFile, bytes: number): Promise<SheetSource> {
  let text = '';
  for await (const piece of readText(file, 'utf-8')) text += piece;
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw unreadable(file, (words) => words.badJson({ cause: (error as Error).message }));
  }
  if (!Array.isArray(parsed) || !parsed.every(isRecord)) {
    throw unreadable(file, (words) => words.noRecords);
  }
  const records = parsed;
  const names = new Set<string>();
  for (const record of records) for (const name of Object.keys(record)) names.add(name);
  const headers = [...names];

  return {
    file: file.name,
    sheet: null,
    locale: file.locale,
    language: file.language,
    encoding: 'utf-8',
    delimiter: null,
    bytes,
    exact: true,
    notices: [],
    // eslint-disable-next-line @typescript-eslint/require-await -- every source is read alike
    async *read({ progress } = {}) {
      // The header is row 0, so that the first record is row 1.
      yield [{ number: 0, cells: headers }];
      for (let start = 0; start < records.length; start += BATCH_ROWS) {
        yield records.slice(start, start + BATCH_ROWS).map((record, index): SheetRow => ({
          number: start + index + 1,
          cells: headers.map((name) => (Object.hasOwn(record, name) ? toCell(record[name]) : '')),
        }));
        progress?.(bytes * Math.min(1, (start + BATCH_ROWS) / records.length));
      }
    },
  };
}
