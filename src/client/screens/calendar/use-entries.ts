import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { useFirstPage, type FirstPage } from '../../api/queries.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { columnsOf, named, useApp } from '../../model/app.ts';
import { cellAt, titleOf } from '../../model/values.ts';
import { colorsFor, paletteIndex } from '../listing/colors.ts';
import type { Period } from './period.ts';
import { calendarFieldsOf, within } from './schedule.ts';

const MOST_ENTRIES = 500;

export interface CalendarEntry {
  record: RecordJson;
  text: string;
  color: string;
  /** What the colour stands for, where the screen has colours. */
  meaning: string | null;
}

export function useEntries(
  entity: EntityView,
  screen: CalendarView,
  period: Period,
  search: string | undefined,
): { page: UseQueryResult<FirstPage>; entries: CalendarEntry[] } {
  const app = useApp();
  const fields = ['version', screen.from, screen.to, screen.color, ...screen.card.map(({ path }) => path)];
  const page = useFirstPage(entity.name, {
    screen: screen.name,
    search,
    filter: within(calendarFieldsOf(entity, screen), period, app),
    sort: [...screen.sort, screen.from].filter((key, index, keys) => keys.indexOf(key) === index).join(','),
    fields: fields.filter(Boolean).join(','),
    limit: MOST_ENTRIES,
  });

  const records = page.data?.items;
  const entries = useMemo(() => {
    const card = columnsOf(app, entity, screen.card);
    const field = named(entity.fields, screen.color);
    const valueOf = (record: RecordJson): string | null =>
      ((field && cellAt(record, field.name)?.value) ?? null) as string | null;
    const colors = field && colorsFor(field, (records ?? []).map(valueOf).sort(), paletteIndex);
    return (records ?? []).map((record) => {
      const parts = card.map((column) => textOf(column.field, cellAt(record, column.path), app));
      return {
        record,
        text: parts.filter(Boolean).join(' · ') || titleOf(entity, record),
        color: colors?.get(valueOf(record)) ?? 'indigo',
        meaning: field
          ? textOf(field, cellAt(record, field.name), app) || t.listing.without({ label: field.label })
          : null,
      };
    });
  }, [app, entity, screen, records]);

  return { page, entries };
}
