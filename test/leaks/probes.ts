import { expect } from 'vitest';
import type { Client, Reply } from '../support/client.ts';
import { WORDS, type Cast, type Pick } from './twins.ts';

/** Chooses a request at random, which is then made of both twins. */
export type Probe = (pick: Pick, cast: Cast) => (clerk: Client) => Promise<Reply | Reply[]>;

const PATHS = {
  deal: 'name margin note due tags rival rival.name client.name client.rating client.parent.name owner.pay owner.name paper'.split(
    ' ',
  ),
  client: ['name', 'rating', 'parent', 'parent.name'],
  user: ['name', 'pay'],
  item: ['name', 'cost', 'deal.note'],
  vault: ['name'],
};

const FILTERS = {
  deal: [
    'margin > 500',
    'margin * 1000000000000 > 0',
    "note == 'alpha'",
    'note == null',
    "'a' in tags",
    'due < today',
    "rival.name == 'beta'",
    "client.name.contains('a') && client.rating > 9",
    'owner.pay > 100',
    'items.size() > 1',
    "vaults.exists(v, v.name == 'beta')",
    'others.exists(o, o.note == note)',
    'db.deal.size() > 9',
    "ancestors(client, 'parent').size() > 0",
  ],
  client: [
    'rating > 100',
    'deals.size() > 2',
    'deals.sum(d, d.margin) > 50',
    "descendants(self, 'parent').exists(c, c.name == 'beta')",
  ],
  user: ['pay > 100', 'deals.exists(d, d.margin > 100)'],
  item: ["deal.note == 'beta'", 'cost > 3'],
  vault: ['name != null'],
};

const EXPANSIONS = {
  deal: ['items,rival,owner', 'client.deals,vaults'],
  client: ['deals.items,branches'],
  user: ['deals'],
  item: ['deal'],
  vault: ['deal'],
};
const ENTITIES = ['deal', 'deal', 'deal', 'client', 'user', 'item', 'vault'] as const;

type Entity = (typeof ENTITIES)[number];

const criteria = (pick: Pick, entity: Entity) => ({
  filter: pick(['', ...FILTERS[entity]]),
  search: pick(['', '', ...WORDS]),
});
const sorted = (pick: Pick, entity: Entity) => ({
  ...criteria(pick, entity),
  sort: pick(['', '-']) + pick(PATHS[entity]),
});
const shape = (pick: Pick, entity: Entity) => ({ titles: true, expand: pick(['', ...EXPANSIONS[entity]]) });

function getting(
  choose: (
    pick: Pick,
    entity: Entity,
    id: string,
    cast: Cast,
  ) => [path: string, query?: Record<string, string | boolean>],
): Probe {
  return (pick, cast) => {
    const entity = pick(ENTITIES);
    const request = choose(pick, entity, pick(cast.ids[entity]), cast);
    return (clerk) => clerk.get(...request);
  };
}

function sending(
  method: string,
  choose: (pick: Pick, deal: string, cast: Cast) => [path: string, body?: unknown],
): Probe {
  return (pick, cast) => {
    const [path, body] = choose(pick, `/records/deal/${pick(cast.ids.deal)}`, cast);
    return (clerk) => clerk.send(method, path, body);
  };
}

const values = (pick: Pick, { ids }: Cast) =>
  pick([
    { name: 'bad', client: pick(ids.client) },
    { note: pick(WORDS) },
    { rival: pick(ids.client) },
    { paper: pick(ids.file) },
    { items: [{ id: pick(ids.item) }] },
  ]);

function importing(path: string): Probe {
  return (pick) => {
    const text = `name,client,note\n${pick(['bad', ...WORDS])},${pick(WORDS)},${pick(WORDS)}\n`;
    const match = pick([undefined, 'note', 'name']);
    return async (clerk) => {
      const { id: upload } = (await clerk.post('/uploads?name=deals.csv', text)).body;
      const reply = await clerk.post(path, {
        upload,
        ...(!path.endsWith('preview') && { match, dry_run: true }),
      });
      return [reply, await clerk.delete(`/uploads/${upload}`)];
    };
  };
}

