import { Calculator, Sigma } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatInteger } from '../../../core/format/numbers.ts';
import { reportWords, t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { ToolbarPanel } from '../../ui/toolbar.tsx';
import classes from './table.module.css';
import { TotalsPanel } from './totals-panel.tsx';
import { mayTotal, totalIn, totalledColumns, totalText, useTableTotals } from './totals.ts';
import type { TableState } from './use-table.ts';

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
      {totalledColumns(table).map((column) => {
        const { path, label } = column;
        const total = totals?.count ? totalIn(totals, path) : undefined;
        return (
          total && (
            <span key={path}>
              {total === 'sum' ? (
                <>
                  <Sigma size={13} role="img" aria-label={t.table.sum} /> {label}
                </>
              ) : (
                reportWords.figure({ total, label })
              )}{' '}
              <strong>{totalText(totals!, column, app) || '–'}</strong>
            </span>
          )
        );
      })}
      {table.columns.some(mayTotal) && (
        <div className={classes.totalsButton} data-screen-only>
          <ToolbarPanel icon={Calculator} label={reportWords.footer.title} active={0} width={340} alignEnd>
            <TotalsPanel table={table} />
          </ToolbarPanel>
        </div>
      )}
    </div>
  );
}
