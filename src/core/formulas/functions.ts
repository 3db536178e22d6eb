/** Every function of the spreadsheet spelling, by its English name. */
import { ignoresCase } from '../fields/field-types.ts';
import { canonicalDate, canonicalTime } from '../fields/times.ts';
import { spread } from './arrays.ts';
import { byPattern } from './by-pattern.ts';
import { mayBeNumber } from './comparisons.ts';
import { asDate, asNumber, asText, asTime, orZero, requireChoice, spelledNumber } from './conversions.ts';
import { failWith, whereEmpty } from './failures.ts';
import { fault } from './faults.ts';
import { formulaOf, type Formula } from './formula.ts';
import { withoutNames } from './let.ts';
import { rangeOf } from './lists.ts';
import { failing, LOGIC_FUNCTIONS } from './logic.ts';
import { firstCell, LOOK_UP_FUNCTIONS } from './look-ups.ts';
import { joined } from './operators.ts';
import { listAt } from './paths.ts';
import { FORMULA_PATTERNS, FUNCTION_PATTERNS, WORKBOOK_PATTERNS } from './patterns.ts';
import { RANGE_FUNCTIONS } from './ranges.ts';
import { fillFormula } from './spellings.ts';
import { STATISTICS } from './statistics.ts';
import { formatted } from './text-format.ts';
import { fill, treeOf } from './tree.ts';
import {
  clockValue,
  dayValue,
  isDated,
  made,
  numberValue,
  requireArguments,
  textValue,
  type Implementation,
  type Value,
} from './values.ts';
import { withWeekend } from './working-days.ts';

const concat: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given > 0);
  return joined(
    spread(call.args).map((arg) => translate(arg, context)),
    call,
    context,
  );
};

/** An argument that is left out counts as 0. */
const byFormula: Implementation = (call, context, translate) => {
  const patterns = FORMULA_PATTERNS[call.value] ?? WORKBOOK_PATTERNS[call.value]!;
  const pattern = patterns[call.args.length] ?? fault('arguments', call, { name: call.value });
  const args = call.args.map((arg) =>
    arg.kind === 'text' && arg.value === '' ? formulaOf('number', '0') : arg,
  );
  return translate(fillFormula(pattern, args), context);
};

/** `2026-03-01` or `09:30:00` for three typed numbers. */
function digitsOf({ args }: Formula, first: number, between: string): string {
  const isTyped = args.length === 3 && args.every(({ kind }) => kind === 'number');
  return isTyped ? args.map(({ value }, index) => value.padStart(index ? 2 : first, '0')).join(between) : '';
}

/** A function of one value. */
const unary =
  (apply: (value: Value, ...rest: Parameters<Implementation>) => Value): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given === 1);
    return apply(translate(call.args[0]!, context), call, context, translate);
  };

