/* The clerk is given more for a while, and uses it. Whatever the server remembers of that must go with the access. */
import { load } from '../support/app.ts';
import { Client, ok } from '../support/client.ts';
import type { Ask } from './probes.ts';
import { SOURCE, type Cast, type Twin } from './twins.ts';

/** Gives the clerk the deals of others to read whole, or takes that back. */
export type AccessChange = (twin: Twin, fixtures: Cast, isWider: boolean) => Promise<unknown>;

const WIDER_GRANTS = SOURCE.replace(
  'win, tell, ask, check], where: owner == me }',
  'win, tell, ask, check] }',
);

export const ACCESS_CHANGES = {
  'a role': ({ admin, clerk }, _, isWider) =>
    admin.update('user', clerk.id, { roles: isWider ? ['clerk', 'director'] : ['clerk'] }),
  async 'the records'({ admin, clerk }, { ids, shared, hidden }, isWider) {
    await admin.update('deal', shared[0]!, { owner: isWider ? clerk.id : ids.user[1] });
    await admin.update('deal', hidden[0]!, { owner: isWider ? clerk.id : ids.user[2] });
  },
  'the definition': ({ instance }, _, isWider) =>
    instance.changes.apply(load(isWider ? WIDER_GRANTS : SOURCE)),
} satisfies Record<string, AccessChange>;

let keys = 0;

/** Writes that leave stored replies and notices behind. Each can be repeated under its Idempotency-Key. */
export function keyedWrites({ shared, hidden }: Cast): Ask[] {
  const keyed = (method: string, path: string, body: object): Ask => {
    const headers = { 'idempotency-key': `key ${++keys}` };
    return (clerk) => new Client(clerk.url, { ...clerk.headers, ...headers }).send(method, path, body);
  };
  return [shared[0], hidden[0]].flatMap((id) => {
    const path = `/records/deal/${id}`;
    return [
      keyed('POST', `${path}/actions/tell?expand=client,owner,vaults&titles=true`, { remark: 'alpha' }),
      keyed('POST', '/batch', { requests: [{ method: 'PATCH', path, body: {} }] }),
      keyed('POST', `${path}/comments`, { text: 'alpha' }),
    ];
  });
}

/** Mentions the clerk, with other texts and more often in the second twin. */
export async function mentionClerk({ admin, clerk }: Twin, { shared, hidden }: Cast, side: number) {
  for (const id of [shared[0], hidden[0], ...shared.slice(0, side)]) {
    const body = { text: `@Me on side ${side}`, mentions: [clerk.id] };
    const { unreached } = ok(await admin.post(`/records/deal/${id}/comments`, body), 201);
    if (unreached.length > 0) throw new Error('The clerk was not told of the mention.');
  }
}
