import { alphabetOf } from '../../../core/text/alphabet.ts';
import { COMPARED_CHARACTERS } from '../../../core/text/email.ts';
import { SYLLABLE_PARTS } from '../../../core/text/fold.ts';
import { IGNORED, PLAIN_SPELLINGS } from '../../../core/text/plain.ts';
import { BEFORE_ACCENTS, FIRST_ACCENT, SORTED_CHARACTERS } from '../../../core/text/sort-key.ts';
import type { Spellings } from '../../../core/text/spellings.ts';
import { Sql, sql } from '../sql.ts';

/*
 * What src/core/text does, step for step, from the same tables. PostgreSQL's own collations would differ from SQLite's
 * order, and `unaccent` is an extension that a role may be unable to create.
 *
 * Indexes call these functions, also where no search path is set, as in pg_restore. So only those with a `RETURN` body,
 * whose names are resolved when they are created, call others. Such a body also becomes part of the calling statement,
 * so that ASCII text costs no call.
 */

/** Our own tables, written into a statement: a parameter would keep it from matching an index. */
const quoted = (text: string): string => `E'${text.replace(/['\\]/g, '\\$&').replaceAll('?', '\\x3f')}'`;

const literalsFor = ({ pattern, table }: Spellings): [pattern: string, table: string] => [
  pattern === null ? 'NULL' : quoted(pattern),
  `${quoted(JSON.stringify(table))}::jsonb`,
];

const PURE = 'RETURNS text IMMUTABLE PARALLEL SAFE';
const IS_ASCII = 'octet_length(given) = length(given)';
const ASCII_LOWER = 'lower(given COLLATE "C")';
const UNICODE_LOWER = 'lower(given COLLATE "und-x-icu") COLLATE "C"';
const start = (text: string): string => `left(${text}, ${SORTED_CHARACTERS})`;

/**
 * Normalising a run of combining marks takes quadratic time, so a joiner is inserted into each long run of
 * characters that could be marks.
 */
const LONG_RUN = '[^\\u0001-\\u02ff\\u1100-\\u115f\\u3041-\\u3096\\u4e00-\\ud7a3]{32}';
const JOINER = '\u034f';

// A call costs more than most steps, so these are statements that change a variable, and no functions of their own.

const normalize = (text: string, form: 'NFKD' | 'NFC'): string => `
  IF octet_length(${text}) < 1000 THEN ${text} := normalize(${text}, ${form});
  ELSE ${text} := replace(normalize(regexp_replace(${text}, ${quoted(LONG_RUN)}, ${quoted(`\\&${JOINER}`)}, 'g'), ${form}),
    ${quoted(JOINER)}, '');
  END IF;`;

const respell = (text: string, pattern: string, table: string): string => `
  IF ${text} ~ ${pattern} THEN
    ${text} := (SELECT string_agg(kept || coalesce(${table} ->> piece[1], ''), '' ORDER BY place)
      FROM ROWS FROM (regexp_split_to_table(${text}, ${pattern}), regexp_matches(${text}, ${pattern}, 'g'))
        WITH ORDINALITY AS pieces(kept, piece, place));
  END IF;`;

const toPlainLetters = (text: string): string => `
  ${text} := regexp_replace(${text}, ${quoted(IGNORED)}, '', 'g');
  ${respell(text, ...literalsFor(PLAIN_SPELLINGS))}`;

export const CREATE_TEXT_FUNCTIONS = `
  CREATE OR REPLACE FUNCTION _fold_in_locale(given text, pattern text, own_letters jsonb) ${PURE} LANGUAGE plpgsql AS $$
  BEGIN
    ${normalize('given', 'NFKD')}
    given := ${UNICODE_LOWER};
    ${respell('given', 'pattern', 'own_letters')}
    ${toPlainLetters('given')}
    IF given ~ ${quoted(SYLLABLE_PARTS)} THEN ${normalize('given', 'NFC')} END IF;
    RETURN given;
  END $$;
  CREATE OR REPLACE FUNCTION _fold(given text) ${PURE}
    RETURN CASE WHEN ${IS_ASCII} THEN ${ASCII_LOWER} ELSE _fold_in_locale(given, NULL, NULL) END;

  CREATE OR REPLACE FUNCTION _full_sort_key(given text, dotless boolean, pattern text, places jsonb, accents text, ranks text)
    ${PURE} STRICT LANGUAGE plpgsql AS $$
  DECLARE letters text COLLATE "C";
  BEGIN
    IF NOT ${IS_ASCII} THEN given := normalize(given, NFKD); END IF;
    IF dotless THEN given := replace(replace(given, ${quoted('I\u0307')}, 'i'), 'I', 'ı'); END IF;
    given := ${UNICODE_LOWER};
    letters := given;
    ${respell('letters', 'pattern', 'places')}
    ${toPlainLetters('letters')}
    IF letters = given THEN RETURN ${start('letters')}; END IF;
    RETURN ${start(`letters || ${quoted(BEFORE_ACCENTS)} || translate(given, accents, ranks)`)};
  END $$;
  CREATE OR REPLACE FUNCTION _sort_key(given text, keeps_ascii boolean, dotless boolean,
      pattern text, places jsonb, accents text, ranks text) ${PURE}
    RETURN CASE WHEN keeps_ascii AND ${IS_ASCII} THEN lower(${start('given')} COLLATE "C")
      ELSE _full_sort_key(${start('given')}, dotless, pattern, places, accents, ranks) END;

  CREATE OR REPLACE FUNCTION _email_key(given text) ${PURE}
    RETURN left(CASE WHEN ${IS_ASCII} THEN ${ASCII_LOWER} ELSE ${UNICODE_LOWER} END, ${COMPARED_CHARACTERS})`;

/** It changes with the tables by which the server normalises text, and with those by which ICU finds the lower case. */
export const UNICODE_VERSION = sql`SELECT current_setting('server_version_num')::int / 10000,
  pg_collation_actual_version(oid) FROM pg_collation WHERE collname = 'und-x-icu'`;

const inC = (text: Sql): Sql => sql`(${text} COLLATE "C")`;

export const fold = (text: Sql): Sql => inC(sql`_fold(${inC(text)})`);
export const emailKey = (text: Sql): Sql => inC(sql`_email_key(${inC(text)})`);

export function foldInLocale(text: Sql, locale: string): Sql {
  return inC(
    sql`_fold_in_locale(${inC(text)}, ${new Sql(literalsFor(alphabetOf(locale).ownLetters).join(', '))})`,
  );
}

export function sortKey(text: Sql, locale: string): Sql {
  const { order, accents, hasDotlessI, keepsAsciiOrder } = alphabetOf(locale);
  const ranks = String.fromCodePoint(...[...accents].map((_, index) => FIRST_ACCENT + index));
  const rules = [keepsAsciiOrder, hasDotlessI, ...literalsFor(order), quoted(accents), quoted(ranks)];
  return inC(sql`_sort_key(${inC(text)}, ${new Sql(rules.join(', '))})`);
}
