import type { ReactNode } from 'react';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { textOf, Value } from '../../fields/registry.tsx';
import { useApp, type Column } from '../../model/app.ts';
import { cellAt, isBlank } from '../../model/values.ts';
import classes from './details.module.css';

/** A few of a record's values with their labels, and no links. Blank ones are left out. */
export function Details({ record, columns }: { record: RecordJson; columns: Column[] }): ReactNode {
  const app = useApp();
  const shown = columns.filter(({ path }) => !isBlank(cellAt(record, path)?.value));
  if (shown.length === 0) return null;
  return (
    <dl className={classes.details}>
      {shown.map(({ path, label, field }) => {
        const cell = cellAt(record, path);
        return (
          <div key={path}>
            <dt>{label}</dt>
            <dd>{field.values ? <Value field={field} cell={cell} /> : textOf(field, cell, app)}</dd>
          </div>
        );
      })}
    </dl>
  );
}
