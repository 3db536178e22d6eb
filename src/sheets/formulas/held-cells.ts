/** The cells that formulas read, held in memory. A file is read for them once, however often its app is proposed. */
import { setImmediate } from 'node:timers/promises';
import Big from 'big.js';
import { isStoredNumber } from '../../core/values/number-text.ts';
import {
  isBlank,
  type CellFormula,
  type SheetCell,
  type SheetRow,
  type SheetSource,
} from '../read/source.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import type { Area } from './nodes.ts';

/** What a cell of a formula column has. */
export const CONTENT = { commonFormula: 0, otherFormula: 1, typedValue: 2, nothing: 3 } as const;

export class HeldColumn {
  /** A number that is formatted like the column's first is held bare, in a tenth of the room. */
  private readonly cells: (number | SheetCell)[] = [];
  private symbol: string | undefined;
  /** One of `CONTENT` for each record. */
  readonly contents: Uint8Array;
  /** The formula of the first record. */
  firstFormula: CellFormula | undefined;
  private readonly common;

  constructor(
    private readonly column: SheetColumn,
    rows: number,
  ) {
    this.common = column.forms?.common();
    this.contents = new Uint8Array(this.common ? rows : 0);
  }

  add({ cells, formulas, number }: SheetRow): void {
    const { position, forms } = this.column;
    const cell = cells[position] ?? '';
    if (forms && this.common) {
      const formula = formulas?.[forms.position];
      const form = formula && forms.formOf(formula, number);
      if (form && this.cells.length === 0) this.firstFormula = formula;
      const other = form ? CONTENT.otherFormula : isBlank(cell) ? CONTENT.nothing : CONTENT.typedValue;
      if (form !== this.common) this.contents[this.cells.length] = other;
    }
    const isBare = isStoredNumber(cell) && cell.symbol === (this.symbol ??= cell.symbol);
    // A slice of a string keeps all of it alive, which here is a chunk of the file.
    const isSlice = typeof cell === 'string' && cell.length > 12;
    this.cells.push(isBare ? Number(cell.text) : isSlice ? structuredClone(cell) : cell);
  }

  /** As `cellAt`, but quicker where it is a number. */
  valueAt(record: number): number | SheetCell {
    return this.cells[record] ?? '';
  }

  cellAt(record: number): SheetCell {
    const cell = this.valueAt(record);
    if (typeof cell !== 'number') return cell;
    const text = String(cell);
    return {
      kind: 'number',
      text: text.includes('e') ? new Big(cell).toFixed() : text,
      symbol: this.symbol!,
    };
  }
}

export interface HeldTable {
  /** The row of each record. */
  rows: number[];
  /** By position. */
  columns: Map<number, HeldColumn>;
}

const heldTables = new WeakMap<SheetTable['records'], HeldTable>();

/** Reads the table once more, unless it holds all of these columns already. */
export async function holdColumns(table: SheetTable, columns: SheetColumn[]): Promise<HeldTable> {
  const known = heldTables.get(table.records);
  const missing = columns.filter(({ position }) => !known?.columns.has(position));
  if (known && missing.length === 0) return known;
  const added = missing.map((column) => [column.position, new HeldColumn(column, table.rows)] as const);
  const rows: number[] = [];
  for await (const batch of table.records()) {
    for (const row of batch) {
      rows.push(row.number);
      for (const [, column] of added) column.add(row);
    }
  }
  const held = { rows, columns: new Map([...(known?.columns ?? []), ...added]) };
  heldTables.set(table.records, held);
  return held;
}

const BATCH_ROWS = 500;

/** The table, with its records taken from memory if all of its columns are held. That saves reading its file again. */
export function fromMemory(table: SheetTable): SheetTable {
  const held = heldTables.get(table.records);
  if (!held || !table.columns.every(({ position }) => held.columns.has(position))) return table;
  const columns = Array.from({ length: Math.max(...held.columns.keys()) + 1 }, (_, at) =>
    held.columns.get(at),
  );
  const { rows } = held;
  async function* records(progress?: (bytes: number) => void): AsyncGenerator<SheetRow[]> {
    for (let start = 0; start < rows.length; start += BATCH_ROWS) {
      // Whoever waits for the progress gets a turn, as between the chunks of a file.
      await setImmediate();
      progress?.((table.source.bytes * start) / rows.length);
      yield rows.slice(start, start + BATCH_ROWS).map((number, index) => ({
        number,
        cells: columns.map((column) => column?.cellAt(start + index) ?? ''),
      }));
    }
  }
  return { ...table, records };
}

/** Rows are read in blocks, since a cell's label and the next fixed cell are seldom far away. */
const BLOCK_ROWS = 1000;
const heldBlocks = new WeakMap<SheetSource, Map<number, SheetRow[]>>();

async function blockOf(sheet: SheetSource, block: number): Promise<SheetRow[]> {
  const blocks = heldBlocks.get(sheet) ?? new Map<number, SheetRow[]>();
  heldBlocks.set(sheet, blocks);
  if (blocks.has(block)) return blocks.get(block)!;
  const blockAt = ({ number }: SheetRow): number => Math.floor(number / BLOCK_ROWS);
  const rows: SheetRow[] = [];
  for await (const batch of sheet.read()) {
    rows.push(...batch.filter((row) => blockAt(row) === block));
    if (batch.some((row) => blockAt(row) > block)) break;
  }
  blocks.set(block, rows);
  return rows;
}

export async function rowAt(sheet: SheetSource, row: number): Promise<SheetRow | undefined> {
  return (await blockOf(sheet, Math.floor(row / BLOCK_ROWS))).find(({ number }) => number === row);
}

/** The last row of an area that has anything, on a sheet where that is near its top. */
export async function lastRowIn({ sheet, top, bottom }: Area): Promise<number> {
  const rows = await blockOf(sheet, Math.floor(top / BLOCK_ROWS));
  return Math.min(bottom, Math.max(top, rows.at(-1)?.number ?? top));
}
