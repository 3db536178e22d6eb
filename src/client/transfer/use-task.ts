import { useMutation, useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Progress } from '../../core/protocol/progress.ts';
import type { ProgressListener } from '../api/transfer.ts';

interface ProgressState {
  progress: Progress | null;
}

/**
 * The server's reading of some files, or nothing while `request` is null. The last result stays visible while
 * the next one loads, if it is about the same `subject`.
 */
export function useReading<Request, Result extends object>(
  subject: string,
  request: Request | null,
  read: (request: Request, watcher: ProgressListener) => Promise<Result>,
): ProgressState & Pick<UseQueryResult<Result>, 'data' | 'error' | 'isFetching' | 'refetch'> {
  const [progress, onProgress] = useState<Progress | null>(null);
  const { data, error, isFetching, refetch } = useQuery<Result>({
    queryKey: ['reading', subject, request],
    queryFn: ({ signal }) => read(request!, { signal, onProgress }).finally(() => onProgress(null)),
    enabled: request !== null,
    staleTime: Infinity,
    refetchOnWindowFocus: false,
  });
  const [last, setLast] = useState({ subject, data });
  if (data && data !== last.data) setLast({ subject, data });
  return {
    data: data ?? (last.subject === subject ? last.data : undefined),
    error,
    isFetching,
    refetch,
    progress,
  };
}

export type Task<Input, Result> = UseMutationResult<Result, Error, Input> &
  ProgressState & { cancel: () => void };

/** A long write. Leaving the page cancels it, so the browser asks before that. */
export function useTask<Input, Result>(
  run: (input: Input, watcher: ProgressListener) => Promise<Result>,
): Task<Input, Result> {
  const [progress, onProgress] = useState<Progress | null>(null);
  const running = useRef<AbortController>(null);
  const mutation = useMutation({
    mutationFn(input: Input) {
      onProgress(null);
      running.current = new AbortController();
      return run(input, { signal: running.current.signal, onProgress });
    },
  });
  useEffect(() => () => running.current?.abort(), []);
  useEffect(() => {
    if (!mutation.isPending) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [mutation.isPending]);

  function cancel(): void {
    running.current?.abort();
    mutation.reset();
  }
  return { ...mutation, progress, cancel };
}
