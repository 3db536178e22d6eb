/** Columns that read the row above. Their first row differs, and one that reads its own column is a running total. */
import { formulaOf, type Formula } from '../../core/formulas/formula.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { isUnknown, type SheetCell } from '../read/source.ts';
import { savedNumber } from './agreement.ts';
import { pathOf } from './constants.ts';
import { cellsOfRange, fixedCell, literalOf, numberOf } from './fixed-cells.ts';
import type { FormulaHints } from './hints.ts';
import { Obstacle, refuse } from './obstacles.ts';
import { isOn, positionOf, spanOf } from './places.ts';
import { callOf, EMPTY, placeName, type Resolver } from './resolver.ts';
import {
  areaNode,
  areaOf,
  areasIn,
  callNode,
  isCall,
  isMovingRow,
  nodesIn,
  numberNode,
  operatorNode,
  type Area,
  type Node,
} from './nodes.ts';

/** What a column's first record has, where that is not the common formula. */
export type FirstCell = { tree: Node } | { value: () => Promise<Formula> } | { isEmpty: true };

interface Term {
  node: Node;
  sign: 1 | -1;
}

function termsOf(node: Node, sign: 1 | -1 = 1): Term[] {
  const [left, right] = node.args as [Node, Node?];
  const opposite = -sign as 1 | -1;
  if (node.kind === 'operator' && node.value === '+') return node.args.flatMap((arg) => termsOf(arg, sign));
  if (node.kind === 'operator' && node.value === '-')
    return right ? [...termsOf(left, sign), ...termsOf(right, opposite)] : termsOf(left, opposite);
  const isOfCells = areasIn(node).every((area) => area.left === area.right && isMovingRow(area));
  return isCall(node, 'SUM', 'N') && isOfCells
    ? node.args.flatMap((arg) => termsOf(arg, sign))
    : [{ node, sign }];
}

const plus = (opening: Formula | null, total: Formula): Formula =>
  opening ? formulaOf('operator', '+', opening, total) : total;

const nodeOf = (terms: Term[]): Node =>
  terms.reduce<Node | null>((sum, { node, sign }) => {
    if (!sum) return sign > 0 ? node : operatorNode('-', node);
    return operatorNode(sign > 0 ? '+' : '-', sum, node);
  }, null) ?? numberNode(0);

const readsRow = ({ node }: Term): boolean => areasIn(node).some(isMovingRow);

function mapAreas(node: Node, change: (area: Area) => Area): Node {
  if (node.kind === 'area') return areaNode(change(node.area));
  return node.args.length > 0 ? { ...node, args: node.args.map((arg) => mapAreas(arg, change)) } : node;
}

/** To a formula that only one record has, a cell outside its row is a fixed one. */
export function onlyInRow(tree: Node, { parent }: DraftColumn, row: number): Node {
  const isOwn = (area: Area): boolean => isOn(parent, area.sheet) && area.top === row && area.bottom === row;
  return mapAreas(tree, (area) => (isOwn(area) ? area : { ...area, movesTop: false, movesBottom: false }));
}

/**
 * A closing balance often starts from an opening one, which copies the closing one above. Gives that column, and the
 * formula that reads the cell above in its place.
 */
export function broughtForward(
  column: DraftColumn,
  tree: Node,
  row: number,
  { columns }: FormulaHints,
): [DraftColumn, Node] | null {
  const isCell = (area: Area | undefined, of: DraftColumn, top: number): boolean =>
    !!area &&
    isOn(of.parent, area.sheet) &&
    isMovingRow(area) &&
    area.top === top &&
    area.left === positionOf(of) &&
    area.right === area.left;
  const opening = column.parent.columns.find((other) => {
    const its = columns.get(other);
    const copies =
      its && !(its.tree instanceof Obstacle) && isCell(areaOf(its.tree), column, its.form.row - 1);
    return copies && areasIn(tree).some((area) => isCell(area, other, row));
  });
  if (!opening) return null;
  const above = { top: row - 1, bottom: row - 1, left: positionOf(column), right: positionOf(column) };
  return [opening, mapAreas(tree, (area) => (isCell(area, opening, row) ? { ...area, ...above } : area))];
}

