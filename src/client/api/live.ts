import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import type { Events } from '../../core/protocol/live.ts';
import { refreshComments } from './comments.ts';
import { refreshProposals } from './inbox.ts';
import { recheckNotices } from './notices.ts';
import { paced } from './paced.ts';
import {
  queryClient,
  refresh,
  refreshNotices,
  refreshRows,
  ROWS,
  AGGREGATE_QUERIES,
} from './query-client.ts';
import { checkSession } from './session.ts';
import { urlOf } from './call.ts';

const RETRY_MS = [300, 1000, 2000, 4000, 8000];
/** A stream that reconnects at the first try is not reported as lost. */
const LOST_AFTER_FAILURES = 2;

const followRows = paced(async () => {
  // A running request may be for the next page, and a refresh would cancel it, so it is awaited first.
  await queryClient.refetchQueries({ ...ROWS, fetchStatus: 'fetching' }, { cancelRefetch: false });
  await refreshRows();
});
const followAggregates = paced(async () => {
  await queryClient.refetchQueries(
    { ...AGGREGATE_QUERIES, fetchStatus: 'fetching' },
    { cancelRefetch: false },
  );
  await refresh(AGGREGATE_QUERIES);
  await recheckNotices();
});

/** Rows and counts refresh separately, so that a slow count does not delay the rows. */
function followRecords(): void {
  followRows();
  followAggregates();
}
const followComments = paced(refreshComments);
const followNotices = paced(refreshNotices);
const followProposals = paced(refreshProposals);

function catchUp(): void {
  [followRecords, followComments, followNotices, followProposals].forEach((follow) => follow());
  void checkSession();
}

const REACTIONS: Record<keyof Events, () => void> = {
  ready: catchUp,
  change: followRecords,
  comment: followComments,
  notice: followNotices,
  proposal: followProposals,
  app: catchUp,
};

/** Returns a function that closes the stream. */
function listen(setLost: (lost: boolean) => void): () => void {
  let stream: EventSource;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function hangUp(): void {
    clearTimeout(retry);
    stream.close();
  }

  function connect(): void {
    stream = new EventSource(urlOf('GET /events'));
    for (const [name, react] of Object.entries(REACTIONS)) stream.addEventListener(name, react);
    stream.addEventListener('ready', () => {
      failures = 0;
      setLost(false);
    });
    // The browser's own retries end for good at any answer but a stream, such as a proxy's during a restart.
    stream.addEventListener('error', () => {
      const refused = stream.readyState === EventSource.CLOSED;
      hangUp();
      if (refused) void checkSession();
      retry = setTimeout(connect, RETRY_MS[failures] ?? RETRY_MS.at(-1));
      setLost(++failures >= LOST_AFTER_FAILURES);
    });
  }

  // A connection can die with the network without any event.
  function reconnect(): void {
    hangUp();
    connect();
  }

  connect();
  const networkEvents = ['online', 'offline'];
  networkEvents.forEach((name) => addEventListener(name, reconnect));
  return () => {
    networkEvents.forEach((name) => removeEventListener(name, reconnect));
    hangUp();
    setLost(false);
  };
}

/**
 * Keeps the displayed data current, and reports whether the connection is lost. A hidden tab holds no stream,
 * since a browser allows one host six HTTP/1.1 connections for all its tabs.
 */
export function useLiveUpdates(enabled: boolean): { lost: boolean } {
  const [lost, setLost] = useState(false);
  const wanted = useDocumentVisibility() === 'visible' && enabled;
  useEffect(() => (wanted && !document.hidden ? listen(setLost) : undefined), [wanted]);
  return { lost };
}
