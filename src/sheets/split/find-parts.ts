/** Finds the things whose details a sheet repeats, and the things within those. */
import { distinctCount, filledCount, type DraftColumn } from '../infer/draft.ts';
import {
  collapsed,
  dependencyOn,
  givenOnce,
  groupBy,
  type Dependency,
  type Grouping,
  type Sample,
} from './dependency.ts';
import {
  affinityOf,
  isAttribute,
  isCode,
  keyPreference,
  kindOf,
  mayBeKey,
  type Affinity,
} from './key-words.ts';

/** Columns of a flat sheet that could be a table of their own. */
export interface Part {
  key: DraftColumn;
  /** The other columns of its table, with the keys of its own parts. */
  details: DraftColumn[];
  /** The details that stand only in the first row of each key. */
  once: DraftColumn[];
  parts: Part[];
}

/** All columns that leave the sheet with a part. Its key stays as well, as the link. */
export function columnsUnder({ details, parts }: Part): DraftColumn[] {
  return [...details, ...parts.flatMap(columnsUnder)].sort((a, b) => a.id - b.id);
}

export function allParts(parts: Part[]): Part[] {
  return parts.flatMap((part) => [part, ...allParts(part.parts)]);
}

type Detail = Dependency & { affinity: Affinity };

interface Candidate {
  key: DraftColumn;
  grouping: Grouping;
  details: Map<DraftColumn, Detail>;
}

/** The share of a key's repeats that may disagree. */
const TOLERATED = { named: 0.34, usual: 0.25, none: 0.1 };
/** What a header adds to the evidence of the values, in bits. */
const HEADER_BITS = { named: 5, usual: 2, none: 0, barred: 0 };
/** The evidence that a part needs, if its key's header names a known kind of thing and if it does not. */
const NEEDED_BITS = { known: 12, unknown: 30 };
/** A sheet that is flat at one level is likely to be so at the next, where fewer rows are left to show it. */
const NESTED_BITS = 6;
/** A name tells the same things apart as their number does, even if a few are mistyped. */
const NEARLY_AS_MANY = 0.95;

function detailOf(key: DraftColumn, grouping: Grouping, column: DraftColumn, sample: Sample): Detail | null {
  const affinity = affinityOf(key, column);
  if (affinity === 'barred') return null;
  const kind = kindOf(key);
  const coded = sample.get(column)!;
  const exact = dependencyOn(grouping, coded, TOLERATED[affinity]);
  const once = kind === 'document' && exact?.disagreeing !== 0 ? givenOnce(grouping, coded) : null;
  const found = once ?? exact;
  if (!found) return null;
  // The more columns there are, the likelier one of them agrees by chance.
  const needed = (kind ? 4 : 12) + Math.log2(sample.size);
  const isExpected = affinity !== 'none' && (found.disagreeing === 0 || found.bits > 0);
  return isExpected || found.bits >= needed ? { ...found, affinity } : null;
}

/** `rows` is how many the whole table has, of which the sample may be the start. */
function candidateOf(key: DraftColumn, sample: Sample, rows: number): Candidate | null {
  const isKnown = kindOf(key) !== undefined;
  const distinct = distinctCount(key);
  if (distinct < (isKnown ? 2 : 3) || distinct > Math.min(rows, filledCount(key)) * (isKnown ? 0.9 : 0.67))
    return null;
  const grouping = groupBy(sample.get(key)!);
  if (grouping.repeats === 0) return null;
  const details = new Map<DraftColumn, Detail>();
  for (const column of sample.keys()) {
    const detail = column === key ? null : detailOf(key, grouping, column, sample);
    if (detail) details.set(column, detail);
  }
  return { key, grouping, details };
}

