import type { ReactNode } from 'react';
import { formatInteger } from '../../../core/format/numbers.ts';
import { textOf, Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import type { RowGroup } from './groups.ts';
import classes from './table.module.css';

export function GroupLabel({ group: { field, cell, count } }: { group: RowGroup }): ReactNode {
  const app = useApp();
  return (
    <span className={classes.groupLabel}>
      <strong>
        {field.values && cell.value !== null ? (
          <Value field={field} cell={cell} />
        ) : (
          textOf(field, cell, app) || t.field.empty
        )}
      </strong>{' '}
      <span>{formatInteger(app, count)}</span>
    </span>
  );
}
