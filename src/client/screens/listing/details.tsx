import type { ReactNode } from 'react';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { ColorsView } from '../../../core/protocol/screens.ts';
import { textOf, Value } from '../../fields/registry.tsx';
import { useApp, type Column } from '../../model/app.ts';
import { cellAt, isBlank } from '../../model/values.ts';
import { ruleFor, tinted } from './color-marks.tsx';
import classes from './details.module.css';

interface DetailsProps {
  record: RecordJson;
  columns: Column[];
  colors?: ColorsView | null;
}

/** A few of a record's values with their labels, and no links. Blank ones are left out. */
export function Details({ record, columns, colors }: DetailsProps): ReactNode {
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
            <dd {...tinted(ruleFor(colors, record, path))}>
              {field.values ? <Value field={field} cell={cell} /> : textOf(field, cell, app)}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
