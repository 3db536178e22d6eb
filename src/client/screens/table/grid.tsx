import { Anchor, Box } from '@mantine/core';
import type {
  CellKeyDownEvent,
  FullWidthCellKeyDownEvent,
  GridApi,
  SortChangedEvent,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { useFirstPage, type FirstPage } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { Notice } from '../../ui/notice.tsx';
import { Failed } from '../../ui/states.tsx';
import { opensRow } from '../row-cell.tsx';
import { gridColumns } from './grid-columns.tsx';
import { GRID_MODULES, GRID_THEME } from './grid-setup.ts';
import classes from './grid.module.css';
import type { RowsProps } from './rows-props.ts';
import { useGridRows } from './use-grid-rows.ts';
import { PAGE_SIZE, useTableTotals, type Table } from './use-table.ts';

/** The row that had the focus, by the table's URL, so that Back returns to it. */
const lastFocused = new Map<string, number>();

const leaveGrid = (): false => false;

export function Grid({ table, loading, empty }: RowsProps): ReactNode {
  const { data, dataUpdatedAt, error, refetch } = useFirstPage(table.entity.name, table.query);
  if (!data) return error ? <Failed error={error} onRetry={refetch} /> : loading;
  return data.items.length === 0 ? empty : <LoadedGrid table={table} first={data} loadedAt={dataUpdatedAt} />;
}

function LoadedGrid({
  table,
  first,
  loadedAt,
}: {
  table: Table;
  first: FirstPage;
  loadedAt: number;
}): ReactNode {
  const region = useApp();
  const [, navigate] = useLocation();
  const [api, setApi] = useState<GridApi<RecordJson> | null>(null);
  const { entity, columns } = table;
  const totals = useTableTotals(table);
  const total = totals.isPlaceholderData ? undefined : totals.data?.count;
  const rows = useGridRows(api, entity.name, first, loadedAt, total);
  const [returnTo] = useState(() => lastFocused.get(location.href));

  const sort = table.query.sort ?? '';
  const columnDefs = useMemo(
    () => gridColumns({ entity, columns, sort: sort.split(','), sample: first.items, region }),
    [entity, columns, sort, first, region],
  );

  function open(record: RecordJson | undefined): void {
    if (record) navigate(paths.record(entity.name, record.id));
  }

  function onCellKeyDown({
    event,
    data,
  }: CellKeyDownEvent<RecordJson> | FullWidthCellKeyDownEvent<RecordJson>): void {
    if (event instanceof KeyboardEvent && event.key === 'Enter') open(data);
  }

  function onSortChanged({ source, api }: SortChangedEvent<RecordJson>): void {
    if (source !== 'uiColumnSorted') return;
    const keys = api
      .getColumnState()
      .filter((state) => state.sort)
      .sort((a, b) => (a.sortIndex ?? 0) - (b.sortIndex ?? 0))
      .map((state) => (state.sort === 'desc' ? '-' : '') + state.colId);
    table.change({ sort: keys.length === 0 && table.view.sort ? null : keys });
  }

  return (
    <>
      {rows.failed && (
        <Box p="xs">
          <Notice
            tone="danger"
            action={
              <Anchor component="button" size="sm" onClick={rows.retry}>
                {t.common.retry}
              </Anchor>
            }
          >
            {t.table.rowsFailed}
          </Notice>
        </Box>
      )}
      <div className={classes.grid}>
        <AgGridReact<RecordJson>
          modules={GRID_MODULES}
          theme={GRID_THEME}
          rowModelType="infinite"
          columnDefs={columnDefs}
          cacheBlockSize={PAGE_SIZE}
          maxBlocksInCache={30}
          blockLoadDebounceMillis={40}
          animateRows={false}
          suppressMovableColumns
          tabToNextCell={leaveGrid}
          onGridReady={(event) => setApi(event.api)}
          onFirstDataRendered={(event) =>
            returnTo !== undefined && returnToRow(event.api, returnTo, columns[0]?.path)
          }
          onRowClicked={({ event, data }) => opensRow(event?.target) && open(data)}
          onCellFocused={({ rowIndex }) => rowIndex !== null && lastFocused.set(location.href, rowIndex)}
          onCellKeyDown={onCellKeyDown}
          onSortChanged={onSortChanged}
        />
      </div>
    </>
  );
}

function returnToRow(api: GridApi<RecordJson>, row: number, column: string | undefined): void {
  lastFocused.delete(location.href);
  if (column === undefined || row >= api.getDisplayedRowCount()) return;
  api.ensureIndexVisible(row, 'middle');
  api.setFocusedCell(row, column);
}
