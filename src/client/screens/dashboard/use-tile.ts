import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { FigureView } from '../../../core/protocol/screens.ts';
import type { TileReply } from '../../../core/protocol/dashboards.ts';
import { AGGREGATE_META } from '../../api/query-client.ts';
import { useApp } from '../../model/app.ts';
import { seriesOf } from './series.ts';
import { call } from '../../api/call.ts';

export function useTile({ entity, name }: FigureView): UseQueryResult<TileReply> {
  return useQuery({
    queryKey: ['records', entity, 'tile', name],
    meta: AGGREGATE_META,
    queryFn: ({ signal }) => call('GET /tiles/:name', { params: { name }, signal }),
  });
}

/** The same points for as long as the reply stays the same, so that a chart is not drawn again for nothing. */
export function useSeries(tile: FigureView, reply: TileReply | undefined): ReturnType<typeof seriesOf> {
  const app = useApp();
  return useMemo(() => (reply ? seriesOf(tile, reply, app) : { points: [], leftOut: 0 }), [tile, reply, app]);
}
