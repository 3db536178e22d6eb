import { isBlank, textOf, type SheetCell, type SheetRow } from '../read/source.ts';
import { readClock, readDate } from '../../core/values/date-text.ts';
import { isMarker } from '../values/null-markers.ts';
import { readNumber } from '../../core/values/number-text.ts';
import { THIS_YEAR } from '../values/this-year.ts';

export interface TableHeader {
  /** The rows that make up the header: none, one, or two. */
  rows: SheetRow[];
  /** By position; empty where a column has no name. */
  names: string[];
  /** What a row below the names says of each column, such as its unit. */
  units: string[];
  /** The number of the last row that is not data. */
  end: number;
  /** Whether its upper row names groups of columns, in merged cells. */
  hasGroups?: boolean;
}

export type CellKind = 'empty' | 'word' | 'year' | 'number' | 'date' | 'boolean';

/** The header is looked for among this many rows that are not blank. */
const CANDIDATES = 40;
export const HEAD_ROWS = 200;

export function kindOf(cell: SheetCell | undefined): CellKind {
  const text = textOf(cell).trim();
  if (cell === undefined || text === '' || isMarker(text)) return 'empty';
  if (typeof cell !== 'string' && cell.kind === 'duration') return 'number';
  if (/^(19|20)\d\d$/.test(text)) return 'year';
  if (/^\d+$/.test(text) || readNumber(cell)) return 'number';
  if (readDate(text, THIS_YEAR) ?? readClock(text)) return 'date';
  return /^(true|false)$/i.test(text) ? 'boolean' : 'word';
}

export function headerText(cell: SheetCell | undefined): string {
  return textOf(cell)
    .replace(/[\s\p{Cc}\u200b]+/gu, ' ')
    .trim()
    .normalize('NFC');
}

export function filledPositions(row: SheetRow): number[] {
  const positions: number[] = [];
  row.cells.forEach((cell, position) => isBlank(cell) || positions.push(position));
  return positions;
}

/** What the rows at the top of a sheet say about its columns, before it is known which of them is the header. */
class SheetShape {
  /** The columns that most rows fill. */
  readonly steady: number[];
  /** Of those, the ones that mostly hold numbers, dates or booleans. */
  readonly typed = new Map<number, CellKind>();

  constructor(rows: SheetRow[]) {
    const counts = rows.map((row) => filledPositions(row).length);
    const wide = counts.filter((count) => count > 1).sort((a, b) => a - b);
    const usual = wide.length * 10 > rows.length ? (wide[wide.length >> 1] ?? 1) : 1;
    const full = rows.filter((_, index) => (counts[index] ?? 0) >= Math.max(usual / 2, Math.min(usual, 2)));
    const body = full.slice(Math.min(Math.ceil(full.length / 3), full.length - 1));
    const positions = [...new Set(body.flatMap(filledPositions))].sort((a, b) => a - b);
    const steady = positions.filter(
      (at) => body.filter((row) => !isBlank(row.cells[at])).length * 2 >= body.length,
    );
    this.steady = steady.length > 0 ? steady : positions;
    for (const at of this.steady) {
      const kinds = body.map((row) => kindOf(row.cells[at])).filter((kind) => kind !== 'empty');
      const share = (...wanted: CellKind[]): number =>
        kinds.filter((kind) => wanted.includes(kind)).length / kinds.length;
      const kind =
        (['year', 'date', 'boolean'] as const).find((one) => share(one) > 0.6) ??
        (share('number', 'year') > 0.6 ? 'number' : undefined);
      if (kind) this.typed.set(at, kind);
    }
  }

  /** Of the typed columns, in how many the row has a value, and in how many something else, such as a name. */
  private countKinds(row: SheetRow): { values: number; names: number } {
    const countKinds = { values: 0, names: 0 };
    for (const [at, usual] of this.typed) {
      const kind = kindOf(row.cells[at]);
      if (kind === usual || (kind === 'number' && usual === 'year')) countKinds.values++;
      else if (kind !== 'empty') countKinds.names++;
    }
    return countKinds;
  }

  coverage(row: SheetRow): number {
    return this.steady.filter((at) => !isBlank(row.cells[at])).length / this.steady.length;
  }

  isData(row: SheetRow): boolean {
    const { values, names } = this.countKinds(row);
    return values > names && this.coverage(row) > 0.5 && !this.isRemark(row);
  }

