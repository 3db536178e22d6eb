import { Button, Center } from '@mantine/core';
import { useIntersection } from '@mantine/hooks';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';

/** Stands below a list, and loads the next page when it scrolls into view. */
export function InfiniteScroll({ pages }: { pages: UseInfiniteQueryResult<unknown> }): ReactNode {
  const { ref, entry } = useIntersection();
  const { hasNextPage, isError, fetchNextPage } = pages;
  useEffect(() => {
    if (entry?.isIntersecting && !isError) void fetchNextPage();
  }, [entry, isError, fetchNextPage]);
  if (!hasNextPage) return null;
  return (
    <Center ref={ref} p="sm">
      <Button variant="subtle" loading={pages.isFetchingNextPage} onClick={() => void fetchNextPage()}>
        {isError ? t.common.retry : t.common.showMore}
      </Button>
    </Center>
  );
}
