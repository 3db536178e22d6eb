import type { ReactNode } from 'react';
import type { Progress } from '../../core/protocol/progress.ts';
import { t } from '../messages/catalogue.ts';
import classes from './transfer.module.css';

interface ProgressBarProps {
  /** What is going on until the server reports a stage. */
  label: string;
  progress?: Progress | null;
}

export function ProgressBar({ label, progress }: ProgressBarProps): ReactNode {
  const doing = progress ? t.transfer.stages[progress.stage] : label;
  const percent = progress ? Math.floor(progress.fraction * 100) : undefined;
  return (
    <div className={classes.progress}>
      <span role="status">{doing}</span>
      <span aria-hidden>{progress && `${percent}%`}</span>
      <div role="progressbar" aria-label={doing} aria-valuenow={percent}>
        <div style={progress ? { width: `${percent}%` } : undefined} />
      </div>
    </div>
  );
}
