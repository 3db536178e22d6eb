import { Anchor, Box } from '@mantine/core';
import { EyeOff } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { t } from '../../../messages/catalogue.ts';
import { isAdmin, useApp } from '../../../model/app.ts';
import { Notice } from '../../../ui/notice.tsx';
import { Failed } from '../../../ui/states.tsx';
import { ColorLegend } from '../../listing/color-marks.tsx';
import { BulkBar } from '../bulk/deferred-bar.ts';
import { RowDialog } from '../edits/deferred-dialog.ts';
import { DraftsBar } from '../edits/drafts-bar.tsx';
import type { RowsProps } from '../rows-props.ts';
import { useStore } from '../store.ts';
import { TableFooter } from '../table-footer.tsx';
import table from '../table.module.css';
import { AddFieldButton } from './add-field-button.tsx';
import { Editor } from './editor.tsx';
import classes from './grid.module.css';
import { onGridKey } from './keys.ts';
import { onGridClick, onGridDoubleClick, onGridMouseDown } from './mouse.ts';
import { covers, only, type CellPosition } from './range.ts';
import type { GridState } from './grid-state.ts';
import { Status } from './status.tsx';
import { positionOf } from './surface.ts';
import { CursorPermissions, useRowSource, useGridState } from './use-grid-state.ts';
import { Viewport } from './viewport.tsx';

/** Where the cursor was, by the table's URL, so that Back returns to it. */
const lastCursors = new Map<string, CellPosition>();

export function Grid({ table: shown, edits, loading, empty }: RowsProps): ReactNode {
  const app = useApp();
  const gridState = useGridState(shown, edits);
  const { rows, rowSelection } = gridState;
  const { setFrame } = gridState.surface;
  const { error, retry } = useRowSource(gridState, shown);
  const sample = useStore(rows, () => rows.sample);
  const current = useStore(rows, () => rows.current);
  const isEmpty = useStore(rows, () => rows.layout.listedEnd + rows.layout.added.length === 0);
  const outside = useStore(rows, () => rows.outside.size);
  const everTicked = useStore(rowSelection, () => rowSelection.used);
  const [returnTo] = useState(() => lastCursors.get(location.href));
  useEffect(() => {
    lastCursors.delete(location.href);
    return gridState.subscribe(() => gridState.range && lastCursors.set(location.href, gridState.cursor));
  }, [gridState]);

  const failed = error !== null && !current;
  // An empty table keeps its row for adding, so that records can be typed or pasted into it.
  const bare =
    isEmpty && (!shown.entity.can.create || Boolean(shown.selection.search || shown.selection.filter));
  return (
    <>
      <div className={table.rows}>
        {failed ? <Failed error={error} onRetry={retry} /> : !sample && loading}
        {error && !failed && (
          <Box p="xs">
            <Notice
              tone="danger"
              action={
                <Anchor component="button" size="sm" onClick={retry}>
                  {t.common.retry}
                </Anchor>
              }
            >
              {t.table.rowsFailed} {error.message}
            </Notice>
          </Box>
        )}
        {sample && (
          <div
            ref={setFrame}
            className={classes.grid}
            tabIndex={-1}
            data-empty={isEmpty || undefined}
            data-hidden={failed || bare || undefined}
            onKeyDownCapture={(event) => onGridKey(gridState, event)}
            onMouseDown={(event) => onGridMouseDown(gridState, event)}
            onClickCapture={(event) => onGridClick(gridState, event)}
            onDoubleClick={(event) => onGridDoubleClick(gridState, event)}
            onFocus={({ target }) => {
              const cellPosition = positionOf(target);
              if (cellPosition && !(gridState.range && covers(only(gridState.cursor), cellPosition)))
                gridState.select(only(cellPosition), null);
            }}
          >
            <span data-exit="before" tabIndex={-1} />
            <Viewport gridState={gridState} table={shown} sample={sample} returnTo={returnTo} />
            <Overlays gridState={gridState} />
            <span data-exit="after" tabIndex={-1} />
            {isAdmin(app) && <AddFieldButton gridState={gridState} table={shown} />}
          </div>
        )}
        {sample && isEmpty && !failed && empty}
      </div>
      {outside > 0 && (
        <Box p="xs">
          <Notice icon={EyeOff}>{t.grid.outsideRows({ count: outside })}</Notice>
        </Box>
      )}
      <CursorPermissions gridState={gridState} />
      {everTicked && <SelectedRows gridState={gridState} />}
      <DraftsBar
        edits={edits}
        onReview={(record) => gridState.showDialog(record)}
        onDone={() => gridState.focus()}
      />
      {!isEmpty && <ColorLegend colors={shown.colors} paths={shown.columns.map(({ path }) => path)} />}
      <TableFooter table={shown}>
        <Status gridState={gridState} />
      </TableFooter>
    </>
  );
}

function SelectedRows({ gridState }: { gridState: GridState }): ReactNode {
  const { rowSelection, rows, edits } = gridState;
  useStore(rowSelection, () => rowSelection.records);
  useStore(rows, () => rows.layout);
  return (
    <BulkBar
      edits={edits}
      seen={rowSelection.seen()}
      onDeselect={(ids) => rowSelection.untick(ids)}
      onLeave={() => gridState.focus()}
    />
  );
}

function Overlays({ gridState }: { gridState: GridState }): ReactNode {
  const editing = useStore(gridState, () => gridState.editing);
  const dialog = useStore(gridState, () => gridState.dialog);
  return (
    <>
      {editing && (
        <Editor key={`${editing.record.id} ${editing.column.path}`} gridState={gridState} editing={editing} />
      )}
      {dialog && <RowDialog edits={gridState.edits} {...dialog} onClose={() => gridState.showDialog(null)} />}
    </>
  );
}
