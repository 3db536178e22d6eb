// A Directus 11 that is already running.
import { randomUUID } from 'node:crypto';
import { dataset, PEOPLE } from '../data.mjs';
import { ask, headersOf, textOf } from '../http.mjs';
import { prepareDirectus, userId, valuesOf } from './directus-data.mjs';

const tickets = '/items/tickets';

const API = {
  tickets,
  ticket: (number) => `${tickets}/${number}`,
  history: (number) =>
    `/revisions?filter[collection][_eq]=tickets&filter[item][_eq]=${number}&fields=activity.action`,
  page: `${tickets}?limit=50&filter[status][_eq]=open&sort=due&fields=*,customer.name`,
  search: (term) => `${tickets}?filter[title][_icontains]=${term}`,
  sums: `${tickets}?aggregate[sum]=amount&groupBy[]=status`,
  valuesOf,
  sheetRow: valuesOf,
  recordIn: ({ data }) => data,
  itemsIn: ({ data }) => data,
  sumsIn: ({ data }) => data.map(({ status, sum }) => [status, sum.amount]),
  updatesIn: ({ data }) => data.filter(({ activity }) => activity.action === 'update'),

  async importCsv(url, token, csv) {
    const body = new FormData();
    body.set('file', new Blob([csv], { type: 'text/csv' }), 'tickets.csv');
    await textOf(
      await fetch(`${url}/utils/import/tickets`, { method: 'POST', headers: headersOf({ token }), body }),
    );
  },

  count: async (url, token) =>
    Number((await ask(url, { path: `${tickets}?aggregate[count]=*`, token })).data[0].count),
};

export async function joinDirectus({ rows, directus, directusToken, directusDatabase }) {
  const [url, data] = [directus.replace(/\/$/, ''), dataset(rows)];
  const asAdmin = async (method, path, body) =>
    (await ask(url, { method, path, body, token: directusToken }))?.data;
  await prepareDirectus(asAdmin, directusDatabase, data);
  const tokens = { [PEOPLE.admin]: directusToken, [PEOPLE.agent]: randomUUID() };
  await asAdmin('PATCH', `/users/${userId(PEOPLE.agent)}`, { token: tokens[PEOPLE.agent] });
  const { version } = await asAdmin('GET', '/server/info');
  return { name: 'directus', version, url, api: API, data, tokens };
}
