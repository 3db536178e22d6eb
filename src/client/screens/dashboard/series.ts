import { Temporal } from 'temporal-polyfill';
import { isDecimal, isNumeric, valueKindOf } from '../../../core/fields/field-types.ts';
import { groupNames } from '../../../core/format/group-names.ts';
import type { Region } from '../../../core/format/region.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { FigureView } from '../../../core/protocol/screens.ts';
import type { Figure, TileReply } from '../../../core/protocol/dashboards.ts';
import { textOf } from '../../fields/registry.tsx';
import { reportWords, t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { colorsFor } from '../listing/colors.ts';

const MOST_PERIODS = 400;
const LENGTHS = {
  day: { days: 1 },
  week: { weeks: 1 },
  month: { months: 1 },
  quarter: { months: 3 },
  year: { years: 1 },
};

type TileGroup = TileReply['groups'][number];
type DateUnit = NonNullable<FigureView['period']>;

/** What a chart is of, and how it is drawn. */
export type ChartSpec = Pick<FigureView, 'label' | 'total' | 'value' | 'chart' | 'key' | 'period'>;

/** One bar, slice or point of a chart. */
export interface Point {
  label: string;
  /** For an axis, where there is less room. */
  tick: string;
  /** Null where there is nothing to draw. */
  size: number | null;
  text: string;
  color: string;
  /** Null where no record is behind it. */
  href: string | null;
}

/** The only series of a chart has neither a label nor a colour. */
export interface Series {
  label?: string;
  color?: string;
  points: Point[];
}

export function periodOf(tile: ChartSpec): DateUnit | null {
  return tile.period ?? (tile.key && valueKindOf(tile.key) === 'date' ? 'day' : null);
}

/** Of no records, the count and the sum are 0, and there is no average. */
export function valueText(
  tile: Pick<ChartSpec, 'total' | 'value'>,
  { value, unit }: Pick<Figure, 'value' | 'unit'>,
  region: Region,
): string {
  if (unit === null) return reportWords.mixed({ as: tile.value.measured_by!.as });
  const shown = value ?? (tile.total === 'sum' ? (isDecimal(tile.value) ? '0' : 0) : null);
  return textOf(tile.value, { value: shown, title: unit }, region) || '–';
}

/** Every period up to the last that has records, so that time runs evenly. Records with no date follow. */
export function withoutGaps(groups: TileGroup[], period: DateUnit, empty: FieldValue): TileGroup[] {
  const dated = new Map(
    groups.flatMap((group) => (group.key === null ? [] : [[group.key as string, group]])),
  );
  const keys = [...dated.keys()];
  const filled: TileGroup[] = [];
  for (let key = keys.at(-1); key && key >= keys[0]! && filled.length < MOST_PERIODS;) {
    filled.push(dated.get(key) ?? { key, value: empty, count: 0, screen: '' });
    key = Temporal.PlainDate.from(key).subtract(LENGTHS[period]).toString();
  }
  filled.reverse();
  return [
    ...filled.slice(filled.findIndex(({ count }) => count > 0)),
    ...groups.filter(({ key }) => key === null),
  ];
}

/** `hrefOf` is asked about the groups that have records. */
export function pointsOf(
  tile: ChartSpec,
  groups: TileGroup[],
  region: Region,
  hrefOf: (group: TileGroup, name: string) => string,
): Point[] {
  const period = periodOf(tile);
  const colors = colorsFor(
    tile.key!,
    groups.map(({ key }) => key),
  );
  return groups.map((group): Point => {
    const [label, tick] = groupNames({ key: tile.key!, period }, group, region, reportWords);
    const named = period === 'week' && group.key !== null ? `${t.dashboard.periods.week} ${label}` : label;
    const hasSize =
      isNumeric(tile.value) && group.unit !== null && (group.value !== null || tile.total === 'sum');
    return {
      label,
      tick,
      size: hasSize ? Number(group.value) : null,
      text: valueText(tile, group, region),
      color: colors.get(group.key)!,
      href: group.count > 0 ? hrefOf(group, named) : null,
    };
  });
}

/** `kept` is the dashboard's filters as the query of a table's address. */
export function seriesOf(
  tile: FigureView,
  reply: TileReply,
  region: Region,
  kept: string,
): { points: Point[]; leftOut: number } {
  const period = periodOf(tile);
  const empty = tile.total === 'count' ? 0 : null;
  const groups = period ? withoutGaps(reply.groups, period, empty) : reply.groups;
  return {
    points: pointsOf(tile, groups, region, ({ screen }, group) =>
      paths.behind(tile.entity, screen, t.dashboard.part({ figure: tile.label, group }), kept),
    ),
    leftOut: reply.left_out + reply.groups.length - groups.filter(({ count }) => count > 0).length,
  };
}
