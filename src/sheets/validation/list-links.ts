import type { DraftTable } from '../infer/draft.ts';
import { canBeKey } from '../infer/keys.ts';
import { listedFinder, fitsList } from './declared-type.ts';

/**
 * Readies the columns that have a list, before links are looked for. One whose list is another table's key is to be a
 * link. Where that column cannot be a key after all, it is a choice of the values that the list has now.
 */
export function settleLists(tables: DraftTable[]): void {
  const columns = tables.flatMap((table) => table.columns);
  for (const draft of columns.filter(({ column }) => column.validation?.list)) {
    const { list, alert } = draft.column.validation!;
    const find = listedFinder(draft.column);
    // "N/A" is a value where the list offers it.
    draft.markers = new Set([...draft.markers].filter((marker) => find(marker) === undefined));
    if (!list?.key || draft.correction.validation === false) continue;
    draft.listedIn = columns.find(
      (other) => other.column.profile === list.key && other !== draft && canBeKey(other),
    );
    const takesOthers = alert === 'warning' || alert === 'information';
    if (!draft.listedIn && draft.type === 'text' && !draft.correction.type && !takesOthers && fitsList(draft))
      draft.type = 'choice';
  }
}
