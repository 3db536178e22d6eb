import { QueryClient } from '@tanstack/react-query';
import { hasCode } from './http.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this very machine, where the browser's idea of "offline" means nothing.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && (hasCode(error, 'OFFLINE') || hasCode(error, 'BUSY')),
    },
    mutations: { networkMode: 'always' },
  },
});

/** Formulas and grants reach across entities, so any write may change anything that was read. */
export function refreshRecords(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['records'] });
}
