import { ActionIcon } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { isOnAScale } from '../../../core/fields/field-types.ts';
import { formatInteger } from '../../../core/format/numbers.ts';
import type { FigureView } from '../../../core/protocol/screens.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { deferred } from '../../ui/deferred.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import classes from './dashboard.module.css';
import { TileFailure } from './figure-tile.tsx';
import { PointsTable } from './points-table.tsx';
import { valueText, type Point } from './series.ts';
import { useSeries, useTile } from './use-tile.ts';

const ChartCanvas = deferred(async () => (await import('./chart-canvas.tsx')).ChartCanvas);

/** Names read best beside their bars, and a pie cannot show a value below zero. */
function formOf(tile: FigureView, points: Point[]): 'rows' | 'pie' | 'axes' {
  if (points.every(({ size }) => size === null)) return 'rows';
  if (tile.chart === 'pie') return points.some(({ size }) => (size ?? 0) < 0) ? 'rows' : 'pie';
  return tile.chart === 'line' || isOnAScale(tile.key!) ? 'axes' : 'rows';
}

export function ChartTile({ tile }: { tile: FigureView }): ReactNode {
  const app = useApp();
  const query = useTile(tile);
  const { data } = query;
  const [asTable, { toggle }] = useDisclosure();
  const { points, leftOut } = useSeries(tile, data);
  const form = formOf(tile, points);
  const drawn = form === 'pie' || (form === 'axes' && !asTable);
  return (
    <section className={classes.tile} aria-label={tile.label}>
      <div className={classes.head}>
        <h2>
          <Link href={paths.behind(tile.entity, tile.name, tile.label)}>{tile.label}</Link>
        </h2>
        <span title={t.dashboard.totals[tile.total]}>{data && valueText(tile, data, app)}</span>
        {form === 'axes' && (
          <ActionIcon
            size={28}
            title={t.dashboard.asTable({ label: tile.label })}
            aria-label={t.dashboard.asTable({ label: tile.label })}
            aria-pressed={asTable}
            data-active={asTable || undefined}
            onClick={toggle}
          >
            <Table2 size={15} />
          </ActionIcon>
        )}
      </div>
      <div className={classes.chart} data-form={form}>
        {query.isPending && <SkeletonRows rows={5} columns={2} />}
        {data && points.length === 0 && <p className={classes.nothing}>{t.dashboard.nothing}</p>}
        {drawn && (
          <div className={classes.canvas}>
            <ChartCanvas tile={tile} points={points} />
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
      {query.error && <TileFailure query={query} />}
      {(tile.help || leftOut > 0) && (
        <p className={classes.note}>
          {tile.help} {leftOut > 0 && t.dashboard.leftOut({ count: formatInteger(app, leftOut) })}
        </p>
      )}
    </section>
  );
}
