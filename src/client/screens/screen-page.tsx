import type { ReactElement, ReactNode } from 'react';
import type { ScreenView } from '../../core/protocol/screens.ts';
import { named, useApp } from '../model/app.ts';
import { deferred } from '../ui/deferred.tsx';
import { LoadingPage, NotFoundPage } from './placeholders.tsx';
import { TableScreen } from './table/table-screen.tsx';

const loading = (): ReactNode => <LoadingPage />;

const BoardScreen = deferred(async () => (await import('./board/board-screen.tsx')).BoardScreen, loading);
const CalendarScreen = deferred(
  async () => (await import('./calendar/calendar-screen.tsx')).CalendarScreen,
  loading,
);
const DashboardScreen = deferred(
  async () => (await import('./dashboard/dashboard-screen.tsx')).DashboardScreen,
  loading,
);
const PivotScreen = deferred(async () => (await import('./report/pivot-screen.tsx')).PivotScreen, loading);
const FormScreen = deferred(async () => (await import('./form-screen/form-screen.tsx')).FormScreen);

/** A screen of the app's menu, whatever its type. */
export function ScreenPage({ screen }: { screen: ScreenView }): ReactElement {
  const app = useApp();
  if (screen.type === 'dashboard') return <DashboardScreen screen={screen} />;
  const entity = named(app.entities, screen.entity);
  if (!entity) return <NotFoundPage />;
  switch (screen.type) {
    case 'table':
      return <TableScreen entity={entity} screen={screen} />;
    case 'board':
      return <BoardScreen entity={entity} screen={screen} />;
    case 'calendar':
    case 'timeline':
      return <CalendarScreen entity={entity} screen={screen} />;
    case 'pivot':
      return <PivotScreen entity={entity} screen={screen} />;
    case 'form':
      return <FormScreen entity={entity} screen={screen} />;
  }
}
