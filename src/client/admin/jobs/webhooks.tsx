import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WebhookView } from '../../../core/protocol/jobs.ts';
import { useWebhooks } from '../../api/jobs.ts';
import { t } from '../../messages/catalogue.ts';
import { RowList } from '../../ui/row-list.tsx';
import { Secret } from '../../ui/secret.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Tag } from '../../ui/tag.tsx';
import { JobRow } from './job-row.tsx';

export function Webhooks(): ReactNode {
  const webhooks = useWebhooks();
  return (
    <RowList
      label={t.jobs.views.webhooks}
      query={webhooks}
      items={webhooks.data}
      empty={<EmptyState icon={Webhook} title={t.webhooks.none} hint={t.webhooks.noneHint} />}
    >
      {(webhook) => <WebhookRow key={webhook.name} {...webhook} />}
    </RowList>
  );
}

function WebhookRow({ label, variable, host, secret }: WebhookView): ReactNode {
  const [revealed, { toggle }] = useDisclosure();
  return (
    <JobRow
      icon={Webhook}
      title={label}
      tags={
        <Tag dot color={host ? 'green' : 'orange'}>
          {host ? t.webhooks.set : t.webhooks.unset}
        </Tag>
      }
      facts={[
        host ? t.webhooks.sendsTo({ host, variable }) : t.webhooks.howToSet({ variable }),
        !secret && t.webhooks.operatorsSecret,
      ]}
      actions={
        secret && (
          <Button variant="default" onClick={toggle}>
            {revealed ? t.webhooks.hide : t.webhooks.reveal}
          </Button>
        )
      }
    >
      {secret && revealed && <Secret label={t.webhooks.secret} hint={t.webhooks.secretHint} value={secret} />}
    </JobRow>
  );
}
