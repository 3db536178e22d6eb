import type { ReactNode } from 'react';
import { formatAge, formatDatetime } from '../formats/dates.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';

/** How long before `now` something happened, with the exact time as a tooltip. */
export function Age({ at, now }: { at: string; now: number }): ReactNode {
  const app = useApp();
  return (
    <time dateTime={at} title={formatDatetime(app, at)}>
      {formatAge(app, at, now, t.language) ?? t.history.justNow}
    </time>
  );
}
