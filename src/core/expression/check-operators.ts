import { and, call, each, equal, integerLiteral, isNullLiteral, not, oneOf, reduce } from './build.ts';
import { appended } from './check-lists.ts';
import { asSpelled, coerce, unify, unifyForEquality } from './coerce.ts';
import type { Comparison, Expression } from './expression.ts';
import { collect, fail, type Located } from './faults.ts';
import { sameItems } from './list-tests.ts';
import { MAX_PLACES } from './number-functions.ts';
import type { Syntax, SyntaxOf } from './parse.ts';
import type { Check, Operand, Scope } from './scope.ts';
import { BOOLEAN, DATETIME, describeType, INTEGER, isOrdered, scaleOf, TEXT, widerScale } from './types.ts';

const DURATIONS = new Map<string, { unit: 'seconds' | 'days' | 'months'; times: number }>([
  ['seconds', { unit: 'seconds', times: 1 }],
  ['minutes', { unit: 'seconds', times: 60 }],
  ['hours', { unit: 'seconds', times: 3600 }],
  ['days', { unit: 'days', times: 1 }],
  ['months', { unit: 'months', times: 1 }],
  ['years', { unit: 'months', times: 12 }],
]);

export const DURATION_NAMES = [...DURATIONS.keys()];

const ARITHMETIC = { '+': 'add', '-': 'subtract', '*': 'multiply', '/': 'divide', '%': 'remainder' } as const;

export function asNumber(operand: Operand): Expression {
  return coerce(operand, INTEGER, operand);
}

export function asWholeNumber(operand: Operand): Expression {
  const number = asNumber(operand);
  if (scaleOf(number.type) === 0) return number;
  return fail('TYPE_MISMATCH', operand, 'Expected a whole number.', 'Use round(…), floor(…) or ceil(…).');
}

export function requireOrdered(operand: Expression, at: Located): void {
  if (isOrdered(operand.type)) return;
  fail('TYPE_MISMATCH', at, `This is ${describeType(operand.type)}, which has no order.`);
}

function isDuration(syntax: Syntax): syntax is SyntaxOf<'call'> {
  return syntax.op === 'call' && DURATIONS.has(syntax.args[0]);
}

function checkShift(
  base: Syntax,
  duration: SyntaxOf<'call'>,
  sign: 1 | -1,
  scope: Scope,
  check: Check,
): Expression {
  const [name, [amount, extra]] = duration.args;
  const { unit, times } = DURATIONS.get(name)!;
  if (!amount || extra) return fail('TYPE_MISMATCH', duration, `${name}(…) takes one number.`);
  const [given, count] = collect([base, amount], (part) => check(part, scope)) as [Operand, Operand];
  const moment = asSpelled(given);
  const whole = unit === 'seconds' ? asNumber(count) : asWholeNumber(count);
  const scaled = sign * times === 1 ? whole : call('multiply', [whole, integerLiteral(sign * times)]);
  const { kind } = moment.type;
  if (unit === 'seconds') {
    const seconds = call('round', [scaled, integerLiteral(0)]);
    if (kind === 'time') return call('time_plus_seconds', [moment, seconds]);
    return call('datetime_plus_seconds', [coerce(moment, DATETIME, base), seconds]);
  }
  if (kind === 'date') return call(`date_plus_${unit}`, [moment, scaled]);
  return call(`datetime_plus_${unit}`, [coerce(moment, DATETIME, base), scaled]);
}

