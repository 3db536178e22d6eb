import { Button } from '@mantine/core';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failed } from './states.tsx';

/** Ends a list inside a page. What was read stays on show, with no alarm, when only a refresh fails. */
export function ShowMore({
  pages,
  label,
}: {
  pages: UseInfiniteQueryResult<unknown>;
  label: string;
}): ReactNode {
  if (pages.isLoadingError) return <Failed error={pages.error} onRetry={pages.refetch} />;
  if (pages.isFetchNextPageError) return <Failed error={pages.error} onRetry={pages.fetchNextPage} />;
  return (
    pages.hasNextPage && (
      <Button
        data-screen-only
        variant="subtle"
        loading={pages.isFetchingNextPage}
        onClick={() => void pages.fetchNextPage()}
      >
        {label}
      </Button>
    )
  );
}
