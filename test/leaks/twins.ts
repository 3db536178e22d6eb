import { join } from 'node:path';
import fc from 'fast-check';
import { listen } from '../../src/server/http/listen.ts';
import { webApp } from '../../src/server/http/web-app.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition, startApp } from '../support/app.ts';
import { Client, ok } from '../support/client.ts';
import { databaseEnvironment, scratchFolder, type DatabaseKind } from '../support/databases.ts';

const TABLE_OF_INPUTS = `{ rows: "db.deal.filter(d, d.margin > 3 || d.note == 'beta' || d == self)", columns: { seen: { type: text, initial: note } } }`;

/**
 * A clerk reads their own deals whole, their team's in part, and no others. They read every field on at least some
 * records, because a request that names a field which they never read is refused before it reaches any data.
 */
export const SOURCE = definition(`
entities:
  user:
    fields: { team: integer, pay: decimal }
  client:
    comments: parent == null || has_role('director')
    history: parent == null || has_role('director')
    fields: { name: text, rating: integer, open: boolean, parent: { type: ref, to: client, inverse: branches, tree: true } }
  deal:
    fields:
      name: text
      owner: { type: ref, to: user, initial: me, inverse: deals }
      client: { type: ref, to: client, inverse: deals }
      status: { type: state, values: [open, won] }
      margin: { type: decimal, shown_places: 1 }
      note: text
      due: { type: date, show_when: margin > 500 || owner.pay > 100 }
      tags: { type: choice, values: [a, b, c], multiple: true }
      paper: { type: file, show_when: "rival.name == 'beta' || items.sum(i, i.cost) > 3" }
      rival: { type: ref, to: client }
      deputy: { type: ref, to: user }
      partners: { type: ref, to: client, multiple: true, inverse: partner_in }
  item:
    fields: { deal: { type: ref, to: deal, owned: true, inverse: items }, name: text, cost: decimal }
  vault:
    comments: deal.deputy == me || created_by != me
    fields:
      name: text
      deal: { type: ref, to: deal, inverse: vaults, on_delete: cascade, conversation: { text: name } }
      open: boolean
workflows:
  deal:
    win: { from: open, to: won, inbox: true, show_when: "note != 'beta' || name == 'beta'", do: [{ call: report }] }
    tell:
      inbox: false
      input:
        remark: { type: text, initial: note, show_when: margin > 500 }
        checked: ${TABLE_OF_INPUTS}
      do:
        - { notify: me, record: rival, message: "{rival.name} {rival.rating}" }
        - notify: me
          message: "{name}: {note} {margin} {owner.pay} {client.rating} {items.map(i, i.name).join(',')} {db.deal.sum(d, d.margin)} {partners}"
    ask: { when: "false", message: "{name} {margin} {rival.name} {vaults.size()} {db.deal.size()} {partners.size()}" }
    check:
      input: { checked: ${TABLE_OF_INPUTS} }
      when: input.checked.size() < 0
      message: "{input.checked.size()}"
  vault:
    sweep: { every: '0 0 0 1 1 * 2900', when: "false", do: [{ set: { open: false } }] }
rules:
  deal:
    - { check: name != 'bad', message: "{client.name} {client.rating} {owner.pay} {others.map(o, o.note).join(',')}" }
roles:
  clerk:
    grants:
      - { entity: deal, can: [read, create, update, delete, win, tell, ask, check], where: owner == me }
      - { entity: deal, can: [read, win, tell, ask, check], where: owner.team == me.team, fields: [name, owner, client, status] }
      - { entity: deal, can: [update], where: owner.team == me.team, fields: [name] }
      - { entity: client, can: [read], where: open, except: [rating] }
      - { entity: client, can: [read], where: parent == null }
      - { entity: user, can: [read], where: team == me.team, except: [pay] }
      - { entity: user, can: [read], where: self == me }
      - { entity: vault, can: [read], where: open }
  director:
    grants:
      - { entity: deal, can: [read, create, update, delete, win, tell, ask, check] }
      - { entity: client, can: [read] }
      - { entity: user, can: [read] }
      - { entity: vault, can: [read] }
calls:
  totals:
    returns: { margin: "db.deal.sum(d, d.margin)", notes: "db.deal.map(d, d.note).join(',')", vaults: db.vault.size(), partners: "db.deal.sum(d, d.partners.size())" }
  report: { entity: deal, post: { env: UNSET }, body: { name: name } }
screens:
  deals:
    type: table
    entity: deal
    colors: [{ when: margin > 500, color: red, label: Large }, { when: "note == 'alpha'", color: blue, label: Noted }]
  deal_page:
    type: record
    entity: deal
    sections: { Client: { show_when: client.rating > 100, fields: [client.name] }, More: { show_when: "db.deal.size() > 12", fields: [note] } }
  plan: { type: timeline, entity: deal, from: due, by: rival, color: client, card: [name, note, margin, partners, owner.pay] }
  margins: { type: pivot, entity: deal, rows: [rival, note], columns: "start_of(due, 'month')", avg: margin }
  overview:
    type: dashboard
    filters: { Due: deal.due }
    tiles: [{ entity: deal, sum: margin, group: rival, series: note }, { entity: deal, group: note, where: client.rating != 3 }]
`);

