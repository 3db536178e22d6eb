import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import type { FieldSpec } from '../../core/fields/field-spec.ts';
import type { ValueKind } from '../../core/fields/field-type.ts';
import { isDated, isDecimal, isNumeric, valueKindOf } from '../../core/fields/field-types.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { placesShown } from '../../core/format/numbers.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import { columnLetters } from '../read/xlsx-references.ts';
import { needsMarking } from '../values/literal-text.ts';
import type { WallClock } from '../../core/values/wall-clock.ts';
import { exportText, isNumber, type ExportTable } from './export-text.ts';
import { escapeXml, MAIN_NAMESPACE, SHEET_PART, STYLE, workbookParts, XML_START } from './xlsx-parts.ts';

const SHEET = { rows: 1_048_576, cellLength: 32_767, digits: 15 };
const DAY_MS = 86_400_000;
const EPOCH = Date.UTC(1899, 11, 30);
/** Spreadsheet programs disagree on the days before 1 March 1900. */
const SERIALS = { first: 61, last: 2_957_003 };

const DATE_FORMATS: Partial<Record<ValueKind, string>> = {
  date: 'yyyy\\-mm\\-dd',
  time: 'hh:mm:ss',
  datetime: 'yyyy\\-mm\\-dd\\ hh:mm:ss',
};
const MILLISECOND_FORMAT = `${DATE_FORMATS.datetime}.000`;

function formatOf(field: FieldSpec): string {
  const places = isDecimal(field) && placesShown(field);
  if (places) return `0.${'0'.repeat(places)}`;
  return isNumeric(field) ? '0' : (DATE_FORMATS[valueKindOf(field)] ?? 'General');
}

/** The number that a spreadsheet stores for the value; null when it has none that means exactly the same. */
function storedNumber(given: FieldValue, field: FieldSpec, clock: WallClock): string | number | null {
  const value = String(given);
  if (isNumber(given, field))
    return /^-?[\d.]+$/.test(value) && value.replace(/\D/g, '').replace(/^0+|0+$/g, '').length <= SHEET.digits
      ? value
      : null;
  const kind = valueKindOf(field);
  if (kind === 'time') return Date.parse(`1970-01-01T${value}Z`) / DAY_MS;
  if (!isDated(field)) return null;
  const instant = Date.parse(value);
  const shown = kind === 'date' ? instant : instant + clock.offsetAt(instant);
  if (kind === 'datetime' && clock.instantOf(shown) !== instant) return null;
  const serial = (shown - EPOCH) / DAY_MS;
  return serial >= SERIALS.first && serial <= SERIALS.last ? serial : null;
}

function textCell(reference: string, text: string, style: number): string {
  if (text.length > SHEET.cellLength) {
    throw new Refusal('TOO_LARGE', (locale) =>
      sheetMessages(locale).cellTooLong({ cell: reference, most: SHEET.cellLength }),
    );
  }
  return `<c r="${reference}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeXml(text)}</t></is></c>`;
}

async function* sheetXml({ columns, rows, clock }: ExportTable, formats: string[]): AsyncGenerator<string> {
  const styleOf = (format: string): number => STYLE.firstNumber + formats.indexOf(format);
  const layout = columns.map(({ field }, index) => ({
    field,
    letters: columnLetters(index),
    style: styleOf(formatOf(field)),
  }));
  const cell = (
    value: FieldValue,
    { field, letters, style }: (typeof layout)[number],
    row: number,
  ): string => {
    if (value === null) return '';
    if (typeof value === 'boolean') return `<c r="${letters}${row}" t="b"><v>${Number(value)}</v></c>`;
    const number = storedNumber(value, field, clock);
    if (number === null) {
      const text = exportText(value, field, clock);
      return textCell(letters + row, text, needsMarking(text) ? STYLE.literal : STYLE.plain);
    }
    const hasMilliseconds = valueKindOf(field) === 'datetime' && !String(value).endsWith('.000Z');
    return `<c r="${letters}${row}" s="${hasMilliseconds ? styleOf(MILLISECOND_FORMAT) : style}"><v>${number}</v></c>`;
  };

  const widths = columns.map(({ header, field }, index) => {
    const width = Math.min(
      50,
      Math.max(header.length + 3, isNumeric(field) || valueKindOf(field) === 'date' ? 13 : 24),
    );
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const headers = columns.map(({ header }, index) =>
    textCell(`${columnLetters(index)}1`, header, STYLE.header),
  );
  yield (
    `${XML_START}<worksheet xmlns="${MAIN_NAMESPACE}"><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols>${widths.join('')}</cols><sheetData><row r="1">${headers.join('')}</row>`
  );

  let row = 1;
  for await (const batch of rows) {
    if (row + batch.length > SHEET.rows) {
      throw new Refusal('TOO_LARGE', (locale) => sheetMessages(locale).tooManyRows({ most: SHEET.rows }));
    }
    const lines = batch.map((values) => {
      row++;
      return `<row r="${row}">${layout.map((column, index) => cell(values[index] ?? null, column, row)).join('')}</row>`;
    });
    yield lines.join('');
  }
  yield '</sheetData></worksheet>';
}

/** A workbook of one sheet, in which numbers, dates and booleans are real ones and no cell is a formula. */
export async function* writeXlsx(table: ExportTable): AsyncGenerator<Buffer> {
  // Nothing starts before the first piece is asked for, or a refusal could come while nobody listens.
  const formats = [...new Set([...table.columns.map(({ field }) => formatOf(field)), MILLISECOND_FORMAT])];
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [path, xml] of Object.entries(workbookParts(table.name, formats))) {
    zip.addBuffer(Buffer.from(XML_START + xml), path);
  }
  const sheet = Readable.from(sheetXml(table, formats), { objectMode: false });
  sheet.on('error', (error) => output.destroy(error));
  output.on('close', () => sheet.destroy());
  zip.addReadStream(sheet, SHEET_PART);
  zip.end();
  yield* output as AsyncIterable<Buffer>;
}
