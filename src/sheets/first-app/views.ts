import { hasChoices, isDated } from '../../core/fields/field-types.ts';
import { firstAppMessages } from '../../core/messages/topics.ts';
import type { ProposedView } from '../../core/protocol/first-app.ts';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { hasAny, namesPeople, setOf } from '../header-words.ts';
import { filledCount, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { amountsOf } from './amounts.ts';
import { daysOf } from './days.ts';
import { isStatus } from './value-order.ts';

const MOST_LANES = 10;
/** Spans that last longer than this would fill every page of a calendar. */
const MOST_DAYS = 366;
const CARD_FIELDS = 3;
const STARTS = setOf(
  'start starts started starting begin begins from in arrival arrive checkin beginn von anreise debut inicio',
);
const ENDS = setOf(
  'end ends ended ending finish to until till out due deadline departure depart checkout return ende bis abreise fin fim',
);

/** The choice that says how far each record has come. */
export function statusOf(draft: DraftTable, table: ProposedTable): DraftColumn | undefined {
  const fitting = draft.columns.filter((column) => {
    const { type, multiple, values = [] } = table.columns[column.id]!;
    return (
      hasChoices({ type }) &&
      !multiple &&
      isStatus(column.words, values) &&
      values.length > 1 &&
      values.length <= MOST_LANES
    );
  });
  return fitting.find(({ words }) => words.join() === 'status') ?? fitting[0];
}

function meanDay(column: DraftColumn): number {
  const days = daysOf(column);
  return days.reduce((sum, day) => sum + day, 0) / days.length;
}

/** Two dates of one kind that are named as a start and its end. */
function spanOf({ columns, table }: DraftTable): [DraftColumn, DraftColumn] | undefined {
  const dates = columns.filter((column) => isDated(column) && !column.target);
  const starts = dates.filter((one) => hasAny(one.words, STARTS) && filledCount(one) * 2 >= table.rows);
  return starts.flatMap((start): [DraftColumn, DraftColumn][] => {
    const end = dates.find((one) => one.id > start.id && one.type === start.type && hasAny(one.words, ENDS));
    if (!end || meanDay(end) - meanDay(start) > MOST_DAYS) return [];
    // A span that most records leave open, such as an employment, would show as its first day alone.
    return filledCount(end) * 2 >= filledCount(start) ? [[start, end]] : [];
  })[0];
}

/** Whose a record is, when it is due, and how much it is about. */
function cardOf(draft: DraftTable, table: ProposedTable, status: DraftColumn): string[] {
  const others = draft.columns.filter((one) => one !== status && one.field !== table.title);
  const dates = others.filter(isDated);
  const shown = [
    others.find(({ target }) => target),
    others.find(({ words }) => namesPeople(words)),
    dates.find(({ words }) => hasAny(words, ENDS)) ?? dates[0],
  ];
  const amount = amountsOf(draft).slice(0, 1);
  const rest = [...new Set([...shown, ...others.filter(hasChoices)])].filter((one) => one !== undefined);
  return [...rest.slice(0, CARD_FIELDS - amount.length), ...amount].map(({ field }) => field);
}

/** In the menu, "Payment status" is just the status. */
const statusName = (label: string): string => /\b(status|stage|phase)$/i.exec(label)?.[0] ?? label;

/** A board where the table has a status, and a calendar where it has spans. Lines are seen on their owner's page. */
export function viewsOf(draft: DraftTable, table: ProposedTable, locale: string): ProposedView[] {
  if (draft.owner) return [];
  const messages = firstAppMessages(locale);
  const [status, span] = [statusOf(draft, table), spanOf(draft)];
  const views: ProposedView[] = [];
  // Whether a record is in use or not is nothing that people move along.
  const isSwitch =
    status && table.columns[status.id]!.values!.every((value) => /^(in)?a[ck]tiv/i.test(value));
  if (status && !isSwitch) {
    const card = cardOf(draft, table, status);
    const label = messages.by({ what: table.plural, group: statusName(table.columns[status.id]!.label) });
    views.push({ type: 'board', label, by: status.field, ...(card.length > 0 && { card }) });
  }
  if (span) {
    const label = messages.calendar({ table: table.label });
    views.push({ type: 'calendar', label, from: span[0].field, to: span[1].field, color: status?.field });
  }
  return views;
}
