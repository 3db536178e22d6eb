import { expect } from 'vitest';
import type { Client, Reply } from '../support/client.ts';
import { WORDS, type Cast, type Pick } from './twins.ts';

/** Requests that are made alike of both twins. */
export type Ask = (clerk: Client) => Promise<Reply | Reply[]>;

/** Chooses the requests for one route. At least one of them must be answered with data. */
export type Probe = (pick: Pick, fixtures: Cast) => Ask[];

const PATHS = {
  deal: 'name margin note due tags partners rival rival.name client.name client.rating client.parent.name owner.pay owner.name paper'.split(
    ' ',
  ),
  client: ['name', 'rating', 'parent', 'parent.name'],
  user: ['name', 'pay'],
  item: ['name', 'cost', 'deal.note'],
  vault: ['name'],
};

/** Files make no groups. */
const GROUPED = { ...PATHS, deal: PATHS.deal.filter((path) => path !== 'paper') };

/** It fails on the large margins, and so for whoever may read one of them. */
const OVERFLOWING = 'margin * 1000000000000 > 0';

const FILTERS = {
  deal: [
    'margin > 500',
    OVERFLOWING,
    "note == 'alpha'",
    'note == null',
    "'a' in tags",
    'partners.size() > 3',
    "partners.exists(p, p.name != 'alpha' && p.name != 'gamma')",
    'partners.take(2).last().open',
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
    'partner_in.size() > 4',
    'deals.sum(d, d.margin) > 50',
    "descendants(self, 'parent').exists(c, c.name == 'beta')",
  ],
  user: ['pay > 100', 'deals.exists(d, d.margin > 100)'],
  item: ["deal.note == 'beta'", 'cost > 3'],
  vault: ['name != null'],
};

const EXPANSIONS = {
  deal: ['items,rival,owner,partners', 'client.deals,vaults'],
  client: ['deals.items,branches,partner_in'],
  user: ['deals'],
  item: ['deal'],
  vault: ['deal'],
};

type Entity = keyof typeof PATHS;

const ENTITIES = Object.keys(PATHS) as Entity[];

const eachOf = (choices: Record<Entity, string[]>) =>
  ENTITIES.flatMap((entity) => choices[entity].map((choice) => [entity, choice] as const));

const get =
  (path: string, query = {}): Ask =>
  (clerk) =>
    clerk.get(path, query);

const send =
  (method: string, path: string, body?: unknown): Ask =>
  (clerk) =>
    clerk.send(method, path, body);

/** A deal that the clerk reads whole, one that they read in part, and one that they may not read. */
const deals = (pick: Pick, { own, shared, hidden }: Cast) => [pick(own), pick(shared), pick(hidden)];

const onDeals =
  (ask: (path: string, pick: Pick, fixtures: Cast) => Ask | Ask[]): Probe =>
  (pick, fixtures) =>
    deals(pick, fixtures).flatMap((id) => ask(`/records/deal/${id}`, pick, fixtures));

/** The first records of each entity, among which are readable and hidden ones. */
const onRecords =
  (ask: (path: string, entity: Entity, pick: Pick) => Ask): Probe =>
  (pick, { ids }) =>
    ENTITIES.flatMap((entity) =>
      ids[entity].slice(0, 3).map((id) => ask(`/records/${entity}/${id}`, entity, pick)),
    );

const values = (pick: Pick, { ids }: Cast) => [
  { name: 'delta' },
  { partners: [ids.client[2]] },
  { partners: [ids.client[1]] },
  { name: 'bad', client: pick(ids.client) },
  pick([
    { note: pick(WORDS) },
    { rival: pick(ids.client) },
    { paper: pick(ids.file) },
    { items: [{ id: pick(ids.item) }] },
  ]),
];

function listing(entity: Entity, query: object): Ask {
  const whole = { ...query, titles: true, limit: 3, count: true };
  return async (clerk) => {
    const first = await clerk.get(`/records/${entity}`, whole);
    const after = first.body.next;
    return after ? [first, await clerk.get(`/records/${entity}`, { ...whole, after })] : first;
  };
}

function importing(path: string, options: object[]): Probe {
  // Clients of the first two names are open and closed. The notes are those of deals of every kind.
  const text = `name,client,note\n${WORDS.map((word, index) => `${word},${WORDS[index % 2]},${word}\n`).join('')}bad,alpha,\n`;
  return () =>
    options.map((more) => async (clerk) => {
      const { id: upload } = (await clerk.post('/uploads?name=deals.csv', text)).body;
      const reply = await clerk.post(path, { upload, ...more });
      await clerk.delete(`/uploads/${upload}`);
      return reply;
    });
}

