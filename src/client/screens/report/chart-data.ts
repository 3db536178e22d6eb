/** A pivot as a chart: its outermost rows are the groups, and its outermost columns the series. */
import { isNumeric, isOnAScale } from '../../../core/fields/field-types.ts';
import type { Region } from '../../../core/format/region.ts';
import type { PivotCell } from '../../../core/protocol/pivots.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { FigureView } from '../../../core/protocol/screens.ts';
import {
  periodOf,
  pointsOf,
  withoutGaps,
  type ChartSpec,
  type Point,
  type Series,
} from '../dashboard/series.ts';
import { colorsFor } from '../listing/colors.ts';
import type { ShownPivot } from './use-pivot.ts';

const MOST_PERIODS = 120;
const MOST_NAMES = 30;
/** As many as there are colours to tell apart. */
const MOST_SERIES = 8;

export interface ChartData {
  spec: ChartSpec;
  series: Series[];
  /** Whether the series are parts of a whole. */
  stacked: boolean;
  groupsLeftOut: number;
  seriesLeftOut: number;
}

const magnitude = ({ value, count }: PivotCell): number => Math.abs(Number(value)) || count;

const outermost = (headings: ShownPivot['columns']): number[] =>
  headings.flatMap(({ keys }, index) => (keys.length === 1 ? index : []));

/** Null where there is nothing to draw. */
export function chartData(pivot: ShownPivot, chart: FigureView['chart'], region: Region): ChartData | null {
  const { label, total, value, rows, columns } = pivot;
  const [by] = pivot.rows_by;
  if (!by || rows.length === 0 || !isNumeric(value)) return null;
  const totals = rows.at(-1)!.cells;
  const totalOf = (row: number): PivotCell => rows[row]!.cells.at(-1)!;
  const allRows = outermost(rows);
  const isMixed = totals.at(-1)!.unit === null;
  // A pie shows parts of one whole.
  const isWhole = !isMixed && allRows.every((row) => Number(totalOf(row).value) >= 0);
  const spec = { ...by, label, total, value, chart: chart === 'pie' && !isWhole ? 'bar' : chart };

  const drawn =
    isOnAScale(by.key) || by.key.values
      ? allRows.slice(-MOST_PERIODS)
      : allRows.toSorted((a, b) => magnitude(totalOf(b)) - magnitude(totalOf(a))).slice(0, MOST_NAMES);
  const rowOf = new Map<FieldValue, number>(drawn.map((row) => [rows[row]!.keys[0]!, row]));
  const found = [...rowOf].map(([key, row]) => ({
    ...totalOf(row),
    key,
    title: rows[row]!.title,
    screen: '',
  }));
  const [period, empty] = [periodOf(spec), total === 'count' ? 0 : null];
  const groups = period ? withoutGaps(found, period, empty) : found;

  function pointsIn(column: number): Point[] {
    const cells = groups.map(({ key, title }) => {
      const cell = rows[rowOf.get(key) ?? -1]?.cells.find((one) => one.column === column);
      return { key, title, screen: '', value: empty, count: 0, ...cell };
    });
    return pointsOf(spec, cells, region, ({ key }) => pivot.hrefOf(rowOf.get(key)!, column));
  }

  const allColumns = spec.chart === 'pie' ? [] : outermost(columns);
  const split = allColumns
    .toSorted((a, b) => magnitude(totals[b]!) - magnitude(totals[a]!))
    .slice(0, MOST_SERIES)
    .sort((a, b) => a - b);
  const keys = split.map((column) => columns[column]!.keys[0]!);
  const colors = split.length > 0 ? colorsFor(pivot.columns_by[0]!.key, keys) : null;
  return {
    spec,
    series: colors
      ? split.map((column, index) => ({
          label: pivot.columnNames[column]![0]!,
          color: colors.get(keys[index]!)!,
          points: pointsIn(column),
        }))
      : [{ points: pointsIn(columns.length - 1) }],
    stacked: (total === 'sum' || total === 'count') && !isMixed,
    groupsLeftOut: allRows.length - groups.filter(({ count }) => count > 0).length,
    seriesLeftOut: allColumns.length - split.length,
  };
}
