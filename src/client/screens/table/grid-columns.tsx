import { Skeleton } from '@mantine/core';
import type { ColDef } from 'ag-grid-community';
import type { CustomCellRendererProps } from 'ag-grid-react';
import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { FIELD_UIS, isFigure, textOf } from '../../fields/registry.tsx';
import type { Region } from '../../formats/region.ts';
import type { Column } from '../../model/app.ts';
import { cellAt } from '../../model/values.ts';
import { RowCell } from '../row-cell.tsx';
import classes from './grid.module.css';
import { sortPath } from './table-view.ts';

const WIDEST = 320;
const HEADER_TRIMMINGS = 72;

const ruler = document.createElement('canvas').getContext('2d');
if (ruler) ruler.font = `500 13px ${getComputedStyle(document.body).fontFamily}`;

interface CellParams {
  entity: EntityView;
  shown: Column;
  leads: boolean;
}

function GridCell({
  data,
  entity,
  shown,
  leads,
}: CustomCellRendererProps<RecordJson> & CellParams): ReactNode {
  if (!data) return <Skeleton height={10} width="60%" animate={false} />;
  return (
    <span className={classes.value}>
      <RowCell entity={entity} record={data} column={shown} leads={leads} tabIndex={-1} />
    </span>
  );
}

function GridHeader({ shown }: { shown: Column }): ReactNode {
  const Icon = FIELD_UIS[shown.field.type].icon;
  return (
    <span className={classes.header}>
      <Icon size={13} />
      <span>{shown.label}</span>
    </span>
  );
}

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

interface Layout {
  entity: EntityView;
  columns: Column[];
  sort: string[];
  sample: RecordJson[];
  region: Region;
}

export function gridColumns({ entity, columns, sort, sample, region }: Layout): ColDef<RecordJson>[] {
  const anyStretches = columns.some(({ field }) => FIELD_UIS[field.type].stretches);
  return columns.map((shown, index) => {
    const { path, label, field } = shown;
    const width = widthFor(shown, sample, region);
    const sortIndex = sort.map(sortPath).indexOf(path);
    const stretches = FIELD_UIS[field.type].stretches === true || !anyStretches;
    return {
      colId: path,
      headerName: label,
      // The grid redraws a cell when its value changes, and any reload may change what a cell shows.
      valueGetter: ({ data }) => data,
      cellDataType: false,
      cellRenderer: GridCell,
      cellRendererParams: { entity, shown, leads: index === 0 } satisfies CellParams,
      headerComponentParams: { innerHeaderComponent: GridHeader, innerHeaderComponentParams: { shown } },
      cellClass: isFigure(field) ? classes.figure : undefined,
      headerClass: isFigure(field) ? 'ag-right-aligned-header' : undefined,
      ...(stretches
        ? { initialFlex: width, minWidth: Math.min(width, 240) }
        : { initialWidth: width, minWidth: 64 }),
      sortable: !field.multiple,
      sort: sortIndex < 0 ? null : sort[sortIndex] === path ? 'asc' : 'desc',
      sortIndex: sortIndex < 0 ? null : sortIndex,
    };
  });
}
