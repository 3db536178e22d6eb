/** Turns the formulas of a summary into tiles: a chart for a run of them that differ in one value, or else a figure each. */
import { isDated } from '../../core/fields/field-types.ts';
import { Obstacle } from '../formulas/obstacles.ts';
import { areaOf, areasIn, isCall, type Node } from '../formulas/nodes.ts';
import { parseAt } from '../formulas/syntax.ts';
import type { DraftColumn } from '../infer/draft.ts';
import type { Summary } from '../layout/blocks.ts';
import type { GridRow } from '../layout/grid.ts';
import { isWord, outlineOf, textAt } from '../layout/outline.ts';
import { columnLetters } from '../read/xlsx-references.ts';
import { conditionOf, plainTest, type OwnCell } from './criteria.ts';
import { figureOf, type Figure } from './figures.ts';
import type { Dashboard, SummaryContext } from './dashboards.ts';
import { agrees, amountOf, PERIODS, type Grouping, type Selection } from './tile-proof.ts';

interface Cell {
  row: GridRow;
  position: number;
  node: Node | null;
  figure: Figure | null;
  saved: number;
}

/** More figures in a run than this would crowd a dashboard as tiles of their own. */
const MOST_SINGLES = 8;

function groupedBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

export class FormulaTiles {
  private readonly cells: Cell[];
  private readonly open: Set<Cell>;
  private readonly header: GridRow | undefined;

  constructor(
    private readonly summary: Summary,
    private readonly context: SummaryContext,
    private readonly dashboard: Dashboard,
  ) {
    const { header, body } = outlineOf(summary.rows);
    this.header = body.length > 1 ? header : undefined;
    this.cells = summary.rows.flatMap((row) =>
      row.filled.flatMap((position) => this.cellAt(row, position) ?? []),
    );
    this.open = new Set(this.cells);
  }

  async add(): Promise<void> {
    const figures = this.cells.filter(({ figure }) => figure);
    const shapeOf = ({ figure }: Cell): string =>
      [
        figure!.table.id,
        figure!.total,
        figure!.measure?.id,
        ...figure!.criteria.map(({ column }) => column.id),
      ].join();
    const [down, across] = [
      groupedBy(figures, (cell) => `${cell.position} ${shapeOf(cell)}`),
      groupedBy(figures, (cell) => `${cell.row.number} ${shapeOf(cell)}`),
    ];
    const isAcross = across.length < down.length;
    const lineOf = ({ row, position }: Cell): number => (isAcross ? row.number : position);
    const crowded = new Set<number>();
    for (const run of isAcross ? across : down) {
      const isChart = run.length > 1 && (await this.addChart(run, isAcross));
      if (!isChart && run.length > MOST_SINGLES) crowded.add(lineOf(run[0]!));
    }
    for (const cell of figures) {
      if (this.open.has(cell) && !crowded.has(lineOf(cell))) this.addFigure(cell, await this.select(cell));
    }
    for (const cell of this.open) this.dashboard.leaveOut(this.nameOf(cell));
  }

  private readonly own: OwnCell = ({ sheet, top, left }) => {
    const row =
      sheet.sheet === this.summary.source.sheet
        ? this.summary.rows.find(({ number }) => number === top)
        : undefined;
    // A formula such as TODAY() must go on being worked out.
    return row?.filled.includes(left) && !/TODAY|NOW/i.test(row.formulas?.[left]?.text ?? '')
      ? row.cells[left]
      : undefined;
  };

  private cellAt(row: GridRow, position: number): Cell | null {
    const formula = row.formulas?.[position];
    if (!formula || row === this.header || (isWord(row, position) && position === row.filled[0])) return null;
    const saved = amountOf(row.cells[position]);
    try {
      const node = parseAt(formula, this.summary.source, this.context.sheets, { row: row.number, position });
      return { row, position, node, figure: figureOf(node, this.context.tables), saved };
    } catch (error) {
      if (error instanceof Obstacle) return { row, position, node: null, figure: null, saved };
      throw error;
    }
  }

  /** The label to the left of a figure. */
  private rowLabel({ row, position }: Cell): string {
    const isLabel = (at: number): boolean => at < position && (isWord(row, at) || !row.formulas?.[at]);
    return textAt(row, row.filled.findLast(isLabel)).replace(/\s*:$/, '');
  }

  /** The header of a figure's column, or the label right above it. */
  private columnLabel({ row, position }: Cell): string {
    const above = this.summary.rows.findLast(
      (one) => one.number < row.number && one.filled.includes(position) && !one.formulas?.[position],
    );
    return textAt(above, position).replace(/\s*:$/, '');
  }

