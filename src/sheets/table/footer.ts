import { textOf, type SheetCell, type SheetRow } from '../read/source.ts';
import { readDate } from '../../core/values/date-text.ts';
import { isMarker } from '../values/null-markers.ts';
import { readNumber } from '../../core/values/number-text.ts';
import type { ColumnProfile } from './column-profile.ts';
import { filledPositions, headerText } from './header.ts';
import { THIS_YEAR } from '../values/this-year.ts';

const TOTAL_WORD =
  /^(?:(?:grand |sub-?)?total(?:s|e|es|t|en)?(?: general| général)?|sum|summe|gesamt(?:summe)?|insgesamt|totaal|suma|summa|razem|итого|всего|合计|合計|总计|総計|합계)\s*:?$/iu;
/** As a spreadsheet's subtotals are labelled: `North Total`. */
const GROUP_TOTAL = /\S (?:(?:sub-?)?total|ergebnis)$|^(?:sub-?total|total for|zwischensumme)\b/i;
const SUMMARY_WORD = /^(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count)\s*:?$/i;
const NOTE_START =
  /^(?:[*†‡©¹²³]|# |```|[-_=]{3}|\(\d+\) |\[\d+\] |\d\) |\(\d+ rows?\b|(?:foot)?notes?\s*:|sources?\s*:|quelle\s*:|stand\s*:|fuente\s*:|(?:exported|generated|printed|last updated) (?:on|at|by|from)\b|end of (?:report|file|data))/i;

type Columns = readonly (ColumnProfile | undefined)[];

function isNumeric(row: SheetRow, position: number): boolean {
  const text = textOf(row.cells[position]).trim();
  return isMarker(text) || readNumber(row.cells[position] ?? '') !== null;
}

function totalLabelAt(row: SheetRow, filled: number[]): number | undefined {
  const [label, ...rest] = filled.filter((position) => !isNumeric(row, position));
  return label !== undefined && rest.length === 0 && TOTAL_WORD.test(headerText(row.cells[label]))
    ? label
    : undefined;
}

function isSparse(filled: number[], width: number): boolean {
  return filled.length <= (width > 3 ? 2 : 1);
}

function holdsNumbers(profile: ColumnProfile | undefined): boolean {
  return profile !== undefined && (profile.number.point.most || profile.number.comma.most);
}

/** In how many columns the row has the sum of the column, times `factor`. */
function sumsMatched(row: SheetRow, columns: Columns, factor = 1): number {
  return filledPositions(row).filter((position) => {
    const [number, profile] = [readNumber(row.cells[position] ?? ''), columns[position]];
    return (['point', 'comma'] as const).some((mark) => {
      const [plain, sum] = [number?.[mark], (profile?.number[mark].sum ?? 0) * factor];
      const rounding = 0.51 / 10 ** (plain?.split('.')[1]?.length ?? 0);
      return plain && sum !== 0 && Math.abs(Number(plain) - sum) <= rounding;
    });
  }).length;
}

function isTotal(row: SheetRow, columns: Columns): boolean {
  const filled = filledPositions(row);
  const label = totalLabelAt(row, filled);
  const sums = sumsMatched(row, columns);
  if (label === undefined) {
    const leavesTextOut = columns.some(
      (one, at) => one && one.filled > 2 && !holdsNumbers(one) && !filled.includes(at),
    );
    return leavesTextOut && sums === filled.length;
  }
  // Total is also a company's name, so a row with that label must look like a total in other ways too.
  const leavesCellsOut = filled.length * 2 <= columns.filter((one) => one?.filled).length;
  const topsColumn = filled.some((position) => {
    const value = Number(readNumber(row.cells[position] ?? '')?.point ?? NaN);
    return value > (columns[position]?.number.point.max ?? Infinity) * 1.5;
  });
  return (
    !/^total$/i.test(headerText(row.cells[label])) ||
    sums > 0 ||
    leavesCellsOut ||
    topsColumn ||
    holdsNumbers(columns[label])
  );
}

function isNote(row: SheetRow, afterGap: boolean, columns: Columns): boolean {
  const [first = 0, ...rest] = filledPositions(row);
  const text = headerText(row.cells[first]);
  const profile = columns[first];
  const width = columns.filter((one) => one?.filled).length;
  if (width < 2) return text.startsWith('```') || (afterGap && NOTE_START.test(text));
  if (!isSparse([first, ...rest], width)) return false;
  if (NOTE_START.test(text)) return true;
  const words = text.split(' ').length;
  const inValueColumn = holdsNumbers(profile) || profile?.date.any.most === true;
  if (
    inValueColumn &&
    (words > 1 || afterGap) &&
    !isNumeric(row, first) &&
    readDate(text, THIS_YEAR) === null
  )
    return true;
  const isSentence =
    text.includes(':') ||
    (words > 2 && text.endsWith('.')) ||
    (words > 4 && text.length > (profile?.longest ?? 0));
  const isProse = rest.length > 0 ? text.endsWith(':') : isSentence;
  return afterGap && isProse && readDate(text, THIS_YEAR) === null;
}

/** A quick test that rules out most records as a note or a total below the table. */
export function mayBeFooter(row: SheetRow, width: number): boolean {
  let [filled, words] = [0, 0];
  for (const cell of row.cells) {
    const text = textOf(cell);
    if (text !== '') filled++;
    if (
      text !== '' &&
      !/\d/.test(text) &&
      !isMarker(text.trim()) &&
      text.trim() !== '' &&
      ++words > 1 &&
      filled > 2
    ) {
      return false;
    }
  }
  if (filled <= 2 || filled * 2 <= width) return true;
  return words === 0 ? filled < width : isLabelledTotal(row);
}

export function isLabelledTotal(row: SheetRow): boolean {
  return row.cells.some(
    (cell) =>
      typeof cell === 'string' &&
      cell.length < 50 &&
      (TOTAL_WORD.test(cell.trim()) || GROUP_TOTAL.test(cell)),
  );
}

/** Whether the row begins what stands below the table. `columns` has seen all the rows above it. */
export function footerKind(row: SheetRow, afterGap: boolean, columns: Columns): 'total' | 'note' | null {
  if (isTotal(row, columns)) return 'total';
  return isNote(row, afterGap, columns) ? 'note' : null;
}

/** Whether a row below the first of the footer still belongs to it, rather than being a record. */
export function continuesFooter(row: SheetRow, width: number): boolean {
  const filled = filledPositions(row);
  const [lead = 0, ...rest] = filled;
  const label = headerText(row.cells[lead]);
  if (isSparse(filled, width) && (rest.length === 0 || label.endsWith(':') || NOTE_START.test(label)))
    return true;
  // An invoice has its tax and its carriage between its totals, each with a label right beside the last column.
  const isCharge = width > 3 && rest.length === 1 && lead === width - 2 && !isNumeric(row, lead);
  return (
    (isCharge || TOTAL_WORD.test(label) || SUMMARY_WORD.test(label)) &&
    rest.every((position) => isNumeric(row, position))
  );
}

/** Whether a row after a blank one has words wherever the record before it has numbers or dates. */
export function looksLikeHeader(row: SheetRow, before: SheetRow): boolean {
  const isValue = (cell: SheetCell | undefined): boolean => /^\W{0,2}\d/.test(textOf(cell));
  const valued = filledPositions(before).filter((at) => isValue(before.cells[at]));
  const isWord = (at: number): boolean =>
    /\p{L}{2}/u.test(textOf(row.cells[at])) && !isMarker(headerText(row.cells[at]));
  return valued.length > 0 && valued.every(isWord) && !row.cells.some(isValue);
}

/** Whether the last record, which `columns` has seen too, has the sums of those above it. */
export function looksLikeTotal(row: SheetRow, columns: Columns): boolean {
  return sumsMatched(row, columns, 0.5) >= 2;
}
