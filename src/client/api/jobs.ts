import { useQuery, type UseInfiniteQueryResult, type UseQueryResult } from '@tanstack/react-query';
import type { Delivery, TimerRun, TimerView, WebhookView } from '../../core/protocol/jobs.ts';
import { useLog } from './queries.ts';
import { queryClient, refreshRecords } from './query-client.ts';
import { call } from './call.ts';

const POLL_MS = 3000;

const refreshJobs = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['jobs'] });

export function useDeliveries(status?: Delivery['status']): UseInfiniteQueryResult<Delivery[]> {
  return useLog(
    ['jobs', 'deliveries', status],
    (after) => call('GET /deliveries', { query: { status, after } }),
    POLL_MS,
  );
}

export async function retryDelivery(id: string): Promise<void> {
  await call('POST /deliveries/:id/retry', { params: { id } });
  await refreshJobs();
}

export function useWebhooks(): UseQueryResult<WebhookView[]> {
  return useQuery({
    queryKey: ['jobs', 'webhooks'],
    queryFn: async () => (await call('GET /webhooks')).items,
  });
}

export function useTimers(): UseQueryResult<TimerView[]> {
  return useQuery({
    queryKey: ['jobs', 'timers'],
    queryFn: async () => (await call('GET /timers')).items,
  });
}

export function useTimerRuns(timer: string | null): UseInfiniteQueryResult<TimerRun[]> {
  return useLog(
    ['jobs', 'runs', timer],
    (after) => call('GET /timer-runs', { query: { timer, after } }),
    POLL_MS,
  );
}

export async function runTimer(name: string): Promise<TimerRun> {
  const run = await call('POST /timers/:name/run', { params: { name } });
  await Promise.all([refreshJobs(), refreshRecords()]);
  return run;
}
