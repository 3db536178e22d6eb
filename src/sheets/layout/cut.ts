/**
 * Cuts a sheet into blocks, at blank rows and blank columns. Tables have those too, so a cut needs evidence that what
 * lies beyond the gap is something else.
 */
import { overlap, type CellRange } from '../read/xlsx-references.ts';
import { isLabelledTotal } from '../table/footer.ts';
import { crop, extentOf, positionsOf, runsOf, type GridRow } from './grid.ts';
import { isLookedUp, settingsIn, summaryKind, type Place } from './kinds.ts';
import {
  hasHeaderWord,
  isClearTable,
  isCovered,
  isLoose,
  kindAt,
  outlineOf,
  textAt,
  titleOf,
  type Outline,
} from './outline.ts';

export interface Cutting extends Place {
  /** The ranges that are taken already, across which no block reaches. */
  taken: CellRange[];
  /** Whether a row is known to be one header, from end to end. */
  isHeader(row: GridRow): boolean;
}

/** Nobody lays out more blocks than this, so such a sheet is one table with many blank rows. */
const MOST_BANDS = 300;
const PLACEHOLDER =
  /^(tb[acd]|unknown|pending|open|free|varies|various|missing|on request|offen|unbekannt)\W*$/i;

function isApart(cutting: Cutting, rows: GridRow[]): boolean {
  return settingsIn(cutting, rows, false) !== null || summaryKind(cutting, rows) !== null;
}

function namesOf({ header }: Outline): string[] {
  return header?.filled.map((at) => textAt(header, at).toLowerCase()) ?? [];
}

/** Whether the first row after a gap heads another table, and is no record of the one above. */
function headsAnother(above: Outline, below: Outline, gap: number): boolean {
  const { header } = below;
  if (!header || header.filled.length < 2 || !isCovered(below)) return false;
  const [names, earlier] = [namesOf(below), namesOf(above)];
  const isAligned = header.filled.join() === above.header?.filled.join();
  if (isAligned && names.join() === earlier.join()) return false;
  const isCapital = (text: string): boolean => /^\p{Lu}/u.test(text);
  const isValue = (at: number): boolean => {
    const text = textAt(header, at);
    return PLACEHOLDER.test(text) || [...above.body, ...below.body].some((row) => textAt(row, at) === text);
  };
  const odd = header.filled.filter((at) => above.typed.has(at) || below.typed.has(at));
  if (odd.some(isValue)) return false;

  const isAnnounced = below.titles.length > 0 || gap > 1;
  const soundsLikeHeader = hasHeaderWord(header) || names.some((name) => earlier.includes(name));
  if (odd.length === 0) {
    const isWider = header.filled.some((at) => !positionsOf(above.body).includes(at));
    return (
      soundsLikeHeader &&
      !header.filled.some(isValue) &&
      (isAnnounced || isWider || !isAligned || earlier.includes(names[0]!))
    );
  }
  const differs = odd.some((at) => above.typed.get(at) !== below.typed.get(at));
  if (differs || isAnnounced || soundsLikeHeader || !isAligned) return true;
  // All that is left is a row with words where those around it have values, such as "sold out" for a price.
  return (
    below.body.length > 1 &&
    odd.every((at) => isCapital(textAt(header, at)) === isCapital(textAt(above.header, at)))
  );
}

/** Whether all the figures of the rows add up their own columns, as those at the foot of a table do. */
function isFoot({ sheet, reads }: Cutting, rows: GridRow[], table: CellRange): boolean {
  return rows.some((row) =>
    row.filled.some((at) =>
      reads
        .from(sheet, row, at)
        .some(
          (read) =>
            read.sheet === sheet &&
            read.position === at &&
            read.lastPosition === at &&
            read.use === 'total' &&
            overlap(read, table) &&
            reads.from(sheet, row, at).length === 1,
        ),
    ),
  );
}

function isTakenBetween({ taken }: Cutting, above: GridRow[], below: GridRow[]): boolean {
  const upper = extentOf(above);
  const between = { ...upper, firstRow: upper.lastRow, lastRow: below.at(-1)!.number };
  return taken.some(
    (range) =>
      overlap(range, between) && range.firstRow > upper.firstRow && range.firstRow < below[0]!.number,
  );
}

