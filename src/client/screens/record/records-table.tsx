import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { isFreeText, isSequence } from '../../../core/fields/field-types.ts';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { ColorsView } from '../../../core/protocol/screens.ts';
import { isFigure } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import type { Column } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import classes from '../../ui/plain-table.module.css';
import { ColorMark, ruleFor, tinted } from '../listing/color-marks.tsx';
import { opensRow, RowCell } from '../row-cell.tsx';

export interface RecordsTableProps {
  label: string;
  entity: EntityView;
  columns: Column[];
  records: RecordJson[];
  colors?: ColorsView | null;
  /** Whether a row leads to its record's own page. */
  opens?: boolean;
  footer?: ReactNode;
  /** A button at the end of each row. */
  actionOn?: (record: RecordJson) => ReactNode;
  /** A box to tick at the start of a row or, for null, of the heading. */
  tickOn?: (record: RecordJson | null) => ReactNode;
}

/** A short list of records inside a page. */
export function RecordsTable({
  label,
  entity,
  columns,
  records,
  colors,
  opens = false,
  footer,
  actionOn,
  tickOn,
}: RecordsTableProps): ReactNode {
  const [, navigate] = useLocation();
  if (records.length === 0) return <p className={classes.none}>{t.record.none}</p>;
  const withTick = (index: number, record: RecordJson | null, content: ReactNode): ReactNode =>
    tickOn && index === 0 ? (
      <div className={classes.ticked}>
        {tickOn(record)}
        <span>{content}</span>
      </div>
    ) : (
      content
    );
  return (
    <div className={classes.frame} role="group" aria-label={label} tabIndex={0}>
      <table
        className={`${classes.table} ${classes.stacks} ${opens ? classes.clipped : ''}`}
        aria-label={label}
      >
        <thead>
          <tr>
            {columns.map(({ path, label, field }, index) => (
              <th key={path} scope="col" data-numeric={isFigure(field) || undefined}>
                {withTick(index, null, label)}
              </th>
            ))}
            {actionOn && (
              <th scope="col">
                <VisuallyHidden>{t.record.more}</VisuallyHidden>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {records.map((record) => (
            <tr
              key={record.id}
              data-opens={opens || undefined}
              {...tinted(ruleFor(colors, record))}
              onClick={(event) =>
                opens && opensRow(event.target) && navigate(paths.record(entity.name, record.id))
              }
            >
              {columns.map((column, index) => (
                <td
                  key={column.path}
                  data-numeric={isFigure(column.field) || undefined}
                  data-wraps={isFreeText(column.field) && !isSequence(column.field)}
                  data-label={column.label}
                  {...tinted(ruleFor(colors, record, column.path))}
                >
                  {withTick(
                    index,
                    record,
                    <RowCell entity={entity} record={record} column={column} leads={opens && index === 0} />,
                  )}
                  {[index === 0 && ruleFor(colors, record), ruleFor(colors, record, column.path)].map(
                    (rule) => rule && <ColorMark key={rule.position} rule={rule} />,
                  )}
                </td>
              ))}
              {actionOn && (
                <td data-numeric className={classes.buttons}>
                  {actionOn(record)}
                </td>
              )}
            </tr>
          ))}
        </tbody>
        {footer}
      </table>
    </div>
  );
}
