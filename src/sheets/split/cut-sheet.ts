/** Makes the tables of a split. They read their rows from the sheet, and keep its row numbers and cell positions. */
import { sheetMessages } from '../../core/messages/topics.ts';
import { distinctCount, type DraftColumn } from '../infer/draft.ts';
import type { SheetCell, SheetRow } from '../read/source.ts';
import { ColumnProfile } from '../table/column-profile.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import { comparedText, keyIn, KeyIndex } from './cells.ts';
import { compareRows, type ColumnDisagreements } from './disagreements.ts';
import { columnsUnder, type Part } from './find-parts.ts';
import type { FlatSheet } from './flat-sheet.ts';

/** A person's choice of one value for all rows that have a key. */
export interface PickedValue {
  key: DraftColumn;
  text: string;
  column: DraftColumn;
  cell: SheetCell;
}

/** The table of a part or, without one, what is left of the sheet. */
export interface Piece {
  part: Part | null;
  table: SheetTable;
  /** For each of the table's columns, the sheet's column that its values come from. */
  origins: DraftColumn[];
  /** The parts that it links to. */
  links: Part[];
  /** The added columns for values that differ from those of a linked record, and the part of that record. */
  differing: Map<SheetColumn, Part>;
}

/** A part with no more cells than this is held in memory, which saves reading the sheet again for it. */
const HELD_CELLS = 300_000;
const BATCH = 1000;

type Disagreements = ReadonlyMap<DraftColumn, ColumnDisagreements>;

const positionOf = ({ column }: DraftColumn): number => column.position;

function mapRows(table: SheetTable, change: (row: SheetRow) => SheetRow): SheetTable['records'] {
  return async function* (progress) {
    for await (const rows of table.records(progress)) yield rows.map(change);
  };
}

function withPicks(table: SheetTable, picks: PickedValue[]): SheetTable {
  const keys = [...new Set(picks.map(({ key }) => key))];
  const records = mapRows(table, (row) => {
    const texts = new Map(keys.map((key) => [key, keyIn(key, row.cells)]));
    const cells = [...row.cells];
    for (const { key, text, column, cell } of picks)
      if (texts.get(key) === text) cells[positionOf(column)] = cell;
    return { ...row, cells };
  });
  return picks.length > 0 ? { ...table, records } : table;
}

/** For one reading: turns the first row of each key into its record, and any other row into null. */
function recordMaker({ key }: Part, disagreements: Disagreements): (row: SheetRow) => SheetRow | null {
  const index = new KeyIndex(key);
  const seen = new Uint8Array(index.size);
  return (row) => {
    const text = keyIn(key, row.cells);
    const at = text === '' ? -1 : index.of(text);
    if (seen[at] !== 0) return null;
    seen[at] = 1;
    const cells = [...row.cells];
    for (const [column, { variants }] of disagreements) {
      const usual = variants.get(text)?.[0];
      if (usual) cells[positionOf(column)] = usual.cell;
    }
    return { ...row, cells };
  };
}

/** Profiles a part's records while the rows of the table above it go by. */
class PartBuilder {
  readonly origins: DraftColumn[];
  private readonly columns: SheetColumn[];
  private readonly recordOf: (row: SheetRow) => SheetRow | null;
  private readonly held: SheetRow[] | null;
  private rows = 0;

  constructor(
    readonly part: Part,
    readonly disagreements: Disagreements,
  ) {
    this.origins = [part.key, ...columnsUnder(part)];
    this.columns = this.origins.map(({ column }) => ({ ...column, profile: new ColumnProfile() }));
    this.recordOf = recordMaker(part, disagreements);
    this.held = distinctCount(part.key) * this.columns.length <= HELD_CELLS ? [] : null;
  }

  take(row: SheetRow): void {
    const record = this.recordOf(row);
    if (!record) return;
    this.rows++;
    const cells: SheetCell[] = [];
    for (const { position, profile } of this.columns)
      profile.add((cells[position] = record.cells[position] ?? ''), row.number);
    // The copy lets go of the chunk of the file that its texts are slices of.
    this.held?.push({ ...record, cells: structuredClone(cells) });
  }

  tableFrom(above: SheetTable): SheetTable {
    const { part, disagreements, held, columns, rows } = this;
    for (const { profile } of columns) profile.settle();
    const records: SheetTable['records'] = async function* (progress) {
      if (held) {
        for (let start = 0; start < held.length; start += BATCH) yield held.slice(start, start + BATCH);
        return;
      }
      const recordOf = recordMaker(part, disagreements);
      for await (const batch of above.records(progress)) yield batch.flatMap((row) => recordOf(row) ?? []);
    };
    const source = { ...above.source, bytes: held ? 0 : above.source.bytes };
    return { ...above, source, columns, rows, records, width: null, blankRows: 0, leftOut: [], notices: [] };
  }
}

/** The columns in which rows may disagree at some level: those that do in the sheet, and all behind a key that does. */
function doubtfulColumns(sheet: FlatSheet, parts: Part[]): DraftColumn[] {
  return parts.flatMap((part) => {
    const { columns } = sheet.comparisons.get(part.key)!;
    const behind = part.parts.filter(({ key }) => columns.has(key)).flatMap(columnsUnder);
    return [...columns.keys(), ...behind, ...doubtfulColumns(sheet, part.parts)];
  });
}