function startsBlock(cutting: Cutting, above: GridRow[], below: GridRow[]): boolean {
  if (isTakenBetween(cutting, above, below)) return true;
  const [upper, lower] = [extentOf(above), extentOf(below)];
  const [before, after] = [outlineOf(above), outlineOf(below)];
  const isListed = (range: CellRange): boolean =>
    cutting.reads
      .into(cutting.sheet, range)
      .some(
        ({ use, firstRow, lastRow }) =>
          (use === 'lookup' || use === 'list') && firstRow >= range.firstRow && lastRow >= range.lastRow - 1,
      );
  if (above.every(isLoose))
    return above.length > 2 && isListed(upper) && !isListed({ ...upper, lastRow: lower.lastRow });
  if (before.body.length === 0) return false;
  if (isListed(lower)) return true;
  if (headsAnother(before, after, below[0]!.line - above.at(-1)!.line - 1)) return true;
  const [wasApart, isNowApart] = [isApart(cutting, above), isApart(cutting, below)];
  if (wasApart)
    return isNowApart
      ? Boolean(before.header && before.header.filled.length > 2) || after.titles.length > 0
      : isClearTable(after);
  return (
    isNowApart &&
    before.header !== undefined &&
    before.header.filled.length > 2 &&
    !isFoot(cutting, below, upper)
  );
}

/** The blocks that lie one above the other. Titles go with what is below them, and notes with what is above. */
function cutAcross(cutting: Cutting, rows: GridRow[]): GridRow[][] {
  const bands = runsOf(rows, ({ line }) => line);
  if (bands.length > MOST_BANDS) return [rows];
  const blocks = [bands[0] ?? []];
  let waiting: GridRow[] = [];
  for (const [index, band] of bands.entries()) {
    if (index === 0) continue;
    const [current, next] = [blocks.at(-1)!, bands[index + 1]];
    const isTitle = band.length < 3 && band.every(isLoose);
    const { lastRow } = extentOf(band);
    const headsTaken =
      isTitle &&
      cutting.taken.some(
        (range) => range.firstRow > lastRow && overlap(range, { ...extentOf(band), lastRow: lastRow + 3 }),
      );
    if (headsTaken) {
      current.push(...waiting);
      blocks.push([...band]);
      waiting = [];
      continue;
    }
    if (isTitle && next && !isTakenBetween(cutting, current, band)) {
      // Of two texts between two blocks, the first is a note on the upper one, unless it is as short as a title.
      if (titleOf(waiting) === null) current.push(...waiting.splice(0));
      waiting.push(...band);
      continue;
    }
    // A header may stand a blank row above its records.
    const ahead = next && outlineOf(band).body.length === 0 && !band.every(isLoose) ? next : [];
    if (startsBlock(cutting, current, [...waiting, ...band, ...ahead])) blocks.push([...waiting, ...band]);
    else blocks[blocks.length - 1] = current.concat(waiting, band);
    waiting = [];
  }
  return blocks;
}

/** Whether the formulas of one side take cells of the same row from the other, as within one record. */
export function sharesRows({ sheet, reads }: Cutting, rows: GridRow[], other: GridRow[]): boolean {
  const range = extentOf(other);
  const sharing = rows
    .slice(0, 30)
    .filter((row) =>
      row.filled.some((at) =>
        reads
          .from(sheet, row, at)
          .some(
            (read) =>
              read.sheet === sheet &&
              read.firstRow === row.number &&
              read.lastRow === row.number &&
              overlap(read, range),
          ),
      ),
    );
  return sharing.length > 1;
}

function recordsOf({ body }: Outline): GridRow[] {
  return body.filter((row) => !isLabelledTotal(row));
}

