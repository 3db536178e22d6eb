import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { FigureView } from '../../../core/protocol/screens.ts';
import type { TileReply } from '../../../core/protocol/dashboards.ts';
import { AGGREGATE_META } from '../../api/query-client.ts';
import { useApp } from '../../model/app.ts';
import type { TileFilter } from './filters.ts';
import { seriesOf, type Series } from './series.ts';
import { call } from '../../api/call.ts';

export interface TileProps {
  tile: FigureView;
  filtered: TileFilter;
}

export function useTile({
  tile: { entity, name },
  filtered: { filter },
}: TileProps): UseQueryResult<TileReply> {
  return useQuery({
    queryKey: ['records', entity, 'tile', name, filter],
    meta: AGGREGATE_META,
    queryFn: ({ signal }) => call('GET /tiles/:name', { params: { name }, query: { filter }, signal }),
    placeholderData: keepPreviousData,
  });
}

/** The same points for as long as the reply stays the same, so that a chart is not drawn again for nothing. */
export function useSeries(
  { tile, filtered: { kept } }: TileProps,
  reply: TileReply | undefined,
): { series: [Series]; leftOut: number } {
  const app = useApp();
  return useMemo(() => {
    const { points = [], leftOut = 0 } = reply ? seriesOf(tile, reply, app, kept) : {};
    return { series: [{ points }], leftOut };
  }, [tile, reply, app, kept]);
}
