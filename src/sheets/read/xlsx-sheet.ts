import { isErrorValue } from '../values/null-markers.ts';
import { textOf, type SheetCell, type ReadListener, type SheetRow, type UnknownCell } from './source.ts';
import type { XlsxArchive } from './xlsx-archive.ts';
import { streamCells, type StoredCell } from './xlsx-cells.ts';
import { GENERAL_STYLE, type CellStyle } from './xlsx-formats.ts';
import type { Link } from './xlsx-layout.ts';
import { addressOf, ListedLinks, makesLink } from './xlsx-links.ts';

export interface Workbook {
  archive: XlsxArchive;
  strings: string[];
  styles: CellStyle[];
}

export interface Sheet {
  part: string;
  links: Link[];
  /** The positions of the columns in which a formula's saved result is only a placeholder. */
  uncalculated: ReadonlySet<number>;
}

const UNKNOWN: UnknownCell = { kind: 'unknown', text: '' };

/**
 * A program that writes workbooks but cannot calculate saves 0 for each formula, and asks that all are worked out when
 * the file is opened. Some programs ask that although they save true results, so a 0 is a true one where another
 * formula of its column has a different result.
 */
export async function findUncalculated(archive: XlsxArchive, part: string): Promise<Set<number>> {
  const [computed, calculated] = [new Set<number>(), new Set<number>()];
  const pieces = streamCells(archive, part, {
    cell({ formula, position, type, value }) {
      if (!formula) return;
      computed.add(position);
      if (value && (type === 's' || type === 'b' || Number(value) !== 0)) calculated.add(position);
    },
  });
  while (!(await pieces.next()).done);
  return new Set([...computed].filter((position) => !calculated.has(position)));
}

function lacksResult({ formula, position, type, value }: StoredCell, { uncalculated }: Sheet): boolean {
  // The result "" is an empty value whose type is text.
  return formula !== null && (uncalculated.has(position) || value === null || (!value && type !== 'str'));
}

function cellOf({ strings }: Workbook, { type, value }: StoredCell, style: CellStyle): SheetCell {
  if (!value || type === 'd') return value ?? '';
  if (type === 'e') return isErrorValue(value) ? value : '#ERROR!';
  if (type === 'b') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
  if (type === 'n') return Number.isFinite(Number(value)) ? style.readNumber(Number(value)) : value;
  const text = type === 's' ? strings[Number(value)] : value;
  if (text === undefined) throw new Error('a cell refers to text that is missing');
  return style.literal ? { kind: 'literal', text } : text;
}

export async function* readSheet(
  workbook: Workbook,
  sheet: Sheet,
  { progress, anomaly }: ReadListener = {},
): AsyncGenerator<SheetRow[]> {
  const listedLinks = new ListedLinks(sheet.links);
  let rows: SheetRow[] = [];
  let cells: SheetCell[] = [];
  let linking: StoredCell[] = [];
  let formulas: SheetRow['formulas'];

  function addCell(stored: StoredCell): void {
    const style = workbook.styles[stored.style] ?? GENERAL_STYLE;
    let cell = lacksResult(stored, sheet) ? UNKNOWN : cellOf(workbook, stored, style);
    if (stored.formula) (formulas ??= [])[stored.position] = stored.formula;
    if (cell === '') return;
    if (stored.formula && makesLink(stored.formula)) linking.push(stored);
    else if (cell === UNKNOWN) anomaly?.('noResult', stored.row);
    if (textOf(cell).includes('\0')) {
      anomaly?.('nul', stored.row);
      const text = textOf(cell).replaceAll('\0', '');
      cell = style.literal ? { kind: 'literal', text } : text;
    }
    while (cells.length < stored.position) cells.push('');
    cells[stored.position] = cell;
  }

  function addLinks(row: SheetRow): void {
    const add = (position: number, address: string | null): void => {
      if (address === null) anomaly?.('lostLink', row.number);
      else if (address.trim() !== '') (row.links ??= new Map()).set(position, address.trim());
    };
    for (const { position, address } of listedLinks.in(row.number))
      if (position < row.cells.length) add(position, address);
    for (const { position, formula } of linking) add(position, addressOf(formula!, row, position));
  }

  const pieces = streamCells(workbook.archive, sheet.part, {
    cell: addCell,
    rowEnd(number, hidden) {
      const written = formulas;
      formulas = undefined;
      if (cells.length === 0) return;
      const row: SheetRow = hidden ? { number, cells, hidden } : { number, cells };
      if (written) row.formulas = written;
      if (sheet.links.length + linking.length > 0) addLinks(row);
      rows.push(row);
      cells = [];
      linking = [];
    },
  });
  for await (const bytes of pieces) {
    progress?.(bytes);
    if (rows.length > 0) yield rows;
    rows = [];
  }
}
