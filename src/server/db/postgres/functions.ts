import type { FunctionName } from '../../../core/expression/functions.ts';
import { MAX_PLACES, QUOTIENT_PLACES } from '../../../core/expression/number-functions.ts';
import { DECIMAL_DIGITS } from '../../../core/fields/numbers.ts';
import { zoneNames } from '../../../core/time-zones.ts';
import { digits, join, sql, type Sql } from '../sql.ts';
import { CREATE_SPREADSHEET_FUNCTIONS } from './spreadsheet-functions.ts';
import { CREATE_TEXT_FUNCTIONS, fold, foldInLocale, sortKey } from './text.ts';

/** The first three raise the errors that the evaluator raises, where PostgreSQL's own ranges are wider. */
export const CREATE_FUNCTIONS = `
  CREATE OR REPLACE FUNCTION _in_years(moment anyelement) RETURNS anyelement LANGUAGE plpgsql STABLE STRICT AS $$
  BEGIN
    IF moment < '0001-01-01' OR moment >= '10000-01-01' THEN RAISE datetime_field_overflow; END IF;
    RETURN moment;
  END $$;
  CREATE OR REPLACE FUNCTION _clamped(count numeric, most bigint) RETURNS bigint LANGUAGE sql IMMUTABLE STRICT
    AS 'SELECT least(greatest(count, -most), most)';
  CREATE OR REPLACE FUNCTION _safe_integer(whole numeric) RETURNS bigint LANGUAGE plpgsql IMMUTABLE STRICT AS $$
  BEGIN
    IF abs(whole) > ${Number.MAX_SAFE_INTEGER} THEN RAISE numeric_value_out_of_range; END IF;
    RETURN whole;
  END $$;
  CREATE OR REPLACE FUNCTION _known_zone(name text, former_name text) RETURNS text LANGUAGE plpgsql STABLE STRICT AS $$
  BEGIN
    PERFORM now() AT TIME ZONE name;
    RETURN name;
  EXCEPTION WHEN invalid_parameter_value THEN RETURN former_name;
  END $$;
  ${CREATE_SPREADSHEET_FUNCTIONS}
  ${CREATE_TEXT_FUNCTIONS}`;

/** New servers lack the former names of zones, and old ones the current names. The subquery asks once for a statement. */
function knownZone(timezone: string): Sql {
  const { current, former } = zoneNames(timezone);
  return former ? sql`(SELECT _known_zone(${current}, ${former}))` : sql`${current}::text`;
}

export function inRange(number: Sql): Sql {
  return sql`CAST(${number} AS numeric(${digits(DECIMAL_DIGITS + MAX_PLACES)}, ${digits(MAX_PLACES)}))`;
}

interface Operands {
  a: Sql;
  b: Sql;
  /** The operands after the second. */
  more: Sql[];
  /** The second operand where it is a whole number known beforehand. */
  known: number;
  /** The second operand where it is a text known beforehand. */
  locale: string;
  zone: string;
}

// One digit more than the result keeps, cut off rather than rounded, so that it is rounded only once.
const GUARD = digits(QUOTIENT_PLACES + 1);

// Clamps a step count. The bound still reaches past the years 1 to 9999, and the overflow is then raised only
// if the date is not null.
const steps = (count: Sql): Sql => sql`_clamped(${count}, 4000000)::integer`;
const wallClock = (moment: Sql, zone: string): Sql => sql`(${moment} AT TIME ZONE ${knownZone(zone)})`;
const instant = (clock: Sql, zone: string): Sql => sql`_in_years((${clock}) AT TIME ZONE ${knownZone(zone)})`;
const wholeMinutes = ({ a, b }: Operands): Sql => sql`trunc(extract(epoch FROM ${b} - ${a}) / 60)`;
const wholeSeconds = ({ a, b }: Operands): Sql => sql`trunc(extract(epoch FROM ${b} - ${a}))`;
// No text is that long, so a greater position means the same.
const position = (count: Sql): Sql => sql`_clamped(${count}, 1000000000)::integer`;
const characters = (count: Sql): Sql => sql`greatest(${position(count)}, 0)`;
const inC = (text: Sql): Sql => sql`(${text} COLLATE "C")`;
const orBlank = (text: Sql): Sql => inC(sql`coalesce(${text}, '')`);
const unicode = (text: Sql): Sql => sql`${text} COLLATE "und-x-icu"`;

