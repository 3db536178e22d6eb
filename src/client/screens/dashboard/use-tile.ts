import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { FigureView, TileReply } from '../../../core/protocol/screens.ts';
import { request } from '../../api/http.ts';

export function useTile({ entity, name }: FigureView): UseQueryResult<TileReply> {
  return useQuery({
    queryKey: ['records', entity, 'tile', name],
    queryFn: ({ signal }) => request<TileReply>('GET', `/tiles/${name}`, { signal }),
  });
}
