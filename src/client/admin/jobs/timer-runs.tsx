import { Anchor, Select } from '@mantine/core';
import { Timer } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { formatDatetime } from '../../../core/format/dates.ts';
import { formatInteger } from '../../../core/format/numbers.ts';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { TimerRun, TimerView } from '../../../core/protocol/jobs.ts';
import { useTimerRuns, useTimers } from '../../api/jobs.ts';
import { useTitle } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { titleOf } from '../../model/values.ts';
import { RowList } from '../../ui/row-list.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Toolbar } from '../../ui/toolbar.tsx';
import { JobRow } from './job-row.tsx';
import { jobsHref, useJobView } from './jobs-view.ts';

export function TimerRuns(): ReactNode {
  const { only } = useJobView();
  const timers = useTimers().data ?? [];
  const runs = useTimerRuns(only);
  return (
    <>
      <Toolbar>
        <Select
          aria-label={t.timers.timer}
          flex="0 1 18rem"
          allowDeselect={false}
          data={[
            { value: '', label: t.timers.all },
            ...timers.map(({ name, label }) => ({ value: name, label })),
          ]}
          value={only ?? ''}
          onChange={(timer) => navigate(jobsHref('runs', timer))}
        />
      </Toolbar>
      <RowList
        label={t.jobs.views.runs}
        query={runs}
        items={runs.data}
        empty={<EmptyState icon={Timer} title={t.timers.noRuns} hint={t.timers.noRunsHint} />}
      >
        {(run) => <RunRow key={run.id} run={run} timer={named(timers, run.timer)} />}
      </RowList>
    </>
  );
}

/** `timer` is absent for one that the app no longer has. */
function RunRow({ run, timer }: { run: TimerRun; timer?: TimerView }): ReactNode {
  const app = useApp();
  const entity = named(app.entities, timer?.entity);
  // Each refused record's title is a request, so they wait until someone looks.
  const [opened, setOpened] = useState(false);
  const unlisted = run.refused - run.refusals.length;
  return (
    <JobRow
      icon={Timer}
      title={timer?.label ?? run.timer}
      tags={
        <>
          <Tag color={run.done > 0 ? 'green' : 'gray'}>
            {t.timers.done({ count: formatInteger(app, run.done) })}
          </Tag>
          {run.refused > 0 && (
            <Tag color="red">{t.timers.refused({ count: formatInteger(app, run.refused) })}</Tag>
          )}
          {!run.finished_at && <Tag color="yellow">{t.timers.unfinished}</Tag>}
        </>
      }
      facts={[entity?.plural, formatDatetime(app, run.started_at)]}
    >
      {run.refusals.length > 0 && (
        <details onToggle={(event) => setOpened(event.currentTarget.open)}>
          <summary>{t.timers.why}</summary>
          {opened &&
            run.refusals.map(({ id, message }, index) => (
              <p key={index}>
                {entity && id && <RecordLink entity={entity} id={id} />}
                {message}
              </p>
            ))}
          {unlisted > 0 && <p>{t.timers.moreRefused({ count: formatInteger(app, unlisted) })}</p>}
        </details>
      )}
    </JobRow>
  );
}

function RecordLink({ entity, id }: { entity: EntityView; id: string }): ReactNode {
  const title = useTitle(entity.name, id);
  return (
    <>
      <Anchor component={Link} href={paths.record(entity.name, id)} inherit underline="always">
        {titleOf(entity, { id, _title: title })}
      </Anchor>
      {': '}
    </>
  );
}
