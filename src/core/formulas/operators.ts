/** The operators of a spreadsheet, with its ideas of empty cells, dates as numbers and the case of text. */
import Big from 'big.js';
import { ignoresCase } from '../fields/field-types.ts';
import { fault } from './faults.ts';
import type { Formula } from './formula.ts';
import { fill, treeOf } from './tree.ts';
import {
  asFraction,
  asMoment,
  asNumber,
  asText,
  asWhole,
  inLowerCase,
  inOneMeasure,
  isDated,
  isPercent,
  made,
  numberValue,
  oneOf,
  orZero,
  requireChoice,
  wrongKind,
  type FormulaContext,
  type Value,
} from './values.ts';

type Pair = [Value, Value];

const isMoment = (value: Value): boolean => isDated(value) || value.kind === 'time';

export function negated({ tree }: Value, at: Formula): Value {
  return made('boolean', tree.op === '==' ? treeOf('!=', '', ...tree.args) : fill('!_1', tree), at);
}

export function minus(given: Value, at: Formula, { emptyIsZero }: FormulaContext): Value {
  const value = asNumber(given, emptyIsZero);
  return { ...value, at, tree: fill('-_1', value.tree), number: value.number?.neg() };
}

export function joined(values: Value[], at: Formula): Value {
  const [first = values[0]!, ...rest] = values.filter(({ kind }) => kind !== null).map(asText);
  if (first.kind === null) return first;
  return made(
    'text',
    rest.reduce((left, { tree }) => fill('_1 + _2', left, tree), first.tree),
    at,
  );
}

/** Moves a date or a time by a number of days, or gives the days between two of them. */
function movedOrBetween(sign: string, [left, right]: Pair, at: Formula, context: FormulaContext): Value {
  const filled = (pattern: string, second = right): Value['tree'] => fill(pattern, left.tree, second.tree);
  if (sign === '-' && isDated(left) === isDated(right) && isMoment(left) && isMoment(right))
    return left.kind === 'date' && right.kind === 'date'
      ? made('number', filled('days_between(_2, _1)'), at, { scale: 0 })
      : made('number', filled('minutes_between(_2, _1) / 1440'), at);
  if (!isMoment(left) || (sign === '+' && left.kind === 'time' && isDated(right)))
    return sign === '+' ? movedOrBetween(sign, [right, left], at, context) : wrongKind(left, right.kind!);
  const kind = left.kind === 'time' ? 'time' : 'datetime';
  if (right.kind === 'time') {
    const isPair = sign === '+' && left.kind === 'date';
    const pattern = isPair ? 'datetime(_1, _2)' : `_1 ${sign} minutes(minutes_between(time('00:00'), _2))`;
    return made(kind, filled(pattern), at);
  }
  const days = asFraction(asNumber(right, context.emptyIsZero));
  if (left.kind === 'date' || (left.kind === 'datetime' && days.scale === 0))
    return made(left.kind, filled(`_1 ${sign} days(_2)`, asWhole(days, false)), at);
  return made(kind, filled(`_1 ${sign} minutes(_2 * 1440)`, days), at);
}

export function added(sign: string, given: Pair, at: Formula, context: FormulaContext): Value {
  const [left, right] = given;
  if (given.some(isMoment)) {
    const sides =
      sign === '-' ? [asMoment(left, right.kind, context), asMoment(right, left.kind, context)] : given;
    return movedOrBetween(sign, sides as Pair, at, context);
  }
  const text = given.find(({ kind }) => kind === 'text');
  if (text && sign === '+')
    fault('textPlus', text.at, { fix: { start: left.at.end, end: right.at.start, text: ' & ' } });
  const terms = inOneMeasure(given.map((value) => asNumber(value, context.emptyIsZero)));
  return oneOf(terms, treeOf(sign, '', terms[0]!.tree, terms[1]!.tree), at);
}

const isMoney = ({ like }: Value): boolean => like?.currency !== undefined;

