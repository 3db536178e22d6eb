import type { FunctionName } from '../../../core/expression/functions.ts';
import { TEXT } from '../../../core/expression/types.ts';
import { alphabetOf } from '../../../core/text/alphabet.ts';
import { COMPARED_CHARACTERS, emailKey } from '../../../core/text/email.ts';
import { SORTED_CHARACTERS } from '../../../core/text/sort-key.ts';
import type { Term } from '../dialect.ts';
import { digits, Sql, sql } from '../sql.ts';

/* Text beyond ASCII goes to the evaluator's functions. ASCII stays in SQLite, which is many times faster. */

/** Whether a term costs little to write and to work out more than once. */
const isCheap = ({ text }: Sql): boolean => !/SELECT|nf_|concat\(/.test(text);

export const unlessBeyondAscii = (text: Sql, forAscii: Sql, otherwise: Sql): Sql =>
  sql`iif(length(${text}) < octet_length(${text}), ${otherwise}, ${forAscii})`;

export const firstCharacters = (text: Sql): Sql => sql`substr(${text}, 1, ${digits(SORTED_CHARACTERS)})`;
export const asciiSortKey = (text: Sql): Sql => sql`lower(${firstCharacters(text)})`;

function forAscii(name: FunctionName, text: Sql, second: Term | undefined): Sql | null {
  const known = second?.constant;
  if (name === 'fold' || name === 'fold_in_locale') return sql`lower(${text})`;
  if (name === 'sort_key') return alphabetOf(known as string).keepsAsciiOrder ? asciiSortKey(text) : null;
  if (name !== 'mentions' || typeof known !== 'string') return null;
  // LIKE ignores case in ASCII.
  return sql`(${text} LIKE ${`%${known.replace(/[\\%_]/g, '\\$&')}%`} ESCAPE '\\')`;
}

/** A call of a registered function that leaves ASCII text to SQLite. Null where there is no such shortcut. */
export function withAsciiShortcut(name: FunctionName, [first, second]: Term[], registered: Sql): Sql | null {
  const quick = isCheap(first!.sql) ? forAscii(name, first!.sql, second) : null;
  return quick && unlessBeyondAscii(first!.sql, quick, registered);
}

/*
 * An index may call only SQLite's built-in functions, or other tools could not check the database, and those
 * fold the case of ASCII letters only. So an address is indexed by a reduced form: its lower case, without
 * the part from its first non-ASCII character to its last. All spellings of an address have the same reduced
 * form, and for most it is the whole address.
 */

export const emailIndexKey = (address: string): string =>
  emailKey(address).replace(/[^ -~](.*[^ -~])?/su, '');

const PRINTABLE = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 0x20 + index));
const TRIMMED = new Sql(`'${PRINTABLE.replace(/[A-Z]/g, '').replace("'", "''")}'`);

function indexKeyOf(address: Sql): Sql {
  // The Kelvin sign and İ are the two characters whose lower case has an ASCII letter.
  const lower = sql`lower(replace(replace(${address}, char(8490), 'k'), char(304), char(105, 775)))`;
  return sql`iif(${address} GLOB '*[^ -~]*', replace(${lower}, trim(${lower}, ${TRIMMED}), ''), lower(${address}))`;
}

export function emailKeys({ sql: address, constant, notNull }: Term): Term[] {
  const compared = sql`substr(${address}, 1, ${digits(COMPARED_CHARACTERS)})`;
  const whole = sql`nf_lower('', ${compared})`;
  const keys =
    typeof constant === 'string'
      ? [sql`${emailIndexKey(constant)}`, sql`${emailKey(constant)}`]
      : isCheap(address)
        ? [indexKeyOf(address), unlessBeyondAscii(address, sql`lower(${address})`, whole)]
        : [sql`nf_email_outline(${compared})`, whole];
  return keys.map((key) => ({ sql: key, type: TEXT, notNull }));
}
