import type { Limits } from '../../core/limits.ts';
import { excelFormula, excelReference, placeOf } from './ods-formulas.ts';
import type { OdsFormats } from './ods-formats.ts';
import { OdsPivots } from './ods-pivots.ts';
import { countOf, OdsRows, type OdsCell, type OdsRow } from './ods-rows.ts';
import { OdsValidations } from './ods-validations.ts';
import { tooLarge, type CellNote, type DefinedName } from './source.ts';
import type { TableRange } from './table-ranges.ts';
import type { Attributes, XlsxArchive } from './xlsx-archive.ts';
import { columnLetters, LAST_COLUMN, LAST_ROW, type CellRange } from './xlsx-references.ts';

export const CONTENT = 'content.xml';
/** About what a cell takes in an .xlsx file, apart from its text. A repeated one counts as if it were written out. */
const CELL_BYTES = 30;

/** What a sheet has beside its values. */
export interface OdsSheet {
  name: string;
  hidden: boolean;
  /** The characters of the content at which its XML starts and ends. */
  start: number;
  end: number;
  rows: OdsRows;
  merges: CellRange[];
  notes: Map<number, CellNote[]>;
  /** By the name of a validation, the cells that use it. */
  validated: Map<string, CellRange[]>;
  tableRanges: TableRange[];
}

export function holdsValue({ attributes, text }: OdsCell): boolean {
  return Boolean(text) || 'office:value-type' in attributes || 'table:formula' in attributes;
}

/** Adds a block of cells, joining it to one that ends in the row above. */
function addRange(ranges: CellRange[], range: CellRange): void {
  const above = ranges
    .slice(-100)
    .findLast(
      (one) =>
        one.lastRow === range.firstRow - 1 &&
        one.position === range.position &&
        one.lastPosition === range.lastPosition,
    );
  if (above) above.lastRow = range.lastRow;
  else ranges.push(range);
}

/** One reading of a document's content, for all but its values. */
export class OdsLayout {
  readonly sheets: OdsSheet[] = [];
  readonly names: DefinedName[] = [];
  readonly validations = new OdsValidations();
  readonly pivots = new OdsPivots();
  date1904 = false;
  private sheet: OdsSheet | null = null;
  /** The open elements, down to the sheet's own. */
  private readonly path: string[] = [];
  private depthInSheet = 0;
  private readonly hiddenStyles = new Set<string | undefined>();
  private style: string | undefined;
  private bytes: number;

  constructor(
    private readonly archive: XlsxArchive,
    private readonly formats: OdsFormats,
    private readonly limits: Limits,
  ) {
    this.bytes = archive.sizeOf(CONTENT) ?? 0;
  }

  async read(): Promise<void> {
    await this.archive.parse(CONTENT, {
      open: (tag, given, at) => {
        if (tag === 'named-range' || tag === 'named-expression') this.addName(given);
        if (!this.sheet) return this.open(tag, given, at);
        // A scenario is stored as a sheet, but only holds other values for the cells of one.
        if (tag === 'scenario' && this.sheets.at(-1) === this.sheet) this.sheets.pop();
        this.depthInSheet++;
        this.sheet.rows.open(tag, given);
      },
      text: (text) => {
        if (this.sheet) return this.sheet.rows.text(text);
        this.formats.text(text);
        this.validations.text(text);
      },
      close: (tag, at) => {
        if (this.sheet && this.depthInSheet-- > 0) {
          this.sheet.rows.close(tag);
          this.sheet.end = at;
          return;
        }
        [this.sheet, this.depthInSheet] = [null, 0];
        this.path.pop();
        this.formats.close(tag);
        this.validations.close(tag);
      },
    });
  }

