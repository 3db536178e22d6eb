import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { InfiniteScroll } from './infinite-scroll.tsx';
import classes from './row-list.module.css';
import { Failed, SkeletonRows } from './states.tsx';

interface RowListProps<Item> {
  label: string;
  query: UseQueryResult<unknown> | UseInfiniteQueryResult<unknown>;
  items: Item[] | undefined;
  empty: ReactNode;
  /** Rows without links or buttons cannot take the focus, so the list itself does, to be scrolled by keyboard. */
  plainRows?: boolean;
  /** Gives an item's `li`. */
  children: (item: Item) => ReactNode;
}

/** A list that fills the rest of a page, through loading, failure, emptiness and further pages. */
export function RowList<Item>({
  label,
  query,
  items,
  empty,
  plainRows,
  children,
}: RowListProps<Item>): ReactNode {
  const { error } = query;
  return (
    <div className={classes.list}>
      {!items &&
        (error ? <Failed error={error} onRetry={query.refetch} /> : <SkeletonRows rows={6} columns={3} />)}
      {items?.length === 0 && empty}
      <ul aria-label={label} tabIndex={plainRows && items?.length ? 0 : undefined}>
        {items?.map((item) => children(item))}
      </ul>
      {'fetchNextPage' in query && <InfiniteScroll pages={query} />}
    </div>
  );
}
