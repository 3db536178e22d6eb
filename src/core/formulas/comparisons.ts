/** How a spreadsheet compares: text in any case, and a blank cell as the least of its kind. */
import Big from 'big.js';
import { ignoresCase } from '../fields/field-types.ts';
import {
  asMoment,
  asText,
  besideOthers,
  filledMoment,
  holdsEmptyText,
  inLowerCase,
  orZero,
  requireChoice,
  serialOf,
  spelledNumber,
} from './conversions.ts';
import { allOf, anyOf } from './failures.ts';
import { fault } from './faults.ts';
import type { Formula } from './formula.ts';
import { inOneMeasure } from './measures.ts';
import type { Pair } from './operators.ts';
import { fill, treeOf, type Tree } from './tree.ts';
import { isDated, made, wrongKind, type FormulaContext, type Value } from './values.ts';

const SIGNS: Record<string, string> = { '=': '==', '<>': '!=' };

const ORDERS: Record<string, number[]> = {
  '=': [0],
  '<>': [-1, 1],
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
};

/** An empty number is only made 0 where that changes the answer: `Qty < 5`, but not `Qty > 0`. */
function comparedNumbers(sign: string, given: Pair, context: FormulaContext): Value[] {
  const [left, right] = given;
  const order = right.number ? new Big(0).cmp(right.number) : left.number?.cmp(0);
  const matters = order === undefined || ORDERS[sign]!.includes(order) !== (sign === '<>');
  const filled = (value: Value): Value => {
    if (!context.emptyIsZero || holdsEmptyText(value, context)) return value;
    return matters ? orZero(value) : value;
  };
  return inOneMeasure(given.map(filled));
}

function comparedTexts(sign: string, given: Pair, context: FormulaContext): Value[] {
  const choice = sign in SIGNS || !context.workbook ? given.find(({ like }) => like?.values) : undefined;
  if (choice && !(sign in SIGNS)) fault('choiceOrder', choice.at);
  const typed = given.find(({ text }) => text !== undefined);
  if (choice && typed)
    return given.map((value) => (value === typed ? requireChoice(value, choice.like!, context) : value));
  const [left, right] = given.map(({ like }) => JSON.stringify(like?.values?.map(({ value }) => value)));
  if (choice && left === right) return given;
  const hasNoCase = typed !== undefined && typed.text!.toLowerCase() === typed.text!.toUpperCase();
  const isCaseless = sign in SIGNS && (hasNoCase || given.some(({ like }) => like && ignoresCase(like)));
  return given.map((value) => (isCaseless ? asText : inLowerCase)(value, context));
}

/**
 * The cases in which an order holds because a side is empty. A blank comes first, unless it is a number and so 0. `""`
 * comes after all numbers and dates, and equals a blank.
 */
function whereEmptyHolds(sign: string, sides: Pair): Tree[] {
  const [left, right] = sides;
  const rank = ({ kind, mayBeEmpty, emptyIsText }: Value): number =>
    !mayBeEmpty ? 0 : emptyIsText && kind !== 'text' ? 1 : kind === 'number' ? 0 : -1;
  const holds = (order: number): boolean => ORDERS[sign]!.includes(order);
  const isEmpty = ({ tree }: Value): Tree => fill('_1 == null', tree);
  const canBoth = sides.every(({ mayBeEmpty }) => mayBeEmpty) && sides.some((side) => rank(side) !== 0);
  const alone = (side: Value, other: Value, order: number): Tree[] =>
    order !== 0 && holds(order)
      ? [allOf([isEmpty(side), ...(canBoth && !holds(0) ? [fill('_1 != null', other.tree)] : [])])]
      : [];
  const cases = [...alone(left, right, rank(left)), ...alone(right, left, -rank(right))];
  return cases.length === 0 && canBoth && holds(0) ? [allOf(sides.map(isEmpty))] : cases;
}

/** Whether a text can be a number that was typed into its cell. */
export const mayBeNumber = ({ kind, isMixed, isFormula, like }: Value): boolean =>
  kind === 'text' && (isMixed === true || (like !== undefined && !isFormula));

/** A side as a number, where the other one is a number. A blank time is midnight beside another. */
function besideNumber(value: Value, other: Value, context: FormulaContext): Value {
  if (value.kind === 'time' && other.kind === 'number') return serialOf(value);
  if (value.kind === 'time' && other.kind === 'time' && context.emptyIsZero && !value.emptyIsText)
    return filledMoment(value, context);
  if (!context.workbook || other.kind !== 'number') return value;
  return mayBeNumber(value) ? spelledNumber(value, context, context.emptyIsZero) : serialOf(value);
}

export function compared(sign: string, given: Pair, at: Formula, context: FormulaContext): Value {
  const isEquality = sign in SIGNS;
  const [first, second] = given;
  // A workbook asks whether there is a date by comparing it with 0.
  if (
    context.workbook &&
    isDated(first) &&
    !first.emptyIsText &&
    second.number?.eq(0) &&
    !/^(<|>=)$/.test(sign)
  )
    return made('boolean', fill(ORDERS[sign]!.includes(0) ? '_1 == null' : '_1 != null', first.tree), at);
  const facing = (pair: Pair, convert: (value: Value, other: Value) => Value): Pair => [
    convert(pair[0], pair[1]),
    convert(pair[1], pair[0]),
  ];
  const read = facing(given, (value, other) =>
    asMoment(other.emptyIsText ? besideOthers(value, other, context) : value, other.kind, context),
  );
  const sides = facing(read, (value, other) => besideNumber(value, other, context));
  const [left, right] = sides;
  const result = (values: Value[], used = sign): Value => {
    const test = treeOf(SIGNS[used] ?? used, '', ...values.map(({ tree }) => tree));
    const ordersEmpty = context.workbook && context.emptyIsZero && !isEquality;
    return made('boolean', anyOf([...(ordersEmpty ? whereEmptyHolds(sign, sides) : []), test]), at);
  };
  const both = (...kinds: Value['kind'][]): boolean => sides.every(({ kind }) => kinds.includes(kind));

  const filled = sides.find(({ kind }) => kind !== null);
  if (left.kind === null || right.kind === null)
    return isEquality ? result(sides) : wrongKind(left.kind ? right : left, filled?.kind ?? 'number');
  if (both('number')) return result(comparedNumbers(sign, sides, context));
  if (both('date', 'datetime') || both('time')) return result(sides);
  if (both('boolean') && isEquality) {
    // A box that was never ticked is empty, and looks like one that says no.
    if (left.mayBeEmpty && right.tree.op === 'id' && right.tree.name === 'false')
      return result([left, { ...right, tree: fill('true') }], sign === '=' ? '<>' : '=');
    const ticked = (side: Value): Value =>
      side.mayBeEmpty ? { ...side, tree: fill('_1 == true', side.tree) } : side;
    return result(
      context.workbook && sides.every(({ tree }) => tree.name !== 'true') ? sides.map(ticked) : sides,
    );
  }
  if (both('record') && isEquality && left.like?.to === right.like?.to) return result(sides);
  if (both('text', 'record')) return result(comparedTexts(sign, sides, context));
  if (both('boolean')) wrongKind(left, 'number');
  return fault('mismatch', right.at, { found: right.kind, wanted: left.kind });
}
