import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson, RecordPage } from '../../../core/protocol/records.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { recordsApi, type ListQuery, type SelectionParams } from '../../api/records.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { columnsOf, named, useApp } from '../../model/app.ts';
import { cellAt, titleOf } from '../../model/values.ts';
import { colorsFor } from '../listing/colors.ts';
import { calendarFieldsOf, slotOf } from './schedule.ts';
import { intervalOf, type Interval } from './wall-time.ts';

const PAGE = 500;
/** Where an entry is left out, its resource looks free, so far more are read than a plain calendar can show. */
const MOST_BY_RESOURCE = 5000;
/** No encoded value looks like this. */
const BLANK_KEY = ':';

export interface CalendarEntry extends Interval {
  record: RecordJson;
  text: string;
  color: string;
  /** What the colour stands for, where the screen has colours. */
  meaning: string | null;
  /** Stands for that value in the address. */
  colorKey: string;
  resource: string | null;
}

export interface Entries {
  page: UseQueryResult<RecordPage>;
  entries: CalendarEntry[];
}

async function readUpTo(
  most: number,
  entity: string,
  query: ListQuery,
  signal: AbortSignal,
): Promise<RecordPage> {
  const read: RecordPage = { items: [], next: null };
  do {
    const { items, next } = await recordsApi.list(entity, { ...query, after: read.next }, signal);
    read.items.push(...items);
    read.next = next;
  } while (read.next && read.items.length < most);
  return read;
}

/** Without a selection, it waits for one. */
export function useEntries(
  entity: EntityView,
  screen: CalendarView,
  selection: SelectionParams | null,
): Entries {
  const app = useApp();
  const { from, to, by, color, card, sort } = screen;
  const query = {
    ...selection,
    sort: [...new Set([...sort, from])].join(','),
    fields: [...new Set(['version', from, to, by, color, ...card.map(({ path }) => path)])]
      .filter(Boolean)
      .join(','),
    limit: PAGE,
  };
  const most = by ? MOST_BY_RESOURCE : PAGE;
  const page = useQuery({
    queryKey: ['records', entity.name, 'entries', query, most],
    queryFn: ({ signal }) => readUpTo(most, entity.name, query, signal),
    placeholderData: keepPreviousData,
    enabled: selection !== null,
  });

  const records = page.data?.items;
  const entries = useMemo(() => {
    const schedule = calendarFieldsOf(entity, screen);
    const columns = columnsOf(app, entity, screen.card);
    const field = named(entity.fields, screen.color);
    const valueOf = (record: RecordJson, name: string | null): string | null =>
      ((name && cellAt(record, name)?.value) ?? null) as string | null;
    // Those that stay on show while another start is being read may have none.
    const dated = (records ?? []).filter((record) => valueOf(record, screen.from));
    const colors = field && colorsFor(field, dated.map((record) => valueOf(record, screen.color)).sort());
    return dated.map((record) => {
      const parts = columns.map((column) => textOf(column.field, cellAt(record, column.path), app));
      const colored = valueOf(record, screen.color);
      return {
        ...intervalOf(app, slotOf(schedule, record), schedule.allDay),
        record,
        text: parts.filter(Boolean).join(' · ') || titleOf(entity, record),
        color: colors?.get(colored) ?? 'indigo',
        meaning: field
          ? textOf(field, cellAt(record, field.name), app) || t.listing.without({ label: field.label })
          : null,
        colorKey: colored === null ? BLANK_KEY : encodeURIComponent(colored),
        resource: valueOf(record, screen.by),
      };
    });
  }, [app, entity, screen, records]);

  return { page, entries };
}