export class RowAbove {
  private readonly firstRow: number;

  constructor(
    private readonly resolver: Resolver,
    private readonly column: DraftColumn,
    private readonly first: FirstCell | null,
    /** What stands for the cell above the first record, where another column has it. */
    private readonly opening: FirstCell | null,
  ) {
    this.firstRow = spanOf(column.parent).first;
  }

  private isAbove(area: Area | undefined): boolean {
    return (
      !!area &&
      isOn(this.column.parent, area.sheet) &&
      isMovingRow(area) &&
      area.top === this.resolver.place.row - 1
    );
  }

  /** The greatest of a count's cells above is the last one too. */
  private readonly isOwnAbove = (node: Node): boolean => {
    const range = isCall(node, 'MAX') && node.args.length === 1 ? areaOf(node.args[0]) : undefined;
    const area = range && !range.movesTop ? { ...range, top: range.bottom, movesTop: true } : areaOf(node);
    return this.isAbove(area) && area!.left === area!.right && area!.left === positionOf(this.column);
  };

  readonly readsItself = (node: Node): boolean => this.isOwnAbove(node) || node.args.some(this.readsItself);

  /** The sum of terms of a formula in that row, worked out for the record at the end of the path. */
  private async sumOf(terms: Term[], row: number, own: string[]): Promise<Formula | null> {
    return terms.length > 0
      ? this.resolver.inline(nodeOf(terms), { ...this.resolver.place, row, own })
      : null;
  }

  private async inFirstRecord(terms: Term[], row: number): Promise<Formula> {
    return callOf('INDEX', (await this.sumOf(terms, row, [`db.${this.column.parent.entity}`]))!, numberOf(1));
  }

  /** What a running total starts from, the most readable reading first. */
  private async openings(above: Area): Promise<(Formula | null)[]> {
    const { first, firstRow, resolver, opening } = this;
    if (!first && opening) return ['isEmpty' in opening ? null : await this.firstValue(opening)];
    if (!first) {
      const area = { ...above, top: firstRow - 1, bottom: firstRow - 1, movesTop: false, movesBottom: false };
      const [{ cell = '' } = {}] = await cellsOfRange(area);
      return [!savedNumber(cell) ? null : await fixedCell(resolver, area)];
    }
    if ('isEmpty' in first) return [null];
    if ('value' in first) return [await first.value()];
    const terms = termsOf(first.tree);
    const fixed = await this.sumOf(
      terms.filter((term) => !readsRow(term)),
      firstRow,
      [],
    );
    return terms.some(readsRow) ? [fixed, await this.inFirstRecord(terms, firstRow)] : [fixed];
  }

  /** What a row adds to the cell above it. Null for a formula that does anything else with that cell. */
  private stepsOf(node: Node): Term[] | null {
    const [test, ...branches] = node.args;
    if (isCall(node, 'IF') && branches.length === 2 && !this.readsItself(test!)) {
      const steps = branches.map((branch) => this.stepsOf(branch));
      return steps.includes(null)
        ? null
        : [{ sign: 1, node: callNode('IF', test!, ...steps.map((terms) => nodeOf(terms!))) }];
    }
    const terms = termsOf(node);
    const above = terms.find((term) => term.sign > 0 && this.isOwnAbove(term.node));
    const steps = terms.filter((term) => term !== above);
    return above && !steps.some((term) => this.readsItself(term.node)) ? steps : null;
  }

