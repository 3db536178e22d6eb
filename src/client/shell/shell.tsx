import { Button, Drawer, Modal, Stack, Text } from '@mantine/core';
import { useDisclosure, useHotkeys } from '@mantine/hooks';
import { Notifications } from '@mantine/notifications';
import { Activity, useEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { ViewAsBanner } from '../admin/handbook/view-as-banner.tsx';
import { useReadsDraft } from '../api/draft-reads.ts';
import { useInboxCounts } from '../api/inbox.ts';
import { signOut } from '../api/session.ts';
import { DraftBar } from '../builder/panel/draft-bar.tsx';
import { PanelHost } from '../builder/panel/panel-host.tsx';
import { t } from '../messages/catalogue.ts';
import { isAdmin, useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { DrawerContext } from '../ui/page.tsx';
import { toastFailure } from '../ui/toasts.tsx';
import { usePhone } from '../ui/use-phone.ts';
import { ConflictDialog } from './conflict-dialog.tsx';
import { ConnectionStatus } from './connection-status.tsx';
import { JumpDialog } from './jump-dialog.tsx';
import { Routes } from './routes.tsx';
import classes from './shell.module.css';
import { Sidebar } from './sidebar.tsx';
import { ProviderButton, SignInForm } from './sign-in.tsx';
import { SkippedDialog } from './skipped-dialog.tsx';
import { WarningsDialog } from './warnings-dialog.tsx';

/** Above a dialog, and below an open list or menu, whose options a toast must not cover. */
const TOAST_LAYER = 250;

export function Shell({ expired }: { expired: boolean }): ReactNode {
  const phone = usePhone();
  const [path] = useLocation();
  const [menuOpen, { open: openMenu, close: closeMenu }] = useDisclosure();
  const [jumpOpen, jump] = useDisclosure();
  const app = useApp();
  const counts = useInboxCounts(app.me !== null && !expired);
  const isLive = app.me ? !expired && !app.viewed_by?.draft : app.entities.some(({ can }) => can.read);
  // The page under a preview of the draft must not take the draft's records for its own. The builder's page shows none.
  const isPaused = useReadsDraft() && path !== paths.definition;
  const main = useRef<HTMLElement>(null);
  useHotkeys([['mod+K', jump.toggle]], []);

  // The link that was followed may be gone with its page, which would send the keyboard back to the very top.
  useEffect(() => {
    closeMenu();
    if (document.activeElement === document.body) main.current?.focus();
  }, [path, closeMenu]);

  const sidebar = <Sidebar counts={counts} onJump={jump.open} onLeave={closeMenu} />;
  return (
    <div className={classes.shell}>
      {phone ? (
        <Drawer.Root opened={menuOpen} onClose={closeMenu} size="17.5rem">
          <Drawer.Overlay backgroundOpacity={0.35} />
          <Drawer.Content aria-label={t.shell.navigation} bg="var(--canvas)">
            {sidebar}
          </Drawer.Content>
        </Drawer.Root>
      ) : (
        <>
          <button data-screen-only className={classes.skip} onClick={() => main.current?.focus()}>
            {t.shell.skip}
          </button>
          {sidebar}
        </>
      )}
      <main ref={main} tabIndex={-1} className={classes.main}>
        <ViewAsBanner />
        {isAdmin(app) && !app.viewed_by && <DraftBar />}
        <DrawerContext value={phone ? { open: openMenu, pending: counts.waiting + counts.unread } : null}>
          <Activity mode={isPaused ? 'hidden' : 'visible'}>
            <Routes />
          </Activity>
        </DrawerContext>
      </main>
      {isAdmin(app) && <PanelHost />}
      <ConnectionStatus enabled={isLive} />
      <JumpDialog opened={jumpOpen} onClose={jump.close} />
      <WarningsDialog />
      <SkippedDialog />
      <ConflictDialog />
      {expired && <SignInAgain />}
      <Notifications
        position="bottom-center"
        className={classes.toasts}
        containerWidth={420}
        limit={3}
        zIndex={TOAST_LAYER}
      />
    </div>
  );
}

function SignInAgain(): ReactNode {
  return (
    <Modal opened title={t.auth.expired} size="sm" zIndex={500} withCloseButton={false} onClose={() => {}}>
      <Stack>
        <Text size="sm" c="dimmed">
          {t.auth.expiredHint}
        </Text>
        <ProviderButton inNewTab />
        <SignInForm email={useApp().me?.email} />
        <Button variant="subtle" mt={-8} onClick={() => void signOut().catch(toastFailure)}>
          {t.auth.signOut}
        </Button>
      </Stack>
    </Modal>
  );
}