  private open(tag: string, given: Attributes, at: number): void {
    const name = given['table:name'] ?? '';
    if (tag === 'table' && this.path.at(-1) === 'spreadsheet') this.startSheet(name, given, at);
    this.path.push(tag);
    this.formats.open(tag, given);
    this.validations.open(tag, given);
    this.pivots.open(tag, given);
    if (tag === 'style') this.style = given['style:name'];
    if (tag === 'table-properties' && given['table:display'] === 'false') this.hiddenStyles.add(this.style);
    if (tag === 'null-date') this.date1904 = given['table:date-value']?.startsWith('1904') ?? false;
    // A sheet's own filter is a range too, which has no name that anyone gave it.
    const place =
      tag === 'database-range' &&
      /^(?!__Anonymous)./.test(name) &&
      placeOf(given['table:target-range-address']);
    if (!place) return;
    const [hasHeader, hasTotals] = [
      given['table:contains-header'] !== 'false',
      given['calcext:contains-footer'] === 'true',
    ];
    const sheet = this.sheets.find((one) => one.name === place.sheet);
    sheet?.tableRanges.push({ ...place.range, name, columns: [], hasHeader, hasTotals });
  }

  private startSheet(name: string, given: Attributes, at: number): void {
    const sheet: OdsSheet = {
      name,
      hidden: this.hiddenStyles.has(given['table:style-name']),
      start: at,
      end: at,
      rows: new OdsRows((row) => row.cells.forEach((cell) => this.addCell(sheet, row, cell))),
      merges: [],
      notes: new Map(),
      validated: new Map(),
      tableRanges: [],
    };
    this.sheet = sheet;
    // Such a name is that of a copy which the program keeps of another file's cells.
    if (!/^'.*'#/.test(name)) this.sheets.push(sheet);
  }

  private addCell(sheet: OdsSheet, { number, repeats }: OdsRow, cell: OdsCell): void {
    const { position, attributes } = cell;
    const [lastRow, lastPosition] = [number + repeats - 1, position + cell.repeats - 1];
    if (holdsValue(cell)) {
      if (lastRow > 16 * LAST_ROW || lastPosition > LAST_COLUMN)
        throw new Error(
          `no sheet has a cell ${columnLetters(Math.min(lastPosition, LAST_COLUMN + 1))}${lastRow}`,
        );
      this.bytes += (repeats * cell.repeats - 1) * (CELL_BYTES + (cell.text?.length ?? 0));
      const { bytes, limits } = this;
      if (bytes > limits.workbookBytes)
        throw tooLarge(
          this.archive.file.name,
          (words) => words.unzipsTooLarge({ bytes }),
          limits,
          'workbookBytes',
        );
    }
    const [down, across] = ['rows', 'columns'].map(
      (way) => countOf(attributes[`table:number-${way}-spanned`]) - 1,
    );
    if (down! + across! > 0)
      sheet.merges.push({
        position,
        lastPosition: position + across!,
        firstRow: number,
        lastRow: number + down!,
      });
    const text = cell.note?.trim();
    if (text) sheet.notes.set(number, [...(sheet.notes.get(number) ?? []), { position, text }]);
    const validation = attributes['table:content-validation-name'];
    if (validation === undefined) return;
    if (!sheet.validated.has(validation)) sheet.validated.set(validation, []);
    addRange(sheet.validated.get(validation)!, { position, lastPosition, firstRow: number, lastRow });
  }

  private addName(given: Attributes): void {
    const [address, expression] = [given['table:cell-range-address'], given['table:expression']];
    const text = address === undefined ? excelFormula(expression ?? '') : excelReference(address);
    const base = placeOf(given['table:base-cell-address'])?.range;
    // Excel writes a name's relative references for the cell A1, and they would mean other cells from anywhere else.
    const isMoved =
      base && base.position + base.firstRow > 1 && /\.(?:[A-Z]|\$[A-Z]+\d)/.test(address ?? expression ?? '');
    if (text && !isMoved && !given['table:name']?.startsWith('_xlnm.'))
      this.names.push({ name: given['table:name'] ?? '', text, sheet: this.sheet?.name ?? null });
  }
}
