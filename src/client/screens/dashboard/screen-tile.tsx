import { Button } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { formatInteger } from '../../../core/format/numbers.ts';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { BoardView, CalendarView, TableScreenView } from '../../../core/protocol/screens.ts';
import { useFirstPage } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { columnsOf, named, useApp } from '../../model/app.ts';
import { deferred } from '../../ui/deferred.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { RecordsTable } from '../record/records-table.tsx';
import classes from './dashboard.module.css';
import { TileFailure } from './figure-tile.tsx';

const ROWS = 8;

const Board = deferred(async () => (await import('../board/board.tsx')).Board);
const Calendar = deferred(async () => (await import('../calendar/calendar.tsx')).EmbeddedCalendar);

interface ScreenTileProps {
  label: string;
  screen: TableScreenView | BoardView | CalendarView;
}

function Embedded({ label, screen }: ScreenTileProps): ReactElement {
  const entity = named(useApp().entities, screen.entity)!;
  const framed = (content: ReactNode): ReactElement => <div className={classes.window}>{content}</div>;
  switch (screen.type) {
    case 'table':
      return <FirstRows label={label} entity={entity} screen={screen} />;
    case 'board':
      return framed(<Board entity={entity} screen={screen} />);
    case 'calendar':
    case 'timeline':
      return framed(<Calendar entity={entity} screen={screen} />);
  }
}

export function ScreenTile({ label, screen }: ScreenTileProps): ReactNode {
  return (
    <section className={classes.screen} aria-label={label}>
      <div className={classes.head}>
        <h2>{label}</h2>
        <Button
          component={Link}
          href={screen.path}
          variant="subtle"
          aria-label={t.dashboard.part({ figure: t.dashboard.showAll, group: label })}
        >
          {t.dashboard.showAll}
        </Button>
      </div>
      <Embedded label={label} screen={screen} />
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
    limit: ROWS,
    count: true,
  });
  const rest = (page.data?.total ?? 0) - ROWS;
  return (
    <>
      {page.isPending && <SkeletonRows rows={3} columns={columns.length} />}
      {page.data && (
        <RecordsTable opens label={label} entity={entity} columns={columns} records={page.data.items} />
      )}
      {page.error && <TileFailure query={page} />}
      {rest > 0 && <p className={classes.note}>{t.dashboard.leftOut({ count: formatInteger(app, rest) })}</p>}
    </>
  );
}
