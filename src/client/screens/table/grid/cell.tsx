import { ChevronRight, CircleAlert, EyeOff, Maximize2, Plus } from 'lucide-react';
import { memo, useLayoutEffect, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { OutlinePlace, RecordJson } from '../../../../core/protocol/records.ts';
import { faultOf, valueOf } from '../../../fields/checks.ts';
import { isFigure, Value } from '../../../fields/registry.tsx';
import { reportWords, t } from '../../../messages/catalogue.ts';
import { useApp, type Column } from '../../../model/app.ts';
import { paths } from '../../../model/paths.ts';
import { own } from '../../../model/values.ts';
import { ColorMark, ruleFor, tinted } from '../../listing/color-marks.tsx';
import { RowCell } from '../../row-cell.tsx';
import { clipboardText, unmarked } from '../clipboard/cell-text.ts';
import { isNew, rowTitle, type RowDraft } from '../edits/drafts.ts';
import { GroupLabel } from '../group-label.tsx';
import { OutlineToggle } from '../outline-toggle.tsx';
import { totalIn, totalText } from '../totals.ts';
import { useCellGrid } from './context.ts';
import classes from './grid.module.css';
import { ADD_LINE, GroupHeading, type GridLine } from './layout.ts';
import { positionKey } from './surface.ts';
import { placement, type Track } from './tracks.ts';

export type Mark = 'cursor' | 'range' | undefined;

interface CellProps {
  row: number;
  track: Track;
  line: GridLine;
  /** For the first cell of a row in an outline. */
  place: OutlinePlace | undefined;
  /** The record as it was listed, if any of the screen's colours holds for it. */
  colored: RecordJson | undefined;
  draft: RowDraft | undefined;
  ticked: boolean;
  /** Whether the row was added here and does not belong to the view. */
  outside: boolean;
  mark: Mark;
}

export const Cell = memo(function Cell({
  row,
  track,
  line,
  place,
  colored,
  draft,
  ticked,
  outside,
  mark,
}: CellProps): ReactNode {
  const { gridState, table } = useCellGrid();
  const element = useRef<HTMLDivElement>(null);
  const column = table.columns[track.column];
  const leads = track.column === 0;
  const holdsLabel = leads && line instanceof GroupHeading && !totalIn(line.group.figures, track.path);
  const rowRule = leads ? ruleFor(table.colors, colored) : undefined;
  const cellRule = column && ruleFor(table.colors, colored, column.path);
  const tint = tinted(cellRule);
  const placed = placement(holdsLabel ? { ...track, sticks: track.sticks || true } : track);
  const problems = draft?.problems ?? [];
  const message =
    problems
      .filter(({ field }) => !column || field === column.path)
      .map((problem) => problem.message)
      .join(' ') || undefined;

  // The focus passes between the cursor's cell and the frame, as the cell comes and goes.
  useLayoutEffect(() => {
    const [cell, { surface }] = [element.current, gridState];
    if (mark === 'cursor' && surface.hasFocus) cell?.focus({ preventScroll: true });
    return () => {
      if (document.activeElement === cell) surface.frame?.focus({ preventScroll: true });
    };
  }, [gridState, mark]);

  function content(): ReactNode {
    if (line instanceof GroupHeading) return <HeadingCell heading={line} column={column} leads={leads} />;
    if (line === ADD_LINE) return !column && <Plus size={15} role="img" aria-label={t.grid.addRow} />;
    if (!line) return column && <span className={classes.loading} />;
    if (!column)
      return <Gutter record={line} row={row} ticked={ticked} outside={outside} stuck={problems.length > 0} />;
    return (
      <>
        {place && table.outline && (
          <OutlineToggle
            outline={table.outline}
            id={line.id}
            title={rowTitle(table.entity, line)}
            place={place}
            tabIndex={-1}
          />
        )}
        <span className={classes.value}>
          <RecordCell record={line} draft={draft} column={column} leads={leads} />
        </span>
        {(rowRule ?? cellRule) && (
          <span className={classes.colorMarks}>
            {[rowRule, cellRule].map((rule) => rule && <ColorMark key={rule.position} rule={rule} />)}
          </span>
        )}
      </>
    );
  }

  return (
    <div
      ref={element}
      role="gridcell"
      tabIndex={mark === 'cursor' ? 0 : -1}
      aria-selected={mark !== undefined}
      aria-invalid={message !== undefined || undefined}
      aria-description={message}
      className={column ? classes.cell : `${classes.cell} ${classes.gutter}`}
      title={message}
      data-cell-position={positionKey({ row, column: track.column })}
      data-mark={mark}
      data-figure={(column && isFigure(column.field)) || undefined}
      data-unsaved={
        (problems.length > 0 &&
          column &&
          (message !== undefined || own(draft?.changes, column.path) !== undefined)) ||
        undefined
      }
      {...placed}
      {...tint}
      style={{ ...placed.style, ...tint.style }}
    >
      {content()}
    </div>
  );
});

function HeadingCell({
  heading: { group, collapsed },
  column,
  leads,
}: {
  heading: GroupHeading;
  column?: Column;
  leads: boolean;
}): ReactNode {
  const app = useApp();
  if (!column) {
    return (
      <button className={classes.fold} tabIndex={-1} aria-expanded={!collapsed} aria-label={t.group.toggle}>
        <ChevronRight size={15} />
      </button>
    );
  }
  const sum = totalText(group.figures, column, app);
  const total = totalIn(group.figures, column.path);
  return (
    <>
      {leads && (
        <span className={sum ? classes.besideSum : classes.spilling}>
          <GroupLabel group={group} />
        </span>
      )}
      {total && sum && (
        <strong
          className={classes.subtotal}
          aria-description={reportWords.figure({ total, label: column.label })}
        >
          {sum}
        </strong>
      )}
    </>
  );
}

function Gutter({
  record,
  row,
  ticked,
  outside,
  stuck,
}: {
  record: RecordJson;
  row: number;
  ticked: boolean;
  outside: boolean;
  stuck: boolean;
}): ReactNode {
  const { gridState, table } = useCellGrid();
  const title = rowTitle(table.entity, record);
  const number = (gridState.rows.layout.placeOf(row)?.index ?? -1) + 1;
  return (
    <>
      {stuck ? (
        <CircleAlert className={classes.alert} size={15} role="img" aria-label={t.edits.unsavedRow} />
      ) : outside ? (
        <EyeOff className={classes.number} size={15} role="img" aria-label={t.grid.outsideRow} />
      ) : (
        <span className={classes.number} aria-hidden data-number={number || undefined} />
      )}
      {!isNew(record) && (
        <>
          <span
            className={classes.tick}
            role="checkbox"
            aria-checked={ticked}
            aria-label={t.grid.selectRow({ number: number || row + 1 })}
            aria-description={title}
          />
          <Link
            className={classes.open}
            href={paths.record(table.entity.name, record.id)}
            tabIndex={-1}
            aria-label={t.grid.openRow({ number: number || row + 1 })}
            aria-description={title}
          >
            <Maximize2 size={13} />
          </Link>
        </>
      )}
    </>
  );
}

function RecordCell({
  record,
  draft,
  column,
  leads,
}: {
  record: RecordJson;
  draft?: RowDraft;
  column: Column;
  leads: boolean;
}): ReactNode {
  const app = useApp();
  const { table } = useCellGrid();
  const { field, path } = column;
  const entry = own(draft?.changes, path)?.entry;
  if (!entry)
    return <RowCell entity={table.entity} record={record} column={column} leads={leads} tabIndex={-1} />;
  // An invalid entry is shown as it was typed, since formatting could round the fault away.
  if (faultOf({ ...field, required: false }, entry)) return unmarked(clipboardText(field, entry, app));
  return <Value field={field} cell={{ ...entry, value: valueOf(field, entry) }} tabIndex={-1} />;
}