  /**
   * `above + in - out` as an opening and the sum so far. The proof chooses among the readings. `counted` leaves out the
   * rows to which a count does not apply.
   */
  private async runningTotals(tree: Node, counted = (step: Node): Node => step): Promise<Formula[]> {
    const { resolver, first } = this;
    const inner = tree.args.filter(this.readsItself);
    const isGuard = isCall(tree, 'IFERROR', 'ROUND') || (isCall(tree, 'IF') && inner[0] !== tree.args[0]);
    if (isGuard && inner.length === 1) {
      const others = await resolver.values(tree.args.filter((arg) => arg !== inner[0]));
      const at = tree.args.indexOf(inner[0]!);
      const skips =
        isCall(tree, 'IF') && nodesIn(tree).some((node) => isCall(node, 'MAX') && this.isOwnAbove(node));
      const guarded = (step: Node): Node =>
        counted(skips ? callNode('IF', tree.args[0]!, ...[numberNode(0)].toSpliced(at - 1, 0, step)) : step);
      const totals = await this.runningTotals(inner[0]!, guarded);
      return totals.map((total) => callOf(tree.value, ...others.toSpliced(at, 0, total)));
    }
    const steps = termsOf(counted(nodeOf(this.stepsOf(tree) ?? refuse('circular'))));
    const { row } = resolver.place;
    const openings = await this.openings(areasIn(nodesIn(tree).find(this.isOwnAbove)!)[0]!);
    if (!steps.some(readsRow)) {
      const step = (await this.sumOf(steps, row, []))!;
      const count = callOf('COUNTA', pathOf(...resolver.inOrder(first ? 'rows_before' : 'rows_so_far')));
      const isOne = step.kind === 'number' && step.value === '1';
      return openings.map((opening) =>
        plus(opening, isOne ? count : formulaOf('operator', '*', step, count)),
      );
    }
    const total = callOf('SUM', (await this.sumOf(steps, row, resolver.inOrder('rows_so_far')))!);
    const readings = openings.map((opening) => plus(opening, total));
    return first
      ? [...readings, formulaOf('operator', '-', readings.at(-1)!, await this.inFirstRecord(steps, row))]
      : readings;
  }

  private firstValue(first: FirstCell): Promise<Formula> | Formula {
    if ('tree' in first)
      return this.resolver.inline(first.tree, { ...this.resolver.place, row: this.firstRow });
    return 'value' in first ? first.value() : EMPTY;
  }

  /** The formulas that the column may have, each of which includes its first row. Null if it needs none such. */
  async readings(tree: Node, saved: SheetCell): Promise<Formula[] | null> {
    const { resolver, first } = this;
    if (this.readsItself(tree)) return this.runningTotals(tree);
    const above = areasIn(tree).find((area) => this.isAbove(area));
    if (!above) return null;
    // One record has only the header above it, so nothing shows what the next record would read.
    if (this.column.parent.table.rows === 1) refuse('outsideTables', placeName(above));
    const isFirst = callOf('ISBLANK', pathOf(...resolver.inOrder('row_before')));
    const common = await resolver.value(tree);
    if (first) return [callOf('IF', isFirst, await this.firstValue(first), common)];
    // The first row calculates with the header, and so has an error or what stands for one.
    const fallback = isUnknown(saved) ? EMPTY : literalOf(saved);
    return savedNumber(saved) ? [common] : [common, callOf('IF', isFirst, fallback, common)];
  }
}

/**
 * In a workbook, a running total goes on from a value that was typed over it. So the last such value moves the total by
 * as much as it differed from it. `plain` and `typed` are fields.
 */
export function totalAfterTypedValue(plain: string, typed: string): Formula {
  const soFar = (field: string): Formula => pathOf('rows_so_far', field);
  const isTyped = callOf('NOT', callOf('ISBLANK', soFar(typed)));
  const gap = formulaOf('operator', '-', soFar(typed), soFar(plain));
  const last = callOf('XLOOKUP', callOf('TRUE'), isTyped, gap, ...[0, 0, -1].map(numberOf));
  return formulaOf('operator', '+', pathOf(plain), last);
}