interface Cutting {
  doubtful: ReadonlySet<DraftColumn>;
  once: ReadonlySet<DraftColumn>;
  /** The first position that none of the sheet's columns has. */
  width: number;
}

/** What a row must keep of its own in a column that moves to a part. */
function ownCellReader(
  { key }: Part,
  origin: DraftColumn,
  { variants }: ColumnDisagreements,
  { once }: Cutting,
): (cells: SheetCell[]) => SheetCell {
  const { empty } = sheetMessages(origin.column).split;
  return (cells) => {
    const [text, keyText] = [comparedText(origin, cells), keyIn(key, cells)];
    const usual = keyText === '' ? '' : (variants.get(keyText)?.[0]?.text ?? text);
    if (text === usual) return '';
    if (text !== '') return cells[positionOf(origin)]!;
    return once.has(origin) ? '' : empty;
  };
}

async function cut(
  whole: Omit<Piece, 'links' | 'differing'>,
  links: Part[],
  cutting: Cutting,
): Promise<Piece[]> {
  const { table, origins } = whole;
  if (links.length === 0) return [{ ...whole, links, differing: new Map() }];
  const questions = links.map((part) => ({
    key: part.key,
    columns: columnsUnder(part).filter((column) => cutting.doubtful.has(column)),
  }));
  const comparisons = questions.some(({ columns }) => columns.length > 0)
    ? await compareRows(() => table.records(), questions, cutting)
    : [];
  const builders = links.map(
    (part, index) => new PartBuilder(part, comparisons[index]?.columns ?? new Map()),
  );
  const added = builders
    .flatMap(({ part, disagreements }) =>
      [...disagreements].map(([origin, found]) => ({ part, origin, found })),
    )
    .map(({ part, origin, found }, index) => ({
      part,
      origin,
      column: {
        ...origin.column,
        position: cutting.width + index,
        profile: new ColumnProfile(),
        holds: 'differing' as const,
        validation: undefined,
      },
      cellOf: ownCellReader(part, origin, found, cutting),
    }));

  for await (const rows of table.records()) {
    for (const row of rows) {
      for (const builder of builders) builder.take(row);
      for (const { column, cellOf } of added) column.profile.add(cellOf(row.cells), row.number);
    }
  }
  for (const { column } of added) column.profile.settle();
  const needed = added.filter(({ column: { profile } }) => profile.filled + profile.markers.size > 0);
  const withOwnCells = mapRows(table, (row) => {
    const cells = [...row.cells];
    for (const { column, cellOf } of needed) cells[column.position] = cellOf(row.cells);
    return { ...row, cells };
  });

  const moved = new Set(links.flatMap(columnsUnder));
  const kept = table.columns.filter((_, index) => !moved.has(origins[index]!));
  const pieces: Piece[] = [
    {
      part: whole.part,
      table: {
        ...table,
        columns: [...kept, ...needed.map(({ column }) => column)],
        width: null,
        ...(needed.length > 0 && { records: withOwnCells }),
      },
      origins: [...origins.filter((origin) => !moved.has(origin)), ...needed.map(({ origin }) => origin)],
      links,
      differing: new Map(needed.map(({ column, part }) => [column, part])),
    },
  ];
  // Below the sheet's own rows, an empty cell is empty.
  const below = { ...cutting, once: new Set<DraftColumn>() };
  for (const builder of builders) {
    const { part } = builder;
    pieces.push(
      ...(await cut({ part, table: builder.tableFrom(table), origins: builder.origins }, part.parts, below)),
    );
  }
  return pieces;
}

/** The tree of the accepted parts. What a declined part holds stays in the table above it. */
function acceptedOf(
  parts: Part[],
  accepted: ReadonlySet<DraftColumn>,
): { parts: Part[]; staying: DraftColumn[] } {
  const result = { parts: [] as Part[], staying: [] as DraftColumn[] };
  for (const part of parts) {
    const inner = acceptedOf(part.parts, accepted);
    const details = [...part.details, ...inner.staying];
    if (accepted.has(part.key)) result.parts.push({ ...part, details, parts: inner.parts });
    else {
      result.parts.push(...inner.parts);
      result.staying.push(...details);
    }
  }
  return result;
}

/** What is left of the sheet comes first. `accepted` has the keys of the parts that become tables. */
export function cutSheet(
  sheet: FlatSheet,
  accepted: ReadonlySet<DraftColumn>,
  picks: PickedValue[],
): Promise<Piece[]> {
  const { table, allColumns } = sheet.draft;
  const { parts } = acceptedOf(sheet.parts, accepted);
  const cutting = {
    doubtful: new Set([...doubtfulColumns(sheet, sheet.parts), ...sheet.once]),
    once: sheet.once,
    width: Math.max(...allColumns.map(positionOf)) + 1,
  };
  return cut({ part: null, table: withPicks(table, picks), origins: allColumns }, parts, cutting);
}
