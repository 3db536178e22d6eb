/** The functions that are one pattern of our language. The same table serves both directions. */
import type { ValueKind } from '../fields/field-type.ts';

export type Parameter =
  | 'number'
  /** A number in the measure of the others, which the result has too. */
  | 'amount'
  | 'whole'
  /** A whole number that is an error below 0. */
  | 'count'
  /** A whole number that is an error below 1. */
  | 'position'
  | 'year'
  /** A date, with or without a time. */
  | 'date'
  | 'day'
  /** A list of dates. */
  | 'days'
  | 'time'
  | 'text'
  /** Text in lower case. */
  | 'caseless'
  /** An argument that must be this very number or text. */
  | { is: string };

export interface FunctionPattern {
  name: string;
  takes: Parameter[];
  /** `_1` is the first argument. */
  pattern: string;
  gives: ValueKind;
  /** A number's places, or `widest` for the most that an argument has. */
  scale?: number | 'widest';
  /** Whether the result has the currency or the unit of the first argument. */
  keepsUnit?: boolean;
  /** A number that the result is never below. */
  least?: number;
  /** Whether the result can be empty although its arguments are not, which is an error. */
  canFail?: boolean;
  /** The condition under which a workbook has an error, although the pattern has a result. */
  failsIf?: string;
}

/** Up to this exponent a power is written as a product, which is exact and keeps a whole number whole. */
const MOST_FACTORS = 3;

const between = (least: number, most: number): number[] =>
  Array.from({ length: most - least + 1 }, (_, index) => least + index);

const giving =
  (gives: ValueKind, usual?: Partial<FunctionPattern>) =>
  (name: string, takes: Parameter[], pattern: string, more?: Partial<FunctionPattern>): FunctionPattern => ({
    name,
    takes,
    pattern,
    gives,
    ...usual,
    ...more,
  });

const [text, date, time, test] = [giving('text'), giving('date'), giving('time'), giving('boolean')];
const [number, whole] = [giving('number'), giving('number', { scale: 0 })];
const amount = giving('number', { scale: 'widest', keepsUnit: true });

const rounding = (name: string, ours: string): FunctionPattern[] => [
  ...between(-9, 12).map((places) =>
    amount(name, ['number', { is: String(places) }], `${ours}(_1, ${places})`, {
      scale: Math.max(0, places),
    }),
  ),
  amount(name, ['number'], `${ours}(_1, 0)`, { scale: 0 }),
];

const difference = (unit: string, pattern: string): FunctionPattern =>
  whole('DATEDIF', ['day', 'day', { is: unit }], pattern, { failsIf: '_1 > _2' });

/** The week of the first of January is the first. `shift` makes 0 of the weekday on which a week starts. */
const weekOfYear = (shift: string): string =>
  `floor((days_between(start_of(_1, 'year'), _1) + ${shift.replace('_', "weekday(start_of(_1, 'year'))")}) / 7) + 1`;

const FOUND = { canFail: true, least: 1 };