function standsBeside(cutting: Cutting, left: GridRow[], right: GridRow[]): boolean {
  const [one, other] = [extentOf(left), extentOf(right)];
  const between = { ...one, position: one.lastPosition, lastPosition: other.position };
  if (cutting.taken.some((range) => overlap(range, between) && range.position > one.position)) return true;
  const [first, second] = [outlineOf(left), outlineOf(right)];
  const sameRows =
    first.header?.number === second.header?.number &&
    recordsOf(first).at(-1)?.number === recordsOf(second).at(-1)?.number;
  if (sharesRows(cutting, right, left) || sharesRows(cutting, left, right)) return false;
  const widths = [left, right].map((rows) => positionsOf(rows.filter((row) => !isLoose(row))).length);
  const [leftApart, rightApart] = [left, right].map(
    (rows, index) => widths[index]! > 1 && isApart(cutting, rows),
  );
  if (leftApart && rightApart) return true;
  if (leftApart || rightApart) return widths.every((width) => width > 1) && !(sameRows && first.header);

  const isList = (range: CellRange): boolean =>
    cutting.reads
      .into(cutting.sheet, range)
      .some(
        (read) =>
          (read.use === 'lookup' || read.use === 'list') &&
          read.position >= range.position &&
          read.lastPosition <= range.lastPosition,
      );
  const stands = (outline: Outline, rows: GridRow[], range: CellRange): boolean =>
    isClearTable(outline) ||
    (rows.length > 2 && isList(range)) ||
    cutAcross(cutting, rows).some((block) => isClearTable(outlineOf(block)));
  if (widths.every((width) => width === 0))
    return !sameRows && left.length > 2 && right.length > 2 && [first, second].every(isUnbroken);
  if (!stands(first, left, one) || !stands(second, right, other)) return false;

  const [key] = second.header?.filled ?? [];
  const keys = recordsOf(second).map((row) => textAt(row, key));
  const sharesName = namesOf(second).some((name) => namesOf(first).includes(name));
  if (sameRows) {
    const repeatsKey = first.header?.filled.some(
      (at) =>
        recordsOf(first)
          .map((row) => textAt(row, at))
          .join() === keys.join(),
    );
    const areTitled = [first, second].every(({ titles }) => titleOf(titles) !== null);
    const hasKey = second.header !== undefined && /(^|\b|_)(name|id|code)$/i.test(textAt(second.header, key));
    return (
      !repeatsKey &&
      ((isList(other) && isLookedUp(cutting, other) && !isList(one) && widths[1]! > 1) ||
        namesOf(first)[0] === namesOf(second)[0] ||
        (areTitled && hasKey))
    );
  }
  if (first.header?.number !== second.header?.number) {
    const [upper, lower] = [first, second].sort(
      (a, b) => (a.header?.number ?? 0) - (b.header?.number ?? 0),
    ) as [Outline, Outline];
    const beside = upper.body.find(({ number }) => number === lower.header?.number);
    // The names of one side may stand a row higher, in a header of two rows.
    return (
      !upper.header ||
      !lower.header ||
      lower.header.number > upper.header.number + 1 ||
      (beside !== undefined && recordsOf(first).at(-1)?.number !== recordsOf(second).at(-1)?.number)
    );
  }
  // Columns of the same records are empty here and there, but a table of its own is filled to its end.
  const [shorter, longer] = [first, second].sort((a, b) => a.body.length - b.body.length) as [
    Outline,
    Outline,
  ];
  if (!isUnbroken(shorter) && cutAcross(cutting, shorter === first ? left : right).length === 1) return false;
  const hasOwnKey =
    key !== undefined &&
    new Set(keys).size === keys.length &&
    (second.body.every((row) => kindAt(row, key) !== 'number' && kindAt(row, key) !== 'date') ||
      hasHeaderWord(second.header!));
  const isNearly = longer.body.length > 20 && shorter.body.length > longer.body.length * 0.9;
  return (
    isList(other) ||
    sharesName ||
    second === longer ||
    !isUnbroken(shorter) ||
    (titleOf(second.titles) !== null && titleOf(first.titles) !== null) ||
    (hasOwnKey && !isNearly)
  );
}

function isUnbroken({ header, body }: Outline): boolean {
  return runsOf(header ? [header, ...body] : body, ({ line }) => line).length === 1;
}

/** The positions at which one range of a look-up ends and another starts, with no blank column between them. */
function lookupSeams({ sheet, reads }: Cutting, rows: GridRow[]): number[] {
  const extent = extentOf(rows);
  const ranges = reads.into(sheet, extent).filter((read) => read.lastRow > read.firstRow);
  const lookups = ranges.filter((read) => read.use === 'lookup' && read.lastPosition > read.position);
  return lookups
    .filter((one) =>
      lookups.some((other) => other.lastPosition === one.position - 1 && other.lastRow !== one.lastRow),
    )
    .map(({ position }) => position)
    .filter((at) => !ranges.some((read) => read.position < at && at <= read.lastPosition));
}

/** The blocks that stand side by side. */
function cutDown(cutting: Cutting, rows: GridRow[]): GridRow[][] {
  const start = Math.max(
    0,
    rows.findIndex((row) => row.filled.length > 1),
  );
  const seams = lookupSeams(cutting, rows);
  const groups = runsOf(
    positionsOf(rows.slice(start)),
    (at) => at + seams.filter((seam) => seam <= at).length,
  );
  if (groups.length < 2 || cutting.isHeader(rows[start]!)) return [rows];
  const side = (from: number, to: number): GridRow[] => crop(rows, (_, at) => from <= at && at < to);
  const blocks: GridRow[][] = [];
  let from = 0;
  for (const [index, [first = 0]] of groups.entries()) {
    if (index === 0) continue;
    // The title of a block may start in the blank columns to its left.
    const edge = groups[index - 1]!.at(-1)! + 1;
    const [left, right] = [side(from, edge), side(edge, groups[index]!.at(-1)! + 1)];
    if (!seams.includes(first) && !standsBeside(cutting, left, right)) continue;
    blocks.push(left);
    from = edge;
  }
  return [...blocks, side(from, Infinity)];
}

export function cut(cutting: Cutting, rows: GridRow[]): GridRow[][] {
  if (rows.length === 0) return [];
  for (const cutOnce of [cutAcross, cutDown]) {
    const blocks = cutOnce(cutting, rows);
    if (blocks.length > 1) return blocks.flatMap((block) => cut(cutting, block));
  }
  return [rows];
}
