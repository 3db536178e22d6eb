import { Button } from '@mantine/core';
import { Table2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { Page } from '../../ui/page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { openPanel } from '../panel/panel-store.ts';
import { preloadPanel } from '../panel/preload.ts';
import { NewTable } from './new-table.tsx';

/** An admin's home page while the app has no table. */
export function FirstTable(): ReactNode {
  const { name, revision } = useApp();
  useEffect(() => void preloadPanel(revision), [revision]);
  return (
    <Page title={name}>
      <EmptyState icon={Table2} title={t.start.firstTable} hint={t.start.firstTableHint}>
        <Button onClick={() => openPanel(<NewTable />)}>{t.start.addFirstTable}</Button>
      </EmptyState>
    </Page>
  );
}
