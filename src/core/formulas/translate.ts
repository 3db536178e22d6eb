/** Translates a formula in spreadsheet spelling into an expression. `show.ts` is the way back. */
import type { FieldSpec } from '../fields/field-spec.ts';
import { valueKindOf } from '../fields/field-types.ts';
import { compared } from './comparisons.ts';
import {
  asChoice,
  asCondition,
  asDate,
  asMoment,
  asNumber,
  asText,
  asTime,
  orZero,
  requireChoice,
} from './conversions.ts';
import { failWith, settled } from './failures.ts';
import { fault } from './faults.ts';
import { englishName, localName, type Formula } from './formula.ts';
import { FUNCTIONS, LOOK_UPS, WORKBOOK_FUNCTIONS } from './functions.ts';
import { nearest, stepsAfter } from './labels.ts';
import { asFraction, inPercent, inUnits, isPercent } from './measures.ts';
import { added, divided, joined, minus, multiplied, percentOf } from './operators.ts';
import { parseFormula } from './parse.ts';
import { pathValue } from './paths.ts';
import { isSign, tokensOf, type Token } from './tokens.ts';
import { fill, namesOf } from './tree.ts';
import {
  isDated,
  made,
  numberValue,
  textValue,
  wrongKind,
  type Failure,
  type FormulaContext,
  type Implementation,
  type Value,
} from './values.ts';

/** The field that a formula's result goes into. */
export interface Target {
  /** Left out where the field is made to fit the result. */
  field?: FieldSpec;
  /** Whether the field's type would follow a result of another kind, so that such a result is no fault. */
  follows?: boolean;
}

function operatorValue(formula: Formula, context: FormulaContext, wanted?: FieldSpec): Value {
  const { value: sign, args } = formula;
  if (sign === '^') return translate({ ...formula, kind: 'call', value: 'POWER' }, context);
  const values = args.map((arg) => translate(arg, context)) as [Value, Value];
  if (args.length === 1) return (sign === '%' ? percentOf : minus)(values[0], formula, context);
  if (sign === '&') return joined(values, formula, context);
  if (sign === '+' || sign === '-')
    return added(sign, values, formula, context, wanted && valueKindOf(wanted) === 'datetime');
  if (sign === '*' || sign === '/') return (sign === '*' ? multiplied : divided)(values, formula, context);
  return compared(sign, values, formula, context);
}

function implementationOf(call: Formula, { workbook }: FormulaContext): Implementation {
  const name = call.value;
  const known = [FUNCTIONS, ...(workbook ? [WORKBOOK_FUNCTIONS] : [])].find((table) =>
    Object.hasOwn(table, name),
  );
  return known?.[name] ?? fault(LOOK_UPS.includes(name) ? 'lookUp' : 'unknownFunction', call, { name });
}

function valueOf(formula: Formula, context: FormulaContext, wanted?: FieldSpec): Value {
  switch (formula.kind) {
    case 'number':
      return numberValue(formula.value, formula);
    case 'text': {
      const text = textValue(formula.value, formula);
      if (!wanted || text.kind === null || (context.workbook && !wanted.values && !/\d/.test(formula.value)))
        return text;
      return wanted.values
        ? requireChoice(text, wanted, context)
        : asMoment(text, valueKindOf(wanted), context);
    }
    case 'path':
    case 'label':
      return pathValue(formula, context);
    case 'cell':
      return fault('cell', formula);
    case 'call':
      return implementationOf(formula, context)(formula, context, translate, wanted);
    case 'operator':
      return operatorValue(formula, context, wanted);
  }
}

/** Does some work that may note errors, and passes them on. */
function withFailures(
  formula: Formula,
  context: FormulaContext,
  work: (inner: FormulaContext) => Value,
): Value {
  const failures: Failure[] = [];
  const inner = { ...context, failures: context.emptyIsZero ? failures : undefined };
  const value = work(inner);
  failWith(inner, ...(value.failures ?? []));
  failWith(context, ...failures);
  const size = failures.reduce((most, { test }) => Math.max(most, test.size), value.tree.size);
  return size > context.limits.expressionLength
    ? fault('tooLong', formula)
    : { ...value, failures, at: formula };
}

/** The value may still be something where it is an error, until it is `settled`. */
export function translate(formula: Formula, context: FormulaContext, wanted?: FieldSpec): Value {
  return withFailures(formula, context, (inner) => valueOf(formula, inner, wanted));
}