  private labelOf(cell: Cell): string {
    const [beside, above] = [this.rowLabel(cell), this.columnLabel(cell)];
    const hasSeveral = this.cells.filter(({ row }) => row === cell.row).length > 1;
    const isInGrid = beside && above && this.header && (hasSeveral || /^(grand )?totals?$/i.test(beside));
    if (isInGrid) return `${above}: ${beside}`;
    const { measure, total, table } = cell.figure ?? {};
    const isVague = /^(|max(imum)?|min(imum)?|average|avg|mean|sum|(grand )?total)$/i.test(beside || above);
    return measure && isVague
      ? this.dashboard.totalLabel(total!, measure)
      : beside || above || (table?.subject.plural ?? '');
  }

  private nameOf(cell: Cell): { cell: string; label: string } {
    return { cell: columnLetters(cell.position) + cell.row.number, label: this.labelOf(cell) };
  }

  /** The records of a figure, if its criteria on `without` are passed over. */
  private async select({ figure }: Cell, without?: DraftColumn): Promise<Selection | null> {
    const conditions = figure!.criteria
      .filter(({ column }) => column !== without)
      .map((criterion) => conditionOf(criterion, this.own));
    if (conditions.includes(undefined)) return null;
    return this.context.prover.select({
      ...figure!,
      conditions: conditions.filter((one) => typeof one === 'string'),
    });
  }

  private settle(cell: Cell, computed: number): boolean {
    this.open.delete(cell);
    const isSame = agrees(cell.saved, computed, cell.figure?.rounding);
    if (!isSame) this.dashboard.disagree(this.nameOf(cell), textAt(cell.row, cell.position), computed);
    return isSame;
  }

  private addFigure(cell: Cell, selection: Selection | null): void {
    if (selection && this.settle(cell, selection.figures().get('')!))
      this.dashboard.add(selection.tile(this.labelOf(cell)), 1);
  }

  /** The grouping under which the records give each figure of the run. */
  private groupingOf(run: Cell[], column: DraftColumn, selection: Selection): Grouping | undefined {
    const isSame = ({ saved, figure }: Cell, computed: number | undefined): boolean =>
      computed === undefined ? !saved : agrees(saved, computed, figure!.rounding);
    const byValue = [...selection.figures({ column })];
    const isByValue = run.every((cell) => {
      const tests = cell.figure!.criteria.filter((criterion) => criterion.column === column);
      const label =
        tests.length === 1 ? plainTest(tests[0]!.test, this.own)?.replace(/^=/, '').toLowerCase() : undefined;
      const groups = byValue.filter(([key]) => key.toLowerCase() === label);
      // Rows that wait for more labels show nothing.
      return label === undefined
        ? !cell.saved
        : !/^[<>]/.test(label) && groups.length < 2 && isSame(cell, groups[0]?.[1]);
    });
    const shown = run.filter(({ saved }) => saved);
    if (shown.length === 0) return undefined;
    if (isByValue) return { column };
    const period = (isDated(column) ? PERIODS : []).find((one) => {
      const figures = [...selection.figures({ column, period: one })]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([, figure]) => figure)
        .filter(Boolean);
      return figures.some((_, start) => shown.every((cell, index) => isSame(cell, figures[start + index])));
    });
    return period && { column, period };
  }

  private async addChart(run: Cell[], isAcross: boolean): Promise<boolean> {
    const [first] = run as [Cell];
    const varying = new Set(
      first
        .figure!.criteria.filter(
          (_, index) =>
            new Set(run.map(({ figure }) => conditionOf(figure!.criteria[index]!, this.own))).size > 1,
        )
        .map(({ column }) => column),
    );
    const [column, another] = varying;
    // Two figures that each spell out their own value, such as Open and Closed, are meant to be read one by one.
    const isSeries =
      run.length > 2 ||
      first.figure!.criteria.some((one) => one.column === column && areasIn(one.test).length > 0);
    const selection = column && !another && isSeries && (await this.select(first, column));
    const grouping = selection && this.groupingOf(run, column, selection);
    if (!grouping) return false;
    const name = (isAcross ? this.rowLabel(first) : this.columnLabel(first)) || (this.summary.title ?? '');
    this.dashboard.add(
      selection.tile(
        this.dashboard.chartLabel(name || first.figure!.table.subject.plural, grouping),
        grouping,
      ),
      run.length,
    );
    for (const cell of run) this.open.delete(cell);

    const addsRun = ({ node }: Cell): boolean => {
      const area =
        isCall(node ?? undefined, 'SUM') && node!.args.length === 1 ? areaOf(node!.args[0]) : undefined;
      const inside = this.cells.filter(
        ({ row, position }) =>
          area &&
          area.top <= row.number &&
          row.number <= area.bottom &&
          area.left <= position &&
          position <= area.right,
      );
      return inside.length === run.length && inside.every((cell) => run.includes(cell));
    };
    const total = ['sum', 'count'].includes(first.figure!.total) && [...this.open].find(addsRun);
    if (total) this.addFigure(total, selection);
    return true;
  }
}
