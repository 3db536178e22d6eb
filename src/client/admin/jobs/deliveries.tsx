import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Mail, Send, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { formatDatetime } from '../../../core/format/dates.ts';
import type { Delivery } from '../../../core/protocol/jobs.ts';
import { DELIVERY_STATUSES } from '../../../core/protocol/constants.ts';
import { retryDelivery, useDeliveries, useWebhooks } from '../../api/jobs.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { Age } from '../../ui/age.tsx';
import { BusyButton } from '../../ui/busy-button.tsx';
import { RowList } from '../../ui/row-list.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Tag } from '../../ui/tag.tsx';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { Toolbar } from '../../ui/toolbar.tsx';
import { JobRow } from './job-row.tsx';
import { jobsHref, useJobView } from './jobs-view.ts';

const COLORS = { pending: 'yellow', delivered: 'green', failed: 'red' };
const ICONS = { webhook: Webhook, mail: Mail };

export function Deliveries(): ReactNode {
  const { only } = useJobView();
  const status = DELIVERY_STATUSES.find((candidate) => candidate === only);
  const deliveries = useDeliveries(status);
  const webhooks = useWebhooks().data ?? [];
  return (
    <>
      <Toolbar>
        {[undefined, ...DELIVERY_STATUSES].map((choice) => (
          <Button
            key={choice ?? ''}
            component={Link}
            href={jobsHref('deliveries', choice)}
            variant="subtle"
            data-active={choice === status || undefined}
            aria-current={choice === status}
          >
            {choice ? t.deliveries.statuses[choice] : t.deliveries.all}
          </Button>
        ))}
      </Toolbar>
      <RowList
        label={t.jobs.views.deliveries}
        query={deliveries}
        items={deliveries.data}
        empty={<EmptyState icon={Send} title={t.deliveries.none} hint={t.deliveries.noneHint} />}
      >
        {(delivery) => (
          <DeliveryRow
            key={delivery.id}
            delivery={delivery}
            title={named(webhooks, delivery.target)?.label ?? delivery.target}
            now={deliveries.dataUpdatedAt}
          />
        )}
      </RowList>
    </>
  );
}

function DeliveryRow({
  delivery,
  title,
  now,
}: {
  delivery: Delivery;
  title: string;
  now: number;
}): ReactNode {
  const app = useApp();
  const { kind, status, attempts, next_at, result } = delivery;
  const retry = useMutation({
    mutationFn: () => retryDelivery(delivery.id),
    onSuccess: () => toast(t.deliveries.retried({ target: title })),
    onError: toastFailure,
  });
  return (
    <JobRow
      icon={ICONS[kind]}
      title={title}
      tags={
        <Tag dot color={COLORS[status]}>
          {t.deliveries.statuses[status]}
        </Tag>
      }
      facts={[
        t.deliveries.kinds[kind],
        <Age at={delivery.created_at} now={now} />,
        t.deliveries.attempts({ count: attempts }),
        next_at && t.deliveries.nextAttempt({ time: formatDatetime(app, next_at) }),
      ]}
      actions={
        status !== 'delivered' && (
          <BusyButton variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
            {t.deliveries.retry}
          </BusyButton>
        )
      }
    >
      {result && <p>{result}</p>}
      <details>
        <summary>{t.deliveries.body}</summary>
        <pre>{delivery.body}</pre>
      </details>
    </JobRow>
  );
}
