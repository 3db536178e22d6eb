/** Works out what a tile will show, so that it can be held against the figures that the workbook saved. */
import { isStoredNumber } from '../../core/values/number-text.ts';
import type { DashboardTile } from '../../core/protocol/first-app.ts';
import type { WorkbookFormulas } from '../formulas/carry.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { firstCell } from './criteria.ts';
import type { Total } from './figures.ts';

export const PERIODS = ['month', 'quarter', 'year'] as const;

export interface Grouping {
  column: DraftColumn;
  /** `monthOfYear` puts the same month of all years together. */
  period?: (typeof PERIODS)[number] | 'monthOfYear';
}

export interface TilePlan {
  table: DraftTable;
  total: Total;
  measure: DraftColumn | null;
  /** In a spreadsheet's spelling, for the table's first record. */
  conditions: string[];
}

/** A number, a length of time or a date as something to calculate with. */
export function amountOf(cell: SheetCell | undefined): number {
  if (cell !== undefined && isStoredNumber(cell)) return Number(cell.text);
  const text = textOf(cell);
  if (/^\d{4}-\d\d-\d\d( [\d:.]+)?$/.test(text))
    return Date.parse(`${text.replace(' ', 'T')}${text.length > 10 ? 'Z' : ''}`) / 86_400_000;
  const [, sign, hours, minutes, seconds] = /^(-?)(\d+):(\d\d):([\d.]+)$/.exec(text) ?? [];
  return (sign ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

export function agrees(saved: number, computed: number, rounding = 0): boolean {
  return Math.abs(saved - computed) <= rounding + 1e-9 * Math.max(1, Math.abs(saved));
}

function keyOf({ column, period }: Grouping, cells: SheetCell[]): string {
  const text = textOf(cells[column.column.position]).trim();
  if (!period) return text;
  const [year, month] = [text.slice(0, 4), text.slice(5, 7)];
  return {
    month: `${year}-${month}`,
    quarter: `${year}-${Math.ceil(Number(month) / 3)}`,
    year,
    monthOfYear: month,
  }[period];
}

function totalOf(total: Total, amounts: number[]): number {
  if (total === 'count') return amounts.length;
  const numbers = amounts.filter((amount) => !Number.isNaN(amount));
  const sum = numbers.reduce((all, amount) => all + amount, 0);
  if (total === 'sum' || numbers.length === 0) return sum;
  return total === 'avg' ? sum / numbers.length : numbers.reduce((a, b) => Math[total](a, b));
}

/** The tile's records, as the app's own evaluator selects them. */
export class Selection {
  constructor(
    private readonly plan: TilePlan,
    private readonly where: string | undefined,
    private readonly records: SheetCell[][],
  ) {}

  /** By the key of each group. Without any grouping, the one key is empty. */
  figures(...groupings: Grouping[]): Map<string, number> {
    const { total, measure } = this.plan;
    const groups = new Map<string, number[]>(groupings.length > 0 ? [] : [['', []]]);
    for (const cells of this.records) {
      const key = groupings.map((grouping) => keyOf(grouping, cells)).join('\n');
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(measure ? amountOf(cells[measure.column.position]) : 1);
    }
    return new Map([...groups].map(([key, amounts]) => [key, totalOf(total, amounts)]));
  }

  tile(label: string, grouping?: Grouping): DashboardTile {
    const { table, total, measure } = this.plan;
    const { column, period } = grouping ?? {};
    const group =
      period === 'monthOfYear'
        ? `month(${column?.field})`
        : period
          ? `start_of(${column?.field}, '${period}')`
          : column?.field;
    return {
      label,
      entity: table.entity,
      where: this.where,
      ...(measure && { [total]: measure.field }),
      group,
    };
  }
}

export class TileProver {
  private readonly records = new Map<DraftTable, SheetCell[][]>();

  constructor(private readonly formulas: WorkbookFormulas) {}

  /** Null if the conditions cannot be translated. */
  async select(plan: TilePlan): Promise<Selection | null> {
    const { table, conditions } = plan;
    const records = await this.recordsOf(table);
    if (conditions.length === 0) return new Selection(plan, undefined, records);
    const text = conditions.length > 1 ? `AND(${conditions.join()})` : conditions[0]!;
    const formula = {
      text,
      row: firstCell(table.columns[0]!).row,
      position: table.columns[0]!.column.position,
    };
    const translated = await this.formulas.translate(formula, table.table.source, table);
    if (!('expression' in translated)) return null;
    const met = await this.formulas.evaluate(translated.expression, table);
    if (met.length !== records.length) return null;
    return new Selection(
      plan,
      translated.expression,
      records.filter((_, index) => met[index] === true),
    );
  }

  private async recordsOf(table: DraftTable): Promise<SheetCell[][]> {
    const records = this.records.get(table) ?? [];
    if (!this.records.has(table))
      for await (const rows of table.table.records()) for (const { cells } of rows) records.push(cells);
    this.records.set(table, records);
    return records;
  }
}
