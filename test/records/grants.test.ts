import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  user:
    fields: { team: text }
  vault:
    fields: { name: text, ceiling: integer }
  doc:
    fields:
      title: text
      team: text
      owner: { type: ref, to: user, initial: me }
      salary: integer
      vault: { type: ref, to: vault }
      ceiling: { type: integer, formula: vault.ceiling }
      amount: integer
  tip:
    fields: { text: { type: text, required: true }, reviewed: { type: boolean, default: false } }
rules:
  doc:
    - { check: amount <= vault.ceiling, when: amount != null, message: "{title}: at most {vault.ceiling}, and it was {old.amount} for {salary}." }
roles:
  public:
    grants:
      - { entity: tip, can: [create], fields: [text] }
  member:
    grants:
      - { entity: doc, can: [read], where: team == me.team, fields: [title, team, vault, ceiling, amount] }
      - { entity: doc, can: [read, create, update, delete], where: owner == me }
      - { entity: doc, can: [update], where: team == me.team, fields: [amount] }
  clerk:
    grants:
      - { entity: user, can: [read, create, update] }
      - { entity: doc, can: [read], where: team == null, fields: [title] }
`);

onBothDatabases('grants', (kind) => {
  const app = useApp(kind, SOURCE);
  let ann, bob, loner, clerk, vault, anns, bobs;

  beforeAll(async () => {
    [ann, bob, loner, clerk] = [
      await app.person(['member']),
      await app.person(['member']),
      await app.person(['member']),
      await app.person(['clerk']),
    ];
    for (const { id } of [ann, bob]) await app.admin.update('user', id, { team: 'red' });
    vault = await app.admin.create('vault', { name: 'Secret vault', ceiling: 77 });
    anns = await ann.create('doc', { title: 'Ann', team: 'red', salary: 200 });
    bobs = await app.admin.create('doc', {
      title: 'Bob',
      team: 'red',
      salary: 100,
      owner: bob.id,
      vault: vault.id,
      amount: 5,
    });
    await app.admin.create('doc', { title: 'No team', salary: Number.MAX_SAFE_INTEGER });
  });

  const titles = async (who, query = {}) => (await who.list('doc', query)).map(({ title }) => title);

  it('shows the fields of each grant on its own rows only', async () => {
    const [own, others] = await ann.list('doc');
    expect(own).toMatchObject({ salary: 200, created_by: ann.id });
    expect(Object.keys(others).sort()).toEqual([
      'amount',
      'ceiling',
      'created_at',
      'id',
      'team',
      'title',
      'updated_at',
      'vault',
      'version',
    ]);
    const [created] = await ann.history('doc', bobs.id);
    expect(created).not.toHaveProperty('by');
    expect(Object.keys(created.changes)).toEqual(['title', 'team', 'vault', 'amount']);
    expect(created.titles).toEqual({ [vault.id]: null });
  });

  it('makes a hidden field null to filters, sorts, cursors and totals', async () => {
    expect(await titles(ann, { filter: 'salary == 100' })).toEqual([]);
    expect(await titles(ann, { filter: 'salary == null' })).toEqual(['Bob']);
    expect(await titles(ann, { filter: 'others.exists(d, d.salary == 100)' })).toEqual([]);
    expect(await titles(ann, { search: '100' })).toEqual([]);
    expect(await titles(ann, { sort: 'salary' })).toEqual(['Ann', 'Bob']);
    expect(await titles(bob, { sort: '-salary' })).toEqual(['Bob', 'Ann']);
    const { next } = ok(await bob.get('/records/doc', { sort: 'title,salary', limit: 1 }));
    expect(JSON.parse(Buffer.from(next, 'base64url').toString())).toEqual([
      'title,salary',
      'ann',
      null,
      anns.id,
    ]);
    expect(ok(await ann.get('/aggregate/doc', { group: 'salary', sum: 'salary' })).groups).toEqual([
      { key: 200, count: 1, sum: { salary: 200 } },
      { key: null, count: 1, sum: { salary: 0 } },
    ]);
  });

  it('never lets a hidden row raise an error', async () => {
    for (const filter of [
      'salary * 1000000 > 0',
      'db.doc.exists(d, d.salary * 1000000 > 0)',
      'db.doc.map(d, d.salary * 1000000).exists(n, n > 0)',
    ]) {
      expect(outcome(await ann.get('/records/doc', { filter })), filter).toBe('200');
    }
    expect(outcome(await app.admin.get('/records/doc', { filter: 'salary * 1000000 > 0' }))).toBe(
      '400 BAD_REQUEST',
    );
  });

  it('hides an unreadable record behind a ref, but not what a formula computes from it', async () => {
    expect(await ann.read('doc', bobs.id, { expand: 'vault', titles: true })).toMatchObject({
      vault: { id: vault.id },
      ceiling: 77,
      _titles: { vault: null },
    });
    expect((await ann.get(`/records/doc/${bobs.id}`, { expand: 'vault' })).text).not.toContain('Secret');
    expect(await titles(ann, { filter: 'vault.ceiling == 77' })).toEqual([]);
    expect(await titles(ann, { search: 'secret' })).toEqual([]);
    expect(await titles(app.admin, { search: 'secret' })).toEqual(['Bob']);
    expect(outcome(await ann.get('/records/vault'))).toBe('403 FORBIDDEN');
  });

  it('sets a ref only to a readable record, in the same words as for a missing one', async () => {
    const hidden = await ann.patch(`/records/doc/${anns.id}`, { vault: vault.id });
    expect(outcome(hidden)).toBe('422 BAD_VALUE@vault');
    expect((await ann.patch(`/records/doc/${anns.id}`, { vault: 'missing' })).text).toBe(hidden.text);
    expect(outcome(await bob.patch(`/records/doc/${bobs.id}`, { vault: vault.id }))).toBe('200');
  });

  it('prints "hidden" in a message for what the caller may not read', async () => {
    const message = async (who) => (await who.patch(`/records/doc/${bobs.id}`, { amount: 78 })).body.detail;
    expect(await message(app.admin)).toBe('Bob: at most 77, and it was 5 for 100.');
    expect(await message(bob)).toBe('Bob: at most hidden, and it was 5 for 100.');
    expect(await message(ann)).toBe('Bob: at most hidden, and it was 5 for hidden.');
  });

  it('opens nothing to someone with no team, unless the grant says null', async () => {
    expect(await titles(loner)).toEqual([]);
    expect(await titles(clerk)).toEqual(['No team']);
  });

  it('tests where before and after an update, and each field by its own grant', async () => {
    expect(outcome(await ann.patch(`/records/doc/${bobs.id}`, { amount: 6 }))).toBe('200');
    expect(outcome(await ann.patch(`/records/doc/${bobs.id}`, { amount: 7, title: 'Mine' }))).toBe(
      '403 FORBIDDEN',
    );
    expect(outcome(await ann.patch(`/records/doc/${anns.id}`, { owner: null }))).toBe('403 FORBIDDEN');
    expect(outcome(await ann.post('/records/doc', { owner: null }))).toBe('403 FORBIDDEN');
    expect(outcome(await ann.delete(`/records/doc/${bobs.id}`))).toBe('403 FORBIDDEN');
    expect(await app.admin.read('doc', anns.id)).toEqual(anns);
  });

  it('lets the public do what it is granted, and answers with the id alone', async () => {
    const tip = await app.anonymous.create('tip', { text: 'Hello' });
    expect(tip).toEqual({ id: expect.any(String) });
    expect(await app.admin.read('tip', tip.id)).toMatchObject({ reviewed: false, created_by: null });
    expect(await ann.create('tip', { text: 'Signed in' })).toEqual({ id: expect.any(String) });
    expect(outcome(await app.anonymous.post('/records/tip', { text: 'x', reviewed: true }))).toBe(
      '401 UNAUTHENTICATED',
    );
    for (const path of [
      '/records/tip',
      `/records/tip/${tip.id}`,
      '/records/doc',
      '/records/nothing',
      '/aggregate/doc',
    ]) {
      expect(outcome(await app.anonymous.get(path)), path).toBe('401 UNAUTHENTICATED');
    }
  });

  it('keeps roles, activity and addresses for admins, whatever a grant says', async () => {
    for (const change of [{ roles: ['admin'] }, { active: false }, { email: 'new@example.com' }]) {
      expect(outcome(await clerk.patch(`/records/user/${ann.id}`, change))).toBe('403 FORBIDDEN');
    }
    expect(
      outcome(await clerk.post('/records/user', { name: 'X', email: 'x@example.com', roles: ['admin'] })),
    ).toBe('403 FORBIDDEN');
    expect(await clerk.create('user', { name: 'X', email: 'X@Example.com' })).toMatchObject({
      email: 'x@example.com',
      roles: [],
      active: true,
    });
    expect(outcome(await clerk.post('/records/user', { name: 'Y', email: 'x@EXAMPLE.com' }))).toBe(
      '422 NOT_UNIQUE@email',
    );
  });

  it('never deletes a user, and keeps the last active admin', async () => {
    const path = `/records/user/${app.admin.id}`;
    expect(outcome(await app.admin.delete(`/records/user/${loner.id}`))).toBe('403 FORBIDDEN');
    expect(outcome(await app.admin.patch(path, { roles: [] }))).toBe('422 RULE_BROKEN@roles');
    expect(outcome(await app.admin.patch(path, { active: false }))).toBe('422 RULE_BROKEN@active');
    const second = await app.person(['admin']);
    const replies = await Promise.all(
      [app.admin, second].map((admin) => admin.patch(`/records/user/${admin.id}`, { roles: [] })),
    );
    expect(replies.map(outcome).sort()).toEqual(['200', '422 RULE_BROKEN@roles']);
  });
});
