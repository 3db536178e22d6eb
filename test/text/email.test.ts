import { expect, it } from 'vitest';
import { sql } from '../../src/server/db/sql.ts';
import { fill, watch } from '../speed/support.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const APP = definition(`
entities:
  member:
    key: email
    fields:
      email: { type: email, unique: true }
      plan: text
  seat:
    fields:
      email: email
      status: { type: choice, values: [asked, taken, left] }
      member: { type: ref, to: member, formula: 'db.member.filter(m, m.email == email).first()' }
  letter:
    fields:
      recipient: text
rules:
  seat:
    - { unique: [email], when: "status != 'left'" }
roles:
  reader:
    grants:
      - { entity: member, can: [read], where: email == me.email }
      - { entity: letter, can: [read], where: recipient == me.email }
`);

onBothDatabases('e-mail addresses', (kind) => {
  const app = useApp(kind, APP);
  const emails = async (filter: string) =>
    (await app.admin.list('member', { filter })).map(({ email }) => email);
  /** Stores a spelling past the rules, as an earlier release could. */
  const respell = (table, id, email) =>
    app.instance.database.write((connection) =>
      connection.run(sql`UPDATE ${table} SET email = ${email} WHERE id = ${id}`),
    );

  it.each([
    ['Front@Example.com', 'front@example.COM'],
    ['Jürgen@Bücher.example', 'JÜRGEN@BÜCHER.EXAMPLE'],
  ])('%s is stored as typed, and is the same as %s', async (typed, other) => {
    const member = await app.admin.create('member', { email: typed });
    expect(outcome(await app.admin.post('/records/member', { email: other }))).toBe('422 NOT_UNIQUE@email');
    for (const filter of [
      `email == '${other}'`,
      `email in ['x@y.z', '${other}']`,
      `'${other}' in [email]`,
      `email.startsWith('${other.slice(0, 4)}') && email.endsWith('${other.slice(-9)}')`,
    ])
      expect(await emails(filter), filter).toEqual([typed]);
    expect(await emails(`email != '${other}'`)).not.toContain(typed);
    expect(await emails(`string(email) == '${other}'`)).toEqual([]);
    expect((await app.admin.create('seat', { email: other })).member).toBe(member.id);
    expect((await app.admin.update('member', member.id, { email: other })).email).toBe(other);
  });

  it('differ by an accent', async () => {
    for (const email of ['jörg@example.com', 'jürg@example.com', 'jorg@example.com', 'jrg@example.com'])
      await app.admin.create('member', { email });
    expect(await emails("email == 'JÖRG@example.com'")).toEqual(['jörg@example.com']);
  });

  it('are found from an index by rules, filters and grants, also where a text holds one', async () => {
    await fill(app, 'member', 1500, (n) => ({ email: `Member${n}@Example.com` }));
    await fill(app, 'letter', 1500, (n) => ({ recipient: `MEMBER${n}@example.com` }));
    await app.instance.analyse();
    const reader = await app.person(['reader'], 'Member 7');
    const watched = [
      await watch(app, 'read', 'member', () => emails("email == 'member7@example.com'")),
      await watch(app, 'read', 'member', () => emails("email in ['member7@example.com', 'x@y.z']")),
      await watch(app, 'read', 'member', () => reader.list('member')),
      await watch(app, 'read', 'letter', () => reader.list('letter')),
      await watch(app, 'write', 'member', async () => [
        await app.admin.create('member', { email: 'New@x.y' }),
      ]),
    ];
    for (const { reply, plan } of watched) {
      expect(reply).toHaveLength(1);
      expect(plan).toMatch(/_ix_\w+ \(<expr>=\?\)|Index Cond: .*lower\(/);
    }
  });

  it('that are stored in two spellings can be edited, but no new clash is made', async () => {
    const member = await app.admin.create('member', { email: 'twin1@example.com' });
    await app.admin.create('member', { email: 'twin@example.com' });
    await respell(sql`member`, member.id, 'TWIN@example.com');
    await app.admin.update('member', member.id, { email: 'TWIN@example.com', plan: 'pro' });

    const seat = await app.admin.create('seat', { email: 'twin1@example.com', status: 'asked' });
    await app.admin.create('seat', { email: 'twin@example.com', status: 'asked' });
    await respell(sql`seat`, seat.id, 'TWIN@example.com');
    const { groups } = ok(await app.admin.get('/aggregate/seat', { group: 'email' }));
    expect(groups.at(-1)).toEqual({ key: 'TWIN@example.com', count: 2 });
    await app.admin.update('seat', seat.id, { status: 'taken' });
    await app.admin.update('seat', seat.id, { status: 'left' });
    expect(outcome(await app.admin.patch(`/records/seat/${seat.id}`, { status: 'taken' }))).toBe(
      '422 NOT_UNIQUE@email',
    );

    const unrelated = APP.replace('plan: text', 'plan: text\n      note: text');
    expect((await app.instance.changes.apply(load(unrelated))).applied).toBe(true);
  });

  it('in two spellings keep a text from becoming a unique address', async () => {
    await app.admin.create('letter', { recipient: 'member3@example.com' });
    const { source } = (await app.instance.definitions.current()).app;
    const withRecipient = (field) => load(source.replace(/recipient: .*/, `recipient: ${field}`));
    expect((await app.instance.changes.apply(withRecipient('{ type: text, unique: true }'))).applied).toBe(
      true,
    );
    expect((await app.instance.changes.plan(withRecipient('{ type: email, unique: true }'))).verdict).toBe(
      'blocked',
    );
  });
});
