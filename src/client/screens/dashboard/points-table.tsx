import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { t } from '../../messages/catalogue.ts';
import { hue } from '../../ui/tag.tsx';
import classes from './points-table.module.css';
import { periodOf, type ChartSpec, type Point } from './series.ts';

interface PointsTableProps {
  tile: ChartSpec;
  points: Point[];
  /** `hidden` is for assistive technology alone, and has no links that the keyboard could get lost in. */
  look: 'bars' | 'legend' | 'hidden';
}

export function PointsTable({ tile, points, look }: PointsTableProps): ReactNode {
  const period = periodOf(tile);
  const largest = Math.max(...points.map(({ size }) => Math.abs(size ?? 0)));
  const longest = Math.max(...points.map(({ text }) => text.length));
  const colored = look === 'legend' || tile.key?.values !== undefined;
  const table = (
    <table className={classes.table} aria-label={tile.label}>
      <thead>
        <tr>
          <th scope="col">{period ? t.dashboard.periods[period] : t.dashboard.group}</th>
          <th scope="col">{t.dashboard.totals[tile.total]}</th>
        </tr>
      </thead>
      <tbody>
        {points.map(({ label, size, text, color, href }, index) => (
          <tr key={index} style={colored ? hue(color) : undefined}>
            <th scope="row" title={label}>
              {href && look !== 'hidden' ? <Link href={href}>{label}</Link> : label}
            </th>
            <td>
              {look === 'bars' && size !== null && (
                <span className={classes.track}>
                  <span
                    data-negative={size < 0 || undefined}
                    style={{ width: `${(100 * Math.abs(size)) / (largest || 1)}%` }}
                  />
                </span>
              )}
              <span style={{ minWidth: `${longest}ch` }}>{text}</span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
  if (look === 'hidden') return <VisuallyHidden component="div">{table}</VisuallyHidden>;
  return (
    <div className={classes.frame} data-look={look}>
      {table}
    </div>
  );
}
