import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Preview, PreviewRequest } from '../../../core/protocol/definition.ts';
import { call } from '../../api/call.ts';

const PREVIEW_PAUSE_MS = 250;

export interface PreviewState {
  /** While `isStale`, the answer to an earlier request. */
  data?: Preview;
  error: Error | null;
  isStale: boolean;
}

/** Counts and values on the real records, asked for once typing pauses. With no request there is no data. */
export function usePreview(request: PreviewRequest | null): PreviewState {
  const wanted = JSON.stringify(request);
  const [asked] = useDebouncedValue(wanted, PREVIEW_PAUSE_MS);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['definition-preview', asked],
    queryFn: ({ signal }) =>
      call('POST /definition/preview', { body: JSON.parse(asked) as PreviewRequest, signal }),
    enabled: asked !== 'null',
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
  return request
    ? { data, error, isStale: isPlaceholderData || asked !== wanted }
    : { error: null, isStale: false };
}
