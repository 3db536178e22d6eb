import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AppView } from '../../core/protocol/app-view.ts';
import { LANGUAGE } from '../messages/catalogue.ts';
import { authApi } from './auth.ts';
import { whenUnauthenticated } from './http.ts';
import { queryClient } from './query-client.ts';
import { call } from './call.ts';

interface Session {
  app: AppView;
  /** The sign-in has ended. `app` stays as it was, so that the page and what was typed into it stay too. */
  expired: boolean;
}

const SESSION = ['session'];

whenUnauthenticated(() => {
  queryClient.setQueryData<Session>(SESSION, (held) =>
    held?.app.me ? { ...held, expired: true } : undefined,
  );
});

async function loadSession(): Promise<Session> {
  const app = await call('GET /app');
  const held = queryClient.getQueryData<Session>(SESSION)?.app;
  if (held?.me && !app.me) return { app: held, expired: true };
  // Someone else signed in from another tab: nothing that was read for the last person may stay.
  if (held?.me && held.me.id !== app.me?.id) location.reload();
  // The sign-in page could not know the language that the person has chosen.
  if (held && !held.me && app.me && app.language !== LANGUAGE) location.reload();
  return { app, expired: false };
}

/** Starts loading the session before the first render. */
export function prefetchSession(): void {
  void queryClient.prefetchQuery({ queryKey: SESSION, queryFn: loadSession });
}

export function useSession(): UseQueryResult<Session> {
  return useQuery({ queryKey: SESSION, queryFn: loadSession });
}

/** Finds out whether the sign-in still holds, and whether the app or the person's roles have changed. */
export function checkSession(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: SESSION });
}

/** After a sign-in or a change of roles, everything may look different. */
export function refreshSession(): Promise<void> {
  return queryClient.invalidateQueries();
}

export async function signOut(): Promise<void> {
  await authApi.signOut();
  sessionStorage.clear();
  location.assign('/');
}
