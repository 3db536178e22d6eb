import { isLabelledTotal } from '../table/footer.ts';
import { totalsOwnColumn } from '../table/total-rows.ts';
import type { SheetSource } from '../read/source.ts';
import type { GridRow } from './grid.ts';
import { isWord, outlineOf, textAt } from './outline.ts';

/**
 * By row, the headings that divide a table into sections, such as "Income" and "Costs". A record may have nothing but
 * its name too, so all of the table must be laid out in that way.
 */
export function findSections({ merges = [] }: SheetSource, rows: GridRow[]): Map<number, string> {
  const { titles, header, body } = outlineOf(rows);
  if (!header || header.filled.length < 2) return new Map();
  const repeatsHeader = (row: GridRow | undefined): boolean =>
    row !== undefined && header.filled.every((at) => textAt(row, at) === textAt(header, at));
  const isHeading = (row: GridRow): boolean => {
    const [first = 0, ...rest] = row.filled;
    const sumsBelow = rest.every((at) => totalsOwnColumn(row, at) === 'below');
    return isWord(row, first) && first <= header.filled[0]! + 1 && sumsBelow && !isLabelledTotal(row);
  };
  const isTotal = (row: GridRow): boolean =>
    isLabelledTotal(row) || row.filled.some((at) => totalsOwnColumn(row, at));
  const headings = body.filter((row, index) => {
    const [before, after] = [body[index - 1], body[index + 1]];
    if (!isHeading(row) || !after || isHeading(after) || isTotal(after)) return false;
    const isMerged = merges.some(
      (merge) => merge.firstRow === row.number && merge.lastPosition > merge.position,
    );
    return (
      !before ||
      before.line < row.line - 1 ||
      isTotal(before) ||
      isMerged ||
      row.filled.length > 1 ||
      repeatsHeader(after)
    );
  });
  // Where each section has the header again, the first heading stands above the first header.
  const isTitled = headings.length > 0 && headings.every((row) => repeatsHeader(body[body.indexOf(row) + 1]));
  const first = isTitled && headings[0] !== body[0] ? titles.at(-1) : undefined;
  if (!first && headings[0] !== body[0]) return new Map();
  const sections = new Map(
    [...(first ? [first] : []), ...headings].map((row) => [row.number, textAt(row, row.filled[0])]),
  );
  // A report that was made for printing has its title again on each page.
  const names = new Set([...sections.values()].map((name) => name.replace(/\b(page|seite) \d.*/i, '')));
  return names.size > 1 ? sections : new Map<number, string>();
}