/** Calls every tool that the clerk is offered, so a new tool without arguments here fails. */
const callingTools: Probe = (pick, fixtures) =>
  deals(pick, fixtures).map((id) => {
    const [entity, record] = ['deal', { entity: 'deal', id }];
    const given = {
      describe_app: {},
      describe_entity: { entity },
      list_records: { entity, filter: pick(FILTERS.deal), sort: [pick(PATHS.deal)], count: true },
      get_record: { ...record, expand: [pick(EXPANSIONS.deal)], titles: true },
      get_history: record,
      get_permissions: record,
      get_action_defaults: { ...record, action: 'tell' },
      aggregate_records: { entity, filter: pick(FILTERS.deal), group: [pick(PATHS.deal)] },
      run_query: { name: 'totals' },
      create_record: { entity, values: { name: 'delta' }, dry_run: true },
      update_record: { ...record, values: { name: 'delta' }, dry_run: true },
      run_action: { ...record, action: 'win', dry_run: true },
      delete_record: { ...record, dry_run: true },
      restore_record: { entity, id: fixtures.trashed[0], dry_run: true },
    };
    return async (clerk) => {
      const call = (method: string, params = {}) =>
        clerk.post(
          '/mcp',
          { jsonrpc: '2.0', id: 1, method, params },
          { accept: 'application/json, text/event-stream' },
        );
      const replies = [];
      for (const { name } of (await call('tools/list')).body.result.tools) {
        expect(given).toHaveProperty(name);
        replies.push(await call('tools/call', { name, arguments: given[name] }));
        // A tool's refusal comes with status 200.
        const { isError, structuredContent } = replies.at(-1)!.body.result;
        expect(structuredContent.code, name).not.toBe('INTERNAL');
        if (fixtures.own.includes(id) && given[name].filter !== OVERFLOWING)
          expect(isError, `${name}: ${structuredContent.detail}`).toBeFalsy();
      }
      return replies;
    };
  });

/** Writes a comment that names everyone, does something with it, and takes it away again. */
function commenting(then: (path: string, body: object) => Ask[]): Probe {
  return onDeals((deal, _, { ids }) => async (clerk) => {
    const body = { text: `@Mate @${WORDS.join(' @')}`, mentions: ids.user };
    const posted = await clerk.post(`${deal}/comments`, body);
    const path = `${deal}/comments/${posted.body.id ?? ids.comment[ids.deal.findIndex((id) => deal.endsWith(id))]}`;
    const replies = [];
    for (const ask of then(path, body)) replies.push(await ask(clerk));
    if (posted.status === 201) await clerk.delete(path);
    return replies.length > 0 ? replies.flat() : posted;
  });
}

