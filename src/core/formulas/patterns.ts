/** The functions that are one pattern of our language. The same table serves both directions. */
import type { ValueKind } from '../fields/field-type.ts';

export type Parameter =
  | 'number'
  | 'whole'
  | 'date'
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
}

export const MOST_EXPONENT = 12;

const between = (least: number, most: number): number[] =>
  Array.from({ length: most - least + 1 }, (_, index) => least + index);

const whole = (name: string, takes: Parameter[], pattern: string): FunctionPattern => ({
  name,
  takes,
  pattern,
  gives: 'number',
  scale: 0,
});

const rounding = (
  name: string,
  takes: Parameter[],
  pattern: string,
  scale: number | 'widest',
): FunctionPattern => ({
  ...whole(name, ['number', ...takes], pattern),
  scale,
  keepsUnit: true,
});

/** These round away from zero or towards it, where ours round up or down. */
function directed(name: string, positive: string, negative: string): FunctionPattern[] {
  const toWhole = (number: string): string => `_1 < 0 ? ${negative}(${number}) : ${positive}(${number})`;
  return [
    ...between(-6, 6).map((places) => {
      const power = 10 ** Math.abs(places);
      const [inner, outer] = places > 0 ? ['*', '/'] : ['/', '*'];
      const pattern = places === 0 ? toWhole('_1') : `(${toWhole(`_1 ${inner} ${power}`)}) ${outer} ${power}`;
      const scale = Math.max(0, places);
      return rounding(name, [{ is: String(places) }], scale ? `round(${pattern}, ${scale})` : pattern, scale);
    }),
    rounding(name, [], toWhole('_1'), 0),
  ];
}

function power(exponent: number): FunctionPattern {
  const product = Array.from({ length: Math.abs(exponent) }, () => '_1').join(' * ');
  const pattern = exponent < 0 ? `1 / (${product})` : product || '1';
  return { name: 'POWER', takes: ['number', { is: String(exponent) }], pattern, gives: 'number' };
}

const WHOLE_MONTHS = '(year(_2) - year(_1)) * 12 + month(_2) - month(_1) - (day(_2) < day(_1) ? 1 : 0)';

/** Where two fit an expression, it is shown as the first. */
export const FUNCTION_PATTERNS: FunctionPattern[] = [
  { name: 'TRUE', takes: [], pattern: 'true', gives: 'boolean' },
  { name: 'FALSE', takes: [], pattern: 'false', gives: 'boolean' },
  { name: 'TODAY', takes: [], pattern: 'today', gives: 'date' },
  { name: 'NOW', takes: [], pattern: 'now', gives: 'datetime' },

  whole('DATEDIF', ['date', 'date', { is: 'Y' }], `floor((${WHOLE_MONTHS}) / 12)`),
  whole('DATEDIF', ['date', 'date', { is: 'M' }], WHOLE_MONTHS),
  whole('DAYS', ['date', 'date'], 'days_between(_2, _1)'),
  whole('DATEDIF', ['date', 'date', { is: 'D' }], 'days_between(_1, _2)'),
  whole('YEAR', ['date'], 'year(_1)'),
  whole('MONTH', ['date'], 'month(_1)'),
  whole('DAY', ['date'], 'day(_1)'),
  // A spreadsheet's week starts on Sunday unless it is told otherwise, and ours on Monday.
  whole('WEEKDAY', ['date'], 'weekday(_1) % 7 + 1'),
  whole('WEEKDAY', ['date', { is: '1' }], 'weekday(_1) % 7 + 1'),
  whole('WEEKDAY', ['date', { is: '2' }], 'weekday(_1)'),
  whole('WEEKDAY', ['date', { is: '3' }], 'weekday(_1) - 1'),
  {
    name: 'DATE',
    takes: ['whole', 'whole', 'whole'],
    pattern: "date('2000-01-01') + months((_1 - 2000) * 12 + _2 - 1) + days(_3 - 1)",
    gives: 'date',
  },
  {
    name: 'EOMONTH',
    takes: ['date', 'whole'],
    pattern: "start_of(_1, 'month') + months(_2 + 1) - days(1)",
    gives: 'date',
  },
  { name: 'EDATE', takes: ['date', 'whole'], pattern: '_1 + months(_2)', gives: 'date' },

  ...directed('ROUNDUP', 'ceil', 'floor'),
  ...directed('ROUNDDOWN', 'floor', 'ceil'),
  ...between(-9, 9).map((places) =>
    rounding('ROUND', [{ is: String(places) }], `round(_1, ${places})`, Math.max(0, places)),
  ),
  rounding('ROUND', [], 'round(_1, 0)', 0),
  rounding('INT', [], 'floor(_1)', 0),
  rounding('CEILING', ['number'], 'ceil(_1 / _2) * _2', 'widest'),
  rounding('CEILING', [], 'ceil(_1)', 0),
  rounding('FLOOR', ['number'], 'floor(_1 / _2) * _2', 'widest'),
  rounding('FLOOR', [], 'floor(_1)', 0),
  rounding('ABS', [], 'abs(_1)', 'widest'),
  // A spreadsheet's remainder has the sign of the divisor, and ours that of the dividend.
  rounding('MOD', ['number'], '(_1 % _2 + _2) % _2', 'widest'),
  ...between(-MOST_EXPONENT, MOST_EXPONENT).map(power),

  whole('LEN', ['text'], '_1.size()'),
  { name: 'UPPER', takes: ['text'], pattern: '_1.upper()', gives: 'text' },
  { name: 'LOWER', takes: ['text'], pattern: '_1.lower()', gives: 'text' },
  { name: 'CONTAINS', takes: ['caseless', 'caseless'], pattern: '_1.contains(_2)', gives: 'boolean' },
  { name: 'STARTSWITH', takes: ['caseless', 'caseless'], pattern: '_1.startsWith(_2)', gives: 'boolean' },
  { name: 'ENDSWITH', takes: ['caseless', 'caseless'], pattern: '_1.endsWith(_2)', gives: 'boolean' },
];
