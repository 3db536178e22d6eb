import { hasChoices, ignoresCase, isBoolean, isInteger } from '../../core/fields/field-types.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import type { Corrections } from '../../core/protocol/proposal.ts';
import { cited, columnName, settleMarkers } from '../table/spelling.ts';
import { keyText, looseText } from '../values/cell-reader.ts';
import { listed, quoted } from '../wording.ts';
import { mayNameRecord } from './column-type.ts';
import { distinctCount, isUnique, keptMarkers, type DraftColumn, type DraftTable } from './draft.ts';
import { fullNameOf } from './full-name.ts';
import { canBeTarget, identifierRank, identifiesOwnTable, isIdentifier, stemOf } from './keys.ts';
import { NAMING, namingOf } from './link-names.ts';
import { chooseTitle } from './presentation.ts';
import { findUnmatched } from './unmatched.ts';
import { CODE_WORDS, hasAny, MEASURE_WORDS } from '../header-words.ts';

function canRefer(column: DraftColumn): boolean {
  const { profile } = column.column;
  const isDigits =
    (isInteger(column) || isBoolean(column)) && profile.number.point.all && profile.number.bare;
  return (
    (profile.filled > 0 || column.listedIn !== undefined) &&
    (isDigits || mayNameRecord(column) || hasChoices(column))
  );
}

/** Whether the values alone show a link. Small numbers never do: every table has a record 1, 2 and 3. */
function valuesProveLink(column: DraftColumn, target: DraftColumn): boolean {
  const { number, samples } = column.column.profile;
  const distinct = distinctCount(column);
  // Items that are all another table's names are no coincidence.
  if (column.list && !number.point.all) return identifiesOwnTable(target) || ignoresCase(target);
  // Two tables that each list the same values once are parallel, and neither refers to the other.
  if (
    isUnique(column) &&
    (column.parent === target.parent || distinct === distinctCount(target) || identifiesOwnTable(column))
  ) {
    return false;
  }
  if (hasAny(column.words, CODE_WORDS) || (!identifiesOwnTable(target) && !ignoresCase(target))) return false;
  if (samples.some((sample) => !/^\d+$/.test(keyText(sample)))) {
    const isCode = samples.every((sample) => sample.length > 2 && /[\d@]/.test(sample));
    if (column.parent === target.parent) return isCode && distinct >= 2;
    return isCode || (distinct >= 2 && samples.some((sample) => sample.length > 1));
  }
  const areYears = number.point.min >= 1900 && number.point.max <= 2100;
  const isLarge = number.point.min >= 1000 && !areYears && !hasAny(column.words, MEASURE_WORDS);
  return (
    isLarge && distinct >= 3 && identifierRank(target) > 0 && !(isIdentifier(column) && isSerial(target))
  );
}

/** Whether a key counts up from a round number, as the keys of unrelated tables may both do. */
function isSerial(target: DraftColumn): boolean {
  const { min, max } = target.column.profile.number.point;
  return min % 1000 <= 1 && max - min < 2 * distinctCount(target);
}

/** Whether two tables have one layout, as the sheets of several weeks do, and this is the same column of each. */
function isSameColumnOfSameLayout(column: DraftColumn, target: DraftColumn): boolean {
  const headerOf = (one: DraftColumn): string => looseText(one.column.header);
  const layoutOf = ({ parent }: DraftColumn): string => parent.columns.map(headerOf).join('\n');
  return (
    column.parent.columns.length > 1 &&
    headerOf(column) === headerOf(target) &&
    layoutOf(column) === layoutOf(target)
  );
}

/** A formula that looks a column up says more than any header or values can. */
const LOOKED_UP = 1000;

function scoreOf(column: DraftColumn, target: DraftColumn): number {
  if (column.lookedUpIn === target) return LOOKED_UP;
  if (isSameColumnOfSameLayout(column, target)) return 0;
  // A table's own identifier matches the ids of any longer table.
  if (identifierRank(column) > 2 && isUnique(column) && stemOf(column).length === 0) return 0;
  const namesTarget = stemOf(column).join('') === target.parent.subject.words.join('');
  if (identifierRank(column) === 5 && isUnique(column) && !namesTarget) return 0;
  const isNumeric = target.column.profile.number.point.all;
  if (isNumeric && identifierRank(target) === 0 && target.id > 0) return 0;
  const named = namingOf(column, target);
  const speaks = valuesProveLink(column, target);
  if (named === NAMING.silent && !speaks) return 0;
  const coverage = distinctCount(column) / distinctCount(target);
  // `item_no` and `order` may just number the rows 1, 2, 3, which then name only the first few of many records.
  const { min, max } = column.column.profile.number.point;
  const countsUp = isNumeric && min === 1 && max === distinctCount(column) && !column.words.includes('id');
  if (countsUp && coverage < 0.5 && named > NAMING.role && column.parent !== target.parent) return 0;
  return named * 4 + (speaks ? 1 : 0) + (identifiesOwnTable(target) ? 1 : 0) + coverage / 2;
}

