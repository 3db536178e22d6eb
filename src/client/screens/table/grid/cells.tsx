import type { GridApi, IDatasource } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useMemo, type ReactNode } from 'react';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { STYLE_NONCE } from '../../../ui/style-nonce.ts';
import { PAGE_SIZE } from '../limits.ts';
import type { Table } from '../use-table.ts';
import { arrangementOf, gridColumns, type Arrangement } from './columns.ts';
import { CellContext, GridContext } from './context.ts';
import type { Spot } from './range.ts';
import { GRID_MODULES, GRID_THEME, ROW_BUFFER } from './setup.ts';
import type { Sheet } from './sheet.ts';

const BLANK_ROWS = Array.from({ length: PAGE_SIZE }, () => ({}));
const leaveGrid = (): false => false;

interface CellsProps {
  sheet: Sheet;
  table: Table;
  sample: RecordJson[];
  /** Where the cursor was when the person left this table for a record. */
  returnTo: Spot | undefined;
}

/** The grid library scrolls, and lets columns be dragged. Its rows are blanks, one for each row of the sheet. */
export function Cells({ sheet, table, sample, returnTo }: CellsProps): ReactNode {
  const app = useApp();
  const { entity, columns, order, sort, view } = table;
  const arrangement = JSON.stringify({
    sort,
    pinned: order.pinned,
    widths: view.widths,
  } satisfies Arrangement);
  const columnDefs = useMemo(
    () => gridColumns(columns, JSON.parse(arrangement) as Arrangement, sample, app),
    [columns, arrangement, sample, app],
  );
  const datasource = useMemo(
    (): IDatasource => ({
      getRows: (params) => params.successCallback(BLANK_ROWS, sheet.rows.layout.length),
    }),
    [sheet],
  );
  const context = useMemo(() => ({ sheet, table }), [sheet, table]);
  const cellContext = useMemo(
    () => ({ sheet, table: { entity, columns, order } }),
    [sheet, entity, columns, order],
  );
  const arranged = (api: GridApi): ReturnType<typeof arrangementOf> => arrangementOf(api.getColumnState());

  function onColumnsDragged({ api }: { api: GridApi }): void {
    const { columns: paths, pinned } = arranged(api);
    if (JSON.stringify({ columns: paths, pinned }) !== JSON.stringify(sheet.table.order))
      sheet.table.change({ columns: paths, pinned });
  }

  return (
    <GridContext value={context}>
      <CellContext value={cellContext}>
        <AgGridReact
          modules={GRID_MODULES}
          theme={GRID_THEME}
          styleNonce={STYLE_NONCE}
          rowBuffer={ROW_BUFFER}
          rowModelType="infinite"
          datasource={datasource}
          columnDefs={columnDefs}
          cacheBlockSize={PAGE_SIZE}
          maxBlocksInCache={10}
          infiniteInitialRowCount={sheet.rows.layout.length}
          animateRows={false}
          suppressCellFocus
          suppressDragLeaveHidesColumns
          suppressNoRowsOverlay
          tabToNextHeader={leaveGrid}
          onGridReady={({ api }) => {
            sheet.surface.attach(api);
            api.setGridAriaProperty('label', table.label);
            api.setGridAriaProperty('description', t.keys.hint);
            api.setGridAriaProperty('multiselectable', 'true');
            api.setRowCount(sheet.rows.layout.length, true);
          }}
          onFirstDataRendered={() => returnTo && sheet.returnTo(returnTo)}
          onViewportChanged={({ firstRow, lastRow }) => sheet.rows.watch(firstRow, lastRow)}
          onSortChanged={({ source, api }) => {
            const keys = arranged(api).sort;
            if (source === 'uiColumnSorted')
              table.change({ sort: keys.length === 0 && view.sort ? null : keys });
          }}
          onColumnResized={({ source, finished, api }) =>
            finished &&
            source === 'uiColumnResized' &&
            table.change({ widths: { ...view.widths, ...arranged(api).widths } })
          }
          onColumnMoved={(event) =>
            event.finished && event.source === 'uiColumnMoved' && onColumnsDragged(event)
          }
          onDragStopped={onColumnsDragged}
        />
      </CellContext>
    </GridContext>
  );
}
