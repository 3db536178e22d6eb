/** The arithmetic of a spreadsheet, with its ideas of empty cells and of dates as numbers. */
import { asMoment, asNumber, asText, daysAfter, filledMoment, orZero } from './conversions.ts';
import { failWith } from './failures.ts';
import { fault } from './faults.ts';
import type { Formula } from './formula.ts';
import { asFraction, exactProduct, inOneMeasure, inUnits, isPercent, SECONDS_PER_DAY } from './measures.ts';
import { fill, sameTree, treeOf } from './tree.ts';
import { isDated, made, numberValue, oneOf, wrongKind, type FormulaContext, type Value } from './values.ts';

export type Pair = [Value, Value];

const isMoment = (value: Value): boolean => isDated(value) || value.kind === 'time';

export function negated({ tree }: Value, at: Formula): Value {
  return made('boolean', tree.op === '==' ? treeOf('!=', '', ...tree.args) : fill('!_1', tree), at);
}

export function minus(given: Value, at: Formula, context: FormulaContext): Value {
  const value = asNumber(given, context);
  const number = value.number?.neg();
  // Two minus signs are how a workbook makes a number of a test or a text.
  const tree = context.workbook && value.tree.op === '-_' ? value.tree.args[0]! : fill('-_1', value.tree);
  return { ...value, at, tree, number, least: number?.toNumber(), isFormula: false };
}

export function joined(values: Value[], at: Formula, context: FormulaContext): Value {
  const texts = values.filter(({ kind }) => kind !== null).map((value) => asText(value, context));
  const [first = values[0]!, ...rest] = texts;
  if (first.kind === null) return first;
  const tree = rest.reduce((left, { tree }) => fill('_1 + _2', left, tree), first.tree);
  return made('text', tree, at, {
    mayBeEmpty: texts.every(({ mayBeEmpty }) => mayBeEmpty),
    emptyIsText: true,
  });
}

/** Moves a date or a time by a number of days, or gives the days between two of them. */
function movedOrBetween(
  sign: string,
  pair: Pair,
  at: Formula,
  context: FormulaContext,
  withTime: boolean,
): Value {
  const [left, right] = pair;
  const filled = (pattern: string, second = right): Value['tree'] => fill(pattern, left.tree, second.tree);
  if (sign === '-' && isDated(left) === isDated(right) && isMoment(left) && isMoment(right))
    return left.kind === 'date' && right.kind === 'date'
      ? made('number', filled('days_between(_2, _1)'), at, { scale: 0 })
      : made('number', filled('seconds_between(_2, _1)'), at, { scale: 0, perDay: SECONDS_PER_DAY });
  if (!isMoment(left) || (sign === '+' && left.kind === 'time' && isDated(right)))
    return sign === '+'
      ? movedOrBetween(sign, [right, left], at, context, withTime)
      : wrongKind(left, right.kind!);
  if (isDated(right)) wrongKind(right, 'number');
  if (sign === '+' && left.kind === 'date' && right.kind === 'time')
    return made('datetime', filled('datetime(_1, _2)'), at);
  const amount = asNumber(right, context);
  const days = amount.perDay ? amount : asFraction(amount);
  if (left.kind !== 'time' && !days.perDay && days.scale === 0)
    return made(left.kind!, filled(`_1 ${sign} days(_2)`, days), at);
  if (left.kind === 'date')
    return daysAfter(
      left,
      sign === '+' ? days : minus(days, at, context),
      withTime || !!days.perDay,
      context,
    );
  return made(left.kind!, filled(`_1 ${sign} seconds(_2)`, inUnits(days, SECONDS_PER_DAY)), at);
}

