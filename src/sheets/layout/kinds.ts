/** Tells blocks of settings and of figures from tables. */
import type { SheetSource } from '../read/source.ts';
import { holdsCell, overlap, type CellRange } from '../read/xlsx-references.ts';
import { namesSame } from '../table/column-mapping.ts';
import { singular, wordsOf } from '../header-words.ts';
import type { FormulaReads, Read } from './formula-reads.ts';
import { extentOf, positionsOf, type GridRow } from './grid.ts';
import { isLoose, isWord, kindAt, outlineOf, textAt, titleOf } from './outline.ts';

/** A sheet, and what the formulas of its workbook read. */
export interface Place {
  sheet: SheetSource;
  reads: FormulaReads;
}

/** A value with its label to the left. */
export interface Pair {
  row: GridRow;
  position: number;
  label: string;
}

const MOST_PAIRS = 100;
const SETTINGS_NAME =
  /\b(settings?|config\w*|parameters?|params|assumptions?|inputs?|constants?|variables?|options?|einstellungen|annahmen|konstanten|parametres?|parametros?|ajustes)\b/;
const VALUE_HEADER = /^(values?|setting|wert|valeur|valor|valore|waarde)$/i;
const SUMMARY_NAME =
  /\b(summary|summaries|dash ?board|overview|totals|pivots?|kpis?|stats|statistics|ubersicht|zusammenfassung|auswertung|resumen|resumo|synthese|riepilogo)\b/;

const isNamed = (pattern: RegExp, names: (string | null)[]): boolean =>
  names.some((name) => pattern.test(wordsOf(name ?? '').join(' ')));

export function isNamedSummary({ sheet }: Place, rows: GridRow[]): boolean {
  return sheet.sheet !== null && isNamed(SUMMARY_NAME, [sheet.sheet, titleOf(outlineOf(rows).titles)]);
}

/** Whether it is called a summary and has only labels and numbers. An "Overview" may as well hold the records themselves. */
export function isPastedSummary(place: Place, rows: GridRow[]): boolean {
  const { body, typed } = outlineOf(rows);
  return (
    isNamedSummary(place, rows) &&
    positionsOf(body)
      .slice(1)
      .every((at) => typed.get(at) === 'number')
  );
}

/** Whether a formula outside the range looks things up in it, or a validation offers its values. */
export function isLookedUp({ sheet, reads }: Place, range: CellRange): boolean {
  return reads.into(sheet, range).some(({ use }) => use === 'lookup' || use === 'list');
}

/**
 * A look-up's range may start with a header or with a record. This is a look-up that shows it to be a record, since the
 * formula's own row has the text of that first cell.
 */
export function startsWithRecord(
  { sheet, reads }: Place,
  { range, rows }: { range: CellRange; rows: GridRow[] },
): Read | undefined {
  const { header, typed } = outlineOf(rows);
  if (header?.filled.some((at) => typed.has(at))) return undefined;
  const isOwn = ({ use, firstRow, lastRow }: Read): boolean =>
    use === 'lookup' && lastRow > firstRow && firstRow === header?.number;
  const texts = (read: Read): string[] =>
    isOwn(read) ? [textAt(header, read.position)].filter(Boolean) : [];
  return reads
    .into(sheet, range)
    .find((read) => texts(read).some((text) => read.by?.row.cells.includes(text)));
}

/** Whether the cell works out a figure from records outside the range. */
export function isFigure({ sheet, reads }: Place, range: CellRange, row: GridRow, position: number): boolean {
  return reads
    .from(sheet, row, position)
    .some((read) => read.use === 'total' && (read.sheet !== sheet || !overlap(read, range)));
}