/** The SQL for each function. No operand appears twice, so the text cannot grow exponentially with nesting. */
export const SPELLINGS: Record<FunctionName, (operands: Operands) => Sql> = {
  add: ({ a, b }) => inRange(sql`${a}::numeric + ${b}`),
  subtract: ({ a, b }) => inRange(sql`${a}::numeric - ${b}`),
  multiply: ({ a, b }) => inRange(sql`${a}::numeric * ${b}`),
  divide: ({ a, b }) =>
    inRange(sql`round(div(${a} * 1e${GUARD}, nullif(${b}, 0)) * 1e-${GUARD}, ${digits(QUOTIENT_PLACES)})`),
  remainder: ({ a, b }) => sql`mod(${a}::numeric, nullif(${b}, 0))`,
  round: ({ a, known }) => inRange(sql`round(${a}::numeric, ${digits(known)})`),
  round_up: ({ a, known }) => inRange(sql`_round_up(${a}, ${digits(known)})`),
  round_down: ({ a, known }) => inRange(sql`trunc(${a}::numeric, ${digits(known)})`),
  modulo: ({ a, b }) => sql`_modulo(${a}, ${b})`,
  power: ({ a, b }) => inRange(sql`_power(${a}, ${b})`),
  sign: ({ a }) => sql`sign(${a}::numeric)`,
  format_number: ({ a, b, more }) =>
    sql`_format_number(${a}, ${join([b, ...more].map((one, index) => (index < 3 ? sql`${one}::integer` : one)))})`,
  floor: ({ a }) => inRange(sql`floor(${a}::numeric)`),
  ceil: ({ a }) => inRange(sql`ceil(${a}::numeric)`),
  negate: ({ a }) => sql`(- ${a})`,
  abs: ({ a }) => sql`abs(${a})`,
  to_decimal: ({ a, known }) => sql`CAST(${a} AS numeric(${digits(DECIMAL_DIGITS)}, ${digits(known)}))`,
  to_integer: ({ a }) => sql`_safe_integer(round(${a}::numeric))`,
  number_text: ({ a, known }) =>
    known < 0 ? sql`trim_scale(${a}::numeric)::text` : sql`round(${a}::numeric, ${digits(known)})::text`,

  concat: ({ a, b }) => sql`nullif(concat(${a}, ${b}), '')`,
  length: ({ a }) => sql`coalesce(length(${a}), 0)`,
  contains: ({ a, b }) => sql`(strpos(${a}, ${b}) > 0)`,
  starts_with: ({ a, b }) => sql`starts_with(${a}, ${b})`,
  ends_with: ({ a, b }) => sql`starts_with(reverse(${a}), reverse(${b}))`,
  mentions: ({ a, b }) => sql`(strpos(${fold(a)}, ${b}) > 0)`,
  fold: ({ a }) => sql`nullif(${fold(a)}, '')`,
  fold_in_locale: ({ a, locale }) => sql`nullif(${foldInLocale(a, locale)}, '')`,
  sort_key: ({ a, locale }) => sortKey(a, locale),
  lower: ({ a }) => sql`(lower(${unicode(a)}) COLLATE "C")`,
  upper: ({ a }) => sql`(upper(${unicode(a)}) COLLATE "C")`,
  proper: ({ a }) => inC(sql`_proper(${a})`),
  trim: ({ a }) => sql`nullif(btrim(regexp_replace(${a}, ' +', ' ', 'g'), ' '), '')`,
  fits: ({ a, b }) => sql`_fits(${inC(a)}, ${b})`,
  left: ({ a, b }) => sql`nullif(left(${a}, ${characters(b)}), '')`,
  right: ({ a, b }) => sql`nullif(right(${a}, ${characters(b)}), '')`,
  from: ({ a, b }) => sql`_from(${a}, ${position(b)})`,
  find: ({ a, b, more }) => sql`_find(${orBlank(a)}, ${orBlank(b)}, ${position(more[0]!)})`,
  replace: ({ a, b, more }) => sql`_replace(${a}, ${b}, ${orBlank(more[0]!)}, NULL)`,
  replace_nth: ({ a, b, more }) => sql`_replace(${a}, ${b}, ${orBlank(more[0]!)}, ${characters(more[1]!)})`,
  repeat: ({ a, b }) => sql`_repeat(${a}, ${position(b)})`,
  nth_name: ({ a, b }) => sql`split_part(${a}, '|', ${b}::integer)`,
  number_of: ({ a, b }) => sql`_number_of(${a}, ${b})`,
  boolean_text: ({ a }) => sql`${a}::text`,

  date_of: ({ a, zone }) => sql`_in_years(${wallClock(a, zone)}::date)`,
  time_of: ({ a, zone }) => sql`date_trunc('second', ${wallClock(a, zone)})::time`,
  datetime_of: ({ a, b, zone }) => instant(sql`${a} + ${b}`, zone),
  date_plus_days: ({ a, b }) => sql`_in_years(${a} + ${steps(b)})`,
  date_plus_months: ({ a, b }) => sql`_in_years((${a} + make_interval(months => ${steps(b)}))::date)`,
  datetime_plus_days: ({ a, b, zone }) =>
    instant(sql`${wallClock(a, zone)} + make_interval(days => ${steps(b)})`, zone),
  datetime_plus_months: ({ a, b, zone }) =>
    instant(sql`${wallClock(a, zone)} + make_interval(months => ${steps(b)})`, zone),
  datetime_plus_seconds: ({ a, b }) =>
    sql`_in_years(${a} + (_clamped(${b}, 400000000000) || ' seconds')::interval)`,
  time_plus_seconds: ({ a, b }) => sql`(${a} + make_interval(secs => mod(${b}::numeric, 86400)::integer))`,
  days_between: ({ a, b }) => sql`(${b} - ${a})`,
  minutes_between: wholeMinutes,
  minutes_between_times: wholeMinutes,
  seconds_between: wholeSeconds,
  seconds_between_times: wholeSeconds,
  months_between: ({ a, b }) => sql`_months_between(${a}, ${b})`,
  year_fraction: ({ a, b, more }) => sql`_year_fraction(${a}, ${b}, ${steps(more[0]!)})`,
  workdays: ({ a, b, more }) => sql`_net_workdays(${a}, ${b}, ${more[0]!}, ${more[1]!}, FALSE)`,
  net_workdays: ({ a, b, more }) => sql`_net_workdays(${a}, ${b}, ${more[0]!}, ${more[1]!}, TRUE)`,
  add_workdays: ({ a, b, more }) =>
    sql`_in_years(_add_workdays(${a}, ${steps(b)}, ${more[0]!}, ${more[1]!}))`,
  week: ({ a }) => sql`extract(week FROM ${a})`,
  hour: ({ a }) => sql`extract(hour FROM ${a})`,
  minute: ({ a }) => sql`extract(minute FROM ${a})`,
  second: ({ a }) => sql`extract(second FROM ${a})`,
  year: ({ a }) => sql`extract(year FROM ${a})`,
  month: ({ a }) => sql`extract(month FROM ${a})`,
  day: ({ a }) => sql`extract(day FROM ${a})`,
  weekday: ({ a }) => sql`extract(isodow FROM ${a})`,
  start_of: ({ a, b }) => sql`date_trunc(${b}, ${a}::timestamp)::date`,
  date_text: ({ a }) => sql`${a}::text`,
  time_text: ({ a }) => sql`${a}::text`,
  datetime_text: ({ a }) => sql`to_char(${a} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`,
};
