/** Headers of two rows, in which the upper one names groups of columns. */
import { setOf, wordsOf } from '../header-words.ts';
import { periodOf } from '../layout/periods.ts';
import { isBlank, type SheetRow } from '../read/source.ts';
import type { CellRange } from '../read/xlsx-references.ts';
import { filledPositions, headerText, kindOf, type TableHeader } from './header.ts';

/** Names that say little without their group. */
const VAGUE_WORDS = setOf(
  'min max from to start end plan planned actual actuals target budget forecast first last home work mobile net gross old new ' +
    'before after in out low high total count value rate male female von bis soll ist netto brutto',
);

function isVague(name: string): boolean {
  const words = wordsOf(name);
  const isShort = name.length < 3 && !/^id$/i.test(name);
  return (
    isShort ||
    periodOf(name) !== null ||
    /^\d+$/.test(name) ||
    (words.length === 1 && VAGUE_WORDS.has(words[0]!))
  );
}

function namesOf(upper: SheetRow, lower: SheetRow, groups: CellRange[]): string[] {
  const below = lower.cells.map(headerText);
  const needsGroup = (name: string): boolean =>
    name !== '' && (below.indexOf(name) !== below.lastIndexOf(name) || isVague(name));
  return Array.from({ length: Math.max(upper.cells.length, below.length) }, (_, at) => {
    const { position, lastPosition } = groups.find((one) => one.position <= at && at <= one.lastPosition) ?? {
      position: at,
      lastPosition: at,
    };
    const [group, name] = [headerText(upper.cells[position]), below[at] ?? ''];
    if (name === '') return at === position ? group : '';
    const isNeeded =
      position === lastPosition ||
      periodOf(group) !== null ||
      below.slice(position, lastPosition + 1).some(needsGroup);
    return isNeeded && !name.toLowerCase().includes(group.toLowerCase()) ? `${group} ${name}` : name;
  });
}

/** The merged cells of `upper` that each stand over several names of `lower`. */
function groupsOf(upper: SheetRow, lower: SheetRow, merges: CellRange[]): CellRange[] {
  const names = filledPositions(lower);
  const isName = (row: SheetRow, at: number): boolean =>
    kindOf(row.cells[at]) === 'word' || periodOf(headerText(row.cells[at])) !== null;
  const groups = merges.filter(
    ({ firstRow, lastRow, position, lastPosition }) =>
      firstRow === upper.number &&
      lastRow === lower.number - 1 &&
      !isBlank(upper.cells[position]) &&
      names.filter((at) => position <= at && at <= lastPosition).length > 1,
  );
  const above = filledPositions(upper);
  // One merged cell at the start of its row is the table's title.
  const isTitle = above.length === 1 && above[0]! <= names[0]!;
  const areNames = above.every((at) => isName(upper, at) && !headerText(upper.cells[at]).endsWith(':'));
  return isTitle || !areNames ? [] : groups;
}

/** The header with the row above or below it, where merged cells show that the two belong together. */
export function withGroups(
  heading: TableHeader,
  head: SheetRow[],
  merges: CellRange[],
  isFixed: boolean,
): TableHeader {
  const [first] = heading.rows;
  if (!first || merges.length === 0) return heading;
  const [above, below] = [-1, 1].map((step) => head[head.indexOf(first) + step]);
  const hasNamesOnly = (row: SheetRow): boolean =>
    filledPositions(row).every(
      (at) => kindOf(row.cells[at]) === 'word' || periodOf(headerText(row.cells[at])),
    );
  const pairs = [
    below && !isFixed && (heading.rows.includes(below) || hasNamesOnly(below)) ? [first, below] : [],
    above && heading.rows.length === 1 ? [above, first] : [],
  ];
  for (const [upper, lower] of pairs) {
    const groups = upper && lower ? groupsOf(upper, lower, merges) : [];
    if (groups.length > 0)
      return {
        rows: [upper!, lower!],
        names: namesOf(upper!, lower!, groups),
        units: [],
        end: lower!.number,
        hasGroups: true,
      };
  }
  return heading;
}

/**
 * The header with the names of its first columns, where those stand two rows lower. Mark books have the points of
 * each test in between.
 */
export function withLateNames(heading: TableHeader, head: SheetRow[]): TableHeader {
  const [header, second] = heading.rows;
  if (!header || second) return heading;
  const [between, late, record] = head.slice(head.indexOf(header) + 1);
  if (!between || !late || !record) return heading;
  const [first = 0, ...rest] = filledPositions(late);
  const areNames = [first, ...rest].every((at) => kindOf(late.cells[at]) === 'word');
  const fillsGap =
    rest.length > 0 && rest.every((at) => isBlank(header.cells[at])) && isBlank(between.cells[first]);
  const values = filledPositions(record).filter(
    (at) => at > rest.at(-1)! && kindOf(record.cells[at]) === 'number',
  );
  if (!areNames || !fillsGap || values.length < 2) return heading;
  const names = heading.names.map((name, at) => headerText(late.cells[at]) || name);
  return { rows: [header, late], names, units: [], end: late.number };
}
