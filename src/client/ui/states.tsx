import { Button, Group, Skeleton } from '@mantine/core';
import { CloudAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import classes from './states.module.css';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  hint?: string | null;
  /** What one can do about it. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className={classes.empty}>
      <span className={classes.icon}>
        <Icon size={20} />
      </span>
      <h2>{title}</h2>
      {hint && <p>{hint}</p>}
      <Group gap="xs" mt="sm" justify="center">
        {children}
      </Group>
    </div>
  );
}

interface FailedProps {
  error: Error;
  onRetry: () => unknown;
  children?: ReactNode;
}

export function Failed({ error, onRetry, children }: FailedProps): ReactNode {
  return (
    <div role="alert" className={classes.failed}>
      <EmptyState icon={CloudAlert} title={t.failure.title} hint={error.message}>
        <Button variant="default" onClick={() => void onRetry()}>
          {t.common.retry}
        </Button>
        {children}
      </EmptyState>
    </div>
  );
}

const BAR_WIDTHS = [72, 48, 86, 60, 40];

export function SkeletonRows({ rows, columns = 1 }: { rows: number; columns?: number }): ReactNode {
  return (
    <div role="status" aria-label={t.common.loading} className={classes.skeleton}>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row}>
          {Array.from({ length: columns }, (_, column) => (
            <div key={column}>
              <Skeleton height={10} width={`${BAR_WIDTHS[(row * 2 + column) % BAR_WIDTHS.length]}%`} />
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
