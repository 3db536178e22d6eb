import type { FunctionName } from '../../expression/functions.ts';
import { allOf, anyOf, inQuotes, noun } from './grammar.ts';

type Unit = 'day' | 'month' | 'year' | 'minute' | 'hour';
type TextTest = 'contains' | 'starts_with' | 'ends_with';
type Phrases = Partial<Record<FunctionName, string>>;

const is = (denied: boolean): string => (denied ? 'is not' : 'is');
const TEXT_TESTS = {
  contains: ['contains', 'does not contain'],
  starts_with: ['starts with', 'does not start with'],
  ends_with: ['ends with', 'does not end with'],
};

/** The phrases from which an expression is put into words. Labels come as they would stand alone. */
export const expressions = {
  allOf,
  anyOf,
  inQuotes,
  /** What leaves the end of a condition unclear, so that it needs brackets inside another. */
  openEnded: / (and|or|where|if) |, /,
  quotations: /“[^”]*”/g,

  nothing: 'nothing',
  yes: 'yes',
  no: 'no',
  value: 'value',
  today: 'today',
  now: 'now',
  me: 'the acting person',
  signedIn: 'the signed-in person',
  choice: 'the choice',
  item: 'it',
  self: (entity: string): string => `this ${noun(entity)}`,
  old: (entity: string): string => `the earlier ${noun(entity)}`,
  other: (entity: string): string => `the other ${noun(entity)}`,
  that: (entity: string): string => `that ${noun(entity)}`,
  created: (entity: string): string => `the new ${noun(entity)}`,
  entered: (input: string): string => `the entered ${inQuotes(input)}`,
  all: (plural: string): string => `all ${noun(plural)}`,
  others: (plural: string): string => `the other ${noun(plural)}`,

  previous: (field: string): string => `the previous ${field}`,
  its: (field: string): string => `its ${field}`,
  setting: (field: string, plural: string): string => `${field} in ${plural}`,
  member: (record: string, field: string): string => `${record}’s ${field}`,
  memberOfResult: (record: string, field: string): string => `the ${field} of (${record})`,
  orElse: ', or else ',
  conditional: (test: string, yes: string, no: string): string => `${yes} if ${test}, otherwise ${no}`,
  whether: (test: string): string => `whether ${test}`,
  where: (list: string, test: string): string => `${list} where ${test}`,
  across: (field: string, list: string): string => `${field} across ${list}`,
  forEach: (value: string, list: string): string => `${value} for each of ${list}`,
  reduced: (reduction: string, list: string): string => `the ${reduction} of ${list}`,
  reductions: {
    size: 'number',
    sum: 'sum',
    min: 'lowest',
    max: 'highest',
    first: 'first',
    last: 'last',
    any: '',
  },
  timeReductions: { min: 'earliest', max: 'latest' },
  shift: (count: string, unit: Unit, back: boolean, moment: string): string =>
    `${count} ${unit}${count === '1' ? '' : 's'} ${back ? 'before' : 'after'} ${moment}`,
  startOf: (period: string, moment: string): string => `the start of the ${period} of ${moment}`,
  functions: {
    add: '$1 + $2',
    subtract: '$1 − $2',
    multiply: '$1 × $2',
    divide: '$1 ÷ $2',
    negate: 'minus $1',
    concat: '$1 followed by $2',
    round: '$1 rounded to $2 places',
    floor: '$1 rounded down',
    ceil: '$1 rounded up',
    abs: '$1 without its sign',
    length: 'the length of $1',
    lower: '$1 in small letters',
    upper: '$1 in capitals',
    date_of: 'the day of $1',
    time_of: 'the time of $1',
    datetime_of: '$1 at $2',
    year: 'the year of $1',
    month: 'the month of $1',
    day: 'the day of the month of $1',
    weekday: 'the weekday of $1',
    days_between: 'the days from $1 to $2',
    minutes_between: 'the minutes from $1 to $2',
    minutes_between_times: 'the minutes from $1 to $2',
  } as Phrases,

  and: ' and ',
  or: ' or ',
  always: 'always',
  never: 'never',
  comparisons: {
    time: { '<': 'before', '<=': 'no later than', '>': 'after', '>=': 'no earlier than' },
    other: { '<': 'less than', '<=': 'at most', '>': 'more than', '>=': 'at least' },
  },
  is: (subject: string, what: string, denied: boolean): string => `${subject} ${is(denied)} ${what}`,
  ticked: 'ticked',
  new: 'new',
  among: (list: string): string => `among ${list}`,
  oneOf: (subject: string, options: string[], denied: boolean): string =>
    `${subject} is ${denied ? 'not one of ' : ''}${anyOf(options)}`,
  empty: (subject: string, denied: boolean): string => `${subject} is ${denied ? 'filled in' : 'empty'}`,
  unchanged: (subject: string, denied: boolean): string =>
    `${subject} ${denied ? 'has changed' : 'is unchanged'}`,
  hasRole: (who: string, role: string, denied: boolean): string =>
    `${who} ${denied ? 'lacks' : 'has'} the role ${role}`,
  textTest: (text: string, test: TextTest, part: string, denied: boolean): string =>
    `${text} ${TEXT_TESTS[test][Number(denied)]} ${part}`,
  /** The three kinds of `things` of which there may be one, or none. */
  anyRecord: (entity: string): string => noun(entity),
  anotherRecord: (entity: string): string => `other ${noun(entity)}`,
  anyIn: (entity: string, list: string): string => `${noun(entity)} in ${list}`,
  exists: (things: string, denied: boolean, test?: string): string =>
    `there is ${denied ? 'no' : 'at least one'} ${things}${test ? ` where ${test}` : ''}`,
  every: (things: string, test: string): string => `for every ${things}, ${test}`,
};
