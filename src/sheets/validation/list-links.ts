import { isFreeLine } from '../../core/fields/field-types.ts';
import { isUnique, type DraftTable } from '../infer/draft.ts';
import { canBeKey } from '../infer/keys.ts';
import { fitsList, listedFinder, listedTexts } from './declared-type.ts';

/** A column that repeats no more values than this is a list of kinds, and does not name its records. */
const FEW_VALUES = 20;

/**
 * Readies the columns that have a list, before links are looked for. One whose list is another table's key is to be a
 * link. Where that table is left out, or only repeats a few values, it is a choice of those that the list has now.
 */
export function settleLists(tables: DraftTable[]): void {
  const columns = tables.flatMap((table) => table.columns);
  for (const draft of columns.filter(({ column }) => column.validation?.list)) {
    const { list, alert } = draft.column.validation!;
    const find = listedFinder(draft.column);
    // "N/A" is a value where the list offers it.
    draft.markers = new Set([...draft.markers].filter((marker) => find(marker) === undefined));
    if (!list?.key || draft.correction.validation === false) continue;
    const key = columns.find((other) => other.column.profile === list.key && other !== draft);
    const isFew = list.cells !== null && listedTexts(draft.column).length <= FEW_VALUES;
    if (key && (isUnique(key) || !isFew)) {
      draft.listedIn = key;
      if (canBeKey(key)) draft.lookedUpIn ??= key;
    } else if (isFreeLine(draft) && !draft.correction.type && fitsList(draft)) {
      if (alert === 'stop' || alert === 'none') draft.type = 'choice';
    }
  }
}
