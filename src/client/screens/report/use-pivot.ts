import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { headingNames } from '../../../core/format/group-names.ts';
import type { Pivot } from '../../../core/protocol/pivots.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { narrowed, type Narrowing } from '../../../core/protocol/selection.ts';
import { call } from '../../api/call.ts';
import { AGGREGATE_META } from '../../api/query-client.ts';
import { reportWords, t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { pivotQuery, type PivotSource } from './source.ts';

export interface ShownPivot extends Pivot {
  label: string;
  /** For each row and each column, the names of its keys. */
  rowNames: string[][];
  columnNames: string[][];
  /** Leads to the records behind a cell. */
  hrefOf: (row: number, column: number) => string;
}

export function usePivot(source: PivotSource): { query: UseQueryResult; pivot: ShownPivot | undefined } {
  const app = useApp();
  const { entity, label, kept } = source;
  const { screen = '' } = source.selection;
  const asked = pivotQuery(source);
  const query = useQuery({
    queryKey: ['records', entity, 'pivot', asked],
    meta: AGGREGATE_META,
    // The last figures stay on show while the next load, so they keep the layout that they were asked in.
    queryFn: async ({ signal }) => ({
      reply: await call('GET /pivot/:entity', { params: { entity }, query: asked, signal }),
      layout: source.layout,
    }),
    placeholderData: keepPreviousData,
  });
  const { data } = query;
  const pivot = useMemo(() => {
    if (!data) return undefined;
    const { reply, layout } = data;
    const rowNames = headingNames(reply.rows, reply.rows_by, app, reportWords);
    const columnNames = headingNames(reply.columns, reply.columns_by, app, reportWords);
    const narrowings = (keys: FieldValue[], groupings: string[] | undefined, first: number): Narrowing[] =>
      keys.map((key, level) => [groupings?.[level] ?? first + level, String(key ?? '')]);
    function hrefOf(row: number, column: number): string {
      const group = [...rowNames[row]!, ...columnNames[column]!].join(', ');
      const within = narrowed(
        screen,
        ...narrowings(reply.rows[row]!.keys, layout?.rows, 0),
        ...narrowings(reply.columns[column]!.keys, layout?.columns, reply.rows_by.length),
      );
      return paths.behind(entity, within, group ? t.dashboard.part({ figure: label, group }) : label, kept);
    }
    return { ...reply, label, rowNames, columnNames, hrefOf };
  }, [data, app, entity, screen, label, kept]);
  return { query, pivot };
}
