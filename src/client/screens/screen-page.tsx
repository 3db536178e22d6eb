import type { ReactNode } from 'react';
import type { ScreenView } from '../../core/protocol/screens.ts';
import { named, useApp } from '../model/app.ts';
import { deferred } from '../ui/deferred.tsx';
import { LoadingPage, NotFoundPage } from './placeholders.tsx';

export const TableScreen = deferred(
  async () => (await import('./table/table-screen.tsx')).TableScreen,
  () => <LoadingPage />,
);

/** A screen of the app's menu, whatever its type. */
export function ScreenPage({ screen }: { screen: ScreenView }): ReactNode {
  const app = useApp();
  const entity = screen.type === 'table' && named(app.entities, screen.entity);
  return entity ? <TableScreen entity={entity} screen={screen} /> : <NotFoundPage />;
}
