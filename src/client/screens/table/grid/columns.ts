import type { ColDef, ColumnState } from 'ag-grid-community';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { sortPath, type TableView } from '../../../../core/protocol/table-view.ts';
import { FIELD_UIS, textOf } from '../../../fields/registry.tsx';
import type { Region } from '../../../formats/region.ts';
import { t } from '../../../messages/catalogue.ts';
import type { Column } from '../../../model/app.ts';
import { cellAt, own } from '../../../model/values.ts';
import { GridCell } from './cell.tsx';
import { ColumnHeader, GutterHeader } from './header.tsx';
import { GUTTER_ID } from './surface.ts';

const WIDEST = 320;
/** A group's heading cannot spill out of the pinned columns. */
const FIRST_PINNED = 170;
const HEADER_TRIMMINGS = 84;
const WIDTHS = { minWidth: 64, maxWidth: 2000 };

const ruler = document.createElement('canvas').getContext('2d');
if (ruler) ruler.font = `500 13px ${getComputedStyle(document.body).fontFamily}`;

function measure(text: string): number {
  // Figures are set in digits of equal width.
  return ruler?.measureText(text.slice(0, 80).replace(/\d/g, '0')).width ?? 0;
}

function widthFor({ path, label, field }: Column, sample: RecordJson[], region: Region): number {
  const texts = sample.map((record) => textOf(field, cellAt(record, path), region)).filter(Boolean);
  const trimmings = field.values || field.to === 'user' ? 62 : 42;
  const content =
    texts.length > 0 ? Math.max(...texts.map(measure)) + trimmings : FIELD_UIS[field.type].width;
  return Math.round(Math.min(WIDEST, Math.max(content, measure(label) + HEADER_TRIMMINGS)));
}

export interface Arrangement extends Pick<TableView, 'pinned' | 'widths'> {
  sort: string[];
}

export function gridColumns(
  columns: Column[],
  { sort, pinned, widths }: Arrangement,
  sample: RecordJson[],
  region: Region,
): ColDef[] {
  const anyStretches = columns.some(({ field }) => FIELD_UIS[field.type].stretches);
  const resized = Object.keys(widths).length > 0;
  const shared = { cellDataType: false, cellRenderer: GridCell };
  const gutter: ColDef = {
    ...shared,
    colId: GUTTER_ID,
    headerName: t.grid.rows,
    headerComponent: GutterHeader,
    width: 76,
    pinned: 'left',
    lockPosition: true,
    lockPinned: true,
    resizable: false,
    sortable: false,
  };
  return [
    gutter,
    ...columns.map((shown): ColDef => {
      const { path, label, field } = shown;
      const least = path === pinned[0] ? FIRST_PINNED : 0;
      const width = own(widths, path) ?? Math.max(least, widthFor(shown, sample, region));
      const sortIndex = sort.map(sortPath).indexOf(path);
      const stretches =
        !resized && !pinned.includes(path) && (FIELD_UIS[field.type].stretches === true || !anyStretches);
      return {
        ...shared,
        ...WIDTHS,
        colId: path,
        headerName: label,
        headerComponent: ColumnHeader,
        ...(stretches ? { flex: width, minWidth: Math.min(width, 240) } : { flex: null, width }),
        pinned: pinned.includes(path) ? 'left' : null,
        sortable: !field.multiple,
        sort: sortIndex < 0 ? null : sort[sortIndex] === path ? 'asc' : 'desc',
        sortIndex: sortIndex < 0 ? null : sortIndex,
      };
    }),
  ];
}

/** What a person has made of the columns by dragging, clicking or keys, in the terms of a view. */
export function arrangementOf(states: ColumnState[]): Arrangement & { columns: string[] } {
  const columns = states.filter(({ colId }) => colId !== GUTTER_ID);
  return {
    columns: columns.map(({ colId }) => colId),
    pinned: columns.filter(({ pinned }) => pinned === 'left').map(({ colId }) => colId),
    widths: Object.fromEntries(columns.map(({ colId, width }) => [colId, Math.round(width ?? 0)])),
    sort: columns
      .filter(({ sort }) => sort)
      .sort((a, b) => (a.sortIndex ?? 0) - (b.sortIndex ?? 0))
      .map(({ sort, colId }) => (sort === 'desc' ? '-' : '') + colId),
  };
}
