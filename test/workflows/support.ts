import { ok, outcome, type Client, type Reply } from '../support/client.ts';

export const act = (who: Client, entity: string, id: string, action: string, input = {}) =>
  who.post(`/records/${entity}/${id}/actions/${action}`, input);

/** The outcome, and after it what the person is told. */
export const told = (reply: Reply) => `${outcome(reply)}: ${reply.body?.detail}`;

/** One field of each record, oldest first. */
export async function column(who: Client, entity: string, field: string, query = {}) {
  return (await who.list(entity, { limit: 1000, ...query })).map((row) => row[field]);
}

export const itemsAt = async (who: Client, path: string, query = {}) => ok(await who.get(path, query)).items;

/** Oldest first. */
export const noticesOf = async (who: Client) =>
  (await itemsAt(who, '/notices')).map(({ message }) => message).reverse();

export const batch = (who: Client, ...requests: [string, string, object?][]) =>
  who.post('/batch', { requests: requests.map(([method, path, body]) => ({ method, path, body })) });

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 30_000, interval: 50 };
