import { Button } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo, type ReactNode, type RefObject } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { t } from '../../messages/catalogue.ts';
import { named } from '../../model/app.ts';
import { Notice } from '../../ui/notice.tsx';
import { CalendarBar } from './calendar-bar.tsx';
import classes from './calendar.module.css';
import { Legend } from './legend.tsx';
import { NearestEntry } from './nearest-entry.tsx';
import type { CalendarEntry, Entries } from './use-entries.ts';
import { spansOf, type ViewSettings } from './view.ts';

/** What a plain calendar and one by resource are both given. */
export interface ViewProps {
  entity: EntityView;
  screen: CalendarView;
  settings: ViewSettings;
  onChange: (changed: Partial<ViewSettings>) => void;
  search?: string;
  searchBox?: ReactNode;
  /** The heading, which takes the focus when a button that had it goes. */
  title: RefObject<HTMLHeadingElement | null>;
  onOpen: (record: RecordJson) => void;
  onDay: (date: string) => void;
}

interface CalendarBodyProps extends ViewProps, Entries {
  /** What else is read for it. */
  queries?: UseQueryResult[];
  warning?: string | false;
  pager?: ReactNode;
  /** Whether the period may have entries of resources that are not on show. */
  isPartial?: boolean;
  /** Draws the entries that the legend leaves on show. */
  children: (shown: CalendarEntry[]) => ReactNode;
}

/** The bar and the notices above a grid, and the legend below it. */
export function CalendarBody(props: CalendarBodyProps): ReactNode {
  const { entity, screen, page, entries, queries = [], warning, search, title, onChange } = props;
  const { period } = props.settings;
  const colored = named(entity.fields, screen.color);
  const hidden = colored ? props.settings.hidden.join(',') : '';
  const shown = useMemo(() => {
    const keys = hidden.split(',');
    return entries.filter(({ colorKey }) => !keys.includes(colorKey));
  }, [entries, hidden]);
  const failed = [page, ...queries].find(({ error }) => error);
  const retry = (
    <Button variant="default" onClick={() => void failed?.refetch()}>
      {t.common.retry}
    </Button>
  );
  return (
    <>
      <CalendarBar
        period={period}
        spans={spansOf(screen)}
        onPeriod={(next) => onChange({ period: next })}
        title={title}
      >
        {page.data?.items.length === 0 && !page.isPlaceholderData && !props.isPartial && (
          <NearestEntry
            {...{ entity, screen, period, search }}
            onDate={(date) => {
              onChange({ period: { ...period, date } });
              title.current?.focus();
            }}
          />
        )}
        {props.searchBox}
      </CalendarBar>
      {props.pager}
      <div className={classes.notices}>
        {failed && (
          <Notice tone="danger" title={t.failure.title} action={retry}>
            {failed.error!.message}
          </Notice>
        )}
        {page.data?.next && <Notice tone="warning">{t.calendar.tooMany({ shown: entries.length })}</Notice>}
        {warning && <Notice tone="warning">{warning}</Notice>}
      </div>
      <div className={classes.grid} aria-busy={page.isPending || page.isPlaceholderData}>
        {props.children(shown)}
      </div>
      {colored && (
        <Legend
          label={colored.label}
          entries={entries}
          hidden={props.settings.hidden}
          onChange={(keys) => onChange({ hidden: keys })}
        />
      )}
    </>
  );
}
