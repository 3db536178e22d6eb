/** Finds the rows that have the same key as others, but not the same details. */
import type { DraftColumn } from '../infer/draft.ts';
import type { SheetCell, SheetRow } from '../read/source.ts';
import { hashOf } from '../table/distinct-values.ts';
import { RowCounter } from '../wording.ts';
import { comparedText, keyIn, KeyIndex } from './cells.ts';

const LISTED_ROWS = 5;

/** One of the values that a key's rows have in a column. */
export interface Variant {
  text: string;
  cell: SheetCell;
  count: number;
  /** The first few that have it, and the last. */
  rows: number[];
  lastRow: number;
}

export interface ColumnDisagreements {
  /** By key, the values of its rows. The first is the one that most have, or else the latest. */
  variants: Map<string, Variant[]>;
  /** The rows that have a value here, but no key. */
  keyless: RowCounter;
  /** Set where there were too many to hold, so that `variants` is empty. */
  overflowed: boolean;
}

export interface Comparison {
  /** How many different keys there are, and how many rows have one. */
  records: number;
  keyed: number;
  /** Without the columns in which all rows agree. */
  columns: Map<DraftColumn, ColumnDisagreements>;
}

export interface Question {
  key: DraftColumn;
  columns: DraftColumn[];
}

export interface CompareOptions {
  /** The columns in which an empty cell says nothing, unless it is its key's first. */
  once: ReadonlySet<DraftColumn>;
  /** How many different values are held for a column. */
  most?: number;
}

type Rows = () => AsyncIterable<SheetRow[]> | Iterable<SheetRow[]>;

/** A record gets a value that some of its rows give, even if most leave it out. */
function usualFirst(a: Variant, b: Variant): number {
  return Number(a.text === '') - Number(b.text === '') || b.count - a.count || b.lastRow - a.lastRow;
}

interface Tally extends Omit<ColumnDisagreements, 'variants'> {
  column: DraftColumn;
  /** For each key, the hash of its first row's value. */
  hashes: Uint32Array;
  variants: Map<string, Map<string, Variant>>;
  held: number;
}

/** The first reading holds four bytes for each key and column. The second collects the values of the keys that need it. */
class Comparer {
  private readonly index: KeyIndex;
  private readonly seen: Uint8Array;
  private readonly columns: Tally[];
  private records = 0;
  private keyed = 0;

  constructor(
    private readonly question: Question,
    private readonly options: Required<CompareOptions>,
  ) {
    this.index = new KeyIndex(question.key);
    this.seen = new Uint8Array(this.index.size);
    this.columns = question.columns.map((column) => ({
      column,
      hashes: new Uint32Array(this.index.size),
      variants: new Map(),
      keyless: new RowCounter(),
      overflowed: false,
      held: 0,
    }));
  }

  get needsValues(): boolean {
    return this.columns.some(({ variants }) => variants.size > 0);
  }

  compare({ cells, number }: SheetRow): void {
    const key = keyIn(this.question.key, cells);
    if (key === '') {
      for (const { column, keyless } of this.columns)
        if (comparedText(column, cells) !== '') keyless.add(number);
      return;
    }
    const at = this.index.of(key);
    const isFirst = this.seen[at] === 0;
    this.seen[at] = 1;
    this.keyed++;
    if (isFirst) this.records++;
    for (const tally of this.columns) {
      const text = comparedText(tally.column, cells);
      const hash = hashOf(text) >>> 0;
      if (isFirst) tally.hashes[at] = hash;
      if (tally.hashes[at] === hash || tally.overflowed || tally.variants.has(key)) continue;
      if (text === '' && this.options.once.has(tally.column)) continue;
      tally.variants.set(structuredClone(key), new Map());
      this.hold(tally);
    }
  }

  collect({ cells, number }: SheetRow): void {
    const key = keyIn(this.question.key, cells);
    for (const tally of this.columns) {
      const variants = tally.variants.get(key);
      if (!variants) continue;
      const text = comparedText(tally.column, cells);
      if (text === '' && variants.size > 0 && this.options.once.has(tally.column)) continue;
      let variant = variants.get(text);
      if (!variant) {
        // A slice of a string keeps all of it alive, which here is a chunk of the file.
        const own = structuredClone({ text, cell: cells[tally.column.column.position] ?? '' });
        variants.set(own.text, (variant = { ...own, count: 0, rows: [], lastRow: 0 }));
        this.hold(tally);
      }
      if (variant.count++ < LISTED_ROWS) variant.rows.push(number);
      variant.lastRow = number;
    }
  }

  result(): Comparison {
    const columns = new Map<DraftColumn, ColumnDisagreements>();
    for (const { column, variants, keyless, overflowed } of this.columns) {
      const sorted = new Map(
        [...variants].map(([key, values]) => [key, [...values.values()].sort(usualFirst)]),
      );
      if (overflowed || variants.size + keyless.count > 0)
        columns.set(column, { variants: sorted, keyless, overflowed });
    }
    return { records: this.records, keyed: this.keyed, columns };
  }

  private hold(tally: Tally): void {
    if (++tally.held <= this.options.most) return;
    tally.overflowed = true;
    tally.variants.clear();
  }
}

/** Answers all questions in one reading of the rows, and a second if any disagree. */
export async function compareRows(
  read: Rows,
  questions: Question[],
  { once, most = Infinity }: CompareOptions,
): Promise<Comparison[]> {
  const comparers = questions.map((question) => new Comparer(question, { once, most }));
  for await (const rows of read())
    for (const comparer of comparers) rows.forEach((row) => comparer.compare(row));
  const open = comparers.filter(({ needsValues }) => needsValues);
  if (open.length > 0)
    for await (const rows of read())
      for (const comparer of open) rows.forEach((row) => comparer.collect(row));
  return comparers.map((comparer) => comparer.result());
}

/** How many rows have another value than their record gets. */
export function disagreeingRows({ variants, keyless }: ColumnDisagreements): number {
  const others = [...variants.values()].flatMap((values) => values.slice(1));
  return others.reduce((sum, { count }) => sum + count, keyless.count);
}
