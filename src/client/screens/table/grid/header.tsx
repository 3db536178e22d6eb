import { ArrowDown, ArrowUp } from 'lucide-react';
import { useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { sortPath } from '../../../../core/protocol/table-view.ts';
import { FIELD_UIS, isFigure } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import type { Column } from '../../../model/app.ts';
import { movedOnto } from '../column-order.ts';
import { useStore } from '../store.ts';
import type { TableState } from '../use-table.ts';
import { ColumnMenu } from './column-menu.tsx';
import grid from './grid.module.css';
import { cycleSort, keepWidths, onHeaderKey, returnFromMenu } from './header-commands.ts';
import classes from './header.module.css';
import type { GridState } from './grid-state.ts';
import { placement, withWidth, type Track, type Widths } from './tracks.ts';

interface HeaderRowProps {
  gridState: GridState;
  table: TableState;
  tracks: Track[];
  drawn: Track[];
  /** Is told the widths while an edge is being dragged. */
  onResizing: (widths: Widths | null) => void;
}

export function HeaderRow({ gridState, table, tracks, drawn, onResizing }: HeaderRowProps): ReactNode {
  const [menuOf, setMenuOf] = useState<string | null>(null);
  const [drag, setDrag] = useState<{ from: Track; over?: Track } | null>(null);

  function closeMenu(track: Track): void {
    setMenuOf((held) => (held === track.path ? null : held));
    requestAnimationFrame(() => returnFromMenu(gridState, track));
  }

  function header(track: Track): ReactNode {
    const { path } = track;
    const column = table.columns[track.column];
    const sortKey = table.sort.find((key) => sortPath(key) === path);
    const isTarget = drag?.over?.path === path && drag.from.path !== path;
    return (
      <div
        key={path}
        role="columnheader"
        tabIndex={-1}
        aria-label={column?.label ?? t.grid.rows}
        aria-sort={sortKey === undefined ? undefined : sortKey === path ? 'ascending' : 'descending'}
        className={classes.header}
        data-figure={(column && isFigure(column.field)) || undefined}
        data-drop={isTarget ? (drag.from.column < track.column ? 'after' : 'before') : undefined}
        {...placement(track)}
        onKeyDown={(event) => onHeaderKey(gridState, track, event, () => setMenuOf(path))}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenuOf(path);
        }}
        onDragOver={(event) => {
          if (!drag || !column) return;
          event.preventDefault();
          if (drag.over !== track) setDrag({ ...drag, over: track });
        }}
        onDragLeave={() => setDrag((held) => (held?.over === track ? { from: held.from } : held))}
        onDrop={(event) => {
          event.preventDefault();
          setDrag(null);
          if (drag && drag.from.path !== path) table.change(movedOnto(table.order, drag.from.path, path));
        }}
      >
        {!column && <SelectAll gridState={gridState} />}
        {column && (
          <Label table={table} column={column} onDrag={(on) => setDrag(on ? { from: track } : null)} />
        )}
        {column && (drawn.includes(track) || menuOf === path) && (
          <ColumnMenu
            table={table}
            column={column}
            opened={menuOf === path}
            onChange={(opened) => (opened ? setMenuOf(path) : closeMenu(track))}
            onPanel={() => gridState.surface.keepInView(track.column)}
          />
        )}
        {column && <Edge table={table} tracks={tracks} track={track} onResizing={onResizing} />}
      </div>
    );
  }

  return (
    <div role="row" aria-rowindex={1} className={classes.row}>
      {tracks.map(header)}
    </div>
  );
}

function SelectAll({ gridState: { rowSelection, rows } }: { gridState: GridState }): ReactNode {
  const count = useStore(rowSelection, () => rowSelection.records.size);
  const all = useStore(rows, () => rows.layout.sections.reduce((sum, section) => sum + section.count, 0));
  return (
    <div className={classes.tickAll} onClick={() => rowSelection.toggleAll()}>
      <span
        className={grid.tick}
        role="checkbox"
        aria-checked={count > 0 && (count >= all || 'mixed')}
        aria-label={t.grid.selectAll}
      />
    </div>
  );
}

interface LabelProps {
  table: TableState;
  column: Column;
  onDrag: (dragging: boolean) => void;
}

function Label({ table, column, onDrag }: LabelProps): ReactNode {
  const { path, label, field } = column;
  const Icon = FIELD_UIS[field.type].icon;
  const sortKey = table.sort.find((key) => sortPath(key) === path);
  const SortIcon = sortKey === path ? ArrowUp : ArrowDown;
  return (
    <div
      draggable
      className={classes.label}
      title={field.help}
      onClick={({ shiftKey }) => cycleSort(table, column, shiftKey)}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.effectAllowed = 'move';
        // Not every browser starts a drag that carries nothing.
        dataTransfer.setData('application/x-column', path);
        onDrag(true);
      }}
      onDragEnd={() => onDrag(false)}
    >
      <Icon size={13} />
      <span>{label}</span>
      {sortKey && <SortIcon size={13} color="var(--accent-text)" />}
    </div>
  );
}

type EdgeProps = Pick<HeaderRowProps, 'table' | 'tracks' | 'onResizing'> & { track: Track };

function Edge({ table, tracks, track, onResizing }: EdgeProps): ReactNode {
  const held = useRef<{ x: number; width: number; widths?: Widths } | null>(null);

  function begin(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    held.current = { x: event.clientX, width: track.width };
  }

  function move({ clientX }: PointerEvent): void {
    const from = held.current;
    if (from) onResizing((from.widths = withWidth(tracks, track, from.width + clientX - from.x)));
  }

  function end(): void {
    if (held.current?.widths) keepWidths(table, held.current.widths);
    held.current = null;
    onResizing(null);
  }

  return (
    <div className={classes.edge} onPointerDown={begin} onPointerMove={move} onLostPointerCapture={end} />
  );
}
