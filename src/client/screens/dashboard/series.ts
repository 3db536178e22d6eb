import { Temporal } from 'temporal-polyfill';
import { isDecimal, isNumeric, valueKindOf } from '../../../core/fields/field-types.ts';
import { dateFormat, type Region } from '../../../core/format/region.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { FigureView } from '../../../core/protocol/screens.ts';
import type { Figure, TileReply } from '../../../core/protocol/dashboards.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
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

export function periodOf(tile: FigureView): DateUnit | null {
  return tile.period ?? (tile.key && valueKindOf(tile.key) === 'date' ? 'day' : null);
}

/** Of no records, the count and the sum are 0, and there is no average. */
export function valueText(
  tile: FigureView,
  { value, unit }: Pick<Figure, 'value' | 'unit'>,
  region: Region,
): string {
  if (unit === null) return t.dashboard.mixed({ as: tile.value.measured_by!.as });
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

function periodNames(start: string, period: DateUnit, { locale }: Region): [label: string, tick: string] {
  const written = (style: Intl.DateTimeFormatOptions): string =>
    dateFormat(locale, style).format(new Date(start));
  const year = start.slice(0, 4);
  if (period === 'day' || period === 'week')
    return [written({ dateStyle: 'medium' }), written({ day: 'numeric', month: 'short' })];
  if (period === 'month')
    return [written({ month: 'long', year: 'numeric' }), written({ month: 'short', year: 'numeric' })];
  const name =
    period === 'year'
      ? year
      : t.dashboard.quarter({ quarter: Math.ceil(Number(start.slice(5, 7)) / 3), year });
  return [name, name];
}

function namesOf(tile: FigureView, { key, title }: TileGroup, region: Region): [label: string, tick: string] {
  const period = periodOf(tile);
  if (key !== null && period) return periodNames(key as string, period, region);
  const name =
    key === null
      ? t.dashboard.blank
      : textOf(tile.key!, { value: key, title: title ?? t.listing.hidden }, region);
  return [name || t.dashboard.blank, name];
}

export function seriesOf(
  tile: FigureView,
  reply: TileReply,
  region: Region,
): { points: Point[]; leftOut: number } {
  const period = periodOf(tile);
  const empty = tile.total === 'count' ? 0 : null;
  const groups = period ? withoutGaps(reply.groups, period, empty) : reply.groups;
  const colors = colorsFor(
    tile.key!,
    groups.map(({ key }) => key),
  );
  const isNumber = isNumeric(tile.value);
  const points = groups.map((group): Point => {
    const [label, tick] = namesOf(tile, group, region);
    const named = period === 'week' && group.key !== null ? `${t.dashboard.periods.week} ${label}` : label;
    return {
      label,
      tick,
      size: isNumber && (group.value !== null || tile.total === 'sum') ? Number(group.value) : null,
      text: valueText(tile, group, region),
      color: colors.get(group.key)!,
      href:
        group.count > 0
          ? paths.behind(tile.entity, group.screen, t.dashboard.part({ figure: tile.label, group: named }))
          : null,
    };
  });
  return {
    points,
    leftOut: reply.left_out + reply.groups.length - groups.filter(({ count }) => count > 0).length,
  };
}