function fittedNumber(value: Value, field: FieldSpec, context: FormulaContext): Value {
  const number = {
    ...asNumber({ ...value, emptyIsText: value.kind === 'text' }, context, false),
    emptyIsText: value.emptyIsText,
  };
  const perDay = context.workbook?.perDay?.(field);
  if (perDay) return inUnits(number.perDay ? number : asFraction(number), perDay);
  if (!isPercent({ like: field })) return asFraction(number);
  return isPercent(number) ? number : { ...inPercent(asFraction(number)), like: field };
}

function fitted(value: Value, { field, follows }: Target, context: FormulaContext): Value {
  const kind = field && valueKindOf(field);
  if (!kind || value.kind === null || (follows && value.kind !== kind))
    return value.perDay ? asFraction(value) : value;
  const { mayBeEmpty, emptyIsText } = value;
  if (kind === 'number') return fittedNumber(value, field, context);
  if (kind === 'boolean') return value.kind === kind ? value : asCondition(value, context);
  if (kind === 'text')
    return field.values ? (asChoice(value, field, context) ?? value) : asText(value, context);
  if (value.kind === 'number' && (kind === 'time' || (context.workbook && kind !== 'record'))) {
    const filled = { ...value, mayBeEmpty: false };
    const moment = kind === 'time' ? asTime(filled, context) : asDate(filled, context, kind === 'datetime');
    return { ...moment, mayBeEmpty, emptyIsText };
  }
  if (value.kind === 'datetime' && (kind === 'date' || kind === 'time'))
    return made(kind, fill(`${kind}(_1)`, value.tree), value.at, { mayBeEmpty, emptyIsText });
  return value.kind === kind || (isDated(value) && isDated({ kind })) ? value : wrongKind(value, kind);
}

/** A workbook shows 0 for a blank cell that a formula ends in. A copy of one cell reads better without. */
function shown(value: Value, { workbook }: FormulaContext): Value {
  const isCell = (tree: Value['tree']): boolean => namesOf(tree) !== null || tree.op === '.';
  const isCopy = isCell(value.tree) || (value.tree.name === 'coalesce' && value.tree.args.every(isCell));
  const isBlank = workbook && value.kind === 'number' && !value.emptyIsText && !isCopy;
  return isBlank ? orZero(value) : value;
}

/** Throws a `FormulaFault`. Where a spreadsheet has an error, the value is empty. */
export function translateFor(formula: Formula, context: FormulaContext, target?: Target): Value {
  const wanted = target?.follows && !target.field?.values ? undefined : target?.field;
  const value = withFailures(formula, context, (inner) => {
    const result = shown(translate(formula, inner, wanted), context);
    return target ? fitted(result, target, inner) : asFraction(result);
  });
  return settled(value);
}

/** Comes before the parser, so that `VLOOKUP(` is answered as soon as it is typed. */
function requireKnownFunction(token: Token, context: FormulaContext): void {
  const name = englishName(context, token.value);
  const infix = name.split(' ').find((word) => ['AND', 'OR'].includes(englishName(context, word)));
  if (Object.hasOwn(FUNCTIONS, name)) return;
  if (LOOK_UPS.includes(name)) fault('lookUp', token);
  if (infix) fault('infix', token, { name: englishName(context, infix) });
  // A label such as "Price (net)" reads as a call.
  const start = `${token.value.toLowerCase()} (`;
  const label = stepsAfter(context.vocabulary).find((step) =>
    step.label.toLowerCase().startsWith(start),
  )?.label;
  if (label) fault('nearName', token, { others: [`[${label}]`] });
  const near = nearest(
    token.value,
    Object.keys(FUNCTIONS).map((one) => localName(context, one)),
  );
  const isTypo =
    near !== undefined && name.length > 3 && Math.abs(near.length - name.length) <= 1 && near[0] === name[0];
  if (isTypo) fault('nearFunction', token, { others: [near], fix: { ...token, text: near } });
  fault('unknownFunction', token);
}

/** Throws a `FormulaFault`. The expression is the value's tree, which `printTree` writes out. */
export function translateFormula(text: string, context: FormulaContext, target?: Target): Value {
  if (text.length > context.limits.expressionLength) fault('tooLong', { start: 0, end: text.length });
  const tokens = tokensOf(text, context.locale);
  for (const [index, token] of tokens.entries())
    if (token.kind === 'word' && isSign(tokens[index + 1], '(')) requireKnownFunction(token, context);
  return translateFor(parseFormula(tokens, context), context, target);
}
