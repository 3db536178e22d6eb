/* The routes that give the clerk no records. Each is still asked, so that none can be added without a thought. */
import { upload } from '../import-export/support.ts';
import { ok, type Client, type Reply } from '../support/client.ts';
import type { Probe } from './probes.ts';
import type { Cast } from './twins.ts';

const VIEW = { entity: 'deal', name: 'View', query: '' };

function plain(route: string, body?: unknown, query = ''): Record<string, Probe> {
  const [method, path] = route.split(' ') as [string, string];
  return { [route]: () => [(clerk) => clerk.send(method, path + query, body)] };
}

/** Makes something, and then asks the route about it. */
function onNew(route: string, body: unknown, query = ''): Record<string, Probe> {
  const [method, path] = route.replace('/:id', '').split(' ') as [string, string];
  const ask = async (clerk: Client) => {
    const { id } = ok(await clerk.post(path + query, body), 201);
    return clerk.send(method, `${path}/${id}`, method === 'PUT' ? body : undefined);
  };
  return { [route]: () => [ask] };
}

/** The hidden user has one of these addresses in each twin. */
const ADDRESSES = ['other0@example.com', 'other1@example.com'];

/** These must succeed. */
export const OWN_AFFAIRS: Record<string, Probe> = {
  ...plain('GET /health'),
  ...plain('GET /app'),
  ...plain('GET /openapi.json'),
  ...plain('POST /notices/read', { ids: [] }),
  ...plain('POST /files', 'a', '?name=a.txt'),
  ...plain('POST /uploads', 'a\n1\n', '?name=a.csv'),
  ...onNew('DELETE /uploads/:id', 'a\n1\n', '?name=a.csv'),
  ...plain('POST /views', VIEW),
  ...plain('GET /views', undefined, '?entity=deal'),
  ...onNew('PUT /views/:id', VIEW),
  ...onNew('DELETE /views/:id', VIEW),
  ...plain('POST /feeds', { screen: 'plan' }),
  ...plain('GET /feeds'),
  ...onNew('DELETE /feeds/:id', { screen: 'plan' }),
  ...plain('GET /preferences/language'),
  ...plain('PUT /preferences/language', { language: null }),
  ...plain('GET /auth/account'),
  ...plain('POST /auth/tokens', { name: 'Script' }),
  ...plain('GET /auth/tokens'),
  ...onNew('DELETE /auth/tokens/:id', { name: 'Script' }),
  ...plain('GET /auth/sign-ins'),
  ...plain('DELETE /auth/sign-ins'),
  ...plain('POST /auth/sign-out'),
  ...plain('DELETE /viewings/current'),
  'POST /auth/forgotten-password': () => [
    (clerk) => clerk.post('/auth/forgotten-password', { email: ADDRESSES[0] }),
  ],
};

/** These take a secret that the clerk does not have. The refusal must be about that, and not about the request's form. */
export const WRONG_SECRETS: Record<string, { body?: object; outcome: string }> = {
  'POST /auth/sign-in': {
    body: { email: ADDRESSES[0], password: 'not the password' },
    outcome: '401 UNAUTHENTICATED',
  },
  'POST /auth/second-step': { body: { token: 'none', code: '000000' }, outcome: '403 FORBIDDEN' },
  'POST /auth/first-admin': {
    body: { token: 'none', name: 'Me', email: ADDRESSES[0], password: 'long enough to be one' },
    outcome: '403 FORBIDDEN',
  },
  'POST /auth/check-link': { body: { token: 'none' }, outcome: '403 FORBIDDEN' },
  'POST /auth/use-link': {
    body: { token: 'none', password: 'long enough to be one' },
    outcome: '403 FORBIDDEN',
  },
  'PUT /auth/password': {
    body: { current: 'none', password: 'long enough to be one' },
    outcome: '422 BAD_VALUE@current',
  },
  'POST /auth/second-factor': { body: { current: 'none' }, outcome: '422 BAD_VALUE@current' },
  'POST /auth/second-factor/confirm': { body: { code: '000000' }, outcome: '409 WRONG_STATE' },
  'POST /auth/second-factor/recovery-codes': { body: { code: '000000' }, outcome: '409 WRONG_STATE' },
  'POST /auth/second-factor/remove': { body: { code: '000000' }, outcome: '409 WRONG_STATE' },
  'DELETE /auth/sign-ins/:id': { outcome: '404 NOT_FOUND' },
  'GET /auth/oidc': { outcome: '404 NOT_FOUND' },
  'GET /auth/oidc/callback': { outcome: '404 NOT_FOUND' },
};

