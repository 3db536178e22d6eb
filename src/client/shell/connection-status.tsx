import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLiveUpdates } from '../api/live.ts';
import { t } from '../messages/catalogue.ts';
import classes from './shell.module.css';

/** Holds the tab's event stream, and says so while that is lost. */
export function ConnectionStatus({ enabled }: { enabled: boolean }): ReactNode {
  const { lost } = useLiveUpdates(enabled);
  return (
    <div aria-live="polite" data-screen-only className={classes.connection}>
      {lost && (
        <p title={t.shell.reconnectingHint}>
          <CloudOff size={13} />
          {t.shell.reconnecting}
        </p>
      )}
    </div>
  );
}
