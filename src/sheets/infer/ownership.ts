import { DistinctValues } from '../table/distinct-values.ts';
import {
  distinctCount,
  isComplete,
  isMultiple,
  isUnique,
  namesIn,
  refsOf,
  type DraftColumn,
  type DraftTable,
} from './draft.ts';
import { isNameColumn } from './keys.ts';
import { meantText, mendsOf } from './unmatched.ts';
import { hasAny, LINE_WORDS } from '../header-words.ts';

/** Lines are edited on their record's page, which stops being practical around here. */
const MOST_LINES = 200;

function targetWords(ref: DraftColumn): string[] {
  return ref.target?.parent.subject.words ?? [];
}

/** Where the target's name starts in the table's own name, or -1. */
function mentionOf(ref: DraftColumn): number {
  const own = ref.parent.subject.words.join('');
  const whole = own.indexOf(targetWords(ref).join(''));
  return whole >= 0 ? whole : own.indexOf(targetWords(ref).at(-1) ?? '');
}

function gainsRecords(draft: DraftTable, all: DraftTable[]): boolean {
  return all
    .flatMap(refsOf)
    .some((ref) => ref.target?.parent === draft && mendsOf(ref).some(({ mend }) => mend === 'add'));
}

function canOwn(ref: DraftColumn, all: DraftTable[]): boolean {
  const parent = ref.target?.parent;
  // Lines are shown to whoever may read their owner, and a record that is added has no owner of its own.
  const isPossible =
    parent && !isMultiple(ref) && parent !== ref.parent && !parent.existing && !gainsRecords(ref.parent, all);
  return Boolean(isPossible) && isComplete(ref) && !mendsOf(ref).some(({ mend }) => mend === 'empty');
}

function wouldOwnItself(ref: DraftColumn): boolean {
  let above = ref.target?.parent;
  while (above && above !== ref.parent) above = above.owner?.target?.parent;
  return above !== undefined;
}

async function isUniquePair({ table }: DraftTable, pair: DraftColumn[]): Promise<boolean> {
  if (pair.reduce((product, ref) => product * distinctCount(ref), 1) < table.rows) return false;
  const seen = new DistinctValues();
  for await (const rows of table.records()) {
    for (const { cells } of rows)
      seen.add(
        pair.map((ref) => meantText(ref, namesIn(ref, cells[ref.column.position])[0] ?? '')).join('\0'),
      );
  }
  return seen.size === table.rows;
}

/** The refs whose targets the table's name mentions, in that order. */
function mentionedAmong(refs: DraftColumn[]): DraftColumn[] {
  return refs.filter((ref) => mentionOf(ref) >= 0).sort((a, b) => mentionOf(a) - mentionOf(b));
}

/** The owner of a table that calls itself lines: "order details", "line items". */
function ownerByName(draft: DraftTable, refs: DraftColumn[]): DraftColumn | undefined {
  const { words } = draft.subject;
  const [mentioned] = mentionedAmong(refs);
  const saysLines =
    hasAny(words.slice(-1), LINE_WORDS) || /(line|item|detail|positionen)$/.test(words.join(''));
  if (saysLines && mentioned) return isUnique(mentioned) && refs.length === 1 ? undefined : mentioned;
  // "Items" and "time entries" are tables in their own right, and not lines.
  return /^(line|lineitem|detail|position|positionen)$/.test(words.join('')) ? refs[0] : undefined;
}

/** Whether the table is there to pair two others, with at most a little to say about each pair. */
function mayBeLinkTable(draft: DraftTable, refs: DraftColumn[], all: DraftTable[]): boolean {
  const isReferredTo = all.flatMap(refsOf).some(({ target }) => target?.parent === draft);
  if (refs.length !== 2 || isReferredTo || draft.columns.some(isNameColumn)) return false;
  const own = draft.columns.filter((column) => column.target === null && column !== draft.key);
  return mentionedAmong(refs).length === 2 || own.length <= (draft.key ? 0 : 1);
}

/** Finds the tables whose records are lines of another's, link tables among them. */
export async function findOwners(tables: DraftTable[]): Promise<void> {
  for (const draft of tables) {
    const refs = refsOf(draft).filter((ref) => canOwn(ref, tables) && !wouldOwnItself(ref));
    const stated = refs.find(({ correction }) => correction.owned === true);
    const certain = stated ?? ownerByName(draft, refs);
    const isLink = mayBeLinkTable(draft, refs, tables);
    const owner = certain ?? (isLink ? (mentionedAmong(refs)[0] ?? refs[0]) : undefined);
    if (!owner || owner.correction.owned === false) continue;
    if (!stated && draft.table.rows > MOST_LINES * distinctCount(owner)) continue;

    // Lines with a key of their own may well name one product twice.
    const isPair = refs.length === 2 && (isLink || !draft.key) && (await isUniquePair(draft, refs));
    if (certain || isPair) draft.owner = owner;
    if (isPair && !draft.key) draft.uniquePair = [owner, ...refs.filter((ref) => ref !== owner)];
  }
}