export type Pick = <T>(options: readonly T[]) => T;

export function picker(seed: number): Pick {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  return (options) => options[numbers.pop()! % options.length]!;
}

export const WORDS = ['alpha', 'beta', 'gamma', 'delta'];

export interface Cast {
  /** Ids by entity. Some are of records that the clerk may read, and some not. */
  ids: Record<'user' | 'client' | 'deal' | 'item' | 'vault' | 'file' | 'comment', string[]>;
  own: string[];
  shared: string[];
  hidden: string[];
  closed: string[];
  /** One of the clerk's own deals and one of their team's, both in the trash. */
  trashed: string[];
}

/** Fills one app, and gives two copies of it. */
export async function startTwins(kind: DatabaseKind, environment: Record<string, string>) {
  const original = await startApp('SQLite', SOURCE);
  const { admin } = original;
  const people = [
    await original.person(['clerk'], 'Me'),
    await original.person(['clerk'], 'Mate'),
    await original.person(['clerk'], 'Other'),
  ];
  const ids: Cast['ids'] = {
    user: people.map(({ id }) => id),
    client: [],
    deal: [],
    item: [],
    vault: [],
    file: [],
    comment: [],
  };
  const fixtures: Cast = { ids, own: [], shared: [], hidden: [], closed: [], trashed: [] };
  for (const [index, id] of ids.user.entries()) await admin.update('user', id, { team: index < 2 ? 1 : 2 });
  for (const [index, name] of WORDS.entries())
    ids.client.push(
      (await admin.create('client', { name, open: index % 2 === 0, parent: ids.client.at(-1) })).id,
    );
  fixtures.closed = ids.client.filter((_, index) => index % 2 === 1);
  for (let index = 0; index < 12; index++) {
    const [name, paper] = [
      WORDS[index % 4],
      ok(await admin.post('/files?name=a.txt', `Paper ${index}`), 201),
    ];
    const values = {
      name,
      owner: ids.user[index % 3],
      client: ids.client[index % 4],
      margin: index,
      note: name,
      due: '2026-01-01',
      partners: [ids.client[0], ids.client[2]],
      paper,
      items: [{ name, cost: index }],
    };
    const deal = await admin.create('deal', values);
    [fixtures.own, fixtures.shared, fixtures.hidden][index % 3]!.push(deal.id);
    ids.deal.push(deal.id);
    ids.item.push(deal.items[0].id);
    ids.file.push(paper.id);
    ids.comment.push(ok(await admin.post(`/records/deal/${deal.id}/comments`, { text: name }), 201).id);
    ids.vault.push((await admin.create('vault', { name, deal: deal.id, open: index < 3 })).id);
  }
  for (const owner of ids.user.slice(0, 2)) {
    fixtures.trashed.push((await admin.create('deal', { name: 'alpha', note: 'beta', owner })).id);
    ok(await admin.delete(`/records/deal/${fixtures.trashed.at(-1)}`), 204);
  }
  await admin.run('deal', fixtures.hidden[0]!, 'win');
  const file = join(scratchFolder(), 'original.zip');
  await original.instance.backups.write(file);
  await original.stop();

  async function copy() {
    const instance = await Instance.open(
      scratchFolder(),
      readSettings({ ...databaseEnvironment(kind), ...environment }),
    );
    await instance.backups.restore(file, false);
    const site = webApp(instance);
    const server = await listen(site.fetch, '127.0.0.1', 0);
    return {
      instance,
      routes: site.routes,
      admin: new Client(server.url, admin.headers),
      clerk: new Client(server.url, people[0]!.headers, people[0]!.id),
      stop: () => server.close().then(() => instance.close()),
    };
  }
  return { fixtures, twins: [await copy(), await copy()] as const };
}

