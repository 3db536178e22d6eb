/** Turns a workbook's formula, whose references are places on sheets, into one whose references are fields. */
import { isBoolean, valueKindOf } from '../../core/fields/field-types.ts';
import { formulaOf, type Formula } from '../../core/formulas/formula.ts';
import { readBoolean } from '../../core/values/boolean-text.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import type { SheetSource } from '../read/source.ts';
import { standsForEmpty } from '../split/cells.ts';
import { columnName } from '../table/spelling.ts';
import { pathOf, type Constants } from './constants.ts';
import type { FormulaHints } from './hints.ts';
import { besideNameOf, cellNameOf } from './model.ts';
import { Obstacle, refuse } from './obstacles.ts';
import {
  columnsIn,
  isOn,
  isWithin,
  linkTowards,
  overlapOf,
  ownColumnsIn,
  spanOf,
  tableAt,
} from './places.ts';
import { addressOf, areaOf, isCall, isMovingRow, isOneCell, type Area, type Node } from './nodes.ts';

/** The record whose column gives a value. */
export interface Origin {
  /** Empty for the formula's own record. */
  path: string[];
  column: DraftColumn;
}

/** What a formula needs to know of the app that is being proposed. */
export interface Surroundings {
  drafts: DraftTable[];
  sheets: SheetSource[];
  hints: FormulaHints;
  constants: Constants;
  /** Settles what becomes of a column before it is read. Gives where its value comes from, if it only copies one. */
  prepare(column: DraftColumn): Promise<Origin | undefined>;
  /** The name of a computed link from a column's record to the one that has its value among `keys`. */
  linkBy(column: DraftColumn, keys: DraftColumn): Promise<string>;
  /** The name of a link from each record to the one that stands `shift` rows lower in another table, if both have one name. */
  linkBeside(table: DraftTable, other: DraftTable, shift: number): Promise<string | null>;
  /** Null for a formula whose arguments are simply values. */
  resolveCall(resolver: Resolver, node: Node, reading: Reading): Promise<Formula | null>;
  /** The cells of an area that is the same for each row, and is no column of a table. */
  fixedCells(resolver: Resolver, area: Area): Promise<Formula[]>;
}

export interface Place {
  /** Null for a formula that stands alone, to which every cell is a fixed one. */
  table: DraftTable | null;
  row: number;
  position?: number;
  /** The path to the record that has the formula, where it is worked out for another one. */
  own: string[];
}

/** Inside a total, a range is a list. Elsewhere, a column of the formula's own table is its own cell. */
export interface Reading {
  asList?: boolean;
  /** The list that stands for all records of a table. */
  narrowed?: { table: DraftTable; path: string[] };
}

/** What a formula turned out to depend on. */
export interface Findings {
  /** Whether it depends on the order of the rows. */
  usesOrder: boolean;
  /** What cells with `=TODAY()` were saved with. */
  days: string[];
  /** How many formulas of other cells are being written out inside it, and how many have been. */
  depth: number;
  inlined: number;
}

const MOST_DEPTH = 30;
const MOST_INLINED = 500;

export const callOf = (name: string, ...args: Formula[]): Formula => formulaOf('call', name, ...args);
export const EMPTY = formulaOf('text', '');

const origins = new WeakMap<Formula, Origin>();
/** For a column of yes and no, which a formula reads as words: the field itself. */
const flags = new WeakMap<Formula, Formula>();

export const originOf = (formula: Formula): Origin | undefined => origins.get(formula);
export const flagOf = (formula: Formula): Formula | undefined => flags.get(formula);
export const recordOf = ({ path }: Origin): Formula => pathOf(...(path.length > 0 ? path : ['self']));
const isLinkCell = (formula: Formula): boolean =>
  origins.has(formula) && formula.args.at(-1)!.value.includes('.');

function inWords(flag: Formula, { column }: DraftColumn): Formula {
  const words = [...(column.profile.values?.keys() ?? [])];
  if (words.every((word) => /^(TRUE|FALSE|[01])$/.test(word))) return flag;
  const [yes, no] = [true, false].map((meant) =>
    formulaOf('text', words.find((word) => readBoolean(word) === meant) ?? ''),
  ) as [Formula, Formula];
  const formula = callOf('IF', callOf('ISBLANK', flag), EMPTY, callOf('IF', flag, yes, no));
  flags.set(formula, flag);
  return formula;
}

/** Compares links by their records, and a box that is ticked or not by that, where a spreadsheet compares words. */
function compared(sign: string, sides: Formula[]): Formula {
  const [left, right] = (sides[0]!.kind === 'text' ? sides.toReversed() : sides) as [Formula, Formula];
  const [one, other, flag] = [originOf(left), originOf(right), flagOf(left)];
  if (one && one.column === other?.column && sides.some(isLinkCell))
    return formulaOf('operator', sign, recordOf(one), recordOf(other));
  if (isLinkCell(left) && right.kind === 'text' && right.value === '')
    return formulaOf('operator', sign, recordOf(one!), right);
  const meant = flag && right.kind === 'text' ? readBoolean(right.value) : null;
  if (!flag || meant === null) return formulaOf('operator', sign, ...sides);
  const test = meant ? flag : callOf('EXACT', flag, callOf('FALSE'));
  return sign === '=' ? test : callOf('NOT', test);
}

