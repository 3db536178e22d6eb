import { alphabetOf } from '../../../core/text/alphabet.ts';
import { SYLLABLE_PARTS } from '../../../core/text/fold.ts';
import { IGNORED, PLAIN_SPELLINGS } from '../../../core/text/plain.ts';
import { BEFORE_ACCENTS, FIRST_ACCENT, SORTED_CHARACTERS } from '../../../core/text/sort-key.ts';
import type { Spellings } from '../../../core/text/spellings.ts';
import { Sql, sql } from '../sql.ts';

/*
 * What src/core/text does, step for step, from the same tables. PostgreSQL's own collations would differ from SQLite's
 * order, and `unaccent` is an extension that a role may be unable to create.
 *
 * Indexes call these functions, also where no search path is set, as in pg_restore. So one that calls another has a
 * `RETURN` body, whose names are resolved when it is created.
 */

/** Our own tables, written into a statement: a parameter would keep it from matching an index. */
const quoted = (text: string): string => `E'${text.replace(/['\\]/g, '\\$&').replaceAll('?', '\\x3f')}'`;

const argumentsFor = ({ pattern, table }: Spellings): string =>
  `${pattern === null ? 'NULL' : quoted(pattern)}, ${quoted(JSON.stringify(table))}::jsonb`;

const PURE = 'RETURNS text IMMUTABLE PARALLEL SAFE';
const IS_ASCII = 'octet_length(given) = length(given)';
const ASCII_LOWER = 'lower(given COLLATE "C")';
const start = (text: string): string => `left(${text}, ${SORTED_CHARACTERS})`;

/** Normalising takes time by the square of a run of marks. A joiner breaks up each long run that could be of marks. */
const LONG_RUN = '[^\\u0001-\\u02ff\\u1100-\\u115f\\u3041-\\u3096\\u4e00-\\ud7a3]{32}';

/** Longer than any address, and short enough for an index. */
const ADDRESS_CHARACTERS = 600;

export const CREATE_TEXT_FUNCTIONS = `
  CREATE OR REPLACE FUNCTION _normalized(given text, form text) ${PURE} STRICT LANGUAGE plpgsql AS $$
  BEGIN
    IF octet_length(given) < 1000 THEN RETURN pg_catalog.normalize(given, form); END IF;
    given := regexp_replace(given, ${quoted(LONG_RUN)}, ${quoted('\\&\u034f')}, 'g');
    RETURN replace(pg_catalog.normalize(given, form), ${quoted('\u034f')}, '');
  END $$;
  CREATE OR REPLACE FUNCTION _respelled(given text, pattern text, spellings jsonb) ${PURE} LANGUAGE plpgsql AS $$
  BEGIN
    IF (given ~ pattern) IS NOT TRUE THEN RETURN given; END IF;
    RETURN (SELECT string_agg(kept || coalesce(spellings ->> piece[1], ''), '' ORDER BY place)
      FROM ROWS FROM (regexp_split_to_table(given, pattern), regexp_matches(given, pattern, 'g'))
        WITH ORDINALITY AS pieces(kept, piece, place));
  END $$;
  CREATE OR REPLACE FUNCTION _with_syllables(given text) ${PURE}
    RETURN CASE WHEN given ~ ${quoted(SYLLABLE_PARTS)} THEN _normalized(given, 'NFC') ELSE given END;
  CREATE OR REPLACE FUNCTION _lowered(given text) ${PURE}
    RETURN lower(given COLLATE "und-x-icu") COLLATE "C";
  CREATE OR REPLACE FUNCTION _plain_letters(lowered text) ${PURE}
    RETURN _respelled(regexp_replace(lowered, ${quoted(IGNORED)}, '', 'g'), ${argumentsFor(PLAIN_SPELLINGS)});

  CREATE OR REPLACE FUNCTION _fold(given text) ${PURE}
    RETURN CASE WHEN ${IS_ASCII} THEN ${ASCII_LOWER}
      ELSE _with_syllables(_plain_letters(_lowered(_normalized(given, 'NFKD')))) END;
  CREATE OR REPLACE FUNCTION _fold_in_locale(given text, pattern text, letters jsonb) ${PURE}
    RETURN _with_syllables(_plain_letters(_respelled(_lowered(_normalized(given, 'NFKD')), pattern, letters)));

  CREATE OR REPLACE FUNCTION _with_accents(letters text, lowered text, accents text, ranks text) ${PURE} STRICT
    LANGUAGE plpgsql AS $$
  BEGIN
    IF letters = lowered THEN RETURN ${start('letters')}; END IF;
    RETURN ${start(`letters || ${quoted(BEFORE_ACCENTS)} || translate(lowered, accents, ranks)`)};
  END $$;
  CREATE OR REPLACE FUNCTION _lowered_key(lowered text, pattern text, places jsonb, accents text, ranks text) ${PURE}
    RETURN _with_accents(_plain_letters(_respelled(lowered, pattern, places)), lowered, accents, ranks);
  CREATE OR REPLACE FUNCTION _sort_key(given text, keeps_ascii boolean, dotless boolean,
      pattern text, places jsonb, accents text, ranks text) ${PURE}
    RETURN CASE WHEN keeps_ascii AND ${IS_ASCII} THEN lower(${start('given')} COLLATE "C")
      ELSE _lowered_key(_lowered(CASE
        WHEN dotless THEN replace(replace(normalize(${start('given')}, NFKD), ${quoted('I\u0307')}, 'i'), 'I', 'ı')
        ELSE normalize(${start('given')}, NFKD) END), pattern, places, accents, ranks) END;

  CREATE OR REPLACE FUNCTION _email_key(given text) ${PURE}
    RETURN left(CASE WHEN ${IS_ASCII} THEN ${ASCII_LOWER} ELSE _lowered(given) END, ${ADDRESS_CHARACTERS})`;

/** It changes with the tables by which the server normalises text, and with those by which ICU finds the lower case. */
export const UNICODE_VERSION = sql`SELECT current_setting('server_version_num')::int / 10000,
  pg_collation_actual_version(oid) FROM pg_collation WHERE collname = 'und-x-icu'`;

const inC = (text: Sql): Sql => sql`(${text} COLLATE "C")`;

export const fold = (text: Sql): Sql => inC(sql`_fold(${inC(text)})`);
export const emailKey = (text: Sql): Sql => inC(sql`_email_key(${inC(text)})`);

export function foldInLocale(text: Sql, locale: string): Sql {
  return inC(sql`_fold_in_locale(${inC(text)}, ${new Sql(argumentsFor(alphabetOf(locale).ownLetters))})`);
}

export function sortKey(text: Sql, locale: string): Sql {
  const { order, accents, hasDotlessI, keepsAsciiOrder } = alphabetOf(locale);
  const ranks = String.fromCodePoint(...[...accents].map((_, index) => FIRST_ACCENT + index));
  const rules = [keepsAsciiOrder, hasDotlessI, argumentsFor(order), quoted(accents), quoted(ranks)];
  return inC(sql`_sort_key(${inC(text)}, ${new Sql(rules.join(', '))})`);
}
