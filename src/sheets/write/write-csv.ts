import Papa from 'papaparse';
import { escapeLiteral } from '../values/literal-text.ts';
import { exportText, isNumber, type ExportTable } from './export-text.ts';

/** Without it, Excel reads UTF-8 as the machine's own encoding. */
const BYTE_ORDER_MARK = '\ufeff';

function lines(rows: string[][]): string {
  // Any separator is quoted, since a program that splits at another one could start a formula in mid-text.
  const quotes = (text: string): boolean => /[;\t|]/.test(text);
  return `${Papa.unparse(rows, { newline: '\r\n', quotes })}\r\n`;
}

export async function* writeCsv({ columns, rows, clock }: ExportTable): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + lines([columns.map(({ header }) => escapeLiteral(header))]);
  for await (const batch of rows) {
    const texts = batch.map((values) =>
      columns.map(({ field }, index) => {
        const value = values[index] ?? null;
        const text = exportText(value, field, clock);
        return isNumber(value, field) ? text : escapeLiteral(text);
      }),
    );
    if (texts.length > 0) yield lines(texts);
  }
}