/** For each route of the admins, a request that succeeds for an admin, so that only the clerk's role refuses it. */
export async function adminRequests(admin: Client, { ids, hidden }: Cast, token: string) {
  const { source, digest } = ok(await admin.get('/definition'));
  const edit = { source: `${source}# A remark\n` };
  const approved = ok(await admin.post('/definition/plan', edit));
  const proposal = { ...edit, summary: 'A remark', revision: approved.revision };
  const proposed = { id: ok(await admin.post('/definition/proposals', proposal), 201).id };
  const [delivery] = ok(await admin.get('/deliveries')).items;
  const tables = { uploads: [await upload(admin, 'rooms.csv', 'Name\nHall\n')], existing: ['deal', 'user'] };
  const user = ids.user[2]!;
  const ofUser = (route: string, body?: object) => ({ route, names: { id: user, token }, body });
  const requests: {
    route: string;
    names?: Record<string, string>;
    query?: string;
    body?: object;
    answer?: RegExp;
  }[] = [
    {
      route: 'GET /records/:entity/:id/why',
      names: { entity: 'deal', id: hidden[0]! },
      query: `?user=${user}`,
    },
    ofUser('GET /auth/users/:id'),
    ofUser('GET /auth/users/:id/sign-ins'),
    ofUser('DELETE /auth/users/:id/sign-ins'),
    ofUser('GET /auth/users/:id/tokens'),
    ofUser('DELETE /auth/users/:id/tokens/:token'),
    ofUser('DELETE /auth/users/:id/tokens'),
    ofUser('POST /auth/users/:id/link'),
    ofUser('PUT /auth/users/:id/password', { password: 'long enough to be one' }),
    // This user has neither, which only an admin is told.
    { ...ofUser('DELETE /auth/users/:id/second-factor'), answer: /^404/ },
    { ...ofUser('DELETE /auth/users/:id/provider-link'), answer: /^404/ },
    { route: 'GET /deliveries' },
    { route: 'POST /deliveries/:id/retry', names: { id: delivery.id } },
    { route: 'GET /webhooks' },
    { route: 'GET /timers' },
    { route: 'POST /timers/:name/run', names: { name: 'vault.sweep' } },
    { route: 'GET /timer-runs' },
    { route: 'GET /handbook' },
    { route: 'GET /access-log' },
    { route: 'GET /viewings' },
    { route: 'POST /viewings', body: { user } },
    { route: 'POST /tables/proposal', body: tables },
    // This change lacks the table, which only an admin is told, within the stream.
    { route: 'POST /tables', body: { ...tables, change: { ...edit, digest, approved } } },
    { route: 'PUT /definition/draft', body: { text: edit.source, base: { source, digest } } },
    { route: 'GET /definition/draft' },
    { route: 'DELETE /definition/draft' },
    { route: 'GET /definition' },
    { route: 'GET /definition/revisions' },
    { route: 'GET /definition/revisions/:number', names: { number: '1' } },
    { route: 'POST /definition/check', body: edit },
    { route: 'POST /definition/proposals', body: proposal },
    { route: 'GET /definition/proposals' },
    { route: 'GET /definition/proposals/:id', names: proposed },
    // Both callers send tokens, with which nobody applies a proposal.
    {
      route: 'POST /definition/proposals/:id/apply',
      names: proposed,
      body: { ...edit, digest, approved },
      answer: /^403/,
    },
    { route: 'DELETE /definition/proposals/:id', names: proposed },
    { route: 'POST /definition/plan', body: edit },
    { route: 'POST /definition/preview', body: { ...edit, entity: 'user', values: ['email'] } },
    { route: 'POST /definition/apply', body: { ...edit, digest, approved } },
  ];
  return requests.map(({ route, names = {}, query = '', body, answer = /^20\d$/ }) => {
    const [method, path] = route.replace(/:(\w+)/g, (_, name) => names[name]!).split(' ') as [string, string];
    return { route, answer, ask: (who: Client): Promise<Reply> => who.send(method, path + query, body) };
  });
}
