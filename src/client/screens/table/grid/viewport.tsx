import { useEffect, useLayoutEffect, useMemo, useState, type FocusEvent, type ReactNode } from 'react';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { useStore } from '../store.ts';
import { totalledColumns } from '../totals.ts';
import type { TableState } from '../use-table.ts';
import { CellContext } from './context.ts';
import classes from './grid.module.css';
import { HeaderRow } from './header.tsx';
import { span, type CellPosition } from './range.ts';
import { Row } from './row.tsx';
import type { GridState } from './grid-state.ts';
import { HEADER_HEIGHT, ROW_HEIGHT } from './sizes.ts';
import { fittingWidths, labelRoom, tracksOf, tracksWithin, type Widths } from './tracks.ts';

/** The columns to draw are chosen anew each time the view has moved this far, and reach as far beyond it. */
const STRIDE = 300;

interface ViewportProps {
  gridState: GridState;
  table: TableState;
  sample: RecordJson[];
  /** Where the cursor was when the person left this table for a record. */
  returnTo: CellPosition | undefined;
}

/** The element that scrolls. It holds all headers, and only the cells that are in or near the view. */
export function Viewport({ gridState, table, sample, returnTo }: ViewportProps): ReactNode {
  const app = useApp();
  const { surface, rows } = gridState;
  const { setViewport } = surface;
  const { entity, columns, outline, order, view } = table;
  const length = useStore(rows, () => rows.layout.length);
  const { first, last, top } = useStore(surface, () => surface.drawn);
  const width = useStore(surface, () => surface.width);
  const stride = useStore(surface, () => Math.floor(surface.left / STRIDE));
  const [resizing, setResizing] = useState<Widths | null>(null);

  const fitting = useMemo(
    () => fittingWidths(columns, sample, app, table.colors),
    [columns, sample, app, table.colors],
  );
  const chosen = JSON.stringify(resizing ?? view.widths);
  const [summed] = totalledColumns(table);
  const firstSummed = table.group && (summed ? columns.indexOf(summed) : columns.length);
  const tracks = useMemo(
    () =>
      tracksOf(
        { columns, pinned: order.pinned, fitting, chosen: JSON.parse(chosen) as Widths, firstSummed },
        width,
      ),
    [columns, order, fitting, chosen, firstSummed, width],
  );
  const drawn = useMemo(
    () => tracksWithin(tracks, (stride - 1) * STRIDE, (stride + 2) * STRIDE + width),
    [tracks, stride, width],
  );
  const context = useMemo(
    () => ({ gridState, table: { entity, columns, colors: table.colors, outline } }),
    [gridState, entity, columns, table.colors, outline],
  );
  useLayoutEffect(() => surface.setTracks(tracks), [surface, tracks]);
  useEffect(() => returnTo && gridState.returnTo(returnTo), [gridState, returnTo]);

  // The scroll bar takes the focus too, and must not lead back to the cursor.
  function onFocus({ target, currentTarget }: FocusEvent): void {
    if (target === currentTarget && target.matches(':focus-visible')) gridState.enter();
  }

  const sizes = {
    '--tracks': tracks.map((track) => `${track.width}px`).join(' '),
    '--row-height': `${ROW_HEIGHT}px`,
    '--header-height': `${HEADER_HEIGHT}px`,
    '--label-room': `${labelRoom(tracks, firstSummed ?? 0)}px`,
    scrollPaddingLeft: tracks.find(({ sticks }) => !sticks)?.left,
  };
  const across = { width: tracks.reduce((sum, track) => sum + track.width, 0) };
  return (
    <div
      ref={setViewport}
      role="grid"
      tabIndex={0}
      aria-label={table.label}
      aria-description={t.keys.hint}
      aria-multiselectable
      aria-rowcount={length + 1}
      aria-colcount={tracks.length}
      className={classes.viewport}
      style={sizes}
      onFocus={onFocus}
    >
      <div role="rowgroup" className={classes.head} style={across}>
        <HeaderRow
          gridState={gridState}
          table={table}
          tracks={tracks}
          drawn={drawn}
          onResizing={setResizing}
        />
      </div>
      <div className={classes.body} style={across}>
        <div role="rowgroup" className={classes.drawn} style={{ top }}>
          <CellContext value={context}>
            {span(first, Math.min(last, length - 1)).map((row) => (
              <Row key={row} row={row} tracks={drawn} />
            ))}
          </CellContext>
        </div>
      </div>
    </div>
  );
}
