import type { ReactNode } from 'react';
import { useInboxCounts } from '../../api/inbox.ts';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { Page } from '../../ui/page.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { MarkAllRead, Notices } from './notices.tsx';
import { Waiting } from './waiting.tsx';

export function InboxPage({ view }: { view: 'waiting' | 'notices' }): ReactNode {
  const { waiting, unread } = useInboxCounts(true);
  const tabs = [
    { label: t.inbox.waiting, href: paths.inbox, count: waiting, current: view === 'waiting' },
    { label: t.notices.title, href: paths.notices, count: unread, current: view === 'notices' },
  ];
  return (
    <Page title={t.inbox.title} actions={view === 'notices' && unread > 0 && <MarkAllRead />}>
      <Tabs label={t.inbox.title} tabs={tabs} />
      {view === 'waiting' ? <Waiting /> : <Notices />}
    </Page>
  );
}
