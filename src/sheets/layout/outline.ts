/** What a block of cells looks like: its titles, its header and the kinds of its columns. */
import { filledPositions, headerText, kindOf, type CellKind } from '../table/header.ts';
import { setOf, wordsOf } from '../header-words.ts';
import type { GridRow } from './grid.ts';
import { periodOf } from './periods.ts';

export interface Outline {
  /** The rows above the header: texts that stand alone, and a few captions with their values. */
  titles: GridRow[];
  header: GridRow | undefined;
  body: GridRow[];
  /** By position, the kind of the columns that hold no plain words. */
  typed: Map<number, CellKind | 'address'>;
}

const JUDGED_ROWS = 50;
const MOST_CAPTION_ROWS = 4;
const LONGEST_NAME = 60;
const HEADER_WORDS = setOf(
  'id name title description type category status code email phone address city country date item product customer ' +
    'supplier department role notes bezeichnung beschreibung kategorie datum kunde abteilung',
);

export const textAt = (row: GridRow | undefined, position: number | undefined): string =>
  headerText(row?.cells[position ?? -1]);

export function kindAt(row: GridRow, position: number): CellKind | 'address' {
  const kind = kindOf(row.cells[position]);
  if (kind === 'word' && /^([^\s@]+@[^\s@.]+\.\S+|https?:\S+)$/.test(textAt(row, position))) return 'address';
  return kind === 'year' ? 'number' : kind;
}

export const isWord = (row: GridRow, position: number): boolean => kindAt(row, position) === 'word';

/** Whether the row has only texts that stand alone, as titles and notes do. */
export function isLoose(row: GridRow): boolean {
  return row.filled.every((at, index) => isWord(row, at) && row.filled[index + 1] !== at + 1);
}

/** Whether the row could name columns: with words, or with periods after them. */
export function isNames(row: GridRow): boolean {
  const others = filledPositions(row).filter((at) => !isWord(row, at));
  const texts = others.map((at) => textAt(row, at));
  const kinds = new Set(texts.map((text) => periodOf(text)?.kind));
  const arePeriods =
    others.length > 2 && kinds.size === 1 && !kinds.has(undefined) && new Set(texts).size > 2;
  return (others.length === 0 || arePeriods) && !row.filled.some((at) => textAt(row, at).endsWith(':'));
}

export function hasHeaderWord(row: GridRow): boolean {
  return row.filled.some((at) => {
    const words = wordsOf(textAt(row, at));
    return words.length < 3 && HEADER_WORDS.has(words.at(-1) ?? '');
  });
}

function typedColumns(body: GridRow[]): Outline['typed'] {
  const seen = new Map<number, (CellKind | 'address')[]>();
  for (const row of body.slice(0, JUDGED_ROWS)) {
    for (const at of row.filled) {
      const kind = kindAt(row, at);
      if (kind !== 'empty') seen.set(at, [...(seen.get(at) ?? []), kind]);
    }
  }
  const typed: Outline['typed'] = new Map();
  for (const [at, kinds] of seen) {
    const usual = [...new Set(kinds)].find(
      (kind) => kinds.filter((one) => one === kind).length > kinds.length * 0.7,
    );
    if (usual && usual !== 'word') typed.set(at, usual);
  }
  return typed;
}

/**
 * How many of the first rows are captions such as `Week ending | 9 May`, above a much wider table. They have values,
 * but do not make the rows below them a block without a header.
 */
function captionRows(rows: GridRow[]): number {
  const count = rows.slice(0, MOST_CAPTION_ROWS + 1).findIndex((row) => isNames(row) && !isLoose(row));
  if (count < 1) return 0;
  const [header, body] = [rows[count]!, rows.slice(count + 1)];
  const isNarrow = ({ filled }: GridRow): boolean => filled.length * 2 <= header.filled.length;
  const outline = { titles: [], header, body, typed: typedColumns(body) };
  return rows.slice(0, count).every(isNarrow) && outline.typed.size > 0 && isCovered(outline) ? count : 0;
}

export function outlineOf(rows: GridRow[]): Outline {
  let start = rows.findIndex((row) => !isLoose(row));
  // In a list of one column every row stands alone, so its header is the first that has a row right below it.
  if (start < 0)
    start = Math.max(
      0,
      rows.findIndex((row, index) => rows[index + 1]?.line === row.line + 1),
    );
  else if (
    rows[start]!.filled.length === 1 &&
    start > 0 &&
    rows[start]!.filled[0] === rows[start - 1]!.filled[0]
  )
    start--;
  start += captionRows(rows.slice(start, start + JUDGED_ROWS));
  const [first, second] = rows.slice(start);
  const hasGroups =
    first && second && isNames(first) && isNames(second) && second.filled.length > first.filled.length;
  if (hasGroups) start++;
  const header = rows[start] && isNames(rows[start]!) ? rows[start] : undefined;
  const body = rows.slice(header ? start + 1 : start);
  return { titles: rows.slice(0, start), header, body, typed: typedColumns(body) };
}

/** Whether the header names the columns that the rows below it fill. */
export function isCovered({ header, body }: Outline): boolean {
  const rows = body.slice(0, JUDGED_ROWS).filter((row) => !isLoose(row) || header?.filled.length === 1);
  const cells = rows.flatMap(({ filled }) => filled);
  // The corner of a cross-tab is often empty.
  const named = cells.filter((at) => header && (header.filled.includes(at) || at === header.filled[0]! - 1));
  return cells.length > 0 && named.length >= cells.length * 0.8;
}

/** Whether anyone would call it a table, even among other things. */
export function isClearTable(outline: Outline): boolean {
  const { header, body, typed } = outline;
  if (!header || !isCovered(outline)) return false;
  if (header.filled.length > 2) return true;
  const isTyped = header.filled.length === 2 && header.filled.some((at) => typed.has(at));
  return (body.length > 1 && isTyped) || (hasHeaderWord(header) && (isTyped || body.length > 1));
}

/** The title that stands closest above the rest, if it is short enough for a name. */
export function titleOf(titles: GridRow[]): string | null {
  const texts = titles
    .filter((row) => row.filled.length === 1 && !textAt(row, row.filled[0]).startsWith('```'))
    .map((row) => textAt(row, row.filled[0]).replace(/^[^\p{L}\d]+|[\s:]+$/gu, ''));
  return (
    texts.findLast((text) => /\p{L}/u.test(text) && text.length <= LONGEST_NAME && !/: |\.$/.test(text)) ??
    null
  );
}