/** Each of these must tell the twins apart for someone who may read everything, or it could never find a leak. */
export const REVEALING: Record<string, Probe> = {
  'GET /records/:entity': (pick, { ids }) => [
    ...eachOf(FILTERS).map(([entity, filter]) =>
      listing(entity, { filter, expand: pick(EXPANSIONS[entity]) }),
    ),
    ...eachOf(PATHS).map(([entity, path]) =>
      listing(entity, { sort: pick(['', '-']) + path, filter: pick(['', ...FILTERS[entity]]) }),
    ),
    ...ENTITIES.map((entity) => listing(entity, { search: pick(WORDS) })),
    listing('deal', { colors: 'deals', fields: 'id' }),
    listing('client', { outline: true, sort: 'rating', folded: pick(ids.client) }),
    ...ids.deal.slice(0, 3).map((record) => listing('client', { for: 'deal.client', record })),
  ],
  'GET /records/:entity/:id': onRecords((path, entity, pick) =>
    get(path, { titles: true, expand: pick(EXPANSIONS[entity]) }),
  ),
  'GET /records/:entity/:id/history': onRecords((path) => get(`${path}/history`)),
  'GET /records/:entity/:id/permissions': onDeals((path) => get(`${path}/permissions`)),
  'GET /hidden/:entity': (pick, { ids }) => [
    ...ids.deal.flatMap((record) => [
      get('/hidden/deal', { record, sections: true }),
      get('/hidden/deal', { record, action: 'tell' }),
    ]),
    ...ids.client.map((client) => {
      const typed = { client, rival: client, owner: pick(ids.user), items: [{ id: pick(ids.item) }] };
      return get('/hidden/deal', { sections: true, with: JSON.stringify(typed) });
    }),
  ],
  'GET /records/:entity/:id/comments': onRecords((path) => get(`${path}/comments`)),
  'GET /records/:entity/:id/comments/readers': onRecords((path) => get(`${path}/comments/readers`)),
  'GET /aggregate/:entity': (pick) =>
    eachOf(PATHS).map(([entity, group]) =>
      get(`/aggregate/${entity}`, {
        group,
        filter: pick(['', ...FILTERS[entity]]),
        ...(entity === 'deal' && { sum: 'margin,owner.pay', max: 'note,client.rating' }),
      }),
    ),
  'GET /pivot/:entity': (pick) => [
    ...eachOf(GROUPED).map(([entity, rows]) =>
      get(`/pivot/${entity}`, {
        rows,
        columns: pick(GROUPED[entity]),
        filter: pick(['', ...FILTERS[entity]]),
        ...(entity === 'deal' && pick([{ avg: 'margin' }, { sum: 'owner.pay' }, { max: 'note' }])),
      }),
    ),
    ...['margins', 'overview.1', '["margins",[1,""]]', `["",["note","${pick(WORDS)}"]]`].map((screen) =>
      get('/pivot/deal', { screen }),
    ),
  ],
  'GET /pivot/:entity/export': () => [get('/pivot/deal/export', { screen: 'margins' })],
  'GET /export/:entity': (pick) =>
    ENTITIES.map((entity) =>
      get(`/export/${entity}`, { sort: pick(PATHS[entity]), format: pick(['csv', 'json']) }),
    ),
  'GET /trash/:entity': (pick) => ['', pick(WORDS)].map((search) => get('/trash/deal', { search })),
  'GET /defaults/:entity': (pick, fixtures) => [
    get('/defaults/deal'),
    ...deals(pick, fixtures).map((record) => get('/defaults/deal', { action: 'tell', record })),
  ],
  'GET /search': () => WORDS.map((search) => get('/search', { search, details: true })),
  'GET /tiles/:name': () => [
    get('/tiles/overview.1'),
    get('/tiles/overview.2'),
    get('/tiles/overview.1', { filter: 'client.rating > 2' }),
    get(`/tiles/${encodeURIComponent('{"entity":"deal","sum":"margin"}')}`),
  ],
  'GET /feeds/:secret/calendar.ics': () => [
    async (clerk) => {
      const { body } = await clerk.post('/feeds', { screen: 'plan' });
      const reply = await clerk.get(body.path.slice('/api'.length));
      // The twins differ by chance in their port, and in the second at which they answer.
      const text = reply.text
        .replaceAll('\r\n\t', '')
        .replaceAll(clerk.url, '')
        .replace(/DTSTAMP.*/g, '');
      return { ...reply, text };
    },
  ],
  'GET /calls/:name': () => [get('/calls/totals')],
  'GET /inbox': () => [get('/inbox')],
  'GET /notices': (pick, fixtures) => {
    const ids = deals(pick, fixtures);
    return [
      async (clerk) => {
        for (const id of ids) await clerk.post(`/records/deal/${id}/actions/tell`, { remark: 'alpha' });
        return clerk.get('/notices', { limit: 1000 });
      },
      get('/notices', { limit: 2 }),
    ];
  },
  'POST /mcp': callingTools,
  'POST /records/:entity': (pick, fixtures) =>
    values(pick, fixtures).map((body) => send('POST', '/records/deal?dry_run=true', body)),
  'PATCH /records/:entity/:id': onDeals((path, pick, fixtures) =>
    values(pick, fixtures).map((body) => send('PATCH', `${path}?dry_run=true&expand=client,owner`, body)),
  ),
  'POST /records/:entity/:id/restore': (_, { trashed }) =>
    trashed.map((id) => send('POST', `/records/deal/${id}/restore?dry_run=true&expand=owner`)),
  'POST /records/:entity/:id/actions/:action': onDeals((path) =>
    ['ask', 'check', 'win?dry_run=true'].map((action) => send('POST', `${path}/actions/${action}`)),
  ),
  'POST /batch': onDeals((path, pick, fixtures) =>
    values(pick, fixtures).map((body) =>
      send('POST', '/batch?dry_run=true', { requests: [{ method: 'PATCH', path, body }] }),
    ),
  ),
  'POST /records/:entity/:id/comments': commenting(() => []),
  'PUT /records/:entity/:id/comments/:comment': commenting((path, body) => [send('PUT', path, body)]),
  'POST /import/:entity': importing(
    '/import/deal',
    [undefined, 'note', 'name'].map((match) => ({ match, dry_run: true })),
  ),
};

/** These answer with data too, but with none that differs between the twins for anyone. */
export const SUCCEEDING: Record<string, Probe> = {
  'GET /actions/:entity': (_, { own, shared, hidden }) => [
    get('/actions/deal', { ids: [...own, ...shared, ...hidden].join(), each: true }),
    async (clerk) => {
      const ask = (ids: string[]) => clerk.get('/actions/deal', { ids: ids.join() });
      const replies = await Promise.all([own, shared, hidden].map(ask));
      expect(replies.map(({ body }) => body.actions.includes('tell'))).toEqual([true, true, false]);
      return replies;
    },
  ],
  'GET /files/:id': (_, { ids }) => [
    async (clerk) => {
      const replies = await Promise.all(ids.file.slice(0, 3).map((id) => clerk.get(`/files/${id}`)));
      // A file never changes, so the twins cannot differ in one. Only the first is on a deal that the clerk reads whole.
      expect(replies.map(({ status }) => status)).toEqual([200, 404, 404]);
      return replies;
    },
  ],
  'DELETE /records/:entity/:id': onDeals((path) => send('DELETE', `${path}?dry_run=true`)),
  'DELETE /records/:entity/:id/comments/:comment': commenting((path) => [send('DELETE', path)]),
  'POST /import/:entity/preview': importing('/import/deal/preview', [{}]),
};
