import { useComputedColorScheme } from '@mantine/core';
import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartConfiguration,
} from 'chart.js';
import { useEffect, useRef, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { isInteger } from '../../../core/fields/field-types.ts';
import { numberFormat, type Region } from '../../../core/format/region.ts';
import { shortened } from '../../../core/shortened.ts';
import { useApp } from '../../model/app.ts';
import { hexOf } from '../../ui/tag.tsx';
import type { ChartSpec, Series } from './series.ts';

Chart.register(
  ArcElement,
  BarElement,
  LineElement,
  PointElement,
  CategoryScale,
  LinearScale,
  Filler,
  Tooltip,
);
Chart.register(BarController, DoughnutController, LineController);

interface ChartProps {
  tile: ChartSpec;
  series: Series[];
  /** Whether bars stand on each other, and not side by side. */
  stacked?: boolean;
  /** Whether bars lie beside their names. */
  lying?: boolean;
}

const LONGEST_TICK = 24;

/** A canvas cannot use style sheets, so the page's colours are read and passed in. */
function configuration(
  { tile, series, stacked, lying }: ChartProps,
  region: Region,
  page: CSSStyleDeclaration,
): ChartConfiguration {
  const { points } = series[0]!;
  const isSplit = series[0]!.label !== undefined;
  const token = (name: string): string => page.getPropertyValue(`--${name}`).trim();
  const font = { family: page.fontFamily, size: 11 };
  const { currency } = tile.value;
  const short = numberFormat(region.locale, {
    notation: 'compact',
    maximumSignificantDigits: 4,
    ...(currency && { style: 'currency', currency }),
  });
  const type = tile.chart === 'pie' ? 'doughnut' : tile.chart === 'line' ? 'line' : 'bar';
  const plainBars = tile.key?.values ? points.map(({ color }) => hexOf(color)) : token('accent');
  const looks = (color: string | undefined) => ({
    bar: { backgroundColor: color ?? plainBars, borderRadius: color ? 2 : 3, maxBarThickness: 44 },
    line: {
      borderColor: color ?? token('accent-text'),
      borderWidth: 2,
      backgroundColor: color ?? token('accent-wash'),
      pointBackgroundColor: color ?? token('accent-text'),
      pointRadius: points.length > 40 ? 0 : 2,
      fill: !color,
      spanGaps: true,
    },
    doughnut: {
      backgroundColor: points.map(({ color }) => hexOf(color)),
      borderColor: token('surface'),
      cutout: '62%',
    },
  });
  const ticks = { color: token('muted'), font };
  const [across, along] = lying ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const stacks = stacked && type === 'bar';
  const axes = {
    indexAxis: across,
    // A click must say which series it means.
    interaction: isSplit
      ? ({ mode: 'nearest', axis: 'xy', intersect: type === 'bar' } as const)
      : ({ mode: 'index', axis: across, intersect: false } as const),
    scales: {
      [across]: {
        stacked: stacks,
        grid: { display: false },
        border: { color: token('line') },
        ticks: { ...ticks, maxRotation: 0, autoSkip: !lying, autoSkipPadding: 16 },
      },
      [along]: {
        stacked: stacks,
        beginAtZero: true,
        grid: { color: token('line-soft'), drawTicks: false },
        border: { display: false },
        ticks: {
          ...ticks,
          padding: 8,
          maxTicksLimit: 5,
          precision: isInteger(tile.value) ? 0 : undefined,
          callback: (value: string | number) => short.format(Number(value)),
        },
      },
    },
  } as const;
  const hrefAt = ([active]: { datasetIndex: number; index: number }[]): string | null | undefined =>
    active && series[active.datasetIndex]?.points[active.index]?.href;
  return {
    type,
    data: {
      labels: points.map(({ tick }) => shortened(tick, LONGEST_TICK)),
      datasets: series.map((one) => ({
        data: one.points.map(({ size }) => size),
        ...looks(one.color && hexOf(one.color))[type],
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      ...(type !== 'doughnut' && axes),
      onHover: (_, active, { canvas }) => (canvas.style.cursor = hrefAt(active) ? 'pointer' : ''),
      onClick(_, active) {
        const href = hrefAt(active);
        // The chart is still busy with this click, and leaving the page destroys it.
        if (href) setTimeout(() => navigate(href));
      },
      plugins: {
        tooltip: {
          displayColors: false,
          backgroundColor: token('text'),
          titleColor: token('surface'),
          bodyColor: token('surface'),
          titleFont: font,
          bodyFont: { ...font, size: 13 },
          callbacks: {
            title: ([item]) => item && points[item.dataIndex]?.label,
            label({ datasetIndex, dataIndex }) {
              const { label, points: own } = series[datasetIndex]!;
              return [label, own[dataIndex]?.text].filter(Boolean).join(': ');
            },
          },
        },
      },
    },
  };
}

export function ChartCanvas({ tile, series, stacked, lying }: ChartProps): ReactNode {
  const app = useApp();
  const canvas = useRef<HTMLCanvasElement>(null);
  const scheme = useComputedColorScheme();
  useEffect(() => {
    let chart: Chart | undefined;
    // By the next frame, a new colour scheme has reached the page.
    const frame = requestAnimationFrame(() => {
      chart = new Chart(
        canvas.current!,
        configuration({ tile, series, stacked, lying }, app, getComputedStyle(canvas.current!)),
      );
    });
    return () => {
      cancelAnimationFrame(frame);
      chart?.destroy();
    };
  }, [tile, series, stacked, lying, app, scheme]);
  return <canvas ref={canvas} aria-hidden />;
}
