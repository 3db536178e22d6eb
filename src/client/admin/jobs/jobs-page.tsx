import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { t } from '../../messages/catalogue.ts';
import { Page } from '../../ui/page.tsx';
import { Deliveries } from './deliveries.tsx';
import { JOB_VIEWS, jobsHref, useJobView } from './jobs-view.ts';
import classes from './jobs.module.css';
import { TimerRuns } from './timer-runs.tsx';
import { Timers } from './timers.tsx';
import { Webhooks } from './webhooks.tsx';

const CONTENTS = { deliveries: Deliveries, webhooks: Webhooks, timers: Timers, runs: TimerRuns };

export function JobsPage(): ReactNode {
  const { view } = useJobView();
  const Content = CONTENTS[view];
  return (
    <Page title={t.jobs.title}>
      <nav className={classes.views} aria-label={t.jobs.title}>
        {JOB_VIEWS.map((name) => (
          <Link key={name} href={jobsHref(name)} aria-current={name === view ? 'page' : undefined}>
            {t.jobs.views[name]}
          </Link>
        ))}
      </nav>
      <Content />
    </Page>
  );
}