export const FUNCTIONS: Record<string, Implementation> = {
  ...Object.fromEntries(FUNCTION_PATTERNS.map(({ name }) => [name, byPattern])),
  ...Object.fromEntries(Object.keys(FORMULA_PATTERNS).map((name) => [name, byFormula])),
  ...RANGE_FUNCTIONS,
  ...LOGIC_FUNCTIONS,
  ...LOOK_UP_FUNCTIONS,
  LET: (call, context, translate, wanted) => translate(withoutNames(call, context), context, wanted),
  EXACT(call, context, translate) {
    requireArguments(call, (given) => given === 2);
    const values = call.args.map((arg) => translate(arg, context));
    const isPlain = values.every(({ kind }) => kind === 'boolean') || values.every(isDated);
    // An e-mail address would be compared without its case.
    const exactly = (value: Value): Value['tree'] =>
      value.like && ignoresCase(value.like) ? fill('string(_1)', value.tree) : asText(value, context).tree;
    return made(
      'boolean',
      treeOf('==', '', ...values.map((value) => (isPlain ? value.tree : exactly(value)))),
      call,
    );
  },
  CONTAINS(call, context, translate) {
    const list = call.args.length === 2 ? listAt(call.args[0]!, context) : null;
    if (!list?.step.field.values) return byPattern(call, context, translate);
    const item = translate(call.args[1]!, context);
    const { tree } = item.text === undefined ? item : requireChoice(item, list.step.field, context);
    return made('boolean', fill('_1 in _2', tree, list.tree), call);
  },
  SEARCH(call, context, translate) {
    const [part] = call.args;
    if (part?.kind === 'text' && /[*?~]/.test(part.value)) fault('wildcard', part);
    return byPattern(call, context, translate);
  },
  CONCAT: concat,
  CONCATENATE: concat,
  TEXT: formatted,
  VALUE: unary((value, _, context) => {
    if (value.kind !== 'text') return asNumber(value, context);
    const number = spelledNumber(value, context, context.emptyIsZero && !!context.workbook);
    if (number.mayBeEmpty) failWith(context, whereEmpty(number.tree));
    return { ...number, mayBeEmpty: false, emptyIsText: false };
  }),
  INT: unary((value, call, context) =>
    isDated(value)
      ? made('date', fill('date(_1)', asDate(value, context).tree), call)
      : byPattern(call, context, () => value),
  ),
  PRODUCT(call, context, translate) {
    requireArguments(call, (given) => given > 0);
    const cells = spread(call.args);
    const empties = cells.map((cell) => rangeOf(cell, context, translate).value.mayBeEmpty);
    // An empty cell is passed over, unless all are empty.
    const product = cells
      .map((cell, index) => (empties[index] ? fillFormula('IFBLANK(_1, 1)', [cell]) : cell))
      .reduce((left, right) => formulaOf('operator', '*', left, right));
    const counted = fillFormula('IF(_1 = 0, 0, _2)', [formulaOf('call', 'COUNT', ...cells), product]);
    return translate(empties.every(Boolean) ? counted : product, context);
  },
  DATE(call, context, translate) {
    const date = canonicalDate(digitsOf(call, 0, '-'));
    return date ? dayValue(date, call) : byPattern(call, context, translate);
  },
  TIME(call, context, translate) {
    const clock = canonicalTime(digitsOf(call, 2, ':'));
    return clock ? clockValue(clock, call) : byPattern(call, context, translate);
  },
  FILTER: (call) => fault('needsTotal', call),
};

/** These take a step without its sign, and 1 where there is none. */
const stepping =
  (name: string): Implementation =>
  (call, context, translate) => {
    const [number, step] = call.args;
    if (!number || call.args.length > 2) fault('unknownFunction', call, { name: call.value });
    const steps = !step ? [] : [step.kind === 'number' ? step : formulaOf('call', 'ABS', step)];
    return translate(formulaOf('call', name, number, ...steps), context);
  };

const SUBTOTALS: Record<number, string> = {
  1: 'AVERAGE',
  2: 'COUNT',
  3: 'COUNTA',
  4: 'MAX',
  5: 'MIN',
  9: 'SUM',
};

/** What workbooks use, and nobody needs to type. */
export const WORKBOOK_FUNCTIONS: Record<string, Implementation> = {
  ...Object.fromEntries(Object.keys(WORKBOOK_PATTERNS).map((name) => [name, byFormula])),
  ...STATISTICS,
  'NETWORKDAYS.INTL': withWeekend,
  'WORKDAY.INTL': withWeekend,
  'CEILING.MATH': stepping('CEILING'),
  'FLOOR.MATH': stepping('FLOOR'),
  SUBTOTAL(call, context, translate) {
    const [kind, ...ranges] = call.args;
    const name = SUBTOTALS[Number(kind?.value) % 100] ?? fault('unknownFunction', call, { name: call.value });
    return translate({ ...call, value: name, args: ranges }, context);
  },
  INDEX: firstCell,
  ARRAY: (call, context, translate) =>
    call.args.length === 1 ? translate(call.args[0]!, context) : fault('needsTotal', call),
  NA: failing('missing'),
  ERROR: failing('other'),
  N: unary((value, call, context) => {
    if (value.kind === 'text' && !mayBeNumber(value)) return numberValue('0', call);
    const number = value.kind === 'text' ? spelledNumber(value, context, false) : value;
    return orZero(asNumber({ ...number, emptyIsText: false }, context));
  }),
  CHAR: unary(({ number }, call) =>
    number?.gte(9) && number.lt(127)
      ? textValue(String.fromCharCode(number.toNumber()), call)
      : fault('unknownFunction', call, { name: 'CHAR' }),
  ),
  DATEVALUE: unary((value, call, context) =>
    value.text ? asDate(value, context) : fault('unknownFunction', call, { name: call.value }),
  ),
  TIMEVALUE: unary((value, call, context) =>
    value.text ? asTime(value, context) : fault('unknownFunction', call, { name: call.value }),
  ),
};

/** The functions with which a spreadsheet reaches another table. A link does that here. */
export const LOOK_UPS = ['VLOOKUP', 'HLOOKUP', 'INDEX', 'MATCH'];
