import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { formatDatetime } from '../../../core/format/dates.ts';
import type { TimerView } from '../../../core/protocol/jobs.ts';
import { runTimer, useTimers } from '../../api/jobs.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { RowList } from '../../ui/row-list.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { JobRow } from './job-row.tsx';
import { jobsHref } from './jobs-view.ts';

export function Timers(): ReactNode {
  const timers = useTimers();
  return (
    <RowList
      label={t.jobs.views.timers}
      query={timers}
      items={timers.data}
      empty={<EmptyState icon={Timer} title={t.timers.none} hint={t.timers.noneHint} />}
    >
      {(timer) => <TimerRow key={timer.name} {...timer} />}
    </RowList>
  );
}

function TimerRow({ name, label, entity, every, next_at }: TimerView): ReactNode {
  const app = useApp();
  const runs = jobsHref('runs', name);
  const run = useMutation({
    mutationFn: () => runTimer(name),
    onSuccess: ({ done, refused }) =>
      toast(
        t.timers.ran({ label, done, refused }),
        refused > 0 ? { label: t.timers.why, run: () => navigate(runs) } : undefined,
      ),
    onError: toastFailure,
  });
  return (
    <JobRow
      icon={Timer}
      title={label}
      facts={[
        named(app.entities, entity)?.plural,
        <>
          {t.timers.schedule} <code>{every}</code>
        </>,
        next_at ? t.timers.nextRun({ time: formatDatetime(app, next_at) }) : t.timers.noNextRun,
      ]}
      actions={
        <>
          <Button component={Link} href={runs} variant="subtle">
            {t.timers.runs}
          </Button>
          <BusyButton variant="default" loading={run.isPending} onClick={() => run.mutate()}>
            {t.timers.runNow}
          </BusyButton>
        </>
      }
    />
  );
}
