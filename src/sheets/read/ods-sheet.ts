import { isErrorValue } from '../values/null-markers.ts';
import { excelFormula } from './ods-formulas.ts';
import { CONTENT, holdsValue, type OdsSheet } from './ods-layout.ts';
import { countOf, OdsRows, type OdsCell, type OdsRow } from './ods-rows.ts';
import { RowBuilder, UNKNOWN } from './row-builder.ts';
import type { CellFormula, ReadListener, SheetCell, SheetRow } from './source.ts';
import type { XlsxArchive, XmlChunk } from './xlsx-archive.ts';
import type { CellStyle } from './xlsx-formats.ts';
import { holdsCell, type CellRange } from './xlsx-references.ts';

export interface OdsDocument {
  archive: XlsxArchive;
  /** `plain` is the format of a value whose style has none. */
  styleOf(name: string | undefined, plain?: string): CellStyle;
}

const BATCH_CELLS = 10_000;
const DAY_SECONDS = 86_400;
const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;

/** The XML of one sheet. Passing over the sheets before it takes a fraction of the time that parsing them does. */
async function* xmlOf(archive: XlsxArchive, { start, end }: OdsSheet): AsyncGenerator<XmlChunk> {
  yield { text: '<sheet>', bytes: 0 };
  let read = 0;
  for await (const { text } of archive.pieces(CONTENT)) {
    const own = text.slice(Math.max(0, start - read), end - read);
    read += text.length;
    if (own !== '') yield { text: own, bytes: Math.min(read, end) - start };
    if (read >= end) break;
  }
  yield { text: '</sheet>', bytes: end - start };
}

/** A date or a moment as a workbook's cell spells it. The document holds it in ISO 8601, for any year. */
function dateText(value: string, style: CellStyle): SheetCell {
  const moment = Date.parse(
    `${value.includes('T') ? value.replace(/(Z|[+-]\d\d:\d\d)$/, '') : `${value}T00:00`}Z`,
  );
  if (Number.isNaN(moment)) return value;
  const serial = (moment - Date.UTC(1899, 11, 30)) / (1000 * DAY_SECONDS);
  // From this day on, Excel counts days as the calendar does.
  if (serial > 60 || (serial >= 0 && serial < 1)) return style.readNumber(serial);
  return new Date(moment)
    .toISOString()
    .replace(/(T00:00:00)?\.\d+Z$/, '')
    .replace('T', ' ');
}

function valueOf(document: OdsDocument, { attributes, text }: OdsCell, style: string | undefined): SheetCell {
  const type = attributes['office:value-type'];
  if (attributes['calcext:value-type'] === 'error') return text && isErrorValue(text) ? text : '#ERROR!';
  if (type === 'boolean') return attributes['office:boolean-value'] === 'true' ? 'TRUE' : 'FALSE';
  if (type === 'date')
    return dateText(attributes['office:date-value'] ?? text ?? '', document.styleOf(style, 'yyyy-mm-dd'));
  const time = type === 'time' && DURATION.exec(attributes['office:time-value'] ?? '');
  if (time) {
    const [days = 0, hours = 0, minutes = 0, seconds = 0] = time.slice(2).map((part) => Number(part ?? 0));
    const length = days + (hours * 3600 + minutes * 60 + seconds) / DAY_SECONDS;
    return document.styleOf(style, 'hh:mm:ss').readNumber(time[1] ? -length : length);
  }
  const number = type === 'string' ? NaN : Number(attributes['office:value'] ?? NaN);
  if (Number.isFinite(number)) {
    const currency = attributes['office:currency'];
    const plain = type === 'percentage' ? '0%' : currency && `[$${currency}]0.00`;
    return document.styleOf(style, plain).readNumber(number);
  }
  if (type === undefined && text === null && 'table:formula' in attributes) return UNKNOWN;
  return attributes['office:string-value'] ?? text ?? '';
}

/** Finds the formula of each cell, which the document writes only in the first of the cells that an array fills. */
class Formulas {
  private arrays: (CellRange & { formula: CellFormula })[] = [];

  at({ attributes }: OdsCell, row: number, position: number): CellFormula | null {
    const written = attributes['table:formula'];
    if (written === undefined)
      return this.arrays.find((array) => holdsCell(array, row, position))?.formula ?? null;
    const formula: CellFormula = { text: excelFormula(written), row, position };
    const lastRow = row + countOf(attributes['table:number-matrix-rows-spanned']) - 1;
    const lastPosition = position + countOf(attributes['table:number-matrix-columns-spanned']) - 1;
    if (lastRow > row || lastPosition > position) {
      formula.fillsRange = true;
      const array = { firstRow: row, lastRow, position, lastPosition, formula };
      this.arrays = [...this.arrays.filter((one) => one.lastRow >= row), array];
    }
    return formula;
  }
}

export async function* readOdsSheet(
  document: OdsDocument,
  sheet: OdsSheet,
  { progress, anomaly }: ReadListener = {},
): AsyncGenerator<SheetRow[]> {
  const [builder, formulas, stored] = [new RowBuilder(anomaly), new Formulas(), [] as OdsRow[]];
  const parser = new OdsRows((row) => stored.push(row));

  function build(cells: OdsCell[], number: number, hidden: boolean): SheetRow | null {
    const links = [];
    for (const cell of cells) {
      for (let { position } = cell; position < cell.position + cell.repeats; position++) {
        const value = valueOf(document, cell, parser.styleAt(cell, position));
        builder.add(number, position, value, formulas.at(cell, number, position));
        if (cell.link !== null)
          links.push({ position, address: cell.link.startsWith('#') ? null : cell.link });
      }
    }
    return builder.end(number, hidden, links);
  }

  for await (const bytes of document.archive.stream(xmlOf(document.archive, sheet), parser)) {
    let [rows, size] = [[] as SheetRow[], 0];
    for (const { number, repeats, hidden, cells } of stored.splice(0)) {
      const filled = cells.filter(holdsValue);
      for (let repeat = 0; repeat < repeats && filled.length > 0; repeat++) {
        const row = build(filled, number + repeat, hidden);
        if (!row) break;
        rows.push(row);
        if ((size += row.cells.length) < BATCH_CELLS) continue;
        yield rows;
        [rows, size] = [[], 0];
      }
    }
    progress?.(bytes);
    if (rows.length > 0) yield rows;
  }
}

/** By position, a value of the kind that each cell of a row is formatted for. */
export async function readOdsSamples(
  document: OdsDocument,
  sheet: OdsSheet,
  wanted: number,
): Promise<(position: number) => SheetCell | undefined> {
  const found: OdsRow[] = [];
  const parser = new OdsRows((row) => row.number + row.repeats > wanted && found.push(row), true);
  const pieces = document.archive.stream(xmlOf(document.archive, sheet), parser);
  while (found.length === 0 && !(await pieces.next()).done);
  await pieces.return(undefined);
  return (position) => {
    const cell = found[0]?.cells.find((one) => position < one.position + one.repeats);
    return document.styleOf(parser.styleAt(cell, position)).sample;
  };
}
