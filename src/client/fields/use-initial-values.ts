import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useLayoutEffect } from 'react';
import { queryClient } from '../api/query-client.ts';
import { recordsApi, type Defaults, type DefaultsParams } from '../api/records.ts';

/** One new record, new line or action whose `initial` values are wanted. `key` tells it from the others. */
export interface InitialValuesRequest extends DefaultsParams {
  key: string;
  entity: string;
}

const TYPING_PAUSE_MS = 150;

/** The answers are among the records' queries, so that they follow a change of what they read, such as a price. */
async function ask({ key, entity, ...query }: InitialValuesRequest): Promise<[string, Defaults]> {
  const defaults = await queryClient.fetchQuery({
    queryKey: ['records', entity, 'initials', query],
    queryFn: () => recordsApi.defaults(entity, query),
    staleTime: 60_000,
  });
  return [key, defaults];
}

function focusedInput(): HTMLInputElement | null {
  return document.activeElement instanceof HTMLInputElement ? document.activeElement : null;
}

/** What the server would fill in, by key. These are only shown: a field that is left alone is not sent. */
export function useInitialValues(wanted: InitialValuesRequest[]): Map<string, Defaults> | undefined {
  const [settled] = useDebouncedValue(JSON.stringify(wanted), TYPING_PAUSE_MS);
  const { data } = useQuery({
    queryKey: ['records', 'initials', settled],
    queryFn: async () => new Map(await Promise.all((JSON.parse(settled) as InitialValuesRequest[]).map(ask))),
    placeholderData: keepPreviousData,
    enabled: settled !== '[]',
    gcTime: 0,
  });

  // A value that arrives under the caret is selected, so that typing replaces it and is not added to it.
  const shownBefore = focusedInput()?.value;
  useLayoutEffect(() => {
    if (data && shownBefore !== undefined && focusedInput()?.value !== shownBefore) focusedInput()?.select();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- Only the arrival of values selects, not each key.
  }, [data]);
  return data;
}