export function multiplied(given: Pair, at: Formula, { emptyIsZero }: FormulaContext): Value {
  const factors = given.map((value) => asNumber(value, emptyIsZero));
  const [left, right] = factors as Pair;
  const [money, percents] = [factors.filter(isMoney), factors.filter(isPercent)];
  const like = percents.length === 2 ? left.like : money.length === 1 ? money[0]!.like : undefined;
  if (percents.length > 0) return made('number', fill('_1 * _2 / 100', left.tree, right.tree), at, { like });
  const scale = left.scale === undefined || right.scale === undefined ? undefined : left.scale + right.scale;
  return made('number', fill('_1 * _2', left.tree, right.tree), at, { like, scale });
}

export function divided(given: Pair, at: Formula, { emptyIsZero }: FormulaContext): Value {
  // Dividing by nothing and by 0 come to the same.
  const [left, right] = [asNumber(given[0], emptyIsZero), asNumber(given[1], false)];
  const keeps = isPercent(left) ? !isPercent(right) : isMoney(left) && !isMoney(right);
  const divisor = isPercent(left) ? right : asFraction(right);
  return made('number', fill('_1 / _2', left.tree, divisor.tree), at, {
    like: keeps ? left.like : undefined,
  });
}

export function percentOf(value: Value, at: Formula, context: FormulaContext): Value {
  if (value.number) return numberValue(value.number.times('0.01').toFixed(), at);
  return divided([value, numberValue('100', at)], at, context);
}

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
function comparedNumbers(sign: string, given: Pair, emptyIsZero: boolean): Value[] {
  const [left, right] = given;
  const order = right.number ? new Big(0).cmp(right.number) : left.number?.cmp(0);
  const matters = order === undefined || ORDERS[sign]!.includes(order) !== (sign === '<>');
  return inOneMeasure(emptyIsZero && matters ? given.map(orZero) : given);
}

function comparedTexts(sign: string, given: Pair, context: FormulaContext): Value[] {
  const choice = given.find(({ like }) => like?.values);
  if (choice && !(sign in SIGNS)) fault('choiceOrder', choice.at);
  const typed = given.find(({ text }) => text !== undefined);
  if (choice && typed)
    return given.map((value) => (value === typed ? requireChoice(value, choice.like!, context) : value));
  const [left, right] = given.map(({ like }) => JSON.stringify(like?.values?.map(({ value }) => value)));
  if (choice && left === right) return given;
  const hasNoCase = typed !== undefined && typed.text!.toLowerCase() === typed.text!.toUpperCase();
  const isCaseless = sign in SIGNS && (hasNoCase || given.some(({ like }) => like && ignoresCase(like)));
  return given.map(isCaseless ? asText : inLowerCase);
}

export function compared(sign: string, given: Pair, at: Formula, context: FormulaContext): Value {
  const sides: Pair = [
    asMoment(given[0], given[1].kind, context),
    asMoment(given[1], given[0].kind, context),
  ];
  const [left, right] = sides;
  const isEquality = sign in SIGNS;
  const result = (values: Value[], used = sign): Value =>
    made('boolean', treeOf(SIGNS[used] ?? used, '', ...values.map(({ tree }) => tree)), at);
  const both = (...kinds: Value['kind'][]): boolean => sides.every(({ kind }) => kinds.includes(kind));

  const filled = sides.find(({ kind }) => kind !== null);
  if (left.kind === null || right.kind === null)
    return isEquality ? result(sides) : wrongKind(left.kind ? right : left, filled?.kind ?? 'number');
  if (both('number')) return result(comparedNumbers(sign, sides, context.emptyIsZero));
  if (both('date', 'datetime') || both('time')) return result(sides);
  if (both('boolean') && isEquality) {
    // A box that was never ticked is empty, and looks like one that says no.
    if (left.mayBeEmpty && right.tree.op === 'id' && right.tree.name === 'false')
      return result([left, { ...right, tree: fill('true') }], sign === '=' ? '<>' : '=');
    return result(sides);
  }
  if (both('record') && isEquality && left.like?.to === right.like?.to) return result(sides);
  if (both('text', 'record')) return result(comparedTexts(sign, sides, context));
  if (both('boolean')) wrongKind(left, 'number');
  return fault('mismatch', right.at, { found: right.kind, wanted: left.kind });
}
