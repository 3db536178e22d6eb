import type { QueryOf } from '../../api/call.ts';
import { groupingExpression } from '../../../core/protocol/selection.ts';
import { PLAIN_VIEW, writeView, type Report } from '../../../core/protocol/table-view.ts';
import type { SelectionParams } from '../../api/records.ts';
import type { TableState } from '../table/use-table.ts';

/** What a pivot or a chart is drawn from. */
export interface PivotSource {
  entity: string;
  label: string;
  selection: SelectionParams;
  /** Null where `selection.screen` is a pivot or a tile, which has its own. */
  layout: Omit<Report, 'form'> | null;
  /** The filter and the search as the query of a table's address, for the links to the records. */
  kept: string;
}

export function sourceOf(
  { entity, label, selection, view }: TableState,
  layout: PivotSource['layout'],
): PivotSource {
  const { search, conditions, any } = view;
  return {
    entity: entity.name,
    label,
    selection,
    layout,
    kept: writeView({ ...PLAIN_VIEW, search, conditions, any }),
  };
}

export function pivotQuery({ selection, layout }: PivotSource): QueryOf<'GET /pivot/:entity'> {
  if (!layout) return selection;
  const { rows, columns, measure } = layout;
  return {
    ...selection,
    rows: rows.map(groupingExpression),
    columns: columns.map(groupingExpression),
    ...(measure && { [measure.total]: measure.path }),
  };
}
