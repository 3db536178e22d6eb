import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { Page } from '../../ui/page.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { Deliveries } from './deliveries.tsx';
import { JOB_VIEWS, jobsHref, useJobView } from './jobs-view.ts';
import { TimerRuns } from './timer-runs.tsx';
import { Timers } from './timers.tsx';
import { Webhooks } from './webhooks.tsx';

const CONTENTS = { deliveries: Deliveries, webhooks: Webhooks, timers: Timers, runs: TimerRuns };

export function JobsPage(): ReactNode {
  const { view } = useJobView();
  const Content = CONTENTS[view];
  return (
    <Page title={t.jobs.title}>
      <Tabs
        label={t.jobs.title}
        tabs={JOB_VIEWS.map((name) => ({
          label: t.jobs.views[name],
          href: jobsHref(name),
          current: name === view,
        }))}
      />
      <Content />
    </Page>
  );
}
