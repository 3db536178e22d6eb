/** Measures how far one column's value follows from another's, in rows that are held in memory. */
import type { DraftColumn } from '../infer/draft.ts';
import type { SheetRow } from '../read/source.ts';
import { comparedText } from './cells.ts';

/** A column's values as numbers, of which 0 is the empty cell. */
export interface CodedColumn {
  codes: Int32Array;
  /** By code, how many rows have it. */
  counts: Int32Array;
  /** The share of rows that have the most common value. */
  commonest: number;
}

export type Sample = Map<DraftColumn, CodedColumn>;

function coded(codes: Int32Array, values: number): CodedColumn {
  const counts = new Int32Array(values);
  for (const code of codes) counts[code]!++;
  return { codes, counts, commonest: counts.reduce((a, b) => Math.max(a, b)) / codes.length };
}

export function sampleOf(columns: DraftColumn[], rows: SheetRow[]): Sample {
  return new Map(
    columns.map((column) => {
      const known = new Map([['', 0]]);
      const codes = Int32Array.from(rows, ({ cells }) => {
        const text = comparedText(column, cells);
        return known.get(text) ?? known.set(text, known.size).size - 1;
      });
      return [column, coded(codes, known.size)];
    }),
  );
}

/** The rows of a sample, by their value in a key column. */
export interface Grouping {
  groups: number[][];
  /** The groups of more than one row. */
  repeated: number[][];
  /** The rows that have the key of an earlier row. Only they can show a dependency. */
  repeats: number;
  keyless: number[];
}

export function groupBy({ codes, counts }: CodedColumn): Grouping {
  const byCode = Array.from(counts, (): number[] => []);
  codes.forEach((code, row) => byCode[code]!.push(row));
  const [keyless = [], ...keyed] = byCode;
  const groups = keyed.filter((rows) => rows.length > 0);
  const repeats = codes.length - keyless.length - groups.length;
  return { groups, repeated: groups.filter((rows) => rows.length > 1), repeats, keyless };
}

/** The value that most of the rows have, and how many do. */
function majority(rows: number[], codes: Int32Array): [code: number, count: number] {
  let best: [number, number] = [codes[rows[0]!]!, 0];
  if (rows.every((row) => codes[row] === best[0])) return [best[0], rows.length];
  const counts = new Map<number, number>();
  for (const row of rows) {
    const code = codes[row]!;
    const count = (counts.get(code) ?? 0) + 1;
    counts.set(code, count);
    if (count > best[1]) best = [code, count];
  }
  return best;
}

export interface Dependency {
  /** How unlikely so much agreement is by chance: each bit halves the likelihood. */
  bits: number;
  /** The rows that differ from most rows with their key, or that have a value and no key. */
  disagreeing: number;
  /** Whether the value stands in a key's first row only, and the others leave it empty. */
  once: boolean;
}

/** Slips of the hand may be anywhere, if they are this rare. */
const SLIPS = 0.02;
/** More rows may disagree only under this share of the keys, as when a customer has moved. A price changes for most. */
const CHANGED_KEYS = 0.25;

/** Null if more than the `tolerated` share of the repeats disagree, or nearly as many as would by chance. */
export function dependencyOn(
  { repeated, repeats, keyless }: Grouping,
  { codes, counts, commonest }: CodedColumn,
  tolerated: number,
): Dependency | null {
  const most = repeats * Math.min(tolerated, (1 - commonest) * 0.6);
  let disagreeing = keyless.filter((row) => codes[row] !== 0).length;
  let [bits, changed] = [0, 0];
  for (const rows of repeated) {
    const [code, count] = majority(rows, codes);
    bits += (count - 1) * Math.log2(codes.length / counts[code]!);
    disagreeing += rows.length - count;
    if (count < rows.length) changed++;
    if (disagreeing > most) return null;
  }
  if (disagreeing > repeats * SLIPS && changed > Math.max(1, repeated.length * CHANGED_KEYS)) return null;
  // Any of the repeats could have been the ones to disagree, which makes chance more likely.
  if (disagreeing > 0) bits -= disagreeing * Math.log2(repeats / disagreeing);
  return { bits, disagreeing, once: false };
}

/** Shops export an order's totals and address in its first line only. */
export function givenOnce(
  { repeated, keyless }: Grouping,
  { codes, counts }: CodedColumn,
): Dependency | null {
  const isFilled = (row: number): boolean => codes[row] !== 0;
  if (keyless.some(isFilled) || repeated.some((rows) => rows.findLastIndex(isFilled) > 0)) return null;
  const given = repeated.filter(([first]) => isFilled(first!));
  const bits = given.reduce((sum, rows) => sum + Math.log2(rows.length * (codes.length / counts[0]!)), 0);
  return { bits, disagreeing: 0, once: true };
}

/** The sample of the table that has one row for each key. */
export function collapsed(
  sample: Sample,
  { groups }: Grouping,
  details: Map<DraftColumn, Dependency>,
): Sample {
  return new Map(
    [...details].map(([column, { once }]) => {
      const { codes, counts } = sample.get(column)!;
      const usual = Int32Array.from(groups, (rows) => (once ? codes[rows[0]!]! : majority(rows, codes)[0]));
      return [column, coded(usual, counts.length)];
    }),
  );
}
