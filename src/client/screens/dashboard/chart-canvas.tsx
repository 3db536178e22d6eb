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
import type { FigureView } from '../../../core/protocol/screens.ts';
import { useApp } from '../../model/app.ts';
import { hexOf } from '../../ui/tag.tsx';
import type { Point } from './series.ts';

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

/** A canvas cannot use style sheets, so the page's colours are read and passed in. */
function configuration(
  tile: FigureView,
  points: Point[],
  region: Region,
  page: CSSStyleDeclaration,
): ChartConfiguration {
  const token = (name: string): string => page.getPropertyValue(`--${name}`).trim();
  const font = { family: page.fontFamily, size: 11 };
  const { currency } = tile.value;
  const short = numberFormat(region.locale, {
    notation: 'compact',
    maximumSignificantDigits: 4,
    ...(currency && { style: 'currency', currency }),
  });
  const type = tile.chart === 'pie' ? 'doughnut' : tile.chart === 'line' ? 'line' : 'bar';
  const looks = {
    bar: { backgroundColor: token('accent'), borderRadius: 3, maxBarThickness: 44 },
    line: {
      borderColor: token('accent-text'),
      borderWidth: 2,
      backgroundColor: token('accent-wash'),
      pointBackgroundColor: token('accent-text'),
      pointRadius: points.length > 40 ? 0 : 2,
      fill: true,
      spanGaps: true,
    },
    doughnut: {
      backgroundColor: points.map(({ color }) => hexOf(color)),
      borderColor: token('surface'),
      cutout: '62%',
    },
  };
  const ticks = { color: token('muted'), font };
  const axes = {
    interaction: { mode: 'index', intersect: false },
    scales: {
      x: {
        grid: { display: false },
        border: { color: token('line') },
        ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 16 },
      },
      y: {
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
  const hrefAt = ([active]: { index: number }[]): string | null | undefined =>
    active && points[active.index]?.href;
  return {
    type,
    data: {
      labels: points.map(({ tick }) => tick),
      datasets: [{ data: points.map(({ size }) => size), ...looks[type] }],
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
            label: ({ dataIndex }) => points[dataIndex]?.text,
          },
        },
      },
    },
  };
}

export function ChartCanvas({ tile, points }: { tile: FigureView; points: Point[] }): ReactNode {
  const app = useApp();
  const canvas = useRef<HTMLCanvasElement>(null);
  const scheme = useComputedColorScheme();
  useEffect(() => {
    let chart: Chart | undefined;
    // By the next frame, a new colour scheme has reached the page.
    const frame = requestAnimationFrame(() => {
      chart = new Chart(canvas.current!, configuration(tile, points, app, getComputedStyle(canvas.current!)));
    });
    return () => {
      cancelAnimationFrame(frame);
      chart?.destroy();
    };
  }, [tile, points, app, scheme]);
  return <canvas ref={canvas} aria-hidden />;
}
