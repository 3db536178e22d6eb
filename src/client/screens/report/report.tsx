import { TableProperties } from 'lucide-react';
import type { ReactNode } from 'react';
import { figureLabel, groupingLabel } from '../../../core/format/group-names.ts';
import type { FigureView } from '../../../core/protocol/screens.ts';
import { ApiError } from '../../api/http.ts';
import { reportWords as words } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { EmptyState, Failed, SkeletonRows } from '../../ui/states.tsx';
import { valueText } from '../dashboard/series.ts';
import { PivotChart } from './pivot-chart.tsx';
import { PivotTable } from './pivot-table.tsx';
import classes from './report.module.css';
import type { PivotSource } from './source.ts';
import { usePivot } from './use-pivot.ts';

interface ReportProps {
  source: PivotSource;
  chart: FigureView['chart'];
  isEmbedded?: boolean;
}

/** A pivot's figures, below their chart if there is one. */
export function Report({ source, chart, isEmbedded }: ReportProps): ReactNode {
  const app = useApp();
  const { query, pivot } = usePivot(source);
  const { error } = query;
  if (error instanceof ApiError && error.code === 'TOO_LARGE')
    return (
      <div role="alert">
        <EmptyState icon={TableProperties} title={words.tooLarge} hint={error.message} />
      </div>
    );
  if (error) return <Failed error={error} onRetry={query.refetch} />;
  if (!pivot)
    return (
      <div className={classes.report} data-embedded={isEmbedded || undefined}>
        <SkeletonRows rows={6} columns={4} />
      </div>
    );
  if (pivot.rows.length === 0)
    return <EmptyState icon={TableProperties} title={words.nothing} hint={words.nothingHint} />;
  const whole = pivot.rows.at(-1)!.cells.at(-1);
  const by = [...pivot.rows_by, ...pivot.columns_by].map((one) => groupingLabel(one, words));
  return (
    <div
      className={classes.report}
      data-embedded={isEmbedded || undefined}
      data-charted={chart !== null || undefined}
      aria-busy={query.isPlaceholderData}
    >
      <p className={classes.caption}>
        <strong>{figureLabel(pivot, words)}</strong> {by.length > 0 && words.by({ labels: by })}
        {/* In a long or wide table, the corner that has it is out of sight. */}
        {by.length > 0 && whole && (
          <span>
            : <strong>{valueText(pivot, whole, app)}</strong>
          </span>
        )}
      </p>
      {chart && <PivotChart pivot={pivot} chart={chart} />}
      <PivotTable pivot={pivot} />
    </div>
  );
}
