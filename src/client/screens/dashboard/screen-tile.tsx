import { Button } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { formatInteger } from '../../../core/format/numbers.ts';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { BoardView, CalendarView, PivotView, TableScreenView } from '../../../core/protocol/screens.ts';
import { narrowed } from '../../../core/protocol/selection.ts';
import { useFirstPage } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { columnsOf, named, useApp } from '../../model/app.ts';
import { deferred } from '../../ui/deferred.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { ColorLegend } from '../listing/color-marks.tsx';
import { RecordsTable } from '../record/records-table.tsx';
import { Report } from '../report/report.tsx';
import classes from './dashboard.module.css';
import { IgnoredFilters, TileFailure } from './figure-tile.tsx';
import { pivotSource, type TileFilter } from './filters.ts';

const ROWS = 8;

const Board = deferred(async () => (await import('../board/board.tsx')).Board);
const Calendar = deferred(async () => (await import('../calendar/calendar.tsx')).EmbeddedCalendar);

interface ScreenTileProps {
  label: string;
  screen: TableScreenView | BoardView | CalendarView | PivotView;
  filtered: TileFilter;
}

function Embedded({ label, screen, filtered }: ScreenTileProps): ReactElement {
  const entity = named(useApp().entities, screen.entity)!;
  const framed = (content: ReactNode): ReactElement => <div className={classes.window}>{content}</div>;
  const name = filtered.filter ? narrowed(screen.name, filtered.filter) : screen.name;
  switch (screen.type) {
    case 'pivot':
      return <Report isEmbedded source={pivotSource(screen, filtered)} chart={screen.chart} />;
    case 'table':
      return <FirstRows label={label} entity={entity} screen={{ ...screen, name }} />;
    case 'board':
      return framed(<Board entity={entity} screen={{ ...screen, name }} />);
    case 'calendar':
    case 'timeline':
      // A resource may be taken by an entry that the filters leave out.
      return framed(
        <Calendar
          entity={entity}
          screen={{ ...screen, name, complete: screen.complete && !filtered.filter }}
        />,
      );
  }
}

export function ScreenTile({ label, screen, filtered }: ScreenTileProps): ReactNode {
  const takesFilters = screen.type === 'table' || screen.type === 'pivot';
  return (
    <section className={classes.screen} aria-label={label}>
      <div className={classes.head}>
        <h2>{label}</h2>
        <Button
          component={Link}
          href={screen.path + (takesFilters ? filtered.kept : '')}
          variant="subtle"
          aria-label={t.dashboard.part({ figure: t.dashboard.showAll, group: label })}
        >
          {t.dashboard.showAll}
        </Button>
      </div>
      <Embedded label={label} screen={screen} filtered={filtered} />
      <IgnoredFilters filtered={filtered} />
    </section>
  );
}

function FirstRows({
  label,
  entity,
  screen,
}: {
  label: string;
  entity: EntityView;
  screen: TableScreenView;
}): ReactNode {
  const app = useApp();
  const columns = columnsOf(app, entity, screen.columns);
  const page = useFirstPage(entity.name, {
    screen: screen.name,
    sort: screen.sort.join(','),
    fields: columns.map(({ path }) => path).join(','),
    colors: screen.colors?.name,
    limit: ROWS,
    count: true,
  });
  const rest = (page.data?.total ?? 0) - ROWS;
  return (
    <>
      {page.isPending && <SkeletonRows rows={3} columns={columns.length} />}
      {page.data && (
        <RecordsTable
          opens
          label={label}
          entity={entity}
          columns={columns}
          records={page.data.items}
          colors={screen.colors}
        />
      )}
      {page.data?.items.some(({ _colors }) => _colors?.length) && (
        <ColorLegend isBare colors={screen.colors} paths={columns.map(({ path }) => path)} />
      )}
      {page.error && <TileFailure query={page} />}
      {rest > 0 && <p className={classes.note}>{t.dashboard.leftOut({ count: formatInteger(app, rest) })}</p>}
    </>
  );
}
