import { Button } from '@mantine/core';
import { Inbox, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { TableScreenView } from '../../../core/protocol/screens.ts';
import { EditScreenButton } from '../../builder/screens/triggers.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { deferred } from '../../ui/deferred.tsx';
import { Page } from '../../ui/page.tsx';
import { EmptyState, SkeletonRows } from '../../ui/states.tsx';
import toolbar from '../../ui/toolbar.module.css';
import { usePhone } from '../../ui/use-phone.ts';
import { NewButton } from '../new-button.tsx';
import { sourceOf } from '../report/source.ts';
import { Cards } from './cards.tsx';
import { useEdits } from './edits/use-edits.ts';
import { Grid } from './grid/grid.tsx';
import { ViewsMenu } from './views-menu.tsx';
import { TableToolbar } from './table-toolbar.tsx';
import { ImportButton } from './transfer-buttons.tsx';
import { UnusableFilter } from './unusable-filter.tsx';
import { useTable, type TableState } from './use-table.ts';

const Report = deferred(async () => (await import('../report/report.tsx')).Report);

export function TableScreen({ entity, screen }: { entity: EntityView; screen?: TableScreenView }): ReactNode {
  const table = useTable(entity, screen);
  const edits = useEdits(table);
  const { me } = useApp();
  const Rows = usePhone() ? Cards : Grid;
  const help = screen?.help ?? entity.help;
  const loading = <SkeletonRows rows={12} columns={Math.min(table.columns.length, 5)} />;
  return (
    <Page
      title={table.label}
      help={help}
      actions={
        <>
          {table.view.within && (
            <Button
              variant="subtle"
              className={toolbar.button}
              leftSection={<X size={15} />}
              onClick={() => table.change({ within: null })}
            >
              <span className={toolbar.label}>{t.table.showAll({ plural: entity.plural })}</span>
            </Button>
          )}
          {screen && <EditScreenButton name={screen.name} />}
          {me && <ViewsMenu table={table} />}
          <NewButton entity={entity} />
        </>
      }
    >
      <TableToolbar table={table} />
      {table.unusable.length > 0 ? (
        <UnusableFilter table={table} />
      ) : table.report ? (
        <Report
          source={sourceOf(table, table.report)}
          chart={table.report.form === 'pivot' ? null : table.report.form}
        />
      ) : (
        <Rows table={table} edits={edits} loading={loading} empty={<NoRows table={table} help={help} />} />
      )}
    </Page>
  );
}

function NoRows({ table, help }: { table: TableState; help: string | null }): ReactNode {
  const { entity, selection } = table;
  if (selection.search || selection.filter) {
    return (
      <EmptyState
        icon={SearchX}
        title={t.table.noMatch({ plural: entity.plural })}
        hint={t.table.noMatchHint}
      >
        <Button variant="default" onClick={() => table.change({ search: '', conditions: [], any: false })}>
          {t.table.clearAll}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={Inbox}
      title={t.table.empty({ plural: entity.plural })}
      hint={
        help ??
        t.table.emptyHint({
          plural: entity.plural,
          screen: table.label,
          isWholeTable: entity.plural === table.label,
        })
      }
    >
      <NewButton entity={entity} variant="default" />
      <ImportButton entity={entity} />
    </EmptyState>
  );
}