  namesTypedColumns(row: SheetRow): boolean {
    const { values, names } = this.countKinds(row);
    return values === 0 ? names * 2 >= Math.max(1, this.typed.size) : names > values;
  }

  /** A title, a comment, or a line such as `Exported on:,2024-03-01`, of which a form has several side by side. */
  isRemark(row: SheetRow): boolean {
    const filled = filledPositions(row);
    const first = headerText(row.cells[filled[0] ?? 0]);
    if (first.startsWith('```')) return true;
    if (this.steady.length < 2 && filled.length === 1) return first.startsWith('# ');
    if (filled.length === 1) return (filled[0] ?? 0) <= (this.steady[0] ?? 0);
    const isLabel = filled.map((at) => headerText(row.cells[at]).endsWith(':'));
    if (filled.length === 2 && first.startsWith('# ')) return !isLabel[1];
    return filled.length % 2 === 0 && isLabel.every((is, index) => is === (index % 2 === 0));
  }

  /** Whether the row below the header goes on with it: names or units above the numbers, and no record's text. */
  continuesHeader(row: SheetRow, header: SheetRow): boolean {
    const { values, names } = this.countKinds(row);
    const filled = filledPositions(row);
    if (values > 0 || names === 0 || row.number !== header.number + 1) return false;
    const beside = filled.filter(
      (at) => !this.typed.has(at) && !/^[([].*[)\]]$/.test(headerText(row.cells[at])),
    );
    const short = filled.every((at) => headerText(row.cells[at]).length <= 30);
    const leavesTextOut = this.steady.some((at) => !this.typed.has(at) && !filled.includes(at));
    const isSymbol = (at: number): boolean =>
      /^[([]|^\P{Ll}*\p{L}{0,3}\P{Ll}*$/u.test(headerText(row.cells[at]));
    const namesMore = filled.some((at) => isBlank(header.cells[at]));
    return (
      short &&
      beside.every((at) => isBlank(header.cells[at])) &&
      (leavesTextOut || namesMore || filled.every(isSymbol))
    );
  }
}

function nameCount(row: SheetRow): number {
  return new Set(row.cells.map(headerText).filter((text) => text !== '')).size;
}

function pickHeader(
  rows: SheetRow[],
  shape: SheetShape,
  valueless: ReadonlySet<number>,
): SheetRow | undefined {
  const top = rows.slice(0, CANDIDATES);
  const firstData = top.findIndex((row) => shape.isData(row));
  const above = (firstData < 0 ? top : top.slice(0, firstData)).filter((row) => !shape.isRemark(row));
  // A line is drawn under a header as often as under a title, so it is no gap.
  const isFollowedByGap = (row: SheetRow): boolean =>
    rows[rows.indexOf(row) + 1]?.number !== row.number + (valueless.has(row.number + 1) ? 2 : 1);
  let best: SheetRow | undefined;
  for (const row of above) {
    const before = rows[rows.indexOf(row) - 1];
    if (best === undefined) {
      best = row;
      continue;
    }
    const gain = nameCount(row) - nameCount(best);
    const afterGap = before !== undefined && isFollowedByGap(before);
    // Only a row that cannot be a record replaces an earlier candidate, since all rows above the header are
    // left out.
    const replacesEarlier = shape.namesTypedColumns(row)
      ? gain > 0 || (gain === 0 && afterGap && rows.indexOf(best) < 10)
      : (gain > 0 && shape.coverage(best) <= 0.5 && !shape.namesTypedColumns(best)) ||
        (gain > 0 && afterGap && before === best && shape.coverage(best) < 1);
    const isTitle =
      shape.steady.length === 1 && before === rows[0] && afterGap && /\s/.test(headerText(best.cells[0]));
    if (replacesEarlier || isTitle) best = row;
  }
  return best;
}

/** The name that stands over a position, where a name that spans several columns is only in the first of them. */
function groupOver(upper: SheetRow, position: number): string {
  return (
    upper.cells
      .slice(0, position + 1)
      .map(headerText)
      .findLast((text) => text !== '') ?? ''
  );
}

function joined(upper: SheetRow, lower: SheetRow): string[] {
  const below = lower.cells.map(headerText);
  return Array.from({ length: Math.max(upper.cells.length, below.length) }, (_, at) => {
    const name = below[at] ?? '';
    if (name === '') return headerText(upper.cells[at]);
    return below.indexOf(name) === below.lastIndexOf(name) ? name : `${groupOver(upper, at)} ${name}`.trim();
  });
}

/** Whether the cells after the first rise in equal steps, as months or sizes do: `Product,36,38,40`. */
function countsEvenly(row: SheetRow | undefined): boolean {
  const [a = NaN, b = NaN, ...rest] = (row?.cells ?? []).slice(1).map(headerText).filter(Boolean).map(Number);
  return b > a && rest.length > 0 && rest.every((number, index) => number === b + (index + 1) * (b - a));
}

/**
 * A rota's header, which has a row of dates and a row of their weekdays, in either order. The dates name their columns,
 * and the other names may be in either row. Null for any other two rows.
 */
function calendarHeading(upper: SheetRow | undefined, lower: SheetRow | undefined): TableHeader | null {
  if (!upper || lower?.number !== upper.number + 1) return null;
  const isDay = (row: SheetRow, other: SheetRow, at: number): boolean =>
    /^\d{4}-\d\d-\d\d$/.test(textOf(row.cells[at])) && kindOf(other.cells[at]) === 'word';
  const shared = filledPositions(upper).filter((at) => !isBlank(lower.cells[at]));
  const [dates, weekdays] = isDay(upper, lower, shared[0] ?? 0) ? [upper, lower] : [lower, upper];
  const words = shared.map((at) => headerText(weekdays.cells[at]));
  const isWeekly =
    words.length > 7 && words.every((word, index) => word === words[index % 7]) && new Set(words).size > 3;
  if (!isWeekly || !shared.every((at) => isDay(dates, weekdays, at))) return null;
  const names = Array.from(
    { length: Math.max(upper.cells.length, lower.cells.length) },
    (_, at) => headerText(dates.cells[at]) || headerText(weekdays.cells[at]),
  );
  return { rows: [upper, lower], names, units: [], end: lower.number };
}

/** The header of a workbook's own table with the row above it, where that names columns that were added beside it. */
export function withNamesAbove(heading: TableHeader, above: SheetRow | undefined): TableHeader {
  const [header, second] = heading.rows;
  if (!above || !header || second) return heading;
  const filled = filledPositions(above);
  const areNames = filled.every(
    (at) => kindOf(above.cells[at]) === 'word' && !headerText(above.cells[at]).endsWith(':'),
  );
  const repeats = nameCount(header) < filledPositions(header).length;
  return areNames && filled.length > 1 && repeats
    ? { ...heading, rows: [above, header], names: joined(above, header), hasGroups: true }
    : heading;
}

export function headingAt(header: SheetRow): TableHeader {
  return { rows: [header], names: header.cells.map(headerText), units: [], end: header.number };
}

/**
 * Finds the header among a sheet's first non-blank rows. `valueless` holds the numbers of the divider rows
 * between them.
 */
export function findHeading(rows: SheetRow[], valueless: ReadonlySet<number>): TableHeader {
  const shape = new SheetShape(rows);
  const [first = rows[0], second] = rows.filter((row) => !shape.isRemark(row));
  const isScale = countsEvenly(first) && !countsEvenly(second);
  const header =
    rows.length === 1 ? rows[0] : (pickHeader(rows, shape, valueless) ?? (isScale ? first : undefined));
  if (!header) {
    return { rows: [], names: [], units: [], end: (first?.number ?? 1) - 1 };
  }
  const heading = headingAt(header);
  const [above, below, next] = [-1, 1, 2].map((step) => rows[rows.indexOf(header) + step]);
  const calendar = calendarHeading(header, below) ?? calendarHeading(above, header);
  if (calendar) return calendar;

  if (below && next && shape.continuesHeader(below, header)) {
    const both = { rows: [header, below], end: below.number };
    const isUnits = filledPositions(below).every((at) => !isBlank(header.cells[at]));
    return isUnits
      ? { ...both, names: heading.names, units: below.cells.map(headerText) }
      : { ...both, names: joined(header, below), units: [] };
  }
  const incomplete = shape.coverage(header) < 1 || nameCount(header) < filledPositions(header).length;
  const spansColumns =
    above?.number === header.number - 1 && !shape.isRemark(above) && shape.namesTypedColumns(header);
  if (incomplete && spansColumns && !above.cells.some((cell) => headerText(cell).endsWith(':'))) {
    return { ...heading, rows: [above, header], names: joined(above, header) };
  }
  return heading;
}
