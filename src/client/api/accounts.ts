import { useQuery, type UseInfiniteQueryResult, type UseQueryResult } from '@tanstack/react-query';
import type { AccessEntry, AccessKind } from '../../core/protocol/access-log.ts';
import type {
  AccountView,
  ApiToken,
  NewApiToken,
  NewLink,
  NewSecondFactor,
  RecoveryCodes,
  SignInView,
} from '../../core/protocol/auth.ts';
import { useLog } from './queries.ts';
import { queryClient } from './query-client.ts';
import { call } from './call.ts';

export const refreshAccounts = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['accounts'] });

async function thenRefresh<Reply>(change: Promise<Reply>): Promise<Reply> {
  const reply = await change;
  await refreshAccounts();
  return reply;
}

export const accountsApi = {
  beginSecondFactor: (current: string): Promise<NewSecondFactor> =>
    call('POST /auth/second-factor', { body: { current } }),
  confirmSecondFactor: (code: string): Promise<RecoveryCodes> =>
    thenRefresh(call('POST /auth/second-factor/confirm', { body: { code } })),
  renewRecoveryCodes: (code: string): Promise<RecoveryCodes> =>
    thenRefresh(call('POST /auth/second-factor/recovery-codes', { body: { code } })),
  removeOwnSecondFactor: (code: string): Promise<void> =>
    thenRefresh(call('POST /auth/second-factor/remove', { body: { code } })),
  endSignIn: (id: string): Promise<void> =>
    thenRefresh(call('DELETE /auth/sign-ins/:id', { params: { id } })),
  endOtherSignIns: (): Promise<void> => thenRefresh(call('DELETE /auth/sign-ins')),
  endSignInsOf: (id: string): Promise<void> =>
    thenRefresh(call('DELETE /auth/users/:id/sign-ins', { params: { id } })),
  createToken: (name: string): Promise<NewApiToken> =>
    thenRefresh(call('POST /auth/tokens', { body: { name } })),
  /** Without a user, one's own. */
  revokeToken: (token: string, user?: string): Promise<void> =>
    thenRefresh(
      user
        ? call('DELETE /auth/users/:id/tokens/:token', { params: { id: user, token } })
        : call('DELETE /auth/tokens/:id', { params: { id: token } }),
    ),
  createLink: (id: string, mail: boolean): Promise<NewLink> =>
    thenRefresh(call('POST /auth/users/:id/link', { params: { id }, body: { mail } })),
  removeSecondFactor: (id: string): Promise<void> =>
    thenRefresh(call('DELETE /auth/users/:id/second-factor', { params: { id } })),
  unlinkProvider: (id: string): Promise<void> =>
    thenRefresh(call('DELETE /auth/users/:id/provider-link', { params: { id } })),
};

/** Without a user's id, one's own. The same holds for the two below. */
export function useAccount(id?: string): UseQueryResult<AccountView> {
  return useQuery({
    queryKey: ['accounts', 'account', id],
    queryFn: () => (id ? call('GET /auth/users/:id', { params: { id } }) : call('GET /auth/account')),
  });
}

export function useSignIns(id?: string): UseQueryResult<SignInView[]> {
  return useQuery({
    queryKey: ['accounts', 'sign-ins', id],
    queryFn: () =>
      id ? call('GET /auth/users/:id/sign-ins', { params: { id } }) : call('GET /auth/sign-ins'),
    select: ({ items }) => items,
  });
}

export function useTokens(id?: string): UseQueryResult<ApiToken[]> {
  return useQuery({
    queryKey: ['accounts', 'tokens', id],
    queryFn: () => (id ? call('GET /auth/users/:id/tokens', { params: { id } }) : call('GET /auth/tokens')),
    select: ({ items }) => items,
  });
}

export function useAccessLog(
  kinds: readonly AccessKind[],
  user: string | null,
): UseInfiniteQueryResult<AccessEntry[]> {
  return useLog(['accounts', 'log', kinds, user], (after) =>
    call('GET /access-log', { query: { kind: kinds.join(), user, after } }),
  );
}
