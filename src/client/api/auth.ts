import type { LinkView, SignedIn } from '../../core/protocol/auth.ts';
import { request } from './http.ts';

export interface Credentials {
  email: string;
  password: string;
}

export const authApi = {
  signIn: (body: Credentials & { code?: string }): Promise<SignedIn> =>
    request('POST', '/auth/sign-in', { body }),
  signOut: (): Promise<void> => request('POST', '/auth/sign-out', { body: {} }),
  createFirstAdmin: (body: Credentials & { token: string; name: string }): Promise<SignedIn> =>
    request('POST', '/auth/first-admin', { body }),
  secondStep: (body: { token: string; code: string }): Promise<SignedIn> =>
    request('POST', '/auth/second-step', { body }),
  requestReset: (email: string): Promise<void> =>
    request('POST', '/auth/forgotten-password', { body: { email } }),
  checkLink: (token: string): Promise<LinkView> => request('POST', '/auth/check-link', { body: { token } }),
  redeemLink: (body: { token: string; password: string; code?: string }): Promise<SignedIn> =>
    request('POST', '/auth/use-link', { body }),
  changePassword: (body: { current: string; password: string }): Promise<void> =>
    request('PUT', '/auth/password', { body }),
  setPassword: (user: string, password: string): Promise<void> =>
    request('PUT', `/auth/users/${encodeURIComponent(user)}/password`, { body: { password } }),
};
