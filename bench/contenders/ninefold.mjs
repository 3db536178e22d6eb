// The built command, serving a copy of the prepared app.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { dataset } from '../data.mjs';
import { serve } from '../harness.mjs';
import { ask, headersOf, send, textOf } from '../http.mjs';
import { copyOfApp, IDS, sheetRow } from './ninefold-data.mjs';

const tickets = '/api/records/ticket';

export const NINEFOLD_API = {
  tickets,
  ticket: (number) => `${tickets}/${IDS.ticket(number)}`,
  history: (number) => `${tickets}/${IDS.ticket(number)}/history`,
  page: `${tickets}?${new URLSearchParams({ filter: "status == 'open'", sort: 'due', limit: 50, expand: 'customer' })}`,
  search: (term) => `${tickets}?search=${term}`,
  sums: '/api/tiles/overview.1',
  valuesOf: ({ number: _number, owner, customer, ...values }) => ({
    ...values,
    owner: IDS.user(owner),
    customer: IDS.customer(customer),
  }),
  sheetRow,
  recordIn: (answer) => answer,
  itemsIn: ({ items }) => items,
  sumsIn: ({ groups }) => groups.map(({ key, value }) => [key, value]),
  updatesIn: ({ items }) => items.filter(({ kind }) => kind === 'update'),

  async importCsv(url, token, csv) {
    const headers = { ...headersOf({ token }), 'content-type': 'application/octet-stream' };
    const upload = await fetch(`${url}/api/uploads?name=tickets.csv`, { method: 'POST', headers, body: csv });
    const body = { upload: JSON.parse(await textOf(upload)).id };
    const lines = await textOf(await send(url, { method: 'POST', path: '/api/import/ticket', token, body }));
    const last = lines.trim().split('\n').at(-1);
    assert(JSON.parse(last).result?.saved, `The import was not saved: ${last.slice(0, 300)}`);
  },

  count: async (url, token) => (await ask(url, { path: `${tickets}?count=true&limit=1`, token })).total,
};

export async function startNinefold(options) {
  const { folder, env, tokens } = await copyOfApp(options);
  const name = options.postgres ? 'postgres' : 'sqlite';
  const log = join(options.cache, `ninefold-${name}-${options.rows}.log`);
  const contender = {
    name,
    api: NINEFOLD_API,
    data: dataset(options.rows),
    tokens,
    start: async () => Object.assign(contender, await serve(folder, env, log)),
  };
  return contender.start();
}
