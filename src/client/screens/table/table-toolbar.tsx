import { ArrowUpDown, ChartColumn, Columns3, ListFilter, Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { reportWords, t } from '../../messages/catalogue.ts';
import { SearchBox } from '../../ui/search-box.tsx';
import { Toolbar, ToolbarEnd, ToolbarPanel } from '../../ui/toolbar.tsx';
import { PivotExport } from '../report/pivot-export.tsx';
import { ReportPanel } from '../report/report-panel.tsx';
import { sourceOf } from '../report/source.ts';
import { ColumnsPanel } from './columns-panel.tsx';
import { FilterPanel } from './filter-panel.tsx';
import { GroupPanel } from './group-panel.tsx';
import { SortPanel } from './sort-panel.tsx';
import { ExportMenu, ImportButton } from './transfer-buttons.tsx';
import type { TableState } from './use-table.ts';

export function SearchAndFilter({ table }: { table: TableState }): ReactNode {
  const { view } = table;
  return (
    <>
      <SearchBox
        value={view.search}
        onChange={(search) => table.change({ search }, { replace: view.search !== '' && search !== '' })}
      />
      <ToolbarPanel icon={ListFilter} label={t.table.filter} active={table.filters} width={680}>
        <FilterPanel table={table} />
      </ToolbarPanel>
    </>
  );
}

function Arrangement({ table }: { table: TableState }): ReactNode {
  const { view } = table;
  return (
    <>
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
    </>
  );
}

export function TableToolbar({ table }: { table: TableState }): ReactNode {
  const { report } = table;
  return (
    <Toolbar>
      <SearchAndFilter table={table} />
      {!report && <Arrangement table={table} />}
      <ToolbarEnd>
        <ToolbarPanel
          icon={ChartColumn}
          label={reportWords.panel.title}
          active={report ? 1 : 0}
          width={380}
          alignEnd
        >
          <ReportPanel table={table} />
        </ToolbarPanel>
        <ImportButton entity={table.entity} inToolbar />
        {report ? (
          <PivotExport source={sourceOf(table, report)} disabled={table.unusable.length > 0} />
        ) : (
          <ExportMenu table={table} />
        )}
      </ToolbarEnd>
    </Toolbar>
  );
}
