import { isErrorValue } from '../values/null-markers.ts';
import { RowBuilder, UNKNOWN } from './row-builder.ts';
import type { SheetCell, ReadListener, SheetRow } from './source.ts';
import type { XlsxArchive } from './xlsx-archive.ts';
import { streamCells, type StoredCell } from './xlsx-cells.ts';
import { GENERAL_STYLE, type CellStyle } from './xlsx-formats.ts';
import type { Link } from './xlsx-layout.ts';
import { ListedLinks } from './xlsx-links.ts';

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
  const [links, builder] = [new ListedLinks(sheet.links), new RowBuilder(anomaly)];
  let rows: SheetRow[] = [];
  const pieces = streamCells(workbook.archive, sheet.part, {
    cell(stored) {
      const style = workbook.styles[stored.style] ?? GENERAL_STYLE;
      const cell = lacksResult(stored, sheet) ? UNKNOWN : cellOf(workbook, stored, style);
      builder.add(stored.row, stored.position, cell, stored.formula);
    },
    rowEnd(number, hidden) {
      const row = builder.end(number, hidden, links.in(number));
      if (row) rows.push(row);
    },
  });
  for await (const bytes of pieces) {
    progress?.(bytes);
    if (rows.length > 0) yield rows;
    rows = [];
  }
}
