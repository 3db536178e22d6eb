/** Translates a formula in spreadsheet spelling into an expression. `show.ts` is the way back. */
import type { FieldSpec } from '../fields/field-spec.ts';
import { valueKindOf } from '../fields/field-types.ts';
import { fault } from './faults.ts';
import { englishName, localName, type Formula } from './formula.ts';
import { FUNCTIONS, LOOK_UPS } from './functions.ts';
import { nearest, stepsAfter } from './labels.ts';
import { added, compared, divided, joined, minus, multiplied, percentOf } from './operators.ts';
import { parseFormula } from './parse.ts';
import { pathValue } from './paths.ts';
import { isSign, tokensOf, type Token } from './tokens.ts';
import { fill } from './tree.ts';
import {
  asChoice,
  asCondition,
  asFraction,
  asMoment,
  asNumber,
  asText,
  inPercent,
  isDated,
  isPercent,
  made,
  numberValue,
  requireChoice,
  textValue,
  wrongKind,
  type FormulaContext,
  type Value,
} from './values.ts';

/** The field that a formula's result goes into. */
export interface Target {
  /** Left out where the field is made to fit the result. */
  field?: FieldSpec;
  /** Whether the field's type would follow a result of another kind, so that such a result is no fault. */
  follows?: boolean;
}

function operatorValue(formula: Formula, context: FormulaContext): Value {
  const { value: sign, args } = formula;
  if (sign === '^') return translate({ ...formula, kind: 'call', value: 'POWER' }, context);
  const values = args.map((arg) => translate(arg, context)) as [Value, Value];
  if (args.length === 1) return (sign === '%' ? percentOf : minus)(values[0], formula, context);
  if (sign === '&') return joined(values, formula);
  if (sign === '+' || sign === '-') return added(sign, values, formula, context);
  if (sign === '*' || sign === '/') return (sign === '*' ? multiplied : divided)(values, formula, context);
  return compared(sign, values, formula, context);
}

function valueOf(formula: Formula, context: FormulaContext, wanted?: FieldSpec): Value {
  switch (formula.kind) {
    case 'number':
      return numberValue(formula.value, formula);
    case 'text': {
      const text = textValue(formula.value, formula);
      if (!wanted || text.kind === null) return text;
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
      return FUNCTIONS[formula.value]!(formula, context, translate, wanted);
    case 'operator':
      return operatorValue(formula, context);
  }
}

/** `wanted` says what a text means that stands as the result: a choice, a date or a time. */
export function translate(formula: Formula, context: FormulaContext, wanted?: FieldSpec): Value {
  const value = valueOf(formula, context, wanted);
  return value.tree.size > context.limits.expressionLength
    ? fault('tooLong', formula)
    : { ...value, at: formula };
}

function fitted(value: Value, { field, follows }: Target, context: FormulaContext): Value {
  if (!field) return value;
  const kind = valueKindOf(field);
  if (value.kind === null || (follows && value.kind !== kind)) return value;
  if (kind === 'number') {
    const number = asNumber(value, false);
    if (!isPercent({ like: field })) return asFraction(number);
    return isPercent(number) ? number : { ...inPercent(number), like: field };
  }
  if (kind === 'boolean') return asCondition(value);
  if (kind === 'text') return field.values ? (asChoice(value, field, context) ?? value) : asText(value);
  if (kind === 'date' && value.kind === 'datetime') return made(kind, fill('date(_1)', value.tree), value.at);
  return value.kind === kind || (isDated(value) && isDated({ kind })) ? value : wrongKind(value, kind);
}

export function translateFor(formula: Formula, context: FormulaContext, target?: Target): Value {
  const wanted = target?.follows && !target.field?.values ? undefined : target?.field;
  const value = translate(formula, context, wanted);
  return target ? fitted(value, target, context) : asFraction(value);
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
