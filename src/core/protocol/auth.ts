import type { Me } from './app-view.ts';

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 1024;

/** The first-admin link is this path with the secret as its fragment, which browsers keep out of logs. */
export const FIRST_ADMIN_PATH = '/-/first-admin';

/** `POST /api/auth/sign-in` with `{email, password}`; `POST /api/auth/first-admin` with `{token, name, email, password}` */
export interface SignedIn {
  me: Me;
}

/** `GET /api/auth/tokens` gives `{items}` of these. */
export interface ApiToken {
  id: string;
  name: string;
  created_at: string;
}

/** `POST /api/auth/tokens` with `{name}`. The secret is shown this once. */
export interface NewApiToken extends ApiToken {
  token: string;
}