/** Calls every tool that the clerk is offered, so a new tool without arguments here fails. */
const callingTools: Probe = (pick, cast) => {
  const entity = pick(ENTITIES);
  const record = { entity, id: pick(cast.ids[entity]) };
  const deal = { entity: 'deal', id: pick(cast.ids.deal), dry_run: true };
  const given = {
    describe_app: {},
    describe_entity: { entity },
    list_records: { entity, ...criteria(pick, entity), sort: [pick(PATHS[entity])], count: true },
    get_record: { ...record, expand: [pick(EXPANSIONS[entity])], titles: true },
    get_history: record,
    get_permissions: record,
    aggregate_records: { entity, ...criteria(pick, entity), group: [pick(PATHS[entity])] },
    run_query: { name: 'totals' },
    create_record: { entity: 'deal', values: values(pick, cast), dry_run: true },
    update_record: { ...deal, values: values(pick, cast) },
    run_action: { ...deal, action: pick(['ask', 'win']) },
    delete_record: deal,
    restore_record: deal,
  };
  return async (clerk) => {
    const send = (method: string, params = {}) =>
      clerk.post(
        '/mcp',
        { jsonrpc: '2.0', id: 1, method, params },
        { accept: 'application/json, text/event-stream' },
      );
    const replies = [await send('tools/list')];
    for (const { name } of replies[0]!.body.result.tools) {
      replies.push(await send('tools/call', { name, arguments: given[name] }));
      expect(name in given && replies.at(-1)!.body.result.structuredContent.code !== 'INTERNAL', name).toBe(
        true,
      );
    }
    return replies;
  };
};

const plain = (method: string, path: string, body?: unknown): Probe => sending(method, () => [path, body]);
const VIEW = { entity: 'deal', name: 'View', query: '' };

/** For every route. Those that take no choices are asked once a round. */
export const VARIED: Record<string, Probe> = {
  'GET /records/:entity': (pick, cast) => {
    const entity = pick(ENTITIES);
    const choosing = entity === 'client' &&
      pick([true, false]) && { for: 'deal.client', record: pick(cast.ids.deal) };
    const query = { ...sorted(pick, entity), ...shape(pick, entity), ...choosing, limit: 3, count: true };
    return async (clerk) => {
      const first = await clerk.get(`/records/${entity}`, query);
      return [first, await clerk.get(`/records/${entity}`, { ...query, after: first.body.next ?? '' })];
    };
  },
  'GET /records/:entity/:id': getting((pick, entity, id) => [
    `/records/${entity}/${id}`,
    shape(pick, entity),
  ]),
  'GET /records/:entity/:id/history': getting((_, entity, id) => [`/records/${entity}/${id}/history`]),
  'GET /records/:entity/:id/permissions': getting((_, entity, id) => [
    `/records/${entity}/${id}/permissions`,
  ]),
  'GET /records/:entity/:id/comments': getting((_, entity, id) => [`/records/${entity}/${id}/comments`]),
  'GET /aggregate/:entity': getting((pick, entity) => [
    `/aggregate/${entity}`,
    {
      ...criteria(pick, entity),
      group: pick(PATHS[entity]),
      ...(entity === 'deal' && { sum: 'margin,owner.pay', max: 'note,client.rating' }),
    },
  ]),
  'GET /export/:entity': getting((pick, entity) => [
    `/export/${entity}`,
    { ...sorted(pick, entity), format: pick(['csv', 'json']) },
  ]),
  'GET /trash/:entity': getting((pick, entity) => [`/trash/${entity}`, { search: pick(['', ...WORDS]) }]),
  'POST /mcp': callingTools,
  'GET /search': getting((pick) => ['/search', { search: pick(WORDS) }]),
  'GET /tiles/:name': getting((pick) => [`/tiles/overview.${pick([1, 2])}`]),
  'GET /files/:id': getting((pick, _entity, _id, { ids }) => [`/files/${pick(ids.file)}`]),
  'POST /records/:entity': sending('POST', (pick, _, cast) => [
    '/records/deal?dry_run=true',
    values(pick, cast),
  ]),
  'PATCH /records/:entity/:id': sending('PATCH', (pick, deal, cast) => [
    `${deal}?dry_run=true`,
    values(pick, cast),
  ]),
  'DELETE /records/:entity/:id': sending('DELETE', (_, deal) => [`${deal}?dry_run=true`]),
  'POST /records/:entity/:id/restore': sending('POST', (_, deal) => [`${deal}/restore?dry_run=true`]),
  'POST /records/:entity/:id/actions/:action': sending('POST', (pick, deal) => [
    `${deal}/actions/${pick(['ask', 'win?dry_run=true'])}`,
  ]),
  'POST /batch': sending('POST', (pick, path, cast) => [
    '/batch?dry_run=true',
    { requests: [{ method: 'PATCH', path, body: values(pick, cast) }] },
  ]),
  'PUT /records/:entity/:id/comments/:comment': sending('PUT', (pick, deal, { ids }) => [
    `${deal}/comments/${pick(ids.comment)}`,
    { text: 'x' },
  ]),
  'DELETE /records/:entity/:id/comments/:comment': sending('DELETE', (pick, deal, { ids }) => [
    `${deal}/comments/${pick(ids.comment)}`,
  ]),
};