function isConvincing({ key, details, grouping }: Candidate, isNested: boolean): boolean {
  const telling = [...details.values()].filter(({ bits }) => bits > 0);
  const isKnown = kindOf(key) !== undefined;
  const isNamed = telling.some(
    ({ affinity }) => affinity === 'named' || (affinity === 'usual' && isCode(key)),
  );
  if (!isKnown && !isNamed && (telling.length < 2 || isAttribute(key))) return false;
  // Where no header says so, a few repeats show a habit rather than a detail, as when a supplier is paid for the same thing.
  const isUnsaid = telling.every(({ affinity }) => affinity === 'none');
  if (isUnsaid && !isCode(key) && grouping.repeats < grouping.groups.length) return false;
  // One key that comes twice is more likely a row that was entered twice.
  if (!isNested && grouping.repeated.length < 2) return false;
  const bits = telling.reduce((sum, detail) => sum + detail.bits + HEADER_BITS[detail.affinity], 0);
  return (
    telling.length > 0 && bits + (isNested ? NESTED_BITS : 0) >= NEEDED_BITS[isKnown ? 'known' : 'unknown']
  );
}

/** The candidate that takes the most columns, under the best of the keys that tell the same things apart. */
function widest(candidates: Candidate[]): Candidate {
  const first = candidates.reduce((best, one) => (one.details.size > best.details.size ? one : best));
  const isEquivalent = (other: Candidate): boolean =>
    other === first ||
    (first.details.has(other.key) &&
      (other.details.has(first.key) ||
        other.grouping.groups.length >= first.grouping.groups.length * NEARLY_AS_MANY));
  const preference = ({ key }: Candidate): number => keyPreference(key);
  return candidates
    .filter(isEquivalent)
    .reduce((best, one) => (preference(one) > preference(best) ? one : best));
}

/** Gives up the columns that also follow from an unrelated key, whose thing their header names. */
function leaveToOthers({ details }: Candidate, others: Candidate[]): void {
  for (const other of others.filter(({ key }) => !details.has(key))) {
    for (const [column, { affinity }] of other.details) {
      const own = details.get(column);
      if (own && HEADER_BITS[affinity] > HEADER_BITS[own.affinity]) details.delete(column);
    }
  }
}

/** What follows from an order's customer follows from the order, though too few orders may have several rows to show it. */
function takeFurtherDetails(
  { key, grouping, details }: Candidate,
  others: Candidate[],
  sample: Sample,
): void {
  for (const other of others.filter((one) => details.has(one.key))) {
    for (const column of other.details.keys()) {
      if (column === key || details.has(column) || affinityOf(key, column) === 'barred') continue;
      const found = dependencyOn(grouping, sample.get(column)!, TOLERATED.named);
      if (found) details.set(column, { ...found, affinity: 'none' });
    }
  }
}

export function findParts(sample: Sample, rows: number, isNested = false): Part[] {
  let candidates = [...sample.keys()].filter(mayBeKey).flatMap((key) => candidateOf(key, sample, rows) ?? []);
  // Where all of the other columns follow from a key, the rows are merely duplicates.
  candidates = candidates.filter(({ details }) => isNested || details.size < sample.size - 1);
  const parts: Part[] = [];
  while ((candidates = candidates.filter((one) => isConvincing(one, isNested))).length > 0) {
    const chosen = widest(candidates);
    const { key, grouping, details } = chosen;
    candidates = candidates.filter((other) => other !== chosen);
    leaveToOthers(
      chosen,
      candidates.filter((other) => !other.details.has(key)),
    );
    if (!isConvincing(chosen, isNested)) continue;
    takeFurtherDetails(chosen, candidates, sample);

    const inner = findParts(collapsed(sample, grouping, details), distinctCount(key), true);
    const further = inner.flatMap(columnsUnder);
    const columns = [...details.keys()];
    parts.push({
      key,
      details: columns.filter((column) => !further.includes(column)),
      once: columns.filter((column) => details.get(column)!.once),
      parts: inner,
    });
    candidates = candidates.filter((other) => !details.has(other.key));
    for (const other of candidates) for (const column of [key, ...columns]) other.details.delete(column);
  }
  return parts.sort((a, b) => a.key.id - b.key.id);
}
