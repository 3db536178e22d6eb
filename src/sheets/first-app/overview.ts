import { hasChoices, isDated } from '../../core/fields/field-types.ts';
import { firstAppMessages } from '../../core/messages/topics.ts';
import type { OverviewTile } from '../../core/protocol/first-app.ts';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { hasAny, setOf, wordsOf } from '../header-words.ts';
import { distinctCount, filledCount, isMultiple, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { amountsOf } from './amounts.ts';
import { daysOf } from './days.ts';
import { statusOf } from './views.ts';

/** Fewer records than this are taken in at a glance. */
const FEWEST_ROWS = 10;
const MOST_BARS = 15;
const MONTHLY_DAYS = { least: 60, most: 3 * 366 };
const MOST_FIGURES = 3;
const LINK_WORDS = setOf('sku via ref key');
const MOST_CHARTS = 4;
/** A day under one of these words is no event of the table. */
const NO_EVENTS = setOf(
  'birth birthday birthdate dob born expiry expires updated modified geburtstag geburtsdatum',
);

const isMostlyFilled = (column: DraftColumn): boolean => filledCount(column) * 2 > column.parent.table.rows;

/** Null where its dates all lie within a month or two, which makes no chart. */
function periodOf(column: DraftColumn): 'month' | 'year' | null {
  const days = daysOf(column);
  const length = Math.max(...days) - Math.min(...days);
  return length > MONTHLY_DAYS.most
    ? 'year'
    : length > MONTHLY_DAYS.least || !column.column.profile.values
      ? 'month'
      : null;
}

/** The links and choices that sort the records into a few groups. */
function groupsOf(draft: DraftTable): DraftColumn[] {
  const fitting = draft.columns.filter((column) => {
    const count = distinctCount(column);
    const isFew = count > 1 && count <= MOST_BARS && count * 2 <= draft.table.rows;
    const isGroup = column.target ? column.target.parent !== draft : hasChoices(column);
    return isGroup && !isMultiple(column) && isFew && isMostlyFilled(column);
  });
  // Two values, such as yes and no, make the dullest chart.
  const rank = (column: DraftColumn): number => (distinctCount(column) === 2 ? 2 : column.target ? 0 : 1);
  return fitting.toSorted((a, b) => rank(a) - rank(b));
}

function tilesOf(draft: DraftTable, tables: ProposedTable[], locale: string): OverviewTile[] {
  const table = tables[draft.id]!;
  const messages = firstAppMessages(locale);
  const { entity, plural } = table;
  const labelOf = ({ id }: DraftColumn): string => table.columns[id]!.label;
  const targetOf = ({ target }: DraftColumn): ProposedTable | undefined => tables[target?.parent.id ?? -1];
  // A chart shows the products, whatever "SKU" or "Ship via" calls the link to them.
  const groupName = (column: DraftColumn): string =>
    (hasAny(column.words.slice(-1), LINK_WORDS) && targetOf(column)?.label) || labelOf(column);
  const amounts = amountsOf(draft).slice(0, 2);
  const [amount] = amounts;
  const measured = (group: string, label: string): OverviewTile => ({
    label: messages.by({ what: amount ? labelOf(amount) : plural, group: label }),
    ...{ entity, sum: amount?.field, group },
  });
  const status = statusOf(draft, table);
  const date = draft.columns.find(
    (one) => isDated(one) && isMostlyFilled(one) && !hasAny(one.words, NO_EVENTS),
  );
  const period = date && periodOf(date);
  const charts = [
    ...(status
      ? [{ label: messages.by({ what: plural, group: labelOf(status) }), entity, group: status.field }]
      : []),
    ...(period ? [measured(`start_of(${date.field}, '${period}')`, messages.periods[period])] : []),
    ...groupsOf(draft)
      .filter((column) => column !== status)
      .slice(0, 2)
      .map((column) => measured(column.field, groupName(column))),
  ];
  const sums = amounts.map((column) => ({
    label: wordsOf(labelOf(column)).includes('total')
      ? labelOf(column)
      : messages.total({ amount: labelOf(column) }),
    entity,
    sum: column.field,
  }));
  const linked = [...new Set(draft.columns.map(targetOf))].filter(
    (one) => one !== undefined && one !== table,
  );
  const counts = linked
    .toSorted((a, b) => b!.rows - a!.rows)
    .map((one) => ({ label: one!.plural, entity: one!.entity }));
  const figures = [{ label: plural, entity }, ...sums, ...counts].slice(0, MOST_FIGURES);
  return charts.length === 0 ? [] : [...figures, ...charts.slice(0, MOST_CHARTS)];
}

/** How likely a table is to be the one in which the work happens, and not a list that it refers to. */
function weightOf(draft: DraftTable, table: ProposedTable): number {
  const signs = [statusOf(draft, table), amountsOf(draft)[0], draft.columns.find(isDated)];
  return signs.filter(Boolean).length + Math.log10(draft.table.rows) - (draft.owner ? 1 : 0);
}

/** A few figures and charts of the app's main table. None where there is nothing to draw. */
export function overviewOf(drafts: DraftTable[], tables: ProposedTable[], locale: string): OverviewTile[] {
  return (
    drafts
      .filter(({ table }) => table.rows >= FEWEST_ROWS)
      .sort((a, b) => weightOf(b, tables[b.id]!) - weightOf(a, tables[a.id]!))
      .map((draft) => tilesOf(draft, tables, locale))
      .find((tiles) => tiles.length > 0) ?? []
  );
}
