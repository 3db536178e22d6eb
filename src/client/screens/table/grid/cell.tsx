import type { CustomCellRendererProps } from 'ag-grid-react';
import { ChevronRight, CircleAlert, Maximize2, Plus } from 'lucide-react';
import { useLayoutEffect, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { faultOf, valueOf } from '../../../fields/checks.ts';
import { isFigure, textOf, Value } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import { useApp, type Column } from '../../../model/app.ts';
import { paths } from '../../../model/paths.ts';
import { own } from '../../../model/values.ts';
import { RowCell } from '../../row-cell.tsx';
import { clipboardText, unmarked } from '../clipboard/cell-text.ts';
import { isNew, rowTitle, type Draft } from '../edits/drafts.ts';
import { GroupLabel } from '../group-label.tsx';
import { useStore } from '../store.ts';
import { useCellGrid } from './context.ts';
import classes from './grid.module.css';
import { ADD_LINE, Heading, isRecord } from './layout.ts';
import { covers, GUTTER, isSingle, type Spot } from './range.ts';
import type { Sheet } from './sheet.ts';
import { spotKey } from './surface.ts';

type Mark = 'cursor' | 'range' | undefined;

function markOf({ range }: Sheet, spot: Spot): Mark {
  if (!range || !covers(range, spot)) return undefined;
  return isSingle({ cursor: range.cursor, corner: spot }) ? 'cursor' : 'range';
}

/** Tells assistive technology of the selection, and hands the focus between the cursor's cell and the frame. */
function describeCell(
  { surface }: Sheet,
  cell: HTMLElement,
  mark: Mark,
  message: string | undefined,
): () => void {
  cell.ariaSelected = String(mark !== undefined);
  cell.ariaInvalid = message === undefined ? null : 'true';
  cell.ariaDescription = message ?? null;
  cell.tabIndex = mark === 'cursor' ? 0 : -1;
  if (mark === 'cursor' && document.activeElement === surface.frame) cell.focus({ preventScroll: true });
  return () => {
    if (document.activeElement === cell) surface.frame?.focus({ preventScroll: true });
  };
}

/** The grid library only places cells. Each takes what it shows from the sheet, by its position. */
export function GridCell({ node, column: placed, eGridCell }: CustomCellRendererProps): ReactNode {
  const { sheet, table } = useCellGrid();
  const { rows, edits, ticks } = sheet;
  const spot = { row: node.rowIndex ?? 0, column: table.order.columns.indexOf(placed?.getColId() ?? '') };
  const column = table.columns[spot.column];
  const line = useStore(rows, () => rows.layout.at(spot.row));
  const record = useStore(edits, () => (isRecord(line) ? edits.latest(line) : undefined));
  const draft = useStore(edits, () => record && edits.draftOf(record));
  const ticked = useStore(ticks, () => record !== undefined && ticks.has(record));
  const mark = useStore(sheet, () => markOf(sheet, spot));
  const problems = draft?.problems ?? [];
  const message =
    problems
      .filter(({ field }) => !column || field === column.path)
      .map((problem) => problem.message)
      .join(' ') || undefined;
  useLayoutEffect(() => describeCell(sheet, eGridCell, mark, message), [sheet, eGridCell, mark, message]);

  function content(): ReactNode {
    if (line instanceof Heading)
      return <HeadingCell heading={line} column={column} leads={spot.column === 0} />;
    if (line === ADD_LINE)
      return spot.column === GUTTER ? <Plus size={15} role="img" aria-label={t.grid.addRow} /> : null;
    if (!record) return column && <span className={classes.loading} />;
    if (!column) return <Gutter record={record} row={spot.row} ticked={ticked} stuck={problems.length > 0} />;
    return (
      <span className={classes.value}>
        <RecordCell record={record} draft={draft} column={column} leads={spot.column === 0} />
      </span>
    );
  }

  return (
    <div
      className={column ? classes.cell : `${classes.cell} ${classes.gutter}`}
      title={message}
      data-spot={spotKey(spot)}
      data-mark={mark}
      data-row={
        line instanceof Heading ? 'heading' : problems.length > 0 ? 'draft' : ticked ? 'ticked' : undefined
      }
      data-figure={(column && isFigure(column.field)) || undefined}
      data-unsaved={
        (problems.length > 0 &&
          column &&
          (message !== undefined || own(draft?.changes, column.path) !== undefined)) ||
        undefined
      }
    >
      {content()}
    </div>
  );
}

function HeadingCell({
  heading: { group, collapsed },
  column,
  leads,
}: {
  heading: Heading;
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
  const sum = textOf(column.field, { value: own(group.sum, column.path) ?? null }, app);
  return (
    <>
      {leads && (
        <span className={sum ? classes.value : classes.spilling}>
          <GroupLabel group={group} />
        </span>
      )}
      {sum && (
        <strong className={classes.subtotal} aria-description={t.table.sumOf(column.label)}>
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
  stuck,
}: {
  record: RecordJson;
  row: number;
  ticked: boolean;
  stuck: boolean;
}): ReactNode {
  const { sheet, table } = useCellGrid();
  const title = rowTitle(table.entity, record);
  const number = (sheet.rows.layout.placeOf(row)?.index ?? -1) + 1;
  return (
    <>
      {stuck ? (
        <CircleAlert className={classes.alert} size={15} role="img" aria-label={t.edits.unsavedRow} />
      ) : (
        <span className={classes.number} aria-hidden data-number={number || undefined} />
      )}
      {!isNew(record) && (
        <>
          <span
            className={classes.tick}
            role="checkbox"
            aria-checked={ticked}
            aria-label={t.grid.selectRow(number || row + 1)}
            aria-description={title}
          />
          <Link
            className={classes.open}
            href={paths.record(table.entity.name, record.id)}
            tabIndex={-1}
            aria-label={t.grid.openRow(number || row + 1)}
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
  draft?: Draft;
  column: Column;
  leads: boolean;
}): ReactNode {
  const app = useApp();
  const { table } = useCellGrid();
  const { field, path } = column;
  const entry = own(draft?.changes, path)?.entry;
  if (!entry)
    return <RowCell entity={table.entity} record={record} column={column} leads={leads} tabIndex={-1} />;
  // What the field would not take stays as it was typed: formatting could round the fault away.
  if (faultOf({ ...field, required: false }, entry)) return unmarked(clipboardText(field, entry, app));
  return <Value field={field} cell={{ ...entry, value: valueOf(field, entry) }} tabIndex={-1} />;
}