export const ONCE: Record<string, Probe> = {
  'POST /records/:entity/:id/comments': sending('POST', (_, deal, { ids }) => [
    `${deal}/comments`,
    { text: `@${WORDS.join(' @')}`, mentions: ids.user },
  ]),
  'GET /notices': (pick, { shared }) => {
    const id = pick(shared);
    return async (clerk) => [
      await clerk.post(`/records/deal/${id}/actions/win`),
      await clerk.get('/notices'),
    ];
  },
  'POST /import/:entity/preview': importing('/import/deal/preview'),
  'POST /import/:entity': importing('/import/deal'),
  'POST /uploads': plain('POST', '/uploads?name=a.csv', 'a\n1\n'),
  'POST /files': plain('POST', '/files?name=a.txt', 'a'),
  'POST /views': plain('POST', '/views', VIEW),
  'PUT /views/:id': plain('PUT', '/views/none', VIEW),
  'GET /views': plain('GET', '/views?entity=deal'),
  'GET /records/:entity/:id/why': sending('GET', (_, deal) => [`${deal}/why?user=public`]),
  'GET /calls/:name': plain('GET', '/calls/totals'),
  'GET /defaults/:entity': plain('GET', '/defaults/deal'),
  'POST /auth/sign-in': plain('POST', '/auth/sign-in', {
    email: 'other@example.com',
    password: 'not the password',
  }),
  'POST /auth/forgotten-password': plain('POST', '/auth/forgotten-password', { email: 'other@example.com' }),
  ...Object.fromEntries(
    [
      'GET /auth/users/:id',
      'POST /auth/users/:id/link',
      'DELETE /auth/users/:id/second-factor',
      'DELETE /auth/users/:id/provider-link',
    ].map((route) => {
      const [method, path] = route.split(' ') as [string, string];
      return [route, sending(method, (pick, _, { ids }) => [path.replace(':id', pick(ids.user))])];
    }),
  ),
  'PUT /auth/users/:id/password': sending('PUT', (pick, _, { ids }) => [
    `/auth/users/${pick(ids.user)}/password`,
    { password: 'long enough to be one' },
  ]),
  ...Object.fromEntries(
    [
      'GET /health',
      'GET /app',
      'GET /openapi.json',
      'GET /inbox',
      'POST /notices/read',
      'DELETE /views/:id',
      'DELETE /uploads/:id',
      'POST /auth/sign-out',
      'POST /auth/first-admin',
      'POST /auth/check-link',
      'POST /auth/use-link',
      'GET /auth/oidc',
      'GET /auth/oidc/callback',
      'POST /auth/second-step',
      'GET /auth/account',
      'PUT /auth/password',
      'POST /auth/second-factor',
      'POST /auth/second-factor/confirm',
      'POST /auth/second-factor/recovery-codes',
      'POST /auth/second-factor/remove',
      'GET /auth/sign-ins',
      'DELETE /auth/sign-ins',
      'DELETE /auth/sign-ins/:id',
      'GET /auth/tokens',
      'POST /auth/tokens',
      'DELETE /auth/tokens/:id',
      // For admins alone.
      'GET /deliveries',
      'POST /deliveries/:id/retry',
      'GET /webhooks',
      'GET /timers',
      'POST /timers/:name/run',
      'GET /timer-runs',
      'GET /definition',
      'POST /definition/plan',
      'POST /definition/apply',
      'GET /definition/revisions',
      'GET /definition/revisions/:number',
      'GET /handbook',
      'GET /access-log',
      'GET /viewings',
      'POST /viewings',
      'DELETE /viewings/current',
    ].map((route) => [route, plain(route.split(' ')[0]!, route.split(' ')[1]!.replaceAll(':', ''))]),
  ),
};
