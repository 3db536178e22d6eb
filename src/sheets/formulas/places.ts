/** Says which table and which columns an area of a sheet lies in. */
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import type { SheetSource } from '../read/source.ts';
import type { Area } from './nodes.ts';

export interface RowSpan {
  first: number;
  last: number;
}

const NO_ROWS: RowSpan = { first: 0, last: -1 };

/** The rows of its first and last record. A table without records has the row below its header. */
export function spanOf({ table: { recordRows, headerRow } }: DraftTable): RowSpan {
  return recordRows ?? (headerRow === null ? NO_ROWS : { first: headerRow + 1, last: headerRow + 1 });
}

/** Where the column stands on its sheet. One that is read as its links' addresses has another position in a record. */
export const positionOf = ({ column }: DraftColumn): number => column.forms?.position ?? column.position;

export function isOn({ table: { source } }: DraftTable, sheet: SheetSource): boolean {
  return source.workbook === sheet.workbook && source.sheet === sheet.sheet;
}

/** The links from a table to those that were split off its sheet. */
const partLinks = (draft: DraftTable): DraftColumn[] =>
  draft.columns.filter(({ target }) =>
    draft.piece?.links.some((part) => part === target?.parent.piece?.part),
  );

/** Its own columns, and those that were split off it. */
function allColumnsOf(draft: DraftTable): DraftColumn[] {
  const moved = partLinks(draft).flatMap(({ target }) =>
    allColumnsOf(target!.parent).filter((one) => one !== target),
  );
  return [...draft.allColumns.filter(({ column }) => !column.holds), ...moved];
}

/** The first of the links that lead from a table to one that was split off it. */
export function linkTowards(draft: DraftTable, part: DraftTable): DraftColumn | undefined {
  return partLinks(draft).find(({ target }) => target!.parent === part || linkTowards(target!.parent, part));
}

/** None for a part of a flat sheet, whose columns count as the sheet's. */
export function columnsIn(draft: DraftTable, area: Area): DraftColumn[] {
  return isOn(draft, area.sheet) && draft.splitFrom === undefined ? ownColumnsIn(draft, area) : [];
}

export function ownColumnsIn(draft: DraftTable, { left, right }: Area): DraftColumn[] {
  return allColumnsOf(draft)
    .filter((column) => left <= positionOf(column) && positionOf(column) <= right)
    .sort((a, b) => positionOf(a) - positionOf(b));
}

export function overlapOf(draft: DraftTable, { top, bottom }: Area): number {
  const { first, last } = spanOf(draft);
  return Math.min(last, bottom) - Math.max(first, top) + 1;
}

/** The table that has most of its records in the area. */
export function tableAt(drafts: DraftTable[], area: Area): DraftTable | undefined {
  return drafts
    .filter((draft) => overlapOf(draft, area) > 0 && columnsIn(draft, area).length > 0)
    .sort((a, b) => overlapOf(b, area) - overlapOf(a, area))[0];
}

/** The column in which an area starts. */
export function columnAt(drafts: DraftTable[], area: Area | undefined): DraftColumn | undefined {
  const edge = area && { ...area, right: area.left };
  const draft = edge && tableAt(drafts, edge);
  return draft && !draft.table.source.isReshaped ? columnsIn(draft, edge)[0] : undefined;
}

/** Whether an area's columns belong to the table's part of its sheet. */
export function isWithin({ table: { source } }: DraftTable, { left, right }: Area): boolean {
  return !source.part || (source.part.position <= left && right <= source.part.lastPosition);
}