/** Whether nearly all of a sheet's values come from formulas, of which some take in many rows of another sheet. */
export function isWorkedOut(place: Place, rows: GridRow[]): boolean {
  const { sheet, reads } = place;
  if (!rows.some(({ formulas }) => formulas)) return false;
  const values = rows.flatMap((row) =>
    row.filled.filter((at) => !isWord(row, at)).map((at) => row.formulas?.[at]),
  );
  const takesIn = (row: GridRow, at: number): boolean =>
    reads
      .from(sheet, row, at)
      .some(
        ({ sheet: other, use, firstRow, lastRow }) =>
          other !== sheet && lastRow > firstRow && use !== 'lookup',
      );
  if (values.length === 0 || values.filter((formula) => !formula).length > values.length / 5) return false;
  return (
    isNamedSummary(place, []) ||
    rows.slice(0, MOST_PAIRS).some((row) => row.filled.some((at) => takesIn(row, at)))
  );
}

/** Whether people type more than a label into most of the block's rows, or into one that names its rows. */
export function hasEntries(rows: GridRow[]): boolean {
  const { header, body } = outlineOf(rows);
  const typed = body.map((row) => row.filled.filter((at) => !row.formulas?.[at]).length);
  const isLabelled = header !== undefined && !typed.includes(0) && body.some(({ formulas }) => formulas);
  return isLabelled || typed.filter((count) => count > 1).length * 2 > body.length;
}

/** The block's rows as labels and values. Null if it has any other shape. */
function pairsIn(rows: GridRow[]): Pair[] | null {
  const full = rows.filter(({ filled }) => filled.length > 1);
  const [labels, values] = [0, 1].map((index) =>
    Math.min(...full.slice(0, MOST_PAIRS).map(({ filled }) => filled[index]!)),
  );
  const pairs = full.filter(({ filled }) => filled[0] === labels && filled[1] === values);
  const isPair = (row: GridRow): boolean =>
    row.filled.length <= 4 && row.filled.every((at) => at === values || isWord(row, at));
  if (
    pairs.length === 0 ||
    full.length > MOST_PAIRS ||
    !rows.every((row) => (pairs.includes(row) ? isPair(row) : isLoose(row) || isPair(row)))
  )
    return null;
  const found = pairs.map((row) => ({
    row,
    position: values!,
    label: textAt(row, labels).replace(/\s*[:=]$/, ''),
  }));
  return new Set(found.map(({ label }) => label)).size === found.length ? found : null;
}

/** Whether a formula that was filled down reads one value after another, as it would a table's records. */
function isReadRowByRow(readers: Read[], pairs: Pair[]): boolean {
  const runOf = ({ by, firstRow }: Read): string =>
    by ? JSON.stringify([by.sheet.sheet, by.position, by.row.number - firstRow]) : '';
  const [first = [], ...others] = pairs.map(({ row }) =>
    readers.filter(({ firstRow }) => firstRow === row.number).map(runOf),
  );
  return others.length > 1 && first.some((run) => run !== '' && others.every((runs) => runs.includes(run)));
}

