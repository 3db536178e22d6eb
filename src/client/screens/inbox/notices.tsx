import { ActionIcon, Button } from '@mantine/core';
import { Bell, Check, CheckCheck } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Notice } from '../../../core/protocol/notices.ts';
import { markAllRead, markRead, useNotices } from '../../api/notices.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { Age } from '../../ui/age.tsx';
import { RowList } from '../../ui/row-list.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toastFailure } from '../../ui/toasts.tsx';
import classes from './inbox.module.css';

export function MarkAllRead(): ReactNode {
  if (useApp().viewed_by) return null;
  return (
    <Button
      variant="default"
      leftSection={<CheckCheck size={15} />}
      onClick={() => void markAllRead().catch(toastFailure)}
    >
      {t.notices.markAllRead}
    </Button>
  );
}

export function Notices(): ReactNode {
  const notices = useNotices();
  return (
    <RowList
      label={t.notices.title}
      query={notices}
      items={notices.data}
      empty={<EmptyState icon={Bell} title={t.notices.none} hint={t.notices.noneHint} />}
    >
      {(notice) => <NoticeRow key={notice.id} notice={notice} now={notices.dataUpdatedAt} />}
    </RowList>
  );
}

function NoticeRow({ notice, now }: { notice: Notice; now: number }): ReactNode {
  const { message, record, read } = notice;
  const { entities, viewed_by } = useApp();
  const entity = named(entities, record?.entity);
  const messageId = useId();

  function acknowledge(): void {
    if (!read && !viewed_by) markRead([notice.id]).catch(toastFailure);
  }

  return (
    <li className={classes.notice} data-unread={!read || undefined}>
      {!read && <span role="img" aria-label={t.notices.unread} className={classes.dot} />}
      <div className={classes.text}>
        <p id={messageId}>
          {record && entity?.can.read ? (
            <Link href={paths.record(entity.name, record.id)} onClick={acknowledge}>
              {message}
            </Link>
          ) : (
            message
          )}
        </p>
        <p className={classes.about}>
          {entity && `${entity.label} · `}
          <Age at={notice.at} now={now} />
        </p>
      </div>
      {!read && !viewed_by && (
        <ActionIcon
          aria-label={t.notices.markRead}
          aria-describedby={messageId}
          title={t.notices.markRead}
          onClick={acknowledge}
        >
          <Check size={16} />
        </ActionIcon>
      )}
    </li>
  );
}
