import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { setReadsDraft, useReadsDraft } from '../../api/draft-reads.ts';
import { queryClient } from '../../api/query-client.ts';
import { SkeletonRows } from '../../ui/states.tsx';
import { toastFailure } from '../../ui/toasts.tsx';
import { sendDraft } from '../kept-draft.ts';

/** Its children read the records as the draft has them, into a cache of their own. */
export function DraftRecords({ children }: { children: ReactNode }): ReactNode {
  const [cache] = useState(() => new QueryClient({ defaultOptions: queryClient.getDefaultOptions() }));
  useEffect(() => {
    let isShown = true;
    sendDraft().then(() => isShown && setReadsDraft(true), toastFailure);
    return () => {
      isShown = false;
      setReadsDraft(false);
    };
  }, []);
  if (!useReadsDraft()) return <SkeletonRows rows={6} />;
  return <QueryClientProvider client={cache}>{children}</QueryClientProvider>;
}
