import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
  <form method="post"><label>Account<input name="account"></label><button>Continue</button></form>`;

/** A real OpenID Connect provider on loopback. It signs in whichever of its `accounts` is named on its page. */
export async function startProvider(appUrl: string, { claimsInIdToken = false } = {}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const accounts: Record<string, object> = {};
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'ninefold',
        client_secret: 'a secret',
        token_endpoint_auth_method: 'client_secret_post',
        redirect_uris: [`${appUrl}/api/auth/oidc/callback`],
      },
    ],
    jwks: {
      keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })],
    },
    cookies: { keys: ['for tests'] },
    claims: { email: ['email', 'email_verified'], profile: ['name', 'groups', 'hasgroups'] },
    conformIdTokenClaims: !claimsInIdToken,
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
  });
  const serve = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url!.startsWith('/interaction/')) return serve(request, response);
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    const accountId = new URLSearchParams(await text(request)).get('account')!;
    if (!accounts[accountId])
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: 'ninefold' });
    grant.addOIDCScope('openid email profile');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    accounts,
    environment: {
      NINEFOLD_URL: appUrl,
      NINEFOLD_OIDC_ISSUER: issuer,
      NINEFOLD_OIDC_CLIENT_ID: 'ninefold',
      NINEFOLD_OIDC_CLIENT_SECRET: 'a secret',
      NINEFOLD_OIDC_LABEL: 'Company login',
    },
    /** Does at the provider what a browser would, and gives the address that it is then sent back to. */
    async visit(address: string, account: string) {
      const cookies: string[] = [];
      let url = new URL(address);
      while (url.origin === issuer) {
        const form = url.pathname.startsWith('/interaction/') && {
          method: 'POST',
          body: new URLSearchParams({ account }),
        };
        const { headers } = await fetch(url, {
          redirect: 'manual',
          headers: { cookie: cookies.join('; ') },
          ...form,
        });
        cookies.push(...headers.getSetCookie().map((cookie) => cookie.split(';')[0]!));
        url = new URL(headers.get('location')!, url);
      }
      return url;
    },
    stop() {
      server.close().closeAllConnections();
    },
  };
}
