import { Button } from '@mantine/core';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failed } from './states.tsx';

/** The end of a list inside a page. If only a refresh fails, the loaded items stay and no error is shown. */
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
