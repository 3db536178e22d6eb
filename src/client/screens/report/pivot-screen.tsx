import { useMemo, type ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { PivotView } from '../../../core/protocol/screens.ts';
import { EditScreenButton } from '../../builder/screens/triggers.tsx';
import { Page } from '../../ui/page.tsx';
import { Toolbar, ToolbarEnd } from '../../ui/toolbar.tsx';
import { SearchAndFilter } from '../table/table-toolbar.tsx';
import { UnusableFilter } from '../table/unusable-filter.tsx';
import { useTable } from '../table/use-table.ts';
import { PivotExport } from './pivot-export.tsx';
import { Report } from './report.tsx';
import { sourceOf } from './source.ts';

/** It is searched and filtered as a table is. */
export function PivotScreen({ entity, screen }: { entity: EntityView; screen: PivotView }): ReactNode {
  const asTable = useMemo(
    () => ({ ...screen, type: 'table' as const, colors: null, columns: entity.columns, sort: [] }),
    [entity, screen],
  );
  const table = useTable(entity, asTable);
  const source = sourceOf(table, null);
  const isUnusable = table.unusable.length > 0;
  return (
    <Page title={screen.label} help={screen.help} actions={<EditScreenButton name={screen.name} />}>
      <Toolbar>
        <SearchAndFilter table={table} />
        <ToolbarEnd>
          <PivotExport source={source} disabled={isUnusable} />
        </ToolbarEnd>
      </Toolbar>
      {isUnusable ? <UnusableFilter table={table} /> : <Report source={source} chart={screen.chart} />}
    </Page>
  );
}
