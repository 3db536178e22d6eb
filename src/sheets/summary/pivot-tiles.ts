/** Turns each value of a pivot table into a tile, which is split by the first of its fields. */
import { isDated } from '../../core/fields/field-types.ts';
import { Obstacle } from '../formulas/obstacles.ts';
import { areaOf } from '../formulas/nodes.ts';
import { parseAt } from '../formulas/syntax.ts';
import { isComplete, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import type { Summary } from '../layout/blocks.ts';
import { textAt } from '../layout/outline.ts';
import type { PivotField, PivotTable, PivotValue } from '../read/pivot-table.ts';
import { rangeText } from '../read/xlsx-references.ts';
import { headerText } from '../table/header.ts';
import { comparison } from './criteria.ts';
import type { Dashboard, SummaryContext } from './dashboards.ts';
import { canTotal, tableAt } from './figures.ts';
import { agrees, amountOf, PERIODS, type Grouping, type TilePlan } from './tile-proof.ts';

const MOST_HIDDEN = 20;

function recordsOf(
  { source }: Summary,
  { records }: PivotTable,
  { sheets, tables }: SummaryContext,
): DraftTable | undefined {
  try {
    const area = areaOf(parseAt({ text: records ?? '', row: 1, position: 0 }, source, sheets));
    return area && tableAt(area, tables);
  } catch (error) {
    if (error instanceof Obstacle) return undefined;
    throw error;
  }
}

function columnNamed(table: DraftTable, name: string): DraftColumn | undefined {
  const wanted = headerText(name).toLowerCase();
  return table.columns.find(({ column }) => column.header.toLowerCase() === wanted);
}

/** Null where a filter cannot be written as a condition. */
function conditionsOf(table: DraftTable, filters: PivotField[]): string[] | null {
  const conditions: string[] = [];
  // A field that is grouped by date hides the periods before and after its records, which are none of its values.
  for (const { column: name, hidden, chosen } of filters.filter(({ grouping }) => !grouping)) {
    const column = columnNamed(table, name);
    if (!column) return null;
    const { values } = column.column.profile;
    const present = hidden.filter((text) =>
      text === '' ? !isComplete(column) : (values?.has(text.trim()) ?? true),
    );
    const shown = [...(values?.keys() ?? [])].filter((text) => !hidden.includes(text));
    if (chosen !== null) conditions.push(comparison(column, '=', chosen));
    else if (shown.length === 1 && present.length > 1) conditions.push(comparison(column, '=', shown[0]!));
    else conditions.push(...present.map((text) => comparison(column, '<>', text.trim())));
  }
  return conditions.length > MOST_HIDDEN ? null : conditions;
}

/** The ways in which a field may split a tile, from the finest. */
function groupingsOf(table: DraftTable, { column: name, grouping }: PivotField): Grouping[] {
  const column = columnNamed(table, name);
  if (!column || grouping === 'other' || (grouping && !isDated(column))) return [];
  return grouping ? [...PERIODS, 'monthOfYear' as const].map((period) => ({ column, period })) : [{ column }];
}

function planOf(
  table: DraftTable,
  pivot: PivotTable,
  { column: name, total: written }: PivotValue,
): TilePlan | null {
  const [column, conditions] = [columnNamed(table, name), conditionsOf(table, pivot.filters)];
  const total = written === 'average' ? 'avg' : written;
  if (!column || !conditions || !total) return null;
  if (total !== 'count')
    return canTotal(column, total) ? { table, total, measure: column, conditions } : null;
  return {
    table,
    total,
    measure: null,
    conditions: isComplete(column) ? conditions : [...conditions, comparison(column, '<>', '')],
  };
}

/** Whether each of the figures is among the saved ones. Where they stand depends on the pivot table's layout. */
function areSaved(figures: Map<string, number>, saved: number[]): boolean {
  const left = [...saved];
  const shown = [...figures.values()].filter(Boolean);
  return (
    shown.length > 0 &&
    shown.length <= saved.length &&
    shown.every((figure) => {
      const index = left.findIndex((one) => agrees(one, figure));
      return index >= 0 && left.splice(index, 1).length > 0;
    })
  );
}

/** Whether each row of a pivot table that shows only its top groups has that group's figure. */
function areTopRows(figures: Map<string, number>, { rows }: Summary): boolean {
  const shown = rows.filter((row) => figures.has(textAt(row, row.filled[0])));
  // The other rows are the header and the total.
  const isAll = shown.length > 1 && shown.length >= rows.length - 2;
  return (
    isAll &&
    shown.every((row) =>
      row.filled
        .slice(1)
        .some((at) => agrees(amountOf(row.cells[at]), figures.get(textAt(row, row.filled[0]))!)),
    )
  );
}

export async function addPivotTiles(
  summary: Summary,
  pivot: PivotTable,
  context: SummaryContext,
  dashboard: Dashboard,
): Promise<void> {
  const table = recordsOf(summary, pivot, context);
  const saved = summary.rows.flatMap(({ cells, filled }) => filled.map((at) => amountOf(cells[at])));
  for (const value of pivot.values) {
    const name = { cell: rangeText(pivot), label: headerText(value.label) };
    const plan = table && planOf(table, pivot, value);
    const selection = plan && (await context.prover.select(plan));
    const [first, ...others] = [...pivot.rows, ...pivot.columns];
    const groupings = table && first ? groupingsOf(table, first) : [];
    if (!selection || (first && groupings.length === 0)) {
      dashboard.leaveOut(name);
      continue;
    }
    // A pivot table without totals shows only the figures of its finest groups.
    const finer = others
      .filter(({ column }) => column !== first?.column)
      .flatMap((field) => groupingsOf(table, field).slice(0, 1));
    const proofs = first ? groupings.flatMap((grouping) => [[grouping], [grouping, ...finer]]) : [[]];
    const proof = proofs.find(
      (by) => areSaved(selection.figures(...by), saved) || areTopRows(selection.figures(...by), summary),
    );
    if (!proof) {
      dashboard.differ(name);
      continue;
    }
    const [grouping] = proof;
    const title = pivot.values.length === 1 ? summary.title : null;
    const label = title ?? (grouping ? dashboard.chartLabel(name.label, grouping) : name.label);
    dashboard.add(
      selection.tile(label, grouping),
      Math.min(selection.figures(...proof).size, saved.filter(Number.isFinite).length),
    );
  }
}
