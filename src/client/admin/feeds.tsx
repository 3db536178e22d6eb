import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Rss } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatDatetime } from '../../core/format/dates.ts';
import type { CalendarFeed } from '../../core/protocol/calendar-feeds.ts';
import { feedsApi, useFeeds } from '../api/feeds.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { named, useApp } from '../model/app.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { Section } from '../ui/page.tsx';
import { Failed } from '../ui/states.tsx';
import { toast } from '../ui/toasts.tsx';
import { AccountItem, AccountList } from './account-list.tsx';

/** One's own subscriptions to calendars, on the Account page. They are made on the calendars themselves. */
export function Feeds(): ReactNode {
  const app = useApp();
  const { data: feeds = [], error, refetch } = useFeeds();
  const [revoking, setRevoking] = useState<CalendarFeed | null>(null);
  const revoke = useMutation({
    mutationFn: feedsApi.revoke,
    onSuccess() {
      setRevoking(null);
      toast(t.feeds.revoked);
    },
  });
  const nameOf = ({ screen }: CalendarFeed): string => named(app.screens, screen)?.label ?? t.feeds.gone;
  if (feeds.length === 0 && !error) return null;
  return (
    <Section label={t.feeds.title} help={t.feeds.listHint}>
      {error && <Failed error={error} onRetry={refetch} />}
      <AccountList>
        {feeds.map((feed) => (
          <AccountItem
            key={feed.id}
            icon={Rss}
            title={nameOf(feed)}
            facts={t.account.createdOn({ date: formatDatetime(app, feed.created_at) })}
          >
            <Button
              variant="subtle"
              aria-label={t.account.revokeNamed({ name: nameOf(feed) })}
              onClick={() => setRevoking(feed)}
            >
              {t.account.revoke}
            </Button>
          </AccountItem>
        ))}
      </AccountList>
      {revoking && (
        <FormDialog
          danger
          title={t.account.revokeNamed({ name: nameOf(revoking) })}
          hint={t.feeds.revokeHint}
          submitLabel={t.account.revoke}
          busy={revoke.isPending}
          messages={sortRefusal(revoke.error).others}
          onSubmit={() => revoke.mutate(revoking.id)}
          onClose={() => setRevoking(null)}
        />
      )}
    </Section>
  );
}
