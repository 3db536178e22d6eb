import { Sigma } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatInteger } from '../../../core/format/numbers.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { own } from '../../model/values.ts';
import classes from './table.module.css';
import { summedColumns, useTableTotals, type TableState } from './use-table.ts';

export function TableFooter({ table, children }: { table: TableState; children?: ReactNode }): ReactNode {
  const app = useApp();
  const { entity } = table;
  const { data: totals } = useTableTotals(table);
  return (
    <div className={classes.footer}>
      <span role="status">
        {totals &&
          t.table.count({
            count: totals.count,
            shown: formatInteger(app, totals.count),
            one: entity.label,
            many: entity.plural,
          })}
      </span>
      <div className={classes.status}>{children}</div>
      {summedColumns(table).map(({ path, label, field }) => {
        const sum = totals?.count ? textOf(field, { value: own(totals.sum, path) ?? null }, app) : '';
        return (
          sum && (
            <span key={path}>
              <Sigma size={13} role="img" aria-label={t.table.sum} /> {label} <strong>{sum}</strong>
            </span>
          )
        );
      })}
    </div>
  );
}
