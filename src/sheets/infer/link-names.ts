import { isInteger } from '../../core/fields/field-types.ts';
import { areSynonyms, hasAny, MEASURE_WORDS, PEOPLE_WORDS, setOf, singular } from '../header-words.ts';
import { isUnique, type DraftColumn, type DraftTable } from './draft.ts';
import { identifiesOwnTable, isIdentifier, isShortFor, stemOf } from './keys.ts';

/** How strongly a header points at a table. */
export const NAMING = { silent: 0, faint: 0.5, role: 1, resembles: 1.5, names: 2, exact: 2.5 };

const LINK_WORDS = setOf('via by to from of for');
/** Words for a person's superior. */
const SUPERIORS = setOf('manager mgr supervisor boss superior mentor vorgesetzter');
/** Words for a person's role on a record. */
const ROLES = setOf('owner assignee assigned author rep lead head responsible approver reviewer salesperson');
/** Words for how a record relates to another in the same table. */
const SELF_REFERENCE =
  /^(parent|depends|blocked|duplicate|previous|predecessor|replaces|replaced|referred|spouse|mother|father)/;
/** Organisational units. Their manager is a person, and not another row of the same table. */
const ORGANISATION_UNITS = setOf(
  'department dept team project store shop office branch site location region account property',
);
/** Words in a table's name that say nothing of its records. */
const FILLER_WORDS = setOf('list data dataset master table info record directory register dim all');
/** Generic words that many tables share, so `payment_type` does not name the table of media types. */
const GENERIC_WORDS = setOf('type status category group class kind state method');

function subjectWords({ subject }: DraftTable): string[] {
  const words = subject.words.filter((word) => !FILLER_WORDS.has(word) && !/^\d+$/.test(word)).map(singular);
  return words.length > 0 ? words : subject.words;
}

function namingOfOwnTable(column: DraftColumn, last: string): number {
  const noun = subjectWords(column.parent).at(-1) ?? '';
  const stem = stemOf(column);
  if (SELF_REFERENCE.test(stem[0] ?? '') || /^report(s|ing)to/.test(column.words.join('')))
    return NAMING.names;
  if (stem.some((word) => SUPERIORS.has(word)) && !ORGANISATION_UNITS.has(noun)) {
    return PEOPLE_WORDS.has(noun) ? NAMING.names : NAMING.faint;
  }
  return stem.length > 1 && last === noun && isIdentifier(column) ? NAMING.names : NAMING.silent;
}

/** Whether the column has the header of the column by which the target's records are known. */
function sharesKeyName(column: DraftColumn, target: DraftColumn, last: string): boolean {
  const targetStem = stemOf(target).join('');
  // If two tables both start with a unique order number, neither refers to the other.
  const isOwnKey = column.id === 0 && isUnique(column);
  if (targetStem === '' || targetStem === 'name' || isOwnKey || !identifiesOwnTable(target)) return false;
  return (
    column.words.join('') === target.words.join('') ||
    (isIdentifier(column) && isIdentifier(target) && last === targetStem)
  );
}

/** An abbreviation (`cust`), or the same word with another ending (`Kunde`, `Kunden`). */
function resembles(word: string, noun: string): boolean {
  const [short = '', long = ''] = [word, noun].sort((a, b) => a.length - b.length);
  return (
    isShortFor(short, long) &&
    (/^(e|n|en|s|es)$/.test(long.slice(short.length)) || (short === word && word.length <= 4))
  );
}

export function namingOf(column: DraftColumn, target: DraftColumn): number {
  const subject = subjectWords(target.parent);
  const noun = subject.at(-1) ?? '';
  // In `customer_email` and `product_name`, the last word says which of the target's columns is meant.
  const full = stemOf(column);
  const saysColumn = full.length > 1 && full.at(-1) === stemOf(target).at(-1) && full.at(-1) !== noun;
  const stem = saysColumn ? full.slice(0, -1) : full;
  const last = stem.findLast((word) => !LINK_WORDS.has(word) && !/^\d$/.test(word)) ?? '';
  const relates = isIdentifier(column) || hasAny(column.words, LINK_WORDS);
  // A plural above numbers counts things: `orders`.
  const isQuantity = !relates && (hasAny(column.words, MEASURE_WORDS) || !column.words.includes(last));
  if (last === '' || (isInteger(column) && isQuantity)) return NAMING.silent;

  if (column.parent === target.parent) return namingOfOwnTable(column, last);
  if (stem.join('') === subject.join('')) return NAMING.exact;
  const isOtherClass =
    GENERIC_WORDS.has(noun) && subject.length > 1 && stem.length > 1 && stem.at(-2) !== subject.at(-2);
  if ((last === noun && !isOtherClass) || sharesKeyName(column, target, last)) return NAMING.names;
  if (isOtherClass) return NAMING.silent;
  if (areSynonyms(last, noun) || (relates && resembles(last, noun))) return NAMING.resembles;
  const isRole = ROLES.has(last) || SUPERIORS.has(last) || stem.at(-1) === 'by';
  return isRole && PEOPLE_WORDS.has(noun) ? NAMING.role : NAMING.silent;
}
