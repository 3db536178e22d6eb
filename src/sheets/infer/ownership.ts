import { textOf } from '../read/source.ts';
import { DistinctValues } from '../table/distinct-values.ts';
import { keyText } from '../values/cell-reader.ts';
import { distinctCount, isComplete, isUnique, refsOf, type DraftColumn, type DraftTable } from './draft.ts';
import { isNameColumn } from './keys.ts';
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

export function canOwn(ref: DraftColumn): boolean {
  return ref.target !== null && ref.target.parent !== ref.parent && isComplete(ref);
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
      seen.add(pair.map(({ column }) => keyText(textOf(cells[column.position]))).join('\0'));
  }
  return seen.size === table.rows;
}

function guessOwner(draft: DraftTable, candidates: DraftColumn[]): DraftColumn | undefined {
  const { words } = draft.subject;
  const few = (ref: DraftColumn | undefined): DraftColumn | undefined =>
    ref && draft.table.rows <= MOST_LINES * distinctCount(ref) ? ref : undefined;
  const mentioned = candidates
    .filter((ref) => mentionOf(ref) >= 0)
    .sort((a, b) => mentionOf(a) - mentionOf(b));
  const ending = words.at(-1) ?? '';
  const saysLines =
    hasAny([ending], LINE_WORDS) || (mentioned.length > 0 && /(line|item|detail|positionen)$/.test(ending));
  if (saysLines && mentioned.length > 0) return few(mentioned[0]);
  if (draft.columns.some(isNameColumn)) return undefined;
  // "Line items" belong to the first ref; "items" and "time entries" stand for themselves.
  if (/^(line|lineitem|detail|position|positionen)$/.test(words.join(''))) return few(candidates[0]);

  const own = draft.columns.filter((column) => column.target === null && column !== draft.key);
  const isLinkTable =
    candidates.length === 2 &&
    (mentioned.length === 2 || own.length === 0 || (own.length === 1 && !draft.key));
  return isLinkTable ? few(mentioned[0] ?? candidates[0]) : undefined;
}

/** Finds the tables whose records are lines of another's, link tables among them. */
export async function findOwners(tables: DraftTable[]): Promise<void> {
  for (const draft of tables) {
    const candidates = refsOf(draft).filter((ref) => canOwn(ref) && !wouldOwnItself(ref));
    const stated = candidates.find(({ correction }) => correction.owned === true);
    const owner = stated ?? guessOwner(draft, candidates);
    if (!owner || owner.correction.owned === false || (!stated && isUnique(owner) && candidates.length < 2))
      continue;
    draft.owner = owner;
    const [other, third] = candidates.filter((ref) => ref !== owner);
    // Only a table with no key of its own is known by its two refs.
    if (other && !third && !draft.key && (await isUniquePair(draft, [owner, other])))
      draft.uniquePair = [owner, other];
  }
}