/** The settings of a block that is one of settings, or else null. `isAlone` says that it has the sheet to itself. */
export function settingsIn(place: Place, rows: GridRow[], isAlone: boolean): Pair[] | null {
  const { sheet, reads } = place;
  const all = sheet.workbook && pairsIn(rows);
  if (!all) return null;
  const range = extentOf(rows);
  const [first] = all as [Pair];
  const reading = reads.into(sheet, { ...range, position: first.position, lastPosition: first.position });
  const readers = reading.filter((read) => read.lastRow === read.firstRow);
  const ofMany = reading.filter((read) => read.lastRow > read.firstRow);
  // What formulas add up or search is a table, though they may also look a setting up by its label.
  const isHeadless = !isWord(first.row, first.position) && readers.length > 0;
  if (ofMany.some(({ use }) => use !== 'lookup' || !isHeadless)) return null;

  const isRead = ({ row, position }: Pair): boolean =>
    readers.some((read) => read.use !== 'copy' && holdsCell(read, row.number, position));
  const isValue = ({ row, position }: Pair): boolean => !isWord(row, position);
  const namesValue = VALUE_HEADER.test(textAt(first.row, first.position));
  const hasColon = (pair: Pair): boolean => textAt(pair.row, pair.row.filled[0]).endsWith(':');
  const isHeaded =
    !isValue(first) && !isRead(first) && !hasColon(first) && all.length > 1 && all.slice(1).every(isValue);
  const pairs = namesValue || isHeaded ? all.slice(1) : all;
  const typed = pairs.filter(({ row, position }) => !row.formulas?.[position]);
  const hasTotal = pairs.some(({ row, position }) =>
    reads
      .from(sheet, row, position)
      .some((read) => read.use === 'total' && read.sheet === sheet && overlap(read, range)),
  );
  if (typed.length === 0 || hasTotal) return null;

  const named = isNamed(SETTINGS_NAME, [sheet.sheet, titleOf(outlineOf(rows).titles)]);
  if (namesValue && (named || isNamed(SETTINGS_NAME, [first.label]) || pairs.some(isRead))) return pairs;
  if (isHeaded && !named && isReadRowByRow(readers, pairs)) return null;
  // A list of prices or scores has labels and values too, and its formulas stand in all of its rows or in none.
  if (pairs.filter(isRead).length * 2 >= typed.length) return pairs;
  if (isHeaded || namesValue || (first.row.filled.length > 2 && !isValue(first))) return null;
  const hasNumber = typed.some(({ row, position }) => kindAt(row, position) === 'number');
  const isMixed = pairs.some(({ row, position }) => row.formulas?.[position]);
  if (pairs.some(isRead) || (named && (hasNumber || pairs.every(hasColon)))) return pairs;
  return hasNumber &&
    pairs.length > 1 &&
    (pairs.every(hasColon) || (!isAlone && isValue(first)) || (isMixed && isValue(first)))
    ? pairs
    : null;
}

/**
 * Whether the block only works out figures from tables. A `view` has a row for each record of another table, and
 * is worth keeping as it is.
 */
export function summaryKind(place: Place, rows: GridRow[]): 'summary' | 'view' | null {
  const range = extentOf(rows);
  const judged = rows.slice(0, MOST_PAIRS);
  if (!judged.some((row) => row.formulas && row.filled.some((at) => isFigure(place, range, row, at))))
    return null;
  const { header, body } = outlineOf(judged);
  const computed = body.filter((row) => row.filled.some((at) => row.formulas?.[at]));
  const typedIn = (at: number): GridRow[] =>
    computed.filter((row) => row.filled.includes(at) && !row.formulas?.[at]);
  const positions = positionsOf(computed);
  const [first, ...typed] = positions.filter(
    (at, index) => index === 0 || typedIn(at).length * 2 > computed.length,
  );
  const isCalled = isNamedSummary(place, rows);
  const plain = body.filter((row) => !computed.includes(row) && row.filled.some((at) => !isWord(row, at)));
  if (plain.length > computed.length) return null;
  const holdsValues = (at: number): boolean => typedIn(at).some((row) => !isWord(row, at));
  if (header && computed.length > 1 ? typed.some((at) => !isCalled || holdsValues(at)) : typed.length > 2)
    return null;
  if (isCalled || !header || computed.length < 2) return 'summary';

  // A list of customers may have nothing but their names and their totals.
  const key = { ...range, position: first!, lastPosition: first! };
  const subject = (name: string): string => wordsOf(name).map(singular).join(' ');
  if (typedIn(first!).length * 2 > computed.length) {
    const names = [place.sheet.sheet ?? '', titleOf(outlineOf(rows).titles) ?? ''];
    const isList = names.some(
      (name) => name !== '' && namesSame(subject(name), subject(textAt(header, first))),
    );
    return isList || /^name$/i.test(textAt(header, first)) || isLookedUp(place, key) ? null : 'summary';
  }
  return positions.length > 3 ? 'view' : 'summary';
}
