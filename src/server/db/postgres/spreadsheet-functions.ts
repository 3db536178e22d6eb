import { FIRST_DAY } from '../../../core/expression/day-counts.ts';
import { POWER_GUARD_PLACES, QUOTIENT_PLACES } from '../../../core/expression/number-functions.ts';
import { LONGEST_GROWN, LONGEST_WILDCARDS, TYPED_NUMBER } from '../../../core/expression/text-functions.ts';
import { DECIMAL_DIGITS } from '../../../core/fields/numbers.ts';

/* What the evaluator's functions of the same names do, step for step, where one SQL expression cannot. */

const PURE = 'LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE';

const requireRoom = (added: string): string =>
  `IF ${added} > 0 AND length(given) + ${added} > ${LONGEST_GROWN} THEN RAISE numeric_value_out_of_range; END IF;`;

const TEXTS = String.raw`
  CREATE OR REPLACE FUNCTION _proper(given text) RETURNS text STRICT ${PURE} AS $$
  BEGIN
    RETURN (SELECT string_agg(concat(upper(piece[1] COLLATE "und-x-icu"), lower(piece[2] COLLATE "und-x-icu"), piece[3]), '' ORDER BY place)
      FROM regexp_matches(given COLLATE "und-x-icu", '([[:alpha:]])([[:alpha:]]*)|([^[:alpha:]]+)', 'g')
        WITH ORDINALITY AS pieces(piece, place));
  END $$;
  CREATE OR REPLACE FUNCTION _from(given text, start integer) RETURNS text STRICT ${PURE} AS $$
  BEGIN
    RETURN CASE WHEN start >= 1 THEN nullif(substr(given, start), '') END;
  END $$;
  CREATE OR REPLACE FUNCTION _find(given text, part text, start integer) RETURNS integer STRICT ${PURE} AS $$
  BEGIN
    IF start < 1 OR start > length(given) + 1 THEN RETURN NULL; END IF;
    RETURN nullif(strpos(substr(given, start), part), 0) + start - 1;
  END $$;
  CREATE OR REPLACE FUNCTION _replace(given text, was text, fresh text, nth integer) RETURNS text ${PURE} AS $$
  DECLARE pieces text[]; growth bigint := length(fresh) - length(was);
  BEGIN
    IF given IS NULL OR was IS NULL THEN RETURN given; END IF;
    IF nth IS NULL THEN
      growth := growth * ((length(given) - length(replace(given, was, ''))) / length(was));
      ${requireRoom('growth')}
      RETURN nullif(replace(given, was, fresh), '');
    END IF;
    pieces := string_to_array(given, was);
    IF nth < 1 OR nth >= cardinality(pieces) THEN RETURN given; END IF;
    ${requireRoom('growth')}
    RETURN nullif(array_to_string(pieces[:nth], was) || fresh || array_to_string(pieces[nth + 1:], was), '');
  END $$;
  CREATE OR REPLACE FUNCTION _repeat(given text, count integer) RETURNS text STRICT ${PURE} AS $$
  BEGIN
    ${requireRoom('length(given) * (count - 1::bigint)')}
    RETURN nullif(repeat(given, count), '');
  END $$;
  CREATE OR REPLACE FUNCTION _fits(given text, wildcards text) RETURNS boolean STRICT ${PURE} AS $$
  BEGIN
    RETURN length(wildcards) <= ${LONGEST_WILDCARDS}
      AND given LIKE translate(regexp_replace(wildcards, '[%_\\]', '\\\&', 'g'), '*?', '%_');
  END $$;`;

const NUMBERS = String.raw`
  CREATE OR REPLACE FUNCTION _number_of(given text, has_comma boolean) RETURNS numeric STRICT ${PURE} AS $$
  DECLARE parts text[] := regexp_match(CASE WHEN has_comma THEN translate(given, '.,', ',.') ELSE given END, '${TYPED_NUMBER}');
  BEGIN
    RETURN (parts[1] || '0' || replace(parts[2], ',', '') || '.' || coalesce(parts[3], '') || '0')::numeric
      * CASE parts[4] WHEN '%' THEN 0.01 ELSE 1 END;
  END $$;
  CREATE OR REPLACE FUNCTION _format_number(number numeric, least_whole integer, least_places integer, most_places integer,
      separator text, mark text, before text, after text) RETURNS text ${PURE} AS $$
  DECLARE
    rounded numeric := round(number, most_places);
    whole text := ltrim(split_part(abs(rounded)::text, '.', 1), '0');
    places text := rtrim(split_part(rounded::text, '.', 2), '0');
  BEGIN
    IF number IS NULL THEN RETURN NULL; END IF;
    whole := regexp_replace(repeat('0', least_whole - length(whole)) || whole, '(\d)(?=(\d{3})+$)', '\1' || coalesce(separator, ''), 'g');
    places := places || repeat('0', least_places - length(places));
    RETURN nullif(concat(CASE WHEN rounded < 0 THEN '-' END, before, whole, mark || nullif(places, ''), after), '');
  END $$;
  CREATE OR REPLACE FUNCTION _round_up(number numeric, places integer) RETURNS numeric STRICT ${PURE} AS $$
  BEGIN
    RETURN trunc(number, places) + sign(number - trunc(number, places)) * ('1e' || -places)::numeric;
  END $$;
  CREATE OR REPLACE FUNCTION _modulo(number numeric, divisor numeric) RETURNS numeric STRICT ${PURE} AS $$
  BEGIN
    RETURN mod(mod(number, nullif(divisor, 0)) + divisor, nullif(divisor, 0));
  END $$;
  CREATE OR REPLACE FUNCTION _power(base numeric, exponent numeric) RETURNS numeric STRICT ${PURE} AS $$
  DECLARE digits numeric;
  BEGIN
    IF base = 0 THEN RETURN CASE WHEN exponent > 0 THEN 0 WHEN exponent = 0 THEN 1 END; END IF;
    IF base < 0 AND exponent <> trunc(exponent) THEN RETURN NULL; END IF;
    digits := exponent * log(abs(base));
    IF digits < -${POWER_GUARD_PLACES} THEN RETURN 0; END IF;
    IF digits > ${DECIMAL_DIGITS + 1} THEN RAISE numeric_value_out_of_range; END IF;
    RETURN round(round(power(round(base, 40), exponent), ${POWER_GUARD_PLACES}), ${QUOTIENT_PLACES});
  END $$;`;

