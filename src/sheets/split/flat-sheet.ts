import { commonFormOf } from '../formulas/hints.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import { firstRows } from '../table/first-rows.ts';
import { sampleOf } from './dependency.ts';
import { compareRows, disagreeingRows, type Comparison } from './disagreements.ts';
import { allParts, findParts, type Part } from './find-parts.ts';
import { mayBeKey } from './key-words.ts';

/** A sheet that repeats the details of some things, with the evidence. */
export interface FlatSheet {
  /** The whole sheet, as it reads without corrections. The parts are made of its columns. */
  draft: DraftTable;
  parts: Part[];
  /** How the rows of each part compare, by its key. */
  comparisons: Map<DraftColumn, Comparison>;
  comparedRows: number;
  once: ReadonlySet<DraftColumn>;
}

const FEWEST_ROWS = 5;
/** The keys and values that are held for a column whose rows disagree. With more, it stays in the sheet. */
const MOST_HELD = 60_000;
/** A column that looked like a detail in the first rows stays in the sheet if this share of all repeats disagree. */
const MOST_DISAGREEING = 0.34;

/** The parts without the details that the whole sheet does not bear out. */
function confirmed(parts: Part[], comparisons: FlatSheet['comparisons'], isSampled: boolean): Part[] {
  return parts.flatMap((part) => {
    const { columns, keyed, records } = comparisons.get(part.key)!;
    const details = part.details.filter((column) => {
      const found = columns.get(column);
      if (!found || !isSampled) return true;
      return !found.overflowed && disagreeingRows(found) <= (keyed - records) * MOST_DISAGREEING;
    });
    for (const column of part.details) if (!details.includes(column)) columns.delete(column);
    const inner = part.parts.filter(({ key }) => details.includes(key));
    return details.length > 0 ? [{ ...part, details, parts: confirmed(inner, comparisons, isSampled) }] : [];
  });
}

/** Null for an ordinary table. The parts are found in the first rows, and with `readsAll` tested on the others. */
export async function examineSheet(draft: DraftTable, readsAll: boolean): Promise<FlatSheet | null> {
  const { table } = draft;
  // A formula is written for the sheet's rows, so it stays with them and reads what has moved through their links.
  const columns = draft.allColumns.filter((one) => one.column.holds !== 'notes' && !commonFormOf(one));
  // A cross-tab's records repeat its labels by design, and a summary's rows are no records.
  if (table.crossTab || table.source.role) return null;
  if (table.rows < FEWEST_ROWS || columns.length < 3 || !columns.some(mayBeKey)) return null;
  const first = await firstRows(table);
  const found = findParts(sampleOf(columns, first), table.rows);
  if (found.length === 0) return null;

  const all = allParts(found);
  const once = new Set(all.flatMap((part) => part.once));
  const readsMore = readsAll && first.length < table.rows;
  const results = await compareRows(
    readsMore ? () => table.records() : () => [first],
    all.map(({ key, details }) => ({ key, columns: details })),
    { once, most: MOST_HELD },
  );
  const comparisons = new Map(all.map(({ key }, index) => [key, results[index]!]));
  const parts = confirmed(found, comparisons, readsMore);
  const comparedRows = readsMore ? table.rows : first.length;
  return parts.length > 0 ? { draft, parts, comparisons, comparedRows, once } : null;
}