export type Twin = Awaited<ReturnType<typeof startTwins>>['twins'][0];

let edits = 0;

/**
 * Changes at random what the clerk may not read. Every record's version and time of change are readable by design, so both twins
 * touch the same readable records, once, at the same moment.
 */
export async function changeWhatIsHidden(
  { instance, admin }: Twin,
  { ids, own, shared, hidden, closed }: Cast,
  pick: Pick,
  { at, side }: { at: Date; side: number },
) {
  const records = await instance.definitions.current();
  const entity = (name: string) => records.app.entities.get(name)!;
  const fresh = () => ++edits + pick([0, 1000, 9_000_000_000]);
  const paper = () =>
    admin.post(`/files?name=${pick(WORDS)}.txt`, pick(WORDS)).then((reply) => ok(reply, 201));
  const secrets = () => ({
    margin: fresh(),
    note: pick([...WORDS, null]),
    due: pick(['2026-01-01', '2027-06-30', null]),
    tags: pick([[], ['a'], ['b', 'c']]),
    rival: pick([...ids.client, null]),
    partners: ids.client.filter(() => pick([true, false])),
  });
  const papers = [await paper(), await paper()];
  await records.write(
    OPERATOR,
    async (writer) => {
      for (const id of ids.user.slice(1)) await writer.update(entity('user'), id, { pay: fresh() });
      await writer.update(entity('user'), ids.user[2]!, {
        name: WORDS[side],
        email: `other${side}@example.com`,
      });
      // The name of this client is readable, but not what it was before.
      for (const name of [`Formerly ${fresh()}`, WORDS[2]])
        await writer.update(entity('client'), ids.client[2]!, { name });
      await writer.update(entity('deal'), shared[0]!, { deputy: ids.user[side + 1] });
      for (const id of ids.client.slice(1))
        await writer.update(entity('client'), id, {
          rating: fresh(),
          ...(closed.includes(id) && { name: pick(WORDS) }),
        });
      // Each twin has other closed clients among the open ones on a deal of the clerk's own, and has had others before.
      for (const [turn, among] of [side === 0 ? [] : closed.toReversed(), closed.slice(side)].entries()) {
        const partners = [ids.client[0], ...among, ids.client[2]];
        await writer.update(entity('deal'), own[0]!, { partners, note: WORDS[1 - turn] });
      }
      for (const id of shared)
        await writer.update(entity('deal'), id, {
          ...secrets(),
          items: WORDS.filter(() => pick([true, false])).map((name) => ({ name })),
        });
      for (const id of hidden)
        await writer.update(entity('deal'), id, {
          ...secrets(),
          name: pick(WORDS),
          client: pick(ids.client),
        });
      for (let count = side + pick([1, 3]); count > 0; count--) {
        const id = await writer.create(entity('deal'), {
          ...secrets(),
          name: pick(WORDS),
          owner: ids.user[2],
          client: pick(ids.client),
        });
        await writer.create(entity('vault'), { name: pick(WORDS), deal: pick(ids.deal) });
        if (count % 2 === 1) await writer.delete(entity('deal'), id);
      }
    },
    { at },
  );
  await admin.update('deal', pick(hidden), { paper: pick(papers) });

  const mention = () => ({ text: `@Me ${fresh()}`, mentions: [ids.user[0]] });
  const comment = async (path: string) =>
    `${path}/comments/${ok(await admin.post(`${path}/comments`, mention()), 201).id}`;
  for (const id of [hidden[0], shared[0]]) await comment(`/records/deal/${id}`);
  await comment(`/records/client/${ids.client[2]}`);
  // What a comment said before it was edited or deleted is hidden from everyone.
  ok(await admin.delete(await comment(`/records/deal/${own[0]}`)), 204);
  ok(await admin.send('PUT', await comment(`/records/deal/${own[0]}`), { ...mention(), text: '@Me alpha' }));
}