/** With `withTime`, a date keeps the part of a day that is added to it. */
export function added(
  sign: string,
  given: Pair,
  at: Formula,
  context: FormulaContext,
  withTime = false,
): Value {
  const [left, right] = given;
  const sides =
    sign === '-' ? [asMoment(left, right.kind, context), asMoment(right, left.kind, context)] : given;
  // In a workbook, times add up past midnight. Someone who types `Start + TIME(1, 0, 0)` means a time of day.
  const movesMoment = context.workbook
    ? sides.some(isDated) || (sign === '-' && sides.every(isMoment))
    : sign === '+'
      ? sides.some(isMoment)
      : isMoment(sides[0]!) || isDated(right);
  if (movesMoment) {
    const filled = sides.map((side) => (isMoment(side) ? filledMoment(side, context) : side));
    return movedOrBetween(sign, filled as Pair, at, context, withTime);
  }
  const text = given.find(({ kind }) => kind === 'text');
  if (text && sign === '+' && !context.workbook)
    fault('textPlus', text.at, { fix: { start: left.at.end, end: right.at.start, text: ' & ' } });
  const terms = inOneMeasure(sides.map((value) => asNumber(value, context)));
  const [first, second] = terms as Pair;
  const more = sign === '+' ? second.least : second.number?.neg().toNumber();
  const least = first.least === undefined || more === undefined ? undefined : first.least + more;
  return { ...oneOf(terms, treeOf(sign, '', first.tree, second.tree), at), least };
}

const isMoney = ({ like }: Value): boolean => like?.currency !== undefined;

/** Hours, minutes and seconds. */
const UNITS_OF_A_DAY = [24, 1440, SECONDS_PER_DAY];

export function multiplied(given: Pair, at: Formula, context: FormulaContext): Value {
  const numbers = given.map((value) => asNumber(value, context));
  const time = numbers.find(({ perDay }) => perDay);
  const unit = numbers.find((value) => value !== time && !value.perDay)?.number?.toNumber() ?? 0;
  if (time && UNITS_OF_A_DAY.includes(unit)) return inUnits(time, unit);
  const factors = numbers.map((value) => (time && value !== time ? asFraction(value) : value));
  const [left, right] = factors as Pair;
  const [money, percents] = [factors.filter(isMoney), factors.filter(isPercent)];
  const like = percents.length === 2 ? left.like : money.length === 1 ? money[0]!.like : undefined;
  const product = context.workbook
    ? exactProduct(left.tree, right.tree)
    : fill('_1 * _2', left.tree, right.tree);
  if (percents.length > 0) return made('number', fill('_1 / 100', product), at, { like });
  const scale = left.scale === undefined || right.scale === undefined ? undefined : left.scale + right.scale;
  return made('number', product, at, { like, scale, perDay: time?.perDay });
}

/** Notes the error of dividing by this, which leaves the quotient empty. */
export function failAtZero(
  divisor: Value,
  context: FormulaContext,
  isQuotient: (part: Value['tree']) => boolean,
): void {
  if (divisor.number ? !divisor.number.eq(0) : (divisor.least ?? 0) > 0) return;
  failWith(context, { kind: 'other', test: fill('_1 == 0', orZero(divisor).tree), empties: isQuotient });
}

export function divided(given: Pair, at: Formula, context: FormulaContext): Value {
  // Dividing by nothing and by 0 come to the same.
  const numbers: Pair = [asNumber(given[0], context), asNumber(given[1], context, false)];
  const unit = numbers[1].perDay ? 0 : (numbers[1].number?.toNumber() ?? 0);
  // Hours divided by 24 are a length of time, which stays exact as long as it is not divided.
  if (context.workbook && UNITS_OF_A_DAY.includes(unit) && !numbers[0].perDay && !isMoney(numbers[0])) {
    const { tree, scale } = asFraction(numbers[0]);
    return made('number', tree, at, { scale, perDay: unit });
  }
  const [left, right] = numbers[1].perDay ? (inOneMeasure(numbers) as Pair) : numbers;
  const keeps = isPercent(left) ? !isPercent(right) : isMoney(left) && !isMoney(right);
  const divisor = isPercent(left) || right.perDay ? right : asFraction(right);
  failAtZero(numbers[1], context, ({ op, args }) => op === '/' && sameTree(args[1]!, divisor.tree));
  return made('number', fill('_1 / _2', left.tree, divisor.tree), at, {
    like: keeps ? left.like : undefined,
    perDay: right.perDay ? undefined : left.perDay,
  });
}

export function percentOf(value: Value, at: Formula, context: FormulaContext): Value {
  if (value.number && !value.perDay) return numberValue(value.number.times('0.01').toFixed(), at);
  return divided([value, numberValue('100', at)], at, context);
}
