import type { Proposal } from '../../core/protocol/proposal.ts';
import type { DraftTable } from '../infer/draft.ts';
import type { NameAllocator } from '../infer/naming.ts';
import { overviewOf } from './overview.ts';
import { totalsOf } from './totals.ts';
import { viewsOf } from './views.ts';

/** Only the largest tables get a board or a calendar, so that the menu stays short. */
const MOST_OF_A_KIND = 3;

/** Gives the included tables their totals, boards and calendars, and the app its overview. */
export function addFirstApp(
  proposal: Proposal,
  drafts: DraftTable[],
  names: Map<DraftTable, NameAllocator>,
): void {
  const { tables, locale } = proposal;
  const kinds: string[] = [];
  for (const draft of drafts.toSorted((a, b) => b.table.rows - a.table.rows)) {
    const table = tables[draft.id]!;
    table.views = viewsOf(draft, table, locale).filter(
      ({ type }) => kinds.filter((kind) => kind === type).length < MOST_OF_A_KIND,
    );
    kinds.push(...table.views.map(({ type }) => type));
    table.totals = totalsOf(draft, drafts, tables, names.get(draft)!, locale);
    table.first_columns.push(...table.totals.map(({ field }) => field));
  }
  const hasCharts = proposal.dashboards.some(({ tiles }) => tiles.some(({ group }) => group));
  if (!hasCharts) proposal.overview = overviewOf(drafts, tables, locale);
}