export const placeName = (area: Area): string => `${area.sheet.sheet}!${addressOf(area)}`;

export class Resolver {
  constructor(
    readonly app: Surroundings,
    readonly place: Place,
    readonly findings: Findings = { usesOrder: false, days: [], depth: 0, inlined: 0 },
  ) {}

  /** Another cell's formula, written out in this one. */
  async inline(node: Node, place: Place): Promise<Formula> {
    if (++this.findings.depth > MOST_DEPTH || ++this.findings.inlined > MOST_INLINED) refuse('tooLong');
    const formula = await new Resolver(this.app, place, this.findings).value(node);
    this.findings.depth--;
    return formula;
  }

  /** A column's cell in the record at the end of a path, as the spreadsheet has it. */
  async cell(path: string[], column: DraftColumn): Promise<Formula> {
    const { parent, target, field } = column;
    if (parent.table.source.isReshaped) refuse('reshaped');
    if (!parent.include) refuse('leftOut', parent.subject.plural);
    if (!parent.columns.includes(column)) {
      const { tree, form } = this.app.hints.columns.get(column) ?? {};
      if (!tree || tree instanceof Obstacle) return refuse('leftOut', columnName(column.column));
      return this.inline(tree, { table: parent, row: form!.row, own: path });
    }
    const copied = await this.app.prepare(column);
    const keys = target ? (target.parts ?? [target]) : [];
    for (const key of keys) await this.app.prepare(key);
    const [own = pathOf(...path, field), last] = keys.map((key) => pathOf(...path, cellNameOf(field, key)));
    if (last) return callOf('TRIM', callOf('CONCAT', own, formulaOf('text', ' '), last));
    const origin = target ? { path: [field], column: target } : (copied ?? { path: [], column });
    origins.set(own, { ...origin, path: [...path, ...origin.path] });
    return isBoolean(column) && !target ? inWords(own, column) : own;
  }

  /** The same for a column of a sheet that may be split, whose rows keep a value that differs from their part's. */
  private async cellOfRow(path: string[], draft: DraftTable, column: DraftColumn): Promise<Formula> {
    const link = linkTowards(draft, column.parent);
    if (!link) return this.cell(path, column);
    const linked = await this.cellOfRow([...path, link.field], link.target!.parent, column);
    const differing = draft.columns.find(
      (one) =>
        one.column.holds === 'differing' &&
        draft.piece!.origins[one.id]!.column.position === column.column.position,
    );
    if (!differing) return linked;
    if (differing.type !== column.type || standsForEmpty(differing)) refuse('reshaped');
    const own = await this.cell(path, differing);
    return callOf('IF', callOf('ISBLANK', own), linked, own);
  }

  /** A part's record stands for many rows, so its validations can read only what has moved with it. */
  private async cellsOfPart(part: DraftTable, area: Area): Promise<Formula[]> {
    const columns = ownColumnsIn(part, area);
    const isOwnRow = isMovingRow(area) && area.top === this.place.row;
    if (!isOwnRow || columns.length <= area.right - area.left) refuse('reshaped');
    const cells: Formula[] = [];
    for (const column of columns) cells.push(await this.cellOfRow(this.place.own, part, column));
    return cells;
  }

  /** The path to `row_before`, `row_after`, `rows_before` or `rows_so_far`. */
  inOrder(name: string): string[] {
    this.findings.usesOrder = true;
    return [...this.place.own, name];
  }

  /** The path to the records of a table that an area covers. */
  private recordsIn(draft: DraftTable, area: Area, { asList, narrowed }: Reading): string[] {
    const { table, row, own } = this.place;
    const { first } = spanOf(draft);
    if (draft === table && area.movesBottom) {
      const list = ['rows_so_far', 'rows_before'][row - area.bottom];
      if (area.movesTop || area.top > first + 1 || !list) return refuse('movingRange', addressOf(area));
      return this.inOrder(list);
    }
    if (draft === table && area.movesTop) refuse('movingRange', addressOf(area));
    // A range may skip an opening row, or miss rows that were added later. The proof shows whether that matters.
    const top = area.top - (table && area.movesTop ? row - spanOf(table).first : 0);
    if (top > first + 1 || overlapOf(draft, { ...area, top }) * 2 < draft.table.rows)
      refuse('partOfTable', placeName(area));
    if (draft === table && !asList) return own;
    return narrowed?.table === draft ? narrowed.path : [`db.${draft.entity}`];
  }