/** Counting a column's values without a match stops here, where it only ranks the possible targets. */
const ENOUGH_MISSING = 200;
const SHOWN_GUESSES = 5;

/** The target's spelling of each value that differs from just one of its values, in letter case or the like. */
function respellings(column: DraftColumn, target: DraftColumn): Map<string, string> {
  const found = new Map<string, string>();
  const [typed, known] = [column.column.profile.values, target.column.profile.values];
  const isMeant =
    isStated(column, target) || column.lookedUpIn === target || namingOf(column, target) >= NAMING.role;
  if (!typed || !known || !isMeant) return found;
  const byLoose = new Map([...known.keys()].map((text) => [looseText(text), text]));
  if (byLoose.size < known.size) return found;
  for (const text of typed.keys()) {
    const meant = byLoose.get(looseText(text));
    if (meant !== undefined && !target.column.profile.distinct.has(keyText(text))) found.set(text, meant);
  }
  return found;
}

function isStated({ correction: { link } }: DraftColumn, target: DraftColumn): boolean {
  return target.parent.id === link?.table && target.id === link.column;
}

/** How many of the column's values the target lacks, counted no further than `enough`. */
function missingCount(column: DraftColumn, target: DraftColumn, enough?: number): number {
  const { distinct, values } = column.column.profile;
  const known = target.column.profile.distinct;
  const missing = distinct.countMissingFrom(known, enough);
  const respelled = missing > 0 ? respellings(column, target) : null;
  if (!values || !respelled?.size) return missing;
  return [...values.keys()].filter((text) => !known.has(keyText(text)) && !respelled.has(text)).length;
}

/** Whether so many values match that the others are likely slips. A header that names the target allows for more. */
function nearlyResolves({ column, target, score }: Guess): boolean {
  const { distinct, values, filled } = column.column.profile;
  const missing = missingCount(column, target);
  const matching = distinct.size - missing;
  if (score >= NAMING.names * 4 ? matching >= missing : matching > missing && matching >= 3) return true;
  const strays = [...(values?.values() ?? [])].filter(
    ({ text }) => !target.column.profile.distinct.has(keyText(text)),
  );
  const cells = strays.reduce((sum, { count }) => sum + count, 0);
  return values !== null && matching >= 2 && cells * 10 <= filled;
}

function place({ column, parent }: DraftColumn): string {
  return sheetMessages(column).links.place({ column: columnName(column), table: parent.subject.plural });
}

async function link(column: DraftColumn, target: DraftColumn, rest?: 'add' | 'empty'): Promise<void> {
  column.target = target;
  column.respelled = respellings(column, target);
  // A marker is a value only if the target has a record by that name.
  const known = new Set(keptMarkers(target).map(({ text }) => text));
  column.markers = new Set(
    [...settleMarkers(column.column, false, [])].filter((marker) => !known.has(marker)),
  );
  if (missingCount(column, target, 1) > 0 || !isUnique(target))
    column.unmatched = await findUnmatched(column, target, column.respelled, rest);
  if (column.unmatched) return;
  const { everyValue } = sheetMessages(column.column).links;
  column.linkEvidence.push(everyValue({ count: distinctCount(column), place: place(target) }));
}

async function namesSeveral(column: DraftColumn, target: DraftColumn): Promise<boolean> {
  const found = isUnique(target)
    ? undefined
    : await findUnmatched(column, target, respellings(column, target));
  return [...(found?.cells.values() ?? [])].some(({ isAmbiguous }) => isAmbiguous);
}

/** Says which cells keep a column from being a link, and what they may mean. */
async function explainNearMiss(column: DraftColumn, target: DraftColumn): Promise<void> {
  const source = column.column;
  const { links, lists, rows } = sheetMessages(source);
  const cells = [
    ...((await findUnmatched(column, target, respellings(column, target)))?.cells.values() ?? []),
  ];
  const list = (items: (string | number)[]): string => listed(items, items.length, source);
  const guesses = cells.flatMap((cell) =>
    cell.hasSuggestion
      ? [links.mayMean({ cell: cited(cell, source), record: quoted(cell.nearest[0]!.text) })]
      : [],
  );
  const sentences = [
    (cells.some(({ isAmbiguous }) => isAmbiguous) ? lists.ambiguous : links.lacking)({
      place: place(target),
      values: list(cells.map(({ text }) => quoted(text))),
    }),
    ...(guesses.length < cells.length
      ? [links.standsIn({ rows: rows({ count: cells.length, list: list(cells.map(({ row }) => row)) }) })]
      : []),
    ...guesses.slice(0, SHOWN_GUESSES),
  ];
  column.linkEvidence.push(sentences.join(' '));
  column.nearTarget = target;
}

