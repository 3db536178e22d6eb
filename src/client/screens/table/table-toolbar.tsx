import { ArrowUpDown, Columns3, ListFilter, Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { SearchBox } from '../../ui/search-box.tsx';
import { Toolbar, ToolbarEnd, ToolbarPanel } from '../../ui/toolbar.tsx';
import { ColumnsPanel } from './columns-panel.tsx';
import { FilterPanel } from './filter-panel.tsx';
import { GroupPanel } from './group-panel.tsx';
import { SortPanel } from './sort-panel.tsx';
import { ExportMenu, ImportButton } from './transfer-buttons.tsx';
import type { TableState } from './use-table.ts';

export function TableToolbar({ table }: { table: TableState }): ReactNode {
  const { view } = table;
  return (
    <Toolbar>
      <SearchBox
        value={view.search}
        onChange={(search) => table.change({ search }, { replace: view.search !== '' && search !== '' })}
      />
      <ToolbarPanel icon={ListFilter} label={t.table.filter} active={table.filters} width={680}>
        <FilterPanel table={table} />
      </ToolbarPanel>
      <ToolbarPanel
        icon={ArrowUpDown}
        label={t.table.sort}
        active={view.sort ? table.sort.length : 0}
        width={400}
      >
        <SortPanel table={table} />
      </ToolbarPanel>
      <ToolbarPanel icon={Rows3} label={t.group.title} active={table.group ? 1 : 0} width={300}>
        <GroupPanel table={table} />
      </ToolbarPanel>
      <ToolbarPanel
        icon={Columns3}
        label={t.table.columns}
        active={view.columns ? table.columns.length : 0}
        width={320}
      >
        <ColumnsPanel table={table} />
      </ToolbarPanel>
      <ToolbarEnd>
        <ImportButton entity={table.entity} inToolbar />
        <ExportMenu table={table} />
      </ToolbarEnd>
    </Toolbar>
  );
}
