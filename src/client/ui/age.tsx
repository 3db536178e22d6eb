import { useSyncExternalStore, type ReactNode } from 'react';
import { formatAge, formatDatetime } from '../../core/format/dates.ts';
import { LANGUAGE, t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';

const MINUTE_MS = 60_000;

const thisMinute = (): number => Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;

function everyMinute(listener: () => void): () => void {
  const timer = setInterval(listener, MINUTE_MS);
  return () => clearInterval(timer);
}

/** How long ago something happened, as of `now` or later. The exact time is the tooltip, and is what prints. */
export function Age({ at, now }: { at: string; now: number }): ReactNode {
  const app = useApp();
  const minute = useSyncExternalStore(everyMinute, thisMinute);
  const exact = formatDatetime(app, at);
  return (
    <time dateTime={at} title={exact}>
      <span data-screen-only>{formatAge(app, at, Math.max(now, minute), LANGUAGE) ?? t.history.justNow}</span>
      <span data-print-only>{exact}</span>
    </time>
  );
}