const workingAmong = (days: string): string => `length(replace(${days}, '1', ''))`;
const weekdaysBefore = (date: string): string =>
  `((${date} - DATE '${FIRST_DAY}') / 7 * ${workingAmong('weekend')} + ${workingAmong(`left(weekend, (${date} - DATE '${FIRST_DAY}') % 7)`)})`;
const ON_WEEKDAYS = `unnest(string_to_array(holidays, ',')::date[]) AS holiday WHERE substr(weekend, extract(isodow FROM holiday)::integer, 1) = '0'`;
const monthDay = (date: string): string => `(extract(month FROM ${date}) * 100 + extract(day FROM ${date}))`;
const isLeap = (year: string): string => `(extract(doy FROM make_date(${year}, 12, 31)) = 366)`;

const DAY_COUNTS = `
  CREATE OR REPLACE FUNCTION _net_workdays(a date, b date, holidays text, weekend text, counts_back boolean) RETURNS integer ${PURE} AS $$
  DECLARE early date := least(a, b); late date := greatest(a, b); days integer;
  BEGIN
    IF a IS NULL OR b IS NULL THEN RETURN NULL; END IF;
    days := ${weekdaysBefore('late + 1')} - ${weekdaysBefore('early')};
    IF holidays IS NOT NULL THEN
      days := days - (SELECT count(DISTINCT holiday) FROM ${ON_WEEKDAYS} AND holiday BETWEEN early AND late);
    END IF;
    RETURN CASE WHEN a <= b THEN days WHEN counts_back THEN -days ELSE 0 END;
  END $$;
  CREATE OR REPLACE FUNCTION _add_workdays(start date, count integer, holidays text, weekend text) RETURNS date ${PURE} AS $$
  DECLARE
    step integer := sign(count);
    origin integer := CASE WHEN count > 0 THEN ${weekdaysBefore('start + 1')} - 1 ELSE ${weekdaysBefore('start')} END;
    goal integer := origin + count;
    off integer;
    week integer[] := array_positions(string_to_array(weekend, NULL), '0');
  BEGIN
    IF start IS NULL OR count IS NULL THEN RETURN NULL; END IF;
    IF count = 0 THEN RETURN start; END IF;
    FOR off IN SELECT DISTINCT ${weekdaysBefore('holiday')} * step FROM ${ON_WEEKDAYS} ORDER BY 1 LOOP
      IF off > origin * step AND off <= goal * step THEN goal := goal + step; END IF;
    END LOOP;
    IF goal < 0 THEN RAISE datetime_field_overflow; END IF;
    RETURN DATE '${FIRST_DAY}' + (goal / cardinality(week) * 7 + week[goal % cardinality(week) + 1] - 1);
  END $$;
  CREATE OR REPLACE FUNCTION _months_between(a date, b date) RETURNS integer STRICT ${PURE} AS $$
  DECLARE span interval := age(b::timestamp, a::timestamp);
  BEGIN
    RETURN extract(year FROM span) * 12 + extract(month FROM span);
  END $$;
  CREATE OR REPLACE FUNCTION _year_fraction(one date, other date, basis integer) RETURNS numeric STRICT ${PURE} AS $$
  DECLARE
    a date := least(one, other); b date := greatest(one, other);
    from_year integer := extract(year FROM a); to_year integer := extract(year FROM b);
    from_day integer := extract(day FROM a); to_day integer := extract(day FROM b);
    counted numeric := b - a; days integer := CASE basis WHEN 3 THEN 365 ELSE 360 END;
  BEGIN
    IF basis NOT BETWEEN 0 AND 4 THEN RETURN NULL; END IF;
    IF basis IN (0, 4) THEN
      IF basis = 4 OR from_day >= 30 THEN to_day := least(to_day, 30); END IF;
      IF basis = 0 AND ${monthDay('a + 1')} = 301 THEN
        from_day := 30;
        IF ${monthDay('b + 1')} = 301 THEN to_day := 30; END IF;
      END IF;
      counted := (to_year - from_year) * 360 + (extract(month FROM b) - extract(month FROM a)) * 30 + to_day - least(from_day, 30);
    ELSIF basis = 1 AND to_year = from_year + 1 AND ${monthDay('b')} <= ${monthDay('a')} THEN
      days := CASE WHEN (${isLeap('from_year')} AND ${monthDay('a')} <= 229) OR (${isLeap('to_year')} AND ${monthDay('b')} >= 229)
        THEN 366 ELSE 365 END;
    ELSIF basis = 1 THEN
      days := make_date(to_year, 12, 31) - make_date(from_year, 1, 1) + 1;
      counted := counted * (to_year - from_year + 1);
    END IF;
    RETURN round(round(counted, 30) / days, ${QUOTIENT_PLACES});
  END $$;`;

export const CREATE_SPREADSHEET_FUNCTIONS = TEXTS + NUMBERS + DAY_COUNTS;
