/** A screen's colours by condition. Each has a shape and a label too, so that nothing is told by colour alone. */
import { Bookmark, Circle, Diamond, Flag, Hexagon, Square, Star, Triangle } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { ColorRuleView, ColorsView } from '../../../core/protocol/screens.ts';
import { t } from '../../messages/catalogue.ts';
import { hexOf } from '../../ui/tag.tsx';
import classes from './color-marks.module.css';

const SHAPES = [Triangle, Diamond, Circle, Square, Star, Flag, Bookmark, Hexagon];

export interface ColorRule extends ColorRuleView {
  position: number;
}

/** The first rule that holds for the whole record or, with `path`, for that one cell. */
export function ruleFor(
  colors: ColorsView | null | undefined,
  record: RecordJson | undefined,
  path?: string,
): ColorRule | undefined {
  const position = record?._colors?.find((one) => {
    const cells = colors?.rules[one]?.cells;
    return path === undefined ? cells === null : cells?.includes(path);
  });
  return position === undefined ? undefined : { ...colors!.rules[position]!, position };
}

/** The attributes of an element that takes a rule's colour. Its styles can then use `--tint`. */
export function tinted(rule: { color: string } | undefined): { 'data-tinted'?: true; style?: CSSProperties } {
  return rule ? { 'data-tinted': true, style: { '--tint-hue': hexOf(rule.color) } as CSSProperties } : {};
}

/** Without a label it is only a decoration, for places where the label stands beside it. */
export function ColorMark({
  rule,
}: {
  rule: { color: string; position: number; label?: string };
}): ReactNode {
  const Shape = SHAPES[rule.position]!;
  return (
    <span
      role={rule.label && 'img'}
      aria-label={rule.label}
      title={rule.label}
      className={classes.mark}
      {...tinted(rule)}
    >
      <Shape size={11} />
    </span>
  );
}

export function ColorLabel({ rule: { label, ...rule } }: { rule: ColorRule }): ReactNode {
  return (
    <span className={classes.label} {...tinted(rule)}>
      <ColorMark rule={rule} />
      {label}
    </span>
  );
}

/** On a card: the labels of the rule for the whole record, and of those for single cells, which it may not show. */
export function ColorLabels({
  colors,
  record,
}: {
  colors: ColorsView | null;
  record: RecordJson;
}): ReactNode {
  const cells = colors?.rules.flatMap((rule) => rule.cells ?? []) ?? [];
  const rules = [undefined, ...cells].flatMap((path) => ruleFor(colors, record, path) ?? []);
  if (rules.length === 0) return null;
  return (
    <span className={classes.labels}>
      {[...new Map(rules.map((rule) => [rule.position, rule])).values()].map((rule) => (
        <ColorLabel key={rule.position} rule={rule} />
      ))}
    </span>
  );
}

interface ColorLegendProps {
  colors: ColorsView | null;
  /** The table's columns. */
  paths: string[];
  /** For a table that has a frame of its own. */
  isBare?: boolean;
}

/** What the colours and shapes of a table mean. */
export function ColorLegend({ colors, paths, isBare }: ColorLegendProps): ReactNode {
  const rules = (colors?.rules ?? [])
    .map((rule, position) => ({ ...rule, position }))
    .filter(({ cells }) => !cells || cells.some((path) => paths.includes(path)));
  if (rules.length === 0) return null;
  return (
    <ul aria-label={t.table.legend} className={classes.legend} data-bare={isBare}>
      {rules.map((rule) => (
        <li key={rule.position}>
          <ColorLabel rule={rule} />
        </li>
      ))}
    </ul>
  );
}
