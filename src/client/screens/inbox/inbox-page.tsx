import type { ReactNode } from 'react';
import { useInboxCounts } from '../../api/inbox.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { Page } from '../../ui/page.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { MarkAllRead, Notices } from './notices.tsx';
import { Waiting } from './waiting.tsx';

export function InboxPage({ view }: { view: 'waiting' | 'notices' }): ReactNode {
  const app = useApp();
  const { waiting, unread } = useInboxCounts(true, app.has_notices);
  const tabs = [
    { label: t.inbox.waiting, href: paths.inbox, count: waiting, current: view === 'waiting' },
    { label: t.notices.title, href: paths.notices, count: unread, current: view === 'notices' },
  ];
  return (
    <Page title={t.inbox.title} actions={view === 'notices' && unread > 0 && <MarkAllRead />}>
      {app.has_notices && <Tabs label={t.inbox.title} tabs={tabs} />}
      {view === 'waiting' ? <Waiting /> : <Notices />}
    </Page>
  );
}