/** Where two fit an expression, it is shown as the first. */
export const FUNCTION_PATTERNS: FunctionPattern[] = [
  test('TRUE', [], 'true'),
  test('FALSE', [], 'false'),
  date('TODAY', [], 'today'),
  { name: 'NOW', takes: [], pattern: 'now', gives: 'datetime' },

  whole('DAYS', ['date', 'date'], 'days_between(_2, _1)'),
  difference('Y', 'years_between(_1, _2)'),
  difference('M', 'months_between(_1, _2)'),
  difference('D', 'days_between(_1, _2)'),
  difference('YM', 'months_between(_1, _2) % 12'),
  difference('MD', 'days_between(date(year(_2), month(_2) - (day(_2) < day(_1) ? 1 : 0), day(_1)), _2)'),
  number('YEARFRAC', ['date', 'date'], 'year_fraction(_1, _2)'),
  ...between(0, 4).map((basis) =>
    number('YEARFRAC', ['date', 'date', { is: `${basis}` }], `year_fraction(_1, _2, ${basis})`),
  ),
  whole('NETWORKDAYS', ['day', 'day'], 'net_workdays(_1, _2)'),
  whole('NETWORKDAYS', ['day', 'day', 'days'], 'net_workdays(_1, _2, _3)'),
  date('WORKDAY', ['day', 'whole'], 'add_workdays(_1, _2)'),
  date('WORKDAY', ['day', 'whole', 'days'], 'add_workdays(_1, _2, _3)'),
  whole('YEAR', ['date'], 'year(_1)', { least: 1900 }),
  whole('MONTH', ['date'], 'month(_1)', { least: 1 }),
  whole('DAY', ['date'], 'day(_1)', { least: 1 }),
  whole('HOUR', ['time'], 'hour(_1)', { least: 0 }),
  whole('MINUTE', ['time'], 'minute(_1)', { least: 0 }),
  whole('SECOND', ['time'], 'second(_1)', { least: 0 }),
  // A spreadsheet's week starts on Sunday unless it is told otherwise, and ours on Monday.
  whole('WEEKDAY', ['date'], 'weekday(_1) % 7 + 1'),
  whole('WEEKDAY', ['date', { is: '1' }], 'weekday(_1) % 7 + 1'),
  whole('WEEKDAY', ['date', { is: '2' }], 'weekday(_1)'),
  whole('WEEKDAY', ['date', { is: '3' }], 'weekday(_1) - 1'),
  ...between(1, 7).map((first) =>
    whole('WEEKDAY', ['date', { is: `${10 + first}` }], `(weekday(_1) + ${7 - first}) % 7 + 1`),
  ),
  whole('ISOWEEKNUM', ['date'], 'week(_1)'),
  whole('WEEKNUM', ['date'], weekOfYear('_ % 7')),
  whole('WEEKNUM', ['date', { is: '1' }], weekOfYear('_ % 7')),
  whole('WEEKNUM', ['date', { is: '2' }], weekOfYear('_ - 1')),
  whole('WEEKNUM', ['date', { is: '21' }], 'week(_1)'),
  date('DATE', ['year', 'whole', 'whole'], 'date(_1, _2, _3)'),
  date('EOMONTH', ['date', { is: '0' }], "end_of(_1, 'month')"),
  date('EOMONTH', ['date', 'whole'], "end_of(_1 + months(_2), 'month')"),
  date('EDATE', ['date', 'whole'], '_1 + months(_2)'),
  time('TIME', [{ is: '0' }, 'count', { is: '0' }], "time('00:00') + minutes(_2)"),
  time('TIME', ['count', { is: '0' }, { is: '0' }], "time('00:00') + hours(_1)"),
  time('TIME', ['whole', 'whole', 'whole'], "time('00:00') + seconds(_1 * 3600 + _2 * 60 + _3)", {
    failsIf: '_1 * 3600 + _2 * 60 + _3 < 0',
  }),

  ...rounding('ROUND', 'round'),
  ...rounding('ROUNDUP', 'round_up'),
  ...rounding('ROUNDDOWN', 'round_down'),
  ...rounding('TRUNC', 'round_down'),
  amount('INT', ['number'], 'floor(_1)', { scale: 0 }),
  amount('CEILING', ['amount', 'amount'], 'ceil(_1 / _2) * _2'),
  amount('CEILING', ['number'], 'ceil(_1)', { scale: 0 }),
  amount('FLOOR', ['amount', 'amount'], 'floor(_1 / _2) * _2'),
  amount('FLOOR', ['number'], 'floor(_1)', { scale: 0 }),
  amount('MROUND', ['amount', 'amount'], 'round(_1 / _2, 0) * _2'),
  amount('ABS', ['amount'], 'abs(_1)', { least: 0 }),
  amount('MOD', ['amount', 'amount'], 'mod(_1, _2)'),
  whole('SIGN', ['number'], 'sign(_1)'),
  number('SQRT', ['number'], 'sqrt(_1)', { canFail: true }),
  ...between(1, MOST_FACTORS).map((exponent) =>
    number('POWER', ['number', { is: `${exponent}` }], Array(exponent).fill('_1').join(' * ')),
  ),
  number('POWER', ['number', 'number'], 'power(_1, _2)', { canFail: true }),

  whole('LEN', ['text'], '_1.size()', { least: 0 }),
  text('UPPER', ['text'], '_1.upper()'),
  text('LOWER', ['text'], '_1.lower()'),
  text('PROPER', ['text'], '_1.proper()'),
  text('TRIM', ['text'], '_1.trim()'),
  text('LEFT', ['text', 'count'], '_1.left(_2)'),
  text('LEFT', ['text'], '_1.left(1)'),
  text('RIGHT', ['text', 'count'], '_1.right(_2)'),
  text('RIGHT', ['text'], '_1.right(1)'),
  text('MID', ['text', 'position', 'count'], '_1.mid(_2, _3)'),
  text('REPT', ['text', 'count'], '_1.repeat(_2)'),
  text('SUBSTITUTE', ['text', 'text', 'text'], '_1.replace(_2, _3)'),
  text('SUBSTITUTE', ['text', 'text', 'text', 'position'], '_1.replace(_2, _3, _4)'),
  text('REPLACE', ['text', 'position', 'count', 'text'], '_1.left(_2 - 1) + _4 + _1.mid(_2 + _3)'),
  whole('SEARCH', ['caseless', 'caseless'], '_2.find(_1)', FOUND),
  whole('SEARCH', ['caseless', 'caseless', 'whole'], '_2.find(_1, _3)', FOUND),
  whole('FIND', ['text', 'text'], '_2.find(_1)', FOUND),
  whole('FIND', ['text', 'text', 'whole'], '_2.find(_1, _3)', FOUND),
  test('CONTAINS', ['caseless', 'caseless'], '_1.contains(_2)'),
  test('STARTSWITH', ['caseless', 'caseless'], '_1.startsWith(_2)'),
  test('ENDSWITH', ['caseless', 'caseless'], '_1.endsWith(_2)'),
];

