// Cases in which the grants and locks alone would say Yes to a write that is refused, or No to one that is not.
import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  vault: { fields: { name: text } }
  room: { fields: { name: text, open: boolean, keeper: { type: ref, to: user } } }
  desk: { fields: { name: text, free: boolean } }
  job:
    fields:
      name: text
      owner: { type: ref, to: user, required: true }
      vault: { type: ref, to: vault }
      old_vault: { type: ref, to: vault }
      room: { type: ref, to: room }
      desk: { type: ref, to: desk, where: it.free }
      any_desk: { type: ref, to: desk }
      size: { type: choice, required: true, values: [small, large] }
      urgent: { type: boolean, required: true }
      price: integer
  order: { fields: { name: text } }
  item:
    fields:
      order: { type: ref, to: order, inverse: items, owned: true }
      name: text
rules:
  job:
    - { check: "!urgent" }
    - { check: price == old.price, on: [update] }
workflows:
  job:
    store: { input: { into: { type: ref, to: vault, required: true } }, do: [{ set: { vault: input.into } }] }
    seat: { input: { at: { type: ref, to: desk, required: true } }, do: [{ set: { any_desk: input.at } }] }
roles:
  clerk:
    grants:
      - { entity: user, can: [read] }
      - { entity: desk, can: [read] }
      - { entity: room, can: [read], where: keeper == me }
      - { entity: job, can: [read, update, store, seat], where: owner == me && size == 'small' }
      - { entity: order, can: [read] }
      - { entity: item, can: [read, create] }
`);

onBothDatabases('asking why a write would pass', (kind) => {
  const app = useApp(kind, SOURCE);
  const ids: Record<string, string> = {};
  let clerk: Client;
  let told;

  const why = async (entity: string, id: string, who = clerk) =>
    ok(await app.admin.get(`/records/${entity}/${id}/why`, { user: who.id }));
  const named = (answers, wanted: string) => answers.find(({ name }) => name === wanted);

  beforeAll(async () => {
    clerk = await app.person(['clerk']);
    for (const entity of ['vault', 'room', 'desk', 'order'])
      ids[entity] = (await app.admin.create(entity)).id;
    ids.admin = app.admin.id;
    const job = { owner: clerk.id, old_vault: ids.vault, size: 'small', urgent: false, price: 5 };
    ids.job = (await app.admin.create('job', job)).id;
    ids.otherVault = (await app.admin.create('vault')).id;
    told = await why('job', ids.job!);
  });

  it.each([
    ['a ref to an entity that they may not read', 'vault', 'vault', 'no'],
    ['a ref of whose targets they may read none', 'room', 'room', 'no'],
    ['a ref whose where leaves nothing', 'desk', 'desk', 'no'],
    ['a ref that they can only empty', 'old_vault', 'otherVault', 'depends'],
    ['a ref that their grant must still fit afterwards', 'owner', 'admin', 'no'],
    ['a choice that their grant must still fit afterwards', 'size', 'large', 'no'],
    ['a flag whose other value a rule forbids', 'urgent', true, 'no'],
    ['a number that a rule keeps as it was', 'price', 9, 'depends'],
    ['a ref with something to choose', 'any_desk', 'desk', 'yes'],
    ['a text', 'name', 'Other', 'yes'],
  ])('agrees with the write for %s', async (_, field, value, verdict) => {
    const reply = await clerk.patch(`/records/job/${ids.job}?dry_run=true`, {
      [field]: ids[String(value)] ?? value,
    });
    expect(reply.status === 200, reply.text).toBe(verdict === 'yes');
    expect(named(told.fields, field).update).toMatchObject({
      verdict,
      refusal: verdict === 'no' ? reply.body.code : null,
    });
  });

  it('gives the reason, and names only the fields that can be changed', () => {
    expect(named(told.fields, 'vault').update.findings.at(-1).text).toEqual([
      'They have nothing to choose for Vault: they may read no other vault that it takes.',
    ]);
    expect(told.update.findings.at(-1).text[0]).toContain('change Name, Old vault, Any desk and Price.');
  });

  it('says no to an action that needs a ref for which they have nothing to choose', async () => {
    expect(named(told.actions, 'store')).toMatchObject({ verdict: 'no', refusal: 'INVALID' });
    const tried = await clerk.post(`/records/job/${ids.job}/actions/store`, { into: ids.vault });
    expect(outcome(tried)).toBe('422 BAD_VALUE@into');
    expect(named(told.actions, 'seat').verdict).toBe('depends');
  });

  it('says yes to a record of which they can change only the lines', async () => {
    expect((await why('order', ids.order!)).update.verdict).toBe('yes');
    ok(await clerk.patch(`/records/order/${ids.order}?dry_run=true`, { items: [{ name: 'One' }] }));
  });

  it('says no to deactivating the last admin, and leaves nothing behind', async () => {
    const { fields } = await why('user', app.admin.id, app.admin);
    expect(named(fields, 'active').update).toMatchObject({ verdict: 'no', refusal: 'INVALID' });
    expect(await app.admin.read('job', ids.job!)).toMatchObject({ version: 1 });
    expect(await app.admin.read('user', app.admin.id)).toMatchObject({ version: 1 });
  });
});
