/** Airtable and Notion export a link from both of its sides. One side is kept, and the other becomes its inverse. */
import { MOST_LINKS } from '../../core/fields/ref.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import { singular } from '../header-words.ts';
import { isMultiple, namesIn, refsOf, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { keyTextOf } from '../infer/full-name.ts';
import { meantText } from '../infer/unmatched.ts';
import { DistinctValues } from '../table/distinct-values.ts';
import { columnName } from '../table/spelling.ts';
import { keyText } from '../values/cell-reader.ts';

/** Each link as the texts by which its two records are known. `own` is the column that the other side names. */
async function pairsOf(ref: DraftColumn, own: DraftColumn, isTurned: boolean): Promise<DistinctValues> {
  const pairs = new DistinctValues();
  for await (const rows of ref.parent.table.records()) {
    for (const { cells } of rows) {
      const from = keyText(keyTextOf(own, cells));
      for (const to of namesIn(ref, cells[ref.column.position]).map((name) => meantText(ref, name)))
        pairs.add(isTurned ? `${to}\0${from}` : `${from}\0${to}`);
    }
  }
  return pairs;
}

export const isTooLong = ({ list }: DraftColumn): boolean => (list?.longest ?? 0) > MOST_LINKS;

/** The side with one record in a cell is the better field. Between lists, it is that of the table with more to say. */
function byFitnessAsField(a: DraftColumn, b: DraftColumn): number {
  const hasPluralName = ({ words }: DraftColumn): boolean => singular(words.at(-1) ?? '') !== words.at(-1);
  return (
    Number(isMultiple(a)) - Number(isMultiple(b)) ||
    Number(isTooLong(a)) - Number(isTooLong(b)) ||
    Number(hasPluralName(a)) - Number(hasPluralName(b)) ||
    b.parent.columns.length - a.parent.columns.length ||
    b.parent.table.rows - a.parent.table.rows
  );
}

export async function findReverseLinks(tables: DraftTable[]): Promise<void> {
  const refs = tables.flatMap(refsOf).sort(byFitnessAsField);
  const settled = new Set<DraftColumn>();
  const doubts = new Map<DraftColumn, string>();
  for (const [index, ref] of refs.entries()) {
    for (const other of refs.slice(index + 1)) {
      const isOpposite = other.parent === ref.target!.parent && other.target!.parent === ref.parent;
      if (!isOpposite || isTooLong(ref) || settled.has(ref) || settled.has(other) || other.correction.include)
        continue;
      const [one, turned] = [
        await pairsOf(ref, other.target!, false),
        await pairsOf(other, ref.target!, true),
      ];
      const differing = one.countMissingFrom(turned) + turned.countMissingFrom(one);
      const { lists, links } = sheetMessages(other.column);
      const place = links.place({ column: columnName(ref.column), table: ref.parent.subject.plural });
      if (differing === 0) {
        settled.add(ref).add(other);
        ref.reverse = other;
        other.parent.columns = other.parent.columns.filter((column) => column !== other);
        other.leftOutBecause = lists.reverse({ place });
      } else if (isMultiple(other) && differing <= Math.max(one.size, turned.size) / 2) {
        doubts.set(other, lists.nearlyReverse({ place, count: differing }));
      }
    }
  }
  for (const [column, doubt] of doubts) if (!settled.has(column)) column.warnings = [doubt];
}
