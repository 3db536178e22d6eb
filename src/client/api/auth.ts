import type { LinkView, SignedIn } from '../../core/protocol/auth.ts';
import { call, type BodyOf } from './call.ts';

export const authApi = {
  signIn: (body: BodyOf<'POST /auth/sign-in'>): Promise<SignedIn> => call('POST /auth/sign-in', { body }),
  signOut: (): Promise<void> => call('POST /auth/sign-out'),
  createFirstAdmin: (body: BodyOf<'POST /auth/first-admin'>): Promise<SignedIn> =>
    call('POST /auth/first-admin', { body }),
  secondStep: (body: BodyOf<'POST /auth/second-step'>): Promise<SignedIn> =>
    call('POST /auth/second-step', { body }),
  requestReset: (email: string): Promise<void> => call('POST /auth/forgotten-password', { body: { email } }),
  checkLink: (token: string): Promise<LinkView> => call('POST /auth/check-link', { body: { token } }),
  redeemLink: (body: BodyOf<'POST /auth/use-link'>): Promise<SignedIn> =>
    call('POST /auth/use-link', { body }),
  changePassword: (body: BodyOf<'PUT /auth/password'>): Promise<void> => call('PUT /auth/password', { body }),
  setPassword: (id: string, password: string): Promise<void> =>
    call('PUT /auth/users/:id/password', { params: { id }, body: { password } }),
};
