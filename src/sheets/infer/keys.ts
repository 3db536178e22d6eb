import { isFreeLine, isInteger } from '../../core/fields/field-types.ts';
import { mayNameRecord } from './column-type.ts';
import {
  distinctCount,
  filledCount,
  isComplete,
  isUnique,
  type DraftColumn,
  type DraftTable,
} from './draft.ts';
import {
  CODE_WORDS,
  hasAny,
  ID_WORDS,
  MEASURE_WORDS,
  setOf,
  singular,
  STATUS_WORDS,
} from '../header-words.ts';

/** With fewer rows than this, values may be unique by chance. */
const MIN_ROWS_FOR_UNIQUE = 10;
const LONGEST_KEY = 200;
/** Numbers of these parties may all differ in one file, such as a bank statement, and repeat in the next. */
const PARTIES = setOf('account acct konto customer kunden client supplier vendor payee');
const FREE_TEXT =
  /^(first|last|given|family|description|notes?|comments?|address|street|subject|task|surname)$/;

/** A header without its identifier's words, in the singular: `customerID` gives `customer`. */
export function stemOf(column: DraftColumn): string[] {
  return column.words.filter((word) => !ID_WORDS.has(word)).map(singular);
}

export function isIdentifier({ words }: DraftColumn): boolean {
  const counts = /^(no|nr|num|number)$/.test(words[0] ?? '') && words.length > 1;
  return hasAny(words, ID_WORDS) && !counts && !hasAny(words, CODE_WORDS);
}

/** Whether two words are one, perhaps cut short or inflected: `cust` and `customer`, `kunde` and `kunden`. */
export function isShortFor(short: string, word: string): boolean {
  return short.length >= 3 && word.startsWith(short);
}

function namesOwnTable(column: DraftColumn): boolean {
  const stem = stemOf(column).join('');
  const { words } = column.parent.subject;
  return [words.join(''), words.at(-1) ?? ''].some((name) => isShortFor(stem, name) || stem === `${name}n`);
}

/** Whether each value names one record, so that other tables could refer to it. */
export function canBeKey(column: DraftColumn): boolean {
  const { profile } = column.column;
  const suitable = isInteger(column) ? profile.number.bare : mayNameRecord(column);
  const nearlyComplete = filledCount(column) >= 0.8 * column.parent.table.rows;
  return (
    suitable &&
    !column.list &&
    !column.column.holds &&
    nearlyComplete &&
    profile.longest <= LONGEST_KEY &&
    isUnique(column)
  );
}

/** In an export, links name records by the first column even if a few of those have one name. */
export function canBeTarget(column: DraftColumn): boolean {
  const isName = column.parent.isExport === true && column.id === 0 && mayNameRecord(column) && !column.list;
  return canBeKey(column) || (isName && distinctCount(column) > filledCount(column) / 2);
}

/** How surely the header says that the column identifies its own table's records; 0 when it does not. */
export function identifierRank(column: DraftColumn): number {
  if (!isIdentifier(column)) return 0;
  if (namesOwnTable(column)) return 5;
  if (stemOf(column).length > 0) return 2;
  // People know a record by its code. An id beside it usually comes from another database.
  return column.words[0] === 'code' && isFreeLine(column) ? 4 : column.words[0] === 'id' ? 3.5 : 3;
}

export function isNameColumn(column: DraftColumn): boolean {
  const words = column.words
    .join(' ')
    .replace(/(?<=[a-z])name$/, ' name')
    .split(' ');
  const isName = /^(name|title|label|nom|nombre|nome|naam|titel|bezeichnung)$/.test(words.at(-1) ?? '');
  const qualifier = words.slice(0, -1).join('');
  const own = column.parent.subject.words;
  if (!isName) return !isIdentifier(column) && column.words.map(singular).join('') === own.join('');
  const general = /^(|full|display|company|business|organi[sz]ation|item|firmen)$/.test(qualifier);
  return general || qualifier === own.join('') || own.includes(qualifier);
}

/** Whether the column is what its own table's records are known by. */
export function identifiesOwnTable(column: DraftColumn): boolean {
  return identifierRank(column) > 2 || isNameColumn(column) || column.id === 0;
}

function keyRank(column: DraftColumn): number {
  const { profile } = column.column;
  const telling = column.parent.table.rows >= MIN_ROWS_FOR_UNIQUE;
  const rank = identifierRank(column);
  const isOthers = column.id > 1 && hasAny(column.words, PARTIES);
  if (rank > 2 || (rank > 0 && !isOthers && (telling || column.id === 0))) return rank;
  if (!telling || !isComplete(column) || column.id > 1 || hasAny(column.words, MEASURE_WORDS)) return 0;
  if (isInteger(column) || hasAny(column.words, CODE_WORDS)) return 0;
  const isCode = profile.spaced === 0 && profile.samples.some((sample) => /\d/.test(sample));
  if (isCode) return 1.5;
  // Two people may well have one name.
  const isFree = column.words.some((word) => FREE_TEXT.test(word) || word.endsWith('name'));
  // Rows that pass through stages are requests or cases, and the next may well be about the same thing.
  const isTopic =
    !isNameColumn(column) && column.parent.columns.some(({ words }) => hasAny(words.slice(-1), STATUS_WORDS));
  return column.id === 0 && !isFree && !isTopic && profile.longest <= 60 ? 1 : 0;
}

/** The column that most refs point at, or else the one that looks most like an identifier. */
export function chooseKey(draft: DraftTable, refs: DraftColumn[]): DraftColumn | null {
  const ranked = draft.columns
    .filter((column) => column.target === null && canBeKey(column))
    .map((column) => ({
      column,
      rank: keyRank(column) + 10 * refs.filter(({ target }) => target === column).length,
    }));
  return ranked.filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank)[0]?.column ?? null;
}
