import { memo, type ReactNode } from 'react';
import { ruleFor, tinted } from '../../listing/color-marks.tsx';
import { useStore } from '../store.ts';
import { Cell, type Mark } from './cell.tsx';
import { useCellGrid } from './context.ts';
import classes from './grid.module.css';
import { GroupHeading, isRecord } from './layout.ts';
import { covers, isSingle, type Range, type CellPosition } from './range.ts';
import type { Track } from './tracks.ts';

function markOf(range: Range | null, cellPosition: CellPosition): Mark {
  if (!range || !covers(range, cellPosition)) return undefined;
  return isSingle({ cursor: range.cursor, corner: cellPosition }) ? 'cursor' : 'range';
}

/** Reads its content from the grid state by its position, and renders again only when that content changes. */
export const Row = memo(function Row({ row, tracks }: { row: number; tracks: Track[] }): ReactNode {
  const { gridState, table } = useCellGrid();
  const { rows, edits, rowSelection } = gridState;
  const line = useStore(rows, () => rows.layout.at(row));
  const record = useStore(edits, () => (isRecord(line) ? edits.latest(line) : undefined));
  const draft = useStore(edits, () => record && edits.draftOf(record));
  const ticked = useStore(rowSelection, () => record !== undefined && rowSelection.has(record));
  const range = useStore(gridState, () =>
    gridState.range && covers(gridState.range, { row, column: gridState.cursor.column })
      ? gridState.range
      : null,
  );
  const outside = useStore(rows, () => record !== undefined && rows.outside.has(record.id));
  // The reply to a save has no colours, so they are those of the listed record.
  const listed = isRecord(line) ? line : undefined;
  const stuck = draft !== undefined && draft.problems.length > 0;
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      className={classes.row}
      data-row={row}
      {...tinted(ruleFor(table.colors, listed))}
      data-kind={line instanceof GroupHeading ? 'heading' : stuck ? 'draft' : ticked ? 'ticked' : undefined}
    >
      {tracks.map((track) => (
        <Cell
          key={track.path}
          row={row}
          track={track}
          line={record ?? line}
          place={track.column === 0 && isRecord(line) ? line._outline : undefined}
          colored={listed?._colors?.length ? listed : undefined}
          draft={draft}
          ticked={ticked}
          outside={outside}
          mark={markOf(range, { row, column: track.column })}
        />
      ))}
    </div>
  );
});
