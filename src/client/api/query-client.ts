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

export function refreshNotices(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['notices'] });
}

/** Formulas, grants and steps reach across entities, so any write may change anything that was read. */
export function refreshRecords(): Promise<void> {
  void refreshNotices();
  return queryClient.invalidateQueries({ queryKey: ['records'] });
}
