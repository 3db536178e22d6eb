import { hasChoices, ignoresCase, isBoolean, isInteger } from '../../core/fields/field-types.ts';
import { columnName, settleMarkers } from '../table/spelling.ts';
import { keyText, looseText } from '../values/cell-reader.ts';
import { counted, listed, quoted } from '../wording.ts';
import { mayNameRecord } from './column-type.ts';
import { distinctCount, isUnique, keptMarkers, type DraftColumn, type DraftTable } from './draft.ts';
import { fullNameOf } from './full-name.ts';
import { canBeKey, identifierRank, identifiesOwnTable, isIdentifier, stemOf } from './keys.ts';
import { NAMING, namingOf } from './link-names.ts';
import { CODE_WORDS, hasAny, MEASURE_WORDS } from '../header-words.ts';

function canRefer(column: DraftColumn): boolean {
  const { profile } = column.column;
  const isDigits =
    (isInteger(column) || isBoolean(column)) && profile.number.point.all && profile.number.bare;
  return profile.filled > 0 && (isDigits || mayNameRecord(column) || hasChoices(column));
}

/** Whether the values alone show a link. Small numbers never do: every table has a record 1, 2 and 3. */
function valuesProveLink(column: DraftColumn, target: DraftColumn): boolean {
  const { number, samples } = column.column.profile;
  const distinct = distinctCount(column);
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

function scoreOf(column: DraftColumn, target: DraftColumn): number {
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

function missingCount(column: DraftColumn, target: DraftColumn, enough?: number): number {
  return column.column.profile.distinct.countMissingFrom(target.column.profile.distinct, enough);
}

/** The target's spelling of each value that it lacks. Null unless each differs from just one of its values, in case or the like. */
function respellings(column: DraftColumn, target: DraftColumn): Map<string, string> | null {
  const [typed, known] = [column.column.profile.values, target.column.profile.values];
  if (!typed || !known || namingOf(column, target) < NAMING.role) return null;
  const byLoose = new Map([...known.keys()].map((text) => [looseText(text), text]));
  if (byLoose.size < known.size) return null;
  const found = new Map<string, string>();
  for (const text of typed.keys()) {
    if (target.column.profile.distinct.has(keyText(text))) continue;
    const meant = byLoose.get(looseText(text));
    if (meant === undefined) return null;
    found.set(text, meant);
  }
  return found;
}

function resolves(column: DraftColumn, target: DraftColumn): boolean {
  return missingCount(column, target, 1) === 0 || respellings(column, target) !== null;
}

function place(column: DraftColumn): string {
  return `${columnName(column.column)} of ${column.parent.subject.plural}`;
}

function link(column: DraftColumn, target: DraftColumn): void {
  column.target = target;
  column.respelled = respellings(column, target) ?? new Map();
  // A marker is a value only if the target has a record by that name.
  const known = new Set(keptMarkers(target).map(({ text }) => text));
  column.markers = new Set(
    [...settleMarkers(column.column, false, [])].filter((marker) => !known.has(marker)),
  );
  const distinct = distinctCount(column);
  column.linkEvidence.push(
    `Every value (${distinct.toLocaleString('en')} different) is in ${place(target)}.`,
  );
}

/** Says why a column that is named after another table is no link to it. */
function explainNearMiss(column: DraftColumn, keys: DraftColumn[]): void {
  const { distinct, values } = column.column.profile;
  const near = keys
    .filter((key) => key !== column && scoreOf(column, key) >= NAMING.names * 4)
    .map((key) => ({ key, missing: missingCount(column, key) }))
    .sort((a, b) => a.missing - b.missing)[0];
  if (!near || near.missing === 0 || near.missing * 2 > distinct.size) return;
  const orphans = [...(values?.keys() ?? [])].filter(
    (text) => !near.key.column.profile.distinct.has(keyText(text)),
  );
  const which =
    orphans.length > 0
      ? listed(orphans.map(quoted))
      : counted(near.missing, 'of its values', 'of its values');
  column.linkEvidence.push(`Not linked, because ${place(near.key)} lacks ${which}.`);
}

/** Sets `targets` and `target` on every column. A column becomes a ref only when every value resolves. */
export async function findRefs(tables: DraftTable[]): Promise<void> {
  const columns = tables.flatMap((table) => table.columns);
  const fullNames = (await Promise.all(tables.map(fullNameOf))).filter((column) => column !== null);
  const keys = [...columns, ...fullNames].filter(canBeKey);
  const guesses: { column: DraftColumn; target: DraftColumn; score: number }[] = [];
  for (const column of columns.filter(canRefer)) {
    column.targets = keys.filter((key) => key !== column && resolves(column, key));
    const { link: stated, type } = column.correction;
    const chosen = column.targets.find((key) => key.parent.id === stated?.table && key.id === stated.column);
    if (chosen) guesses.push({ column, target: chosen, score: Infinity });
    if (stated !== undefined || type !== undefined) continue;
    const scored = column.targets.map((target) => ({ column, target, score: scoreOf(column, target) }));
    const [best, ...others] = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    const rival = others.find(({ target }) => target.parent !== best?.target.parent);
    if (!best) explainNearMiss(column, keys);
    else if (rival?.score === best.score) {
      column.linkEvidence.push(
        `Not linked, because ${place(best.target)} and ${place(rival.target)} fit equally well.`,
      );
    } else guesses.push(best);
  }

  const made: typeof guesses = [];
  for (const guess of guesses.sort((a, b) => (a.score === b.score ? 0 : b.score - a.score))) {
    const { column, target, score } = guess;
    // A ref holds no value of its own, so nothing can refer to it.
    if (target.target !== null || made.some((other) => other.target === column)) continue;
    // Beside `customer_id`, a column of customers' names is a copy of them and not a second link.
    const isCopy = made.some(
      (other) =>
        other.column.parent === column.parent &&
        other.target.parent === target.parent &&
        other.target !== target,
    );
    if (isCopy && score !== Infinity) continue;
    link(column, target);
    made.push(guess);
  }
}
