import { Center } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Redirect, useLocation } from 'wouter';
import {
  FIRST_ADMIN_PATH,
  pathWithinApp,
  SECOND_STEP_PATH,
  SET_PASSWORD_PATH,
  START_PATH,
} from '../../core/protocol/constants.ts';
import { hasCode } from '../api/http.ts';
import { useSession } from '../api/session.ts';
import { AppContext, useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { deferred } from '../ui/deferred.tsx';
import { Failed } from '../ui/states.tsx';
import { CrashBoundary } from './crash-boundary.tsx';
import { FirstAdminPage } from './first-admin.tsx';
import { SignInPage } from './sign-in.tsx';

const Shell = deferred(async () => (await import('./shell.tsx')).Shell);
const BarePage = deferred(async () => (await import('./bare-page.tsx')).BarePage);
const StartPage = deferred(async () => (await import('../start/start-page.tsx')).StartPage);
const ForgottenPage = deferred(async () => (await import('./auth-pages.tsx')).ForgottenPage);
const SetPasswordPage = deferred(async () => (await import('./auth-pages.tsx')).SetPasswordPage);
const SecondStepPage = deferred(async () => (await import('./auth-pages.tsx')).SecondStepPage);

export function Root(): ReactNode {
  const { data: session, error, refetch } = useSession();
  // The start page stays until it navigates away itself, since it has results to show once the app exists.
  const [starting, setStarting] = useState(false);
  if (!starting && !session && hasCode(error, 'NOT_FOUND')) setStarting(true);
  if (starting) {
    return (
      <CrashBoundary>
        <StartPage />
      </CrashBoundary>
    );
  }
  if (!session) {
    return (
      error && (
        <Center mih="100dvh">
          <Failed error={error} onRetry={refetch} />
        </Center>
      )
    );
  }
  return (
    <AppContext value={session.app}>
      <CrashBoundary>
        <SignedOutPage expired={session.expired} />
      </CrashBoundary>
    </AppContext>
  );
}

/** Sign-in shows in place of whatever was asked for, so that a link still leads there afterwards. */
function SignedOutPage({ expired }: { expired: boolean }): ReactNode {
  const app = useApp();
  const [path] = useLocation();
  if (path === START_PATH || (app.me && (path === FIRST_ADMIN_PATH || path === paths.signIn)))
    return <Redirect to={pathWithinApp(new URLSearchParams(location.search).get('next'))} replace />;
  if (path === SET_PASSWORD_PATH) return <SetPasswordPage />;
  if (path === SECOND_STEP_PATH) return <SecondStepPage />;
  if (path === paths.forgotten) return <ForgottenPage />;
  if (path === FIRST_ADMIN_PATH) return <FirstAdminPage />;
  if (app.me) return <Shell expired={expired} />;
  const screen = app.screens.find((candidate) => candidate.path === path);
  if (screen?.type === 'form') return <BarePage screen={screen} />;
  const onlyForms = app.screens.every(({ type }) => type === 'form');
  return onlyForms || path === paths.signIn ? <SignInPage /> : <Shell expired={false} />;
}
