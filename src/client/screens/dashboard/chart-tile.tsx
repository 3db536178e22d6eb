import { ActionIcon, VisuallyHidden } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { UseQueryResult } from '@tanstack/react-query';
import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { isNumeric, isOnAScale } from '../../../core/fields/field-types.ts';
import { formatInteger } from '../../../core/format/numbers.ts';
import type { FigureView } from '../../../core/protocol/screens.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { deferred } from '../../ui/deferred.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { PivotChart } from '../report/pivot-chart.tsx';
import { PivotTable } from '../report/pivot-table.tsx';
import { usePivot } from '../report/use-pivot.ts';
import classes from './dashboard.module.css';
import { IgnoredFilters, TileFailure } from './figure-tile.tsx';
import { pivotSource } from './filters.ts';
import { PointsTable } from './points-table.tsx';
import { valueText, type Point } from './series.ts';
import { useSeries, useTile, type TileProps } from './use-tile.ts';

const ChartCanvas = deferred(async () => (await import('./chart-canvas.tsx')).ChartCanvas);

/** Names read best beside their bars, and a pie cannot show a value below zero. */
function formOf(tile: FigureView, points: Point[]): 'rows' | 'pie' | 'axes' {
  if (points.every(({ size }) => size === null)) return 'rows';
  if (tile.chart === 'pie') return points.some(({ size }) => (size ?? 0) < 0) ? 'rows' : 'pie';
  return tile.chart === 'line' || isOnAScale(tile.key!) ? 'axes' : 'rows';
}

interface ChartFrameProps extends TileProps {
  query: Pick<UseQueryResult, 'error' | 'refetch' | 'isPlaceholderData'>;
  whole: Parameters<typeof valueText>[1] | undefined;
  /** Left out where there is nothing but a table to show. */
  asTable?: { isOn: boolean; toggle: () => void };
  note?: string;
  children: ReactNode;
}

function ChartFrame({ tile, filtered, query, whole, asTable, note, children }: ChartFrameProps): ReactNode {
  const app = useApp();
  return (
    <section className={classes.tile} aria-label={tile.label} aria-busy={query.isPlaceholderData}>
      <div className={classes.head}>
        <h2>
          <Link href={paths.behind(tile.entity, tile.name, tile.label, filtered.kept)}>{tile.label}</Link>
        </h2>
        <span title={t.dashboard.totals[tile.total]}>{whole && valueText(tile, whole, app)}</span>
        {asTable && (
          <ActionIcon
            size={28}
            title={t.dashboard.asTable({ label: tile.label })}
            aria-label={t.dashboard.asTable({ label: tile.label })}
            aria-pressed={asTable.isOn}
            data-active={asTable.isOn || undefined}
            onClick={asTable.toggle}
          >
            <Table2 size={15} />
          </ActionIcon>
        )}
      </div>
      {children}
      {query.error && <TileFailure query={query} />}
      {(tile.help || note) && (
        <p className={classes.note}>
          {tile.help} {note}
        </p>
      )}
      <IgnoredFilters filtered={filtered} />
    </section>
  );
}

export function ChartTile(props: TileProps): ReactNode {
  const { tile } = props;
  const app = useApp();
  const query = useTile(props);
  const { data } = query;
  const [isOn, { toggle }] = useDisclosure();
  const { series, leftOut } = useSeries(props, data);
  const [{ points }] = series;
  const form = data?.unit === null && tile.chart === 'pie' ? 'rows' : formOf(tile, points);
  const drawn = form === 'pie' || (form === 'axes' && !isOn);
  return (
    <ChartFrame
      {...props}
      query={query}
      whole={data}
      asTable={form === 'axes' ? { isOn, toggle } : undefined}
      note={leftOut > 0 ? t.dashboard.leftOut({ count: formatInteger(app, leftOut) }) : undefined}
    >
      <div className={classes.chart} data-form={form}>
        {query.isPending && <SkeletonRows rows={5} columns={2} />}
        {data && points.length === 0 && <p className={classes.nothing}>{t.dashboard.nothing}</p>}
        {drawn && (
          <div className={classes.canvas}>
            <ChartCanvas tile={tile} series={series} />
          </div>
        )}
        {points.length > 0 && (
          <PointsTable
            tile={tile}
            points={points}
            look={form === 'pie' ? 'legend' : drawn ? 'hidden' : 'bars'}
          />
        )}
      </div>
    </ChartFrame>
  );
}

/** A chart whose groups are split by a second field. Its figures are those of a pivot. */
export function SeriesTile(props: TileProps): ReactNode {
  const { tile, filtered } = props;
  const { query, pivot } = usePivot(pivotSource(tile, filtered));
  const [isOn, { toggle }] = useDisclosure();
  const canDraw = isNumeric(tile.value);
  const whole = pivot?.rows.at(-1)?.cells.at(-1);
  return (
    <ChartFrame
      {...props}
      query={query}
      whole={whole}
      asTable={whole && canDraw ? { isOn, toggle } : undefined}
    >
      <div className={classes.split}>
        {query.isPending && <SkeletonRows rows={5} columns={2} />}
        {pivot && !whole && <p className={classes.nothing}>{t.dashboard.nothing}</p>}
        {pivot &&
          whole &&
          (isOn || !canDraw ? (
            <PivotTable pivot={pivot} />
          ) : (
            <>
              <PivotChart pivot={pivot} chart={tile.chart} />
              <VisuallyHidden component="div">
                <PivotTable pivot={pivot} isHidden />
              </VisuallyHidden>
            </>
          ))}
      </div>
    </ChartFrame>
  );
}
