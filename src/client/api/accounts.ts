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
import { request } from './http.ts';
import { useLog } from './queries.ts';
import { queryClient } from './query-client.ts';

const ofUser = (id: string): string => `/auth/users/${encodeURIComponent(id)}`;

/** Without a user, one's own. */
const ofAccount = (user?: string): string => (user ? ofUser(user) : '/auth');

export const refreshAccounts = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['accounts'] });

async function change<Reply>(method: string, path: string, body?: object): Promise<Reply> {
  const reply = await request<Reply>(method, path, { body });
  await refreshAccounts();
  return reply;
}

export const accountsApi = {
  beginSecondFactor: (current: string): Promise<NewSecondFactor> =>
    request('POST', '/auth/second-factor', { body: { current } }),
  confirmSecondFactor: (code: string): Promise<RecoveryCodes> =>
    change('POST', '/auth/second-factor/confirm', { code }),
  renewRecoveryCodes: (code: string): Promise<RecoveryCodes> =>
    change('POST', '/auth/second-factor/recovery-codes', { code }),
  removeOwnSecondFactor: (code: string): Promise<void> =>
    change('POST', '/auth/second-factor/remove', { code }),
  endSignIn: (id: string): Promise<void> => change('DELETE', `/auth/sign-ins/${encodeURIComponent(id)}`),
  endOtherSignIns: (): Promise<void> => change('DELETE', '/auth/sign-ins'),
  endSignInsOf: (user: string): Promise<void> => change('DELETE', `${ofUser(user)}/sign-ins`),
  createToken: (name: string): Promise<NewApiToken> => change('POST', '/auth/tokens', { name }),
  revokeToken: (id: string, user?: string): Promise<void> =>
    change('DELETE', `${ofAccount(user)}/tokens/${encodeURIComponent(id)}`),
  createLink: (user: string, mail: boolean): Promise<NewLink> =>
    change('POST', `${ofUser(user)}/link`, { mail }),
  removeSecondFactor: (user: string): Promise<void> => change('DELETE', `${ofUser(user)}/second-factor`),
  unlinkProvider: (user: string): Promise<void> => change('DELETE', `${ofUser(user)}/provider-link`),
};

/** Without a user, one's own. */
export function useAccount(user?: string): UseQueryResult<AccountView> {
  return useQuery({
    queryKey: ['accounts', 'account', user],
    queryFn: () => request<AccountView>('GET', user ? ofUser(user) : '/auth/account'),
  });
}

export function useSignIns(user?: string): UseQueryResult<SignInView[]> {
  return useQuery({
    queryKey: ['accounts', 'sign-ins', user],
    queryFn: async () => (await request<{ items: SignInView[] }>('GET', `${ofAccount(user)}/sign-ins`)).items,
  });
}

export function useTokens(user?: string): UseQueryResult<ApiToken[]> {
  return useQuery({
    queryKey: ['accounts', 'tokens', user],
    queryFn: async () => (await request<{ items: ApiToken[] }>('GET', `${ofAccount(user)}/tokens`)).items,
  });
}

export function useAccessLog(
  kinds: readonly AccessKind[],
  user: string | null,
): UseInfiniteQueryResult<AccessEntry[]> {
  return useLog(['accounts', 'log', kinds, user], (after) =>
    request('GET', '/access-log', { query: { kind: kinds.join(), user, after } }),
  );
}
