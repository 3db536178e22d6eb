import { sheetMessages } from '../../core/messages/topics.ts';
import { quoted } from '../wording.ts';
import { unescapeLiteral } from '../values/literal-text.ts';
import { findDialect, SEPARATOR_LINE } from './csv-dialect.ts';
import { CsvRecords, type CsvRecord } from './csv-records.ts';
import { unreadable, type SheetCell, type InputFile, type SheetRow, type SheetSource } from './source.ts';
import { readText } from './text-stream.ts';

const SAMPLE_CHARACTERS = 60_000;
/** How exports keep a spreadsheet program from dropping the zeros in front of a code. */
const GUARDED_DIGITS = /^="(\d+)"$/;

async function sampleOf(file: InputFile, encoding: string): Promise<string> {
  let sample = '';
  for await (const text of readText(file, encoding)) {
    sample += text;
    if (sample.length > SAMPLE_CHARACTERS) break;
  }
  return sample;
}

function checkIsText(file: InputFile, sample: string): void {
  if (sample.trim() === '') throw unreadable(file, (messages) => messages.empty);
  if (/^\s*<(!doctype|html|table|\?xml)/i.test(sample)) {
    throw unreadable(file, (messages) => messages.markup);
  }
  // eslint-disable-next-line no-control-regex -- control characters are what tells binary data from text
  const controls = sample.match(/[\0-\x08\x0e-\x1a]/g)?.length ?? 0;
  if (controls > 4 && controls > sample.length / 20) {
    throw unreadable(file, (messages) => messages.binary);
  }
}

function encodingNotices(file: InputFile, encoding: string, sample: string): string[] {
  if (encoding.startsWith('utf-')) return [];
  const word = /[\p{L}\d]{0,20}[^\p{ASCII}][\p{L}\d]{0,20}/u.exec(sample)?.[0];
  return [sheetMessages(file).readAs({ encoding, word: word && quoted(word) })];
}

export async function openCsv(file: InputFile, bytes: number, encoding: string): Promise<SheetSource> {
  const sample = await sampleOf(file, encoding);
  checkIsText(file, sample);
  const dialect = findDialect(sample);
  // Spreadsheet programs obey this line and do not show it, so it is no row.
  const hiddenLines = SEPARATOR_LINE.test(sample) ? 1 : 0;

  return {
    file: file.name,
    sheet: null,
    locale: file.locale,
    language: file.language,
    encoding,
    delimiter: dialect.delimiter,
    bytes,
    exact: false,
    notices: [
      ...encodingNotices(file, encoding, sample),
      ...(dialect.delimiter === null && /^.*\S {2,}\S/.test(sample) ? [sheetMessages(file).oneColumn] : []),
    ],
    async *read({ progress, anomaly } = {}) {
      let number = -hiddenLines;
      const toCell = (text: string): SheetCell => {
        const clean = text.replaceAll('\0', '');
        if (clean !== text) anomaly?.('nul', number);
        const literal = unescapeLiteral(clean) ?? GUARDED_DIGITS.exec(clean)?.[1] ?? null;
        if (literal === null) return clean;
        anomaly?.('textMark', number);
        return { kind: 'literal', text: literal };
      };
      let needsCare = false;
      const toRows = (records: CsvRecord[]): SheetRow[] =>
        records
          .map(({ cells, anomaly: ofQuotes }) => {
            number++;
            if (ofQuotes) anomaly?.(ofQuotes, number);
            const plain = !needsCare || !cells.some((cell) => /^(?:'|=")|\0/.test(cell));
            return { number, cells: plain ? cells : cells.map(toCell) };
          })
          .filter((row) => row.number > 0);

      const records = new CsvRecords(dialect, file);
      for await (const text of readText(file, encoding, progress)) {
        needsCare ||= /['=\0]/.test(text);
        yield toRows(records.push(text));
      }
      yield toRows(records.end());
    },
  };
}