export function checkArithmetic(
  syntax: SyntaxOf<keyof typeof ARITHMETIC>,
  scope: Scope,
  check: Check,
): Expression {
  const { op } = syntax;
  const [first, second] = syntax.args;
  if ((op === '+' || op === '-') && isDuration(second))
    return checkShift(first, second, op === '+' ? 1 : -1, scope, check);
  if (op === '+' && isDuration(first)) return checkShift(second, first, 1, scope, check);

  const operands = collect(syntax.args, (part) => check(part, scope));
  const kinds = operands.map((operand) => operand.type.kind);
  if (op === '+' && kinds.includes('list')) return appended(operands as [Operand, Operand], syntax);
  if (op === '+' && kinds.includes('text')) {
    return call(
      'concat',
      collect(operands, (operand) => coerce(operand, TEXT, operand)),
    );
  }
  if (kinds.some((kind) => kind === 'date' || kind === 'datetime' || kind === 'time')) {
    const hint =
      'Write … + days(3) to move one, and days_between(a, b) or minutes_between(a, b) for a distance.';
    fail('TYPE_MISMATCH', syntax, `${op} does not work on dates and times like this.`, hint);
  }
  const [left, right] = collect(operands, asNumber) as [Expression, Expression];
  const [a, b] = [scaleOf(left.type), scaleOf(right.type)];
  const productScale = a === undefined || b === undefined || a + b > MAX_PLACES ? undefined : a + b;
  const scale = op === '/' ? undefined : op === '*' ? productScale : widerScale(left.type, right.type);
  return call(ARITHMETIC[op], [left, right], { kind: 'number', scale });
}

function isSet({ type }: Expression): boolean {
  if (type.kind !== 'list') return false;
  return type.of.kind === 'record' || (type.of.kind === 'text' && type.of.choices !== undefined);
}

/** A list of choices or of records equals one with the same items, in any order. */
function sameSets(left: Expression, right: Expression, scope: Scope, at: Located): Expression {
  const { type } = isSet(left) ? left : right;
  const [a, b] = [coerce(left, type, at), coerce(right, type, at)];
  return and([sameItems(a, b), ...(scope.emptiesDiffer ? [reduce('any', a)] : [])]);
}

export function checkEquality(left: Expression, right: Expression, scope: Scope, at: Located): Expression {
  const list = [left, right].find((operand) => operand.type.kind === 'list');
  const other = list === left ? right : left;
  const isEmpty = isNullLiteral(other) || (other.kind === 'list' && other.operands.length === 0);
  if (list && isEmpty) return not(reduce('any', list));
  if (other.type.kind === 'list' && [left, right].some(isSet)) return sameSets(left, right, scope, at);
  if (list)
    fail('TYPE_MISMATCH', at, 'A list cannot be compared.', 'To look for one value, write: value in list');

  const nullsEqual = !scope.emptiesDiffer || isNullLiteral(left) || isNullLiteral(right);
  const [a, b] = unifyForEquality([left, right], at) as [Expression, Expression];
  return equal(a, b, nullsEqual);
}

export function checkComparison(operator: Comparison, operands: Operand[], at: Located): Expression {
  operands.forEach((operand) => requireOrdered(operand, operand));
  if (operands.some(({ type }) => type.kind === 'text' && type.choices)) {
    fail(
      'TYPE_MISMATCH',
      at,
      'Choices and states are not greater or less.',
      "List them: status in ['a', 'b']",
    );
  }
  const unified = unify(operands, at).operands as [Expression, Expression];
  return { kind: 'compare', operator, operands: unified, type: BOOLEAN };
}

export function checkMembership(item: Operand, list: Operand, scope: Scope): Expression {
  if (list.type.kind !== 'list') {
    const hint = list.type.kind === 'text' ? 'To look inside text, write: text.contains(part)' : undefined;
    return fail('TYPE_MISMATCH', list, `"in" needs a list, but this is ${describeType(list.type)}.`, hint);
  }
  if (list.kind !== 'list' || list.operands.some((option) => option.kind !== 'literal')) {
    return reduce(
      'any',
      each('filter', list, (member) => checkEquality(member, item, scope, item)),
    );
  }
  const [subject, ...options] = unifyForEquality([item, ...list.operands], list) as [
    Expression,
    ...Expression[],
  ];
  const among = oneOf(
    subject,
    options.filter((option) => !isNullLiteral(option)),
  );
  const empty = options.find(isNullLiteral);
  if (options.some((option) => option.kind !== 'literal')) {
    const converted: Expression = {
      kind: 'list',
      operands: options,
      type: { kind: 'list', of: subject.type },
    };
    return reduce(
      'any',
      each('filter', converted, (member) => equal(member, subject, true)),
    );
  }
  return empty ? { kind: 'or', operands: [among, equal(subject, empty, true)], type: BOOLEAN } : among;
}
