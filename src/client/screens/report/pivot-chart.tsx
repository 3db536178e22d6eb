import { useMemo, type ReactNode } from 'react';
import { isOnAScale } from '../../../core/fields/field-types.ts';
import type { FigureView } from '../../../core/protocol/screens.ts';
import { reportWords as words } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { deferred } from '../../ui/deferred.tsx';
import { hue } from '../../ui/tag.tsx';
import { PointsTable } from '../dashboard/points-table.tsx';
import { chartData } from './chart-data.ts';
import classes from './report.module.css';
import type { ShownPivot } from './use-pivot.ts';

const ChartCanvas = deferred(async () => (await import('../dashboard/chart-canvas.tsx')).ChartCanvas);

/** The height of a bar that lies beside its name, in rem. */
const BAR = { alone: 1.625, sideBySide: 0.75 };

export function PivotChart({ pivot, chart }: { pivot: ShownPivot; chart: FigureView['chart'] }): ReactNode {
  const app = useApp();
  const data = useMemo(() => chartData(pivot, chart, app), [pivot, chart, app]);
  if (!data) return null;
  const { spec, series, stacked, groupsLeftOut, seriesLeftOut } = data;
  const { points } = series[0]!;
  const lying = spec.chart === 'bar' && !isOnAScale(spec.key!);
  const perName = Math.max(BAR.alone, stacked ? 0 : series.length * BAR.sideBySide);
  return (
    <div className={classes.chart}>
      {series[0]!.label !== undefined && (
        <ul className={classes.legend} aria-label={pivot.columns_by[0]!.label}>
          {series.map(({ label, color }, index) => (
            <li key={index} style={hue(color!)}>
              {label}
            </li>
          ))}
        </ul>
      )}
      <div className={classes.drawing} data-form={spec.chart}>
        <div style={lying ? { height: `${points.length * perName + 2}rem` } : undefined}>
          <ChartCanvas tile={spec} series={series} stacked={stacked} lying={lying} />
        </div>
        {spec.chart === 'pie' && <PointsTable tile={spec} points={points} look="legend" />}
      </div>
      {groupsLeftOut + seriesLeftOut > 0 && (
        <p className={classes.note}>
          {groupsLeftOut > 0 && words.chartCut({ count: groupsLeftOut })}{' '}
          {seriesLeftOut > 0 && words.seriesCut({ count: seriesLeftOut })}
        </p>
      )}
    </div>
  );
}
