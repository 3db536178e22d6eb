/** What formulas say of the columns that they read, before links are looked for: their types, and where they lead. */
import { isBoolean, isDated, isFreeLine, isInteger } from '../../core/fields/field-types.ts';
import { FUNCTIONS, WORKBOOK_FUNCTIONS } from '../../core/formulas/functions.ts';
import { DATE_WORDS, hasAny } from '../header-words.ts';
import { isUnique, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { canBeKey, identifierRank, isNameColumn } from '../infer/keys.ts';
import { mayGetFraction } from '../infer/number-column.ts';
import type { SheetSource } from '../read/source.ts';
import type { Form } from './forms.ts';
import { isExactMatch } from './look-up-forms.ts';
import { Obstacle, orObstacle } from './obstacles.ts';
import { columnAt, columnsIn, positionOf, tableAt } from './places.ts';
import { areaOf, areasIn, isCall, isMovingRow, nodesIn, type Area, type Node } from './nodes.ts';
import { parseAt } from './syntax.ts';

/** A column whose cells are formulas, judged by the form that most of them have. */
export interface FormulaColumn {
  form: Form;
  tree: Node | Obstacle;
}

export interface FormulaHints {
  columns: Map<DraftColumn, FormulaColumn>;
  /** The columns that a formula reads, whose numbers must not be rounded. */
  read: Set<DraftColumn>;
  /** The columns that copy another table's keys row by row, each with the cell that it copies in its form's row. */
  copies: Map<DraftColumn, Area>;
}

/** A few formulas among typed values are side calculations, and not what the column is. */
export function commonFormOf({ column: { forms, holds }, parent }: DraftColumn): Form | undefined {
  const form = holds ? undefined : forms?.common();
  if (!form) return undefined;
  const { rows } = parent.table;
  return forms!.cells * 2 >= rows || (form.count > 2 && form.count * 10 >= rows) ? form : undefined;
}

/** These are resolved before a formula is translated. */
const ABOUT_PLACES = /^([VH]LOOKUP|X?MATCH|INDEX|ROWS?|COLUMNS?|ARRAY|HYPERLINK)$/;

const isUnknownFunction = ({ kind, value }: Node): boolean =>
  kind === 'call' &&
  ![FUNCTIONS, WORKBOOK_FUNCTIONS].some((known) => Object.hasOwn(known, value)) &&
  !ABOUT_PLACES.test(value);

function lookUpIn(node: Node): [key: Node, keys: Node] | null {
  const [key, keys] = node.args;
  return key && keys && isCall(node, 'VLOOKUP', 'XLOOKUP', 'MATCH') && isExactMatch(node)
    ? [key, keys]
    : null;
}

/** The cell that a formula such as `IF(Staff!B2="","",Staff!B2)` copies. */
function copiedCell(tree: Node): Area | undefined {
  const [area, ...others] = areasIn(tree);
  const onlyCopies = nodesIn(tree).every(
    (node) => node.kind === 'area' || node.value === '' || /^(IF|IFERROR|ISBLANK|=|<>)$/.test(node.value),
  );
  const isSame = (other: Area): boolean =>
    other.sheet === area?.sheet && other.left === area.left && other.top === area.top;
  return area && isMovingRow(area) && onlyCopies && others.every(isSame) ? area : undefined;
}

const NUMBER_FUNCTIONS = /^(SUM|AVERAGE|PRODUCT|SUMPRODUCT|ROUND|ROUNDUP|ROUNDDOWN|ABS|INT)$/;
const DATE_FUNCTIONS = /^(YEAR|MONTH|DAY|WEEKDAY|DAYS|DATEDIF|NETWORKDAYS)$/;

const calculates = ({ kind, value }: Node): boolean =>
  kind === 'operator' ? '+-*/^'.includes(value) : kind === 'call' && NUMBER_FUNCTIONS.test(value);

/** A column without values has no type of its own, but a formula that calculates with it shows one. */
function typeEmptyColumns(node: Node, columnsOf: (node: Node) => DraftColumn[]): void {
  const takesDates = node.kind === 'call' && DATE_FUNCTIONS.test(node.value);
  if (!takesDates && !calculates(node)) return;
  const operands = node.args.flatMap(columnsOf);
  const [first, second] = node.args;
  const isSpan =
    node.value === '-' &&
    (isCall(first, 'TODAY') || (second !== undefined && columnsOf(second).some(isDated)));
  for (const column of operands) {
    if (column.column.profile.filled > 0 || column.correction.type || !isFreeLine(column)) continue;
    column.type = takesDates || isSpan || hasAny(column.words, DATE_WORDS) ? 'date' : 'decimal';
  }
}

/** The columns whose numbers a formula calculates with, or takes as bounds. Days that move a date are whole. */
function amountsIn(node: Node, columnsOf: (node: Node) => DraftColumn[]): DraftColumn[] {
  if (isCall(node, 'VLOOKUP', 'LOOKUP', 'MATCH') && !isExactMatch(node))
    return node.args.slice(1, 2).flatMap(columnsOf).slice(0, 1);
  if (isCall(node, 'SUMIF', 'AVERAGEIF')) return node.args.slice(2).flatMap(columnsOf);
  if (isCall(node, 'SUMIFS', 'AVERAGEIFS')) return node.args.slice(0, 1).flatMap(columnsOf);
  const isBound = node.kind === 'operator' && /^[<>]=?$/.test(node.value);
  const operands = calculates(node) || isBound ? node.args.flatMap(columnsOf) : [];
  return operands.some(isDated) ? [] : operands;
}

/** Sets `computes` and `lookedUpIn` on the columns, and corrects the types that only a formula can tell. */
export async function readFormulaHints(drafts: DraftTable[], sheets: SheetSource[]): Promise<FormulaHints> {
  const hints: FormulaHints = { columns: new Map(), read: new Set(), copies: new Map() };
  const tables = drafts.filter(({ include }) => include);
  const columnsOf = (node: Node): DraftColumn[] => {
    const area = areaOf(node);
    const draft = area && tableAt(tables, area);
    return draft ? columnsIn(draft, area) : [];
  };
  const lookUps: [DraftColumn, DraftColumn][] = [];
  const amounts = new Set<DraftColumn>();

  for (const column of tables.flatMap(({ allColumns }) => allColumns)) {
    const form = commonFormOf(column);
    if (!form) continue;
    const { parent, correction } = column;
    const at = { row: form.row, position: positionOf(column) };
    const isMoved = parent.table.source.isReshaped === true || parent.splitFrom !== undefined;
    const tree = isMoved
      ? new Obstacle('reshaped')
      : await orObstacle(() => parseAt(form.formula, parent.table.source, sheets, at));
    hints.columns.set(column, { form, tree });
    if (tree instanceof Obstacle) continue;

    const copied = copiedCell(tree);
    const original = columnAt(tables, copied);
    const isLinked = parent.columns.some(
      (one) => hints.copies.has(one) && one.lookedUpIn?.parent === original?.parent,
    );
    if (original && original.parent !== parent && canBeKey(original) && !isLinked) {
      column.lookedUpIn = original;
      hints.copies.set(column, copied!);
      continue;
    }
    // A column that is sure to keep its values may become a link like any other.
    column.computes = !correction.values_only && !nodesIn(tree).some(isUnknownFunction);
    for (const node of nodesIn(tree)) {
      for (const read of columnsOf(node)) hints.read.add(read);
      typeEmptyColumns(node, columnsOf);
      for (const amount of amountsIn(node, columnsOf)) amounts.add(amount);
      const [key, keys] = (lookUpIn(node) ?? []).map(areaOf);
      const [from, to] = [columnAt([parent], key), columnAt(tables, keys)];
      if (from && to && from !== to && isMovingRow(key!) && key!.top === form.row) lookUps.push([from, to]);
    }
  }

  // A table that only copies another's keys passes a look-up on to that one.
  for (const [from, to] of lookUps) {
    // A table's own key stays a value, by which its records are found.
    const isOwnKey =
      identifierRank(from) > 2 || isNameColumn(from) || lookUps.some(([, other]) => other === from);
    if (canBeKey(to) && !(isOwnKey && isUnique(from)))
      from.lookedUpIn ??= hints.copies.has(to) ? to.lookedUpIn : to;
  }
  // The workbook takes 2.5 in a column that has only whole numbers so far.
  for (const column of amounts) {
    const isFree = !column.correction.type && !hints.columns.has(column) && !lookUps.flat().includes(column);
    if (isFree && isInteger(column) && mayGetFraction(column)) column.type = 'decimal';
  }
  // To a formula, a column of 0 and 1 holds numbers.
  for (const column of hints.read)
    if (isBoolean(column) && !column.correction.type && column.fitting.includes('integer'))
      column.type = 'integer';
  return hints;
}