  /** The path to the record whose row moves along with the formula's own. */
  private async recordBeside(draft: DraftTable, area: Area): Promise<string[]> {
    const { table, row, own } = this.place;
    if (draft === table) {
      if (Math.abs(area.top - row) === 1) return this.inOrder(area.top < row ? 'row_before' : 'row_after');
      return area.top === row ? own : refuse('otherRow', columnName(columnsIn(draft, area)[0]!.column));
    }
    const { copies, columns } = this.app.hints;
    const link = table!.columns.find(
      (column) =>
        column.target?.parent === draft &&
        copies.has(column) &&
        copies.get(column)!.top - columns.get(column)!.form.row === area.top - row,
    );
    if (link) return [...own, link.field];
    const found = await this.app.linkBeside(table!, draft, area.top - row);
    return found ? [...own, besideNameOf(found)] : refuse('sameRow', placeName(area));
  }

  /** The table that a range lies in. One that grows or moves may start above its table's records. */
  tableOf(area: Area): DraftTable | undefined {
    const { table, row } = this.place;
    const isNear = table && area.movesBottom && Math.abs(area.bottom - row) <= 1;
    if (isNear && columnsIn(table, area).length > 0) return table;
    // A sheet that was taken for notes holds no records, and its cells are fixed ones.
    const drafts = this.app.drafts.filter(
      ({ include, correction }) => include || correction.include === false,
    );
    return tableAt(drafts, area);
  }

  /** A formula for each column of an area, or for each cell where it is in no table. */
  private async cellsIn(area: Area, reading: Reading): Promise<Formula[]> {
    if (
      this.place.table?.splitFrom !== undefined &&
      tableAt(this.app.drafts, area)?.id === this.place.table.splitFrom
    )
      return this.cellsOfPart(this.place.table, area);
    const { table, row } = this.place;
    const draft = this.tableOf(area);
    // A range of this row and those next to it is their cells.
    const isNear = area.top >= row - 1 && area.top < area.bottom && area.bottom <= row + 1;
    if (draft === table && area.movesTop && area.movesBottom && isNear) {
      const above = await this.cellsIn({ ...area, bottom: area.top }, reading);
      return [...above, ...(await this.cellsIn({ ...area, top: area.top + 1 }, reading))];
    }
    // In a table of one record, nothing tells a cell that would move from one that would not.
    const moves =
      !!table && isMovingRow(area) && (table.table.rows > 1 || (draft === table && area.top === row));
    const isFixedRow = !moves && area.top === area.bottom && area.movesTop === area.movesBottom;
    // A column with neither a header nor a value is no part of its table, and adds nothing.
    const isBlank = moves && area.top === row && isOn(table, area.sheet) && isWithin(table, area);
    if (!draft && moves)
      return isBlank ? [formulaOf('number', '0')] : refuse('outsideTables', placeName(area));
    if (!draft || (isFixedRow && (draft.table.rows > 1 || area.left < area.right || !reading.asList)))
      return this.app.fixedCells(this, area);
    const path = moves ? await this.recordBeside(draft, area) : this.recordsIn(draft, area, reading);
    const cells: Formula[] = [];
    for (const column of columnsIn(draft, area)) cells.push(await this.cellOfRow(path, draft, column));
    return cells;
  }

  /** The cells that a total takes of its argument. In a range, it passes over text. */
  async spread(node: Node, reading: Reading, onlyNumbers: boolean): Promise<Formula[]> {
    const area = areaOf(node);
    if (!area) return this.values(isCall(node, 'ARRAY') ? node.args : [node], reading);
    const cells = await this.cellsIn(area, { ...reading, asList: true });
    const isWords = (cell: Formula): boolean => {
      const column = originOf(cell)?.column;
      if (!column) return cell.kind === 'text' || flags.has(cell);
      return valueKindOf(column) === 'text' && column.column.profile.number.point.fits === 0;
    };
    return onlyNumbers ? cells.filter((cell) => !isWords(cell)) : cells;
  }

  async values(nodes: Node[], reading: Reading = {}): Promise<Formula[]> {
    const formulas: Formula[] = [];
    for (const node of nodes) formulas.push(await this.value(node, reading));
    return formulas;
  }

  async value(node: Node, reading: Reading = {}): Promise<Formula> {
    if (node.kind === 'area') {
      const { area } = node;
      const cells = await this.cellsIn(area, reading);
      const isOne = cells.length === 1 && area.left === area.right && (isOneCell(area) || this.tableOf(area));
      return isOne ? cells[0]! : callOf('ARRAY', ...cells);
    }
    const call = await this.app.resolveCall(this, node, reading);
    if (call) return call;
    const args = await this.values(node.args, reading);
    const isEquality = node.kind === 'operator' && ['=', '<>'].includes(node.value);
    return isEquality ? compared(node.value, args) : formulaOf(node.kind, node.value, ...args);
  }
}
