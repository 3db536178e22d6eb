import { Button } from '@mantine/core';
import { useState, type CSSProperties, type ReactNode } from 'react';
import { Link } from 'wouter';
import { figureLabel, groupingLabel } from '../../../core/format/group-names.ts';
import { reportWords as words } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { valueText } from '../dashboard/series.ts';
import classes from './report.module.css';
import type { ShownPivot } from './use-pivot.ts';

/** More would make the page slow to draw. */
const CELLS_AT_ONCE = 4000;
const ROWS_AT_ONCE = 500;

const kindOf = (keys: unknown[], depth: number): 'total' | 'subtotal' | undefined =>
  keys.length === 0 ? 'total' : keys.length < depth ? 'subtotal' : undefined;

/** One line of the column headings. A heading spans its parts and their subtotal. */
function headingsAt({ columns, columns_by: by, columnNames }: ShownPivot, level: number): ReactNode[] {
  const shared = columns.map(({ keys }) => JSON.stringify(keys.slice(0, level + 1)));
  return columns.map(({ keys }, index) => {
    if (keys.length < level || shared[index] === shared[index - 1]) return null;
    if (keys.length === level)
      return (
        <th key={index} scope="col" rowSpan={by.length - level} data-kind={kindOf(keys, by.length)}>
          {words.total}
        </th>
      );
    const span = shared.lastIndexOf(shared[index]!) - index + 1;
    return (
      <th key={index} scope={span > 1 ? 'colgroup' : 'col'} colSpan={span}>
        {columnNames[index]![level]}
      </th>
    );
  });
}

interface PivotTableProps {
  pivot: ShownPivot;
  /** Set where it is for assistive technology alone, and has nothing that the keyboard could get lost in. */
  isHidden?: boolean;
}

export function PivotTable({ pivot, isHidden }: PivotTableProps): ReactNode {
  const app = useApp();
  const { rows, columns, rows_by: rowsBy, columns_by: columnsBy } = pivot;
  const [pages, setPages] = useState(1);
  const last = rows.length - 1;
  const shown = Math.min(last, pages * Math.min(ROWS_AT_ONCE, Math.ceil(CELLS_AT_ONCE / columns.length)));
  const labelOf = (by: typeof rowsBy): string => by.map((one) => groupingLabel(one, words)).join(' / ');

  function line(index: number): ReactNode {
    const { keys, cells } = rows[index]!;
    const byColumn = new Map(cells.map((cell) => [cell.column, cell]));
    return (
      <tr key={index} data-kind={kindOf(keys, rowsBy.length)}>
        <th scope="row" style={{ '--level': Math.max(0, keys.length - 1) } as CSSProperties}>
          {pivot.rowNames[index]!.at(-1) ?? words.total}
        </th>
        {columns.map((heading, column) => {
          const cell = byColumn.get(column);
          const text = cell && valueText(pivot, cell, app);
          return (
            <td
              key={column}
              data-kind={columnsBy.length > 0 ? kindOf(heading.keys, columnsBy.length) : undefined}
            >
              {text && !isHidden ? <Link href={pivot.hrefOf(index, column)}>{text}</Link> : text}
            </td>
          );
        })}
      </tr>
    );
  }

  const corner =
    rowsBy.length > 0 ? (
      <th scope="col" rowSpan={columnsBy.length || 1} className={classes.corner}>
        {labelOf(rowsBy)}
      </th>
    ) : (
      <td rowSpan={columnsBy.length || 1} className={classes.corner} />
    );
  return (
    <>
      <div className={classes.frame} data-hidden={isHidden || undefined}>
        <table className={classes.pivot} aria-label={pivot.label}>
          <thead>
            {columnsBy.length === 0 && (
              <tr>
                {corner}
                <th scope="col">{figureLabel(pivot, words)}</th>
              </tr>
            )}
            {columnsBy.map((_, level) => (
              <tr key={level}>
                {level === 0 && corner}
                {headingsAt(pivot, level)}
              </tr>
            ))}
          </thead>
          <tbody>{rows.slice(0, shown).map((_, index) => line(index))}</tbody>
          <tfoot>{line(last)}</tfoot>
        </table>
      </div>
      {shown < last && (
        <p className={classes.note}>
          {words.rowsCut({ shown, count: last })}
          {!isHidden && (
            <Button variant="subtle" size="compact-sm" data-screen-only onClick={() => setPages(pages + 1)}>
              {words.more}
            </Button>
          )}
        </p>
      )}
    </>
  );
}