interface Guess {
  column: DraftColumn;
  target: DraftColumn;
  score: number;
}

/** The keys that hold every value, and for each table without one, the column that comes closest. */
function linksToOffer(
  column: DraftColumn,
  resolving: DraftColumn[],
  candidates: DraftColumn[][],
): DraftColumn[] {
  const closest = candidates.flatMap((all) => {
    const others = all.filter((target) => target !== column);
    if (others.some((target) => resolving.includes(target))) return [];
    const missing = others.map((target) => missingCount(column, target, ENOUGH_MISSING));
    return others[missing.indexOf(Math.min(...missing))] ?? [];
  });
  return [...resolving, ...closest];
}

/** The columns by which a table's records could be named, its title first. */
function namingColumns(table: DraftTable, keys: DraftColumn[], fullNames: DraftColumn[]): DraftColumn[] {
  if (table.existing) return table.columns.toReversed();
  const title = fullNames.find(({ parent }) => parent === table) ?? chooseTitle(table)[0];
  return [...new Set([...(title ? [title] : []), ...keys.filter(({ parent }) => parent === table)])];
}

/**
 * Sets `targets` and `target` on every column. A column that has a few values without a match becomes a ref unless
 * `unmatched` is `text`.
 */
export async function findRefs(
  tables: DraftTable[],
  existing: DraftTable[],
  unmatched: Corrections['unmatched'] = 'text',
): Promise<void> {
  // A summary has only the values that records have so far, so a link to it would refuse new ones.
  const targets = tables.filter(({ table }) => !table.source.role);
  const all = [...targets, ...existing];
  const fullNames = (await Promise.all(targets.map(fullNameOf))).filter((column) => column !== null);
  const nameable = [...all.flatMap((table) => table.columns), ...fullNames];
  const keys = nameable.filter(canBeTarget);
  const candidates = all.map((table) => namingColumns(table, keys, fullNames));
  const guesses: Guess[] = [];
  const nearMisses: Guess[] = [];
  for (const column of tables.flatMap((table) => table.columns)) {
    const others = canRefer(column) ? keys.filter((key) => key !== column) : [];
    const resolving = others.filter((key) => missingCount(column, key, 1) === 0);
    column.targets = linksToOffer(column, resolving, candidates);
    const { link: stated, type } = column.correction;
    const chosen = nameable.find((target) => target !== column && isStated(column, target));
    if (chosen) guesses.push({ column, target: chosen, score: Infinity });
    if (stated !== undefined || type !== undefined || column.computes) continue;
    const scored = others
      .map((target) => ({ column, target, score: scoreOf(column, target) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const [best, ...worse] = scored.filter(({ target }) => resolving.includes(target));
    const rival = worse.find(({ target }) => target.parent !== best?.target.parent);
    if (!best) {
      const lack = ({ target }: Guess): number => missingCount(column, target);
      nearMisses.push(
        ...scored
          .filter(nearlyResolves)
          .sort((a, b) => lack(a) - lack(b))
          .slice(0, 1),
      );
    } else if (rival?.score === best.score) {
      const { rivals } = sheetMessages(column.column).links;
      column.linkEvidence.push(rivals({ one: place(best.target), other: place(rival.target) }));
    } else guesses.push(best);
  }

  const made: Guess[] = [];
  guesses.sort((a, b) => (a.score === b.score ? 0 : b.score - a.score));
  for (const guess of [...guesses, ...nearMisses]) {
    const { column, target, score } = guess;
    // A ref holds no value of its own, so nothing can refer to it.
    const isTarget = made.some((other) => other.target === column || other.target.parts?.includes(column));
    if (isTarget || [target, ...(target.parts ?? [])].some((one) => one.target !== null)) continue;
    // Beside `customer_id`, a column of customers' names is a copy of them and not a second link.
    const isCopy = made.some(
      (other) =>
        other.column.parent === column.parent &&
        other.target.parent === target.parent &&
        other.target !== target,
    );
    if (isCopy && score < LOOKED_UP) continue;
    // Only a person can say which of two records with one name is meant.
    const isDoubtful = unmatched !== 'ask' && score !== Infinity && (await namesSeveral(column, target));
    if (isDoubtful || (unmatched === 'text' && nearMisses.includes(guess)))
      await explainNearMiss(column, target);
    else {
      await link(column, target, unmatched === 'add' || unmatched === 'empty' ? unmatched : undefined);
      made.push(guess);
    }
  }
}
