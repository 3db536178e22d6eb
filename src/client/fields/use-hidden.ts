import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, queryOptions, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Hidden } from '../../core/protocol/records.ts';
import { recordsApi, type HiddenParams } from '../api/records.ts';

const TYPING_PAUSE_MS = 120;
/** The values travel in a URL. */
const LONGEST_VALUE = 600;
/** A value that is valid for no field, so the server hides nothing because of it. */
const UNKNOWN = {};

const NOTHING: Hidden = { fields: [], sections: [] };

export const fitForUrl = (value: unknown): unknown =>
  String(value).length > LONGEST_VALUE ? UNKNOWN : value;

interface HiddenParts {
  /** Undefined until the first answer. Where the server cannot be asked, nothing is hidden. */
  hidden: Hidden | undefined;
  /** The answer for exactly these values, which a save waits for. */
  settled: (params: HiddenParams) => Promise<Hidden>;
}

function hiddenQuery(entity: string, params: string) {
  return queryOptions({
    queryKey: ['records', entity, 'hidden', params],
    queryFn: () => recordsApi.hidden(entity, JSON.parse(params) as HiddenParams),
    staleTime: 60_000,
    gcTime: 0,
  });
}

/** What `show_when` hides in a form as it is typed. `params` is null where nothing has a condition. */
export function useHidden(entity: string, params: HiddenParams | null): HiddenParts {
  const client = useQueryClient();
  const [paused] = useDebouncedValue(JSON.stringify(params ?? {}), TYPING_PAUSE_MS);
  const { data, errorUpdateCount } = useQuery({
    ...hiddenQuery(entity, paused),
    placeholderData: keepPreviousData,
    enabled: params !== null && paused !== '{}',
  });
  const hidden = params === null ? NOTHING : (data ?? (errorUpdateCount > 0 ? NOTHING : undefined));
  return {
    hidden,
    settled: (latest) =>
      client
        .fetchQuery({ ...hiddenQuery(entity, JSON.stringify(latest)), retry: false })
        .catch(() => hidden ?? NOTHING),
  };
}