/** The functions that are another formula, for each number of arguments. */
export const FORMULA_PATTERNS: Record<string, Record<number, string>> = {
  ISEVEN: { 1: 'MOD(TRUNC(_1), 2) = 0' },
  ISODD: { 1: 'MOD(TRUNC(_1), 2) = 1' },
  QUOTIENT: { 2: 'TRUNC(_1 / _2)' },
  PI: { 0: '3.14159265358979' },
  PMT: {
    3: 'IF(_1 = 0, -_3 / _2, -_3 * _1 / (1 - (1 + _1) ^ -_2))',
    4: 'PMT(_1, _2, _3 + _4 * (1 + _1) ^ -_2)',
    5: 'PMT(_1, _2, _3, _4) / IF(_5 = 0, 1, 1 + _1)',
  },
  FV: {
    3: 'IF(_1 = 0, -_3 * _2, -_3 * ((1 + _1) ^ _2 - 1) / _1)',
    4: 'FV(_1, _2, _3) - _4 * (1 + _1) ^ _2',
    5: 'FV(_1, _2, _3 * IF(_5 = 0, 1, 1 + _1), _4)',
  },
  PV: {
    3: 'IF(_1 = 0, -_3 * _2, -_3 * (1 - (1 + _1) ^ -_2) / _1)',
    4: 'PV(_1, _2, _3) - _4 * (1 + _1) ^ -_2',
    5: 'PV(_1, _2, _3 * IF(_5 = 0, 1, 1 + _1), _4)',
  },
};

const MONTHS_360 = '(YEAR(_2) - YEAR(_1)) * 360 + (MONTH(_2) - MONTH(_1)) * 30';
/** In the American way of counting, the last day of any month starts a span as the 30th. */
const START_360 = 'IF(DAY(_1 + 1) = 1, 30, DAY(_1))';

/** The same for what workbooks use, and nobody needs to type. */
export const WORKBOOK_PATTERNS: typeof FORMULA_PATTERNS = {
  'RANK.EQ': { 2: 'RANK(_1, _2)', 3: 'RANK(_1, _2, _3)' },
  'RANK.AVG': {
    2: 'RANK(_1, _2) + (COUNTIF(_2, _1) - 1) / 2',
    3: 'RANK(_1, _2, _3) + (COUNTIF(_2, _1) - 1) / 2',
  },
  XOR: { 2: 'IF(_1, NOT(_2), AND(_2))', 3: 'XOR(XOR(_1, _2), _3)' },
  ISERR: { 1: 'AND(ISERROR(_1), NOT(ISNA(_1)))' },
  ISNONTEXT: { 1: 'NOT(ISTEXT(_1))' },
  T: { 1: 'IF(ISTEXT(_1), _1, "")' },
  CLEAN: { 1: 'SUBSTITUTE(SUBSTITUTE(SUBSTITUTE(_1, CHAR(9), ""), CHAR(10), ""), CHAR(13), "")' },
  NUMBERVALUE: { 1: 'VALUE(_1)' },
  EVEN: { 1: 'ROUNDUP(_1 / 2, 0) * 2' },
  ODD: { 1: 'IF(_1 < 0, -1, 1) * (ROUNDUP((ABS(_1) + 1) / 2, 0) * 2 - 1)' },
  EXP: { 1: '2.71828182845904 ^ _1' },
  DAYS360: {
    2: `${MONTHS_360} + IF(${START_360} = 30, MIN(DAY(_2), 30), DAY(_2)) - ${START_360}`,
    3: `IF(_3, ${MONTHS_360} + MIN(DAY(_2), 30) - MIN(DAY(_1), 30), DAYS360(_1, _2))`,
  },
  SLN: { 3: '(_1 - _2) / _3' },
  SYD: { 4: '(_1 - _2) * (_3 - _4 + 1) * 2 / (_3 * (_3 + 1))' },
  IPMT: { 4: 'PMT(_1, _3, _4) - PPMT(_1, _2, _3, _4)' },
  PPMT: { 4: 'PMT(_1, _3, _4) / (1 + _1) ^ (_3 - _2 + 1)' },
};
