import { Anchor, Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Rss } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatDatetime } from '../../../core/format/dates.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { feedsApi, useFeeds } from '../../api/feeds.ts';
import { sortRefusal } from '../../api/refusal.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Secret } from '../../ui/secret.tsx';
import { toast } from '../../ui/toasts.tsx';
import toolbar from '../../ui/toolbar.module.css';

function SubscribeDialog({ screen, onClose }: { screen: CalendarView; onClose: () => void }): ReactNode {
  const app = useApp();
  const words = t.feeds;
  const feeds = useFeeds();
  const create = useMutation({ mutationFn: () => feedsApi.create(screen.name), gcTime: 0 });
  const revoke = useMutation({
    mutationFn: feedsApi.revoke,
    onSuccess() {
      onClose();
      toast(words.revoked);
    },
  });
  if (feeds.isPending) return null;

  const title = words.subscribeTo({ label: screen.label });
  if (create.data) {
    const address = location.origin + create.data.path;
    return (
      <FormDialog
        title={title}
        submitLabel={t.common.close}
        cancelLabel={null}
        onSubmit={onClose}
        onClose={onClose}
      >
        <Secret label={words.address} hint={words.addressHint} value={address} />
        <Anchor href={address.replace(/^https?/, 'webcal')} size="sm" fw={500} w="fit-content">
          {words.open}
        </Anchor>
      </FormDialog>
    );
  }
  const feed = feeds.data?.find((one) => one.screen === screen.name);
  return (
    <FormDialog
      title={title}
      hint={words.hint}
      submitLabel={feed ? words.replace : words.create}
      busy={create.isPending}
      messages={sortRefusal(create.error ?? revoke.error ?? feeds.error).others}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      {feed && (
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm">{words.existing({ date: formatDatetime(app, feed.created_at) })}</Text>
          <Button
            variant="default"
            flex="none"
            loading={revoke.isPending}
            onClick={() => revoke.mutate(feed.id)}
          >
            {t.account.revoke}
          </Button>
        </Group>
      )}
    </FormDialog>
  );
}

/** Gives the address at which another calendar program reads this screen. */
export function SubscribeButton({ screen }: { screen: CalendarView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        data-screen-only
        variant="subtle"
        className={toolbar.button}
        leftSection={<Rss size={15} />}
        onClick={() => setOpen(true)}
      >
        <span className={toolbar.label}>{t.feeds.subscribe}</span>
      </Button>
      {isOpen && <SubscribeDialog screen={screen} onClose={() => setOpen(false)} />}
    </>
  );
}
