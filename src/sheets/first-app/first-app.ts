import type { Proposal } from '../../core/protocol/proposal.ts';
import type { DraftTable } from '../infer/draft.ts';
import type { NameAllocator } from '../infer/naming.ts';
import { overviewOf } from './overview.ts';
import { totalsOf } from './totals.ts';
import { viewsOf } from './views.ts';

/** Gives the included tables their totals, boards and calendars, and the app its overview. */
export function addFirstApp(
  proposal: Proposal,
  drafts: DraftTable[],
  names: Map<DraftTable, NameAllocator>,
): void {
  const { tables, locale } = proposal;
  for (const draft of drafts) {
    const table = tables[draft.id]!;
    table.views = viewsOf(draft, table, locale);
    table.totals = totalsOf(draft, drafts, tables, names.get(draft)!, locale);
    table.first_columns.push(...table.totals.map(({ field }) => field));
  }
  proposal.overview = overviewOf(drafts, tables, locale);
}
