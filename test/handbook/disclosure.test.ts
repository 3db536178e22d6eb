import { beforeAll, describe, expect, it } from 'vitest';
import { analyse } from '../../src/core/analysis/analyse.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

/** Staff read everyone's name, but salaries, mentors and payslips only of their own. */
const office = ({ fields = '', actions = '', rules = '' }) =>
  definition(`
entities:
  user:
    fields: { salary: integer, mentor: { type: ref, to: user } }
  payslip:
    fields: { who: { type: ref, to: user }, amount: integer }
  request:
    fields:
      who: { type: ref, to: user }
      guess: integer
      ${fields.split('\n').join('\n      ')}
workflows:
  request:
    act: ${actions || '{ do: [{ set: { guess: 1 } }] }'}
rules:
  request: [${rules || '{ check: guess != 13 }'}]
roles:
  staff:
    grants:
      - { entity: user, can: [read], fields: [name] }
      - { entity: user, can: [read], where: self == me }
      - { entity: payslip, can: [read], where: who == me }
      - { entity: request, can: [read, create, update, act] }
`);

const codes = (source: string) =>
  analyse(load(source))
    .map(({ code }) => code)
    .filter((code) => code.endsWith('DISCLOSES'));

describe('check', () => {
  const pay = (initial: string) => ({ fields: `pay: { type: integer, initial: "${initial}" }` });
  const picker = (where: string) => ({ fields: `peer: { type: ref, to: user, where: "${where}" }` });
  const withInput = (input: string, rest = 'do: [{ set: { guess: input.x } }]') => ({
    actions: `{ input: { x: ${input} }, ${rest} }`,
  });

  it.each([
    ['an initial', pay('who.salary'), 'INITIAL'],
    ['an initial that calculates', pay('coalesce(who.salary, 0) * 12'), 'INITIAL'],
    ['an initial two refs away', pay('me.mentor.salary'), 'INITIAL'],
    ['an initial that searches', pay('db.payslip.filter(p, p.who == who).first().amount'), 'INITIAL'],
    ['the initial of a ref', { fields: 'to: { type: ref, to: user, initial: who.mentor }' }, 'INITIAL'],
    ["an input's initial", withInput('{ type: integer, initial: who.salary }'), 'INITIAL'],
    ['a picker that takes a guess', picker('it.salary == guess'), 'CHOICE'],
    ['a picker with a fixed bound', picker('it.salary > 5000'), 'CHOICE'],
    ['a picker that follows a hidden ref', picker('it == who.mentor'), 'CHOICE'],
    [
      "an input's picker",
      withInput('{ type: ref, to: user, where: it.salary > guess }', 'do: [{ set: { who: input.x } }]'),
      'CHOICE',
    ],
    ['a step', { actions: '{ do: [{ set: { guess: who.salary } }] }' }, 'STEP'],
    ['a rule', { rules: '{ check: guess <= who.salary }' }, 'RULE'],
    ['a guard', withInput('integer', 'when: input.x < who.salary, do: [{ set: { guess: 1 } }]'), 'RULE'],
  ])('warns of %s', (_, change, code) => {
    expect(codes(office(change))).toEqual([`${code}_DISCLOSES`]);
  });

  it.each([
    ["one's own salary", pay('me.salary')],
    ["one's own payslip", pay('db.payslip.filter(p, p.who == me).first().amount')],
    ["a salary only when it is one's own", pay('who == me ? who.salary : 0')],
    ['a name', { fields: 'called: { type: text, initial: who.name }' }],
    ['a picker of active people', picker("it.active && 'staff' in it.roles && it != who")],
    ["a rule about one's own salary", { rules: '{ check: guess <= me.salary }' }],
  ])('does not warn of %s', (_, change) => {
    expect(codes(office(change))).toEqual([]);
  });

  it('names the roles, the hidden field and the place', () => {
    const source = office(pay('who.salary'));
    const { message, line, column } = analyse(load(source))[0]!;
    expect(message).toContain('The "initial" of "pay" tells "staff" about "user.salary"');
    expect(source.split('\n')[line - 1]!.slice(column - 1)).toMatch(/^initial/);
  });

  const bookings = (formula: string, grant: string) =>
    definition(`
entities:
  booking:
    fields:
      name: text
      private: boolean
      price: integer
      host: { type: ref, to: user }
      shown: { type: ${formula.includes("'") ? 'text' : 'integer'}, formula: "${formula}" }
roles:
  staff:
    grants:
      - { entity: booking, can: [read], fields: [shown, host] }
      - { entity: booking, can: [read], ${grant} }
`);
  const [UNLESS_PRIVATE, NEVER] = ['where: "!private || host == me"', 'fields: [shown]'];

  it.each([
    ["private ? 'Private' : name", UNLESS_PRIVATE, false],
    ["private ? 'Private' : name", NEVER, false],
    ["private ? 'Private' : name", 'where: host == me', false],
    ["!private || host == null ? name : 'Private'", NEVER, false],
    ["private == true && host != null ? 'Private' : name", UNLESS_PRIVATE, false],
    ['private ? null : price', NEVER, false],
    ['host == null ? 0 : price * 2', 'where: host != null', false],
    ['host != null ? 0 : price * 2', 'where: host != null', true],
    ["private ? name : 'Open'", UNLESS_PRIVATE, true],
    ["price > 100 ? 'Dear' : name", NEVER, true],
    ["private ? 'Yes' : 'No'", NEVER, true],
    ["name == null ? 'None' : name", NEVER, true],
    ['private ? 0 : price', NEVER, true],
  ])('takes %s under the grant %s for a leak: %s', (formula, grant, isLeak) => {
    expect(codes(bookings(formula, grant))).toEqual(isLeak ? ['FORMULA_DISCLOSES'] : []);
  });
});

onBothDatabases('a hidden value that the definition reads', (kind) => {
  const app = useApp(
    kind,
    office({
      fields: `pay: { type: integer, required: true, initial: who.salary }
again: { type: integer, initial: pay + 1 }
yearly: { type: integer, formula: pay * 12 }
called: { type: text, initial: who.name }
slip: { type: integer, initial: "db.payslip.filter(p, p.who == who).first().amount" }
offered: integer
copied: integer
peer: { type: ref, to: user, where: "it != who && it.salary == guess" }`,
      actions: `{ input: { x: { type: integer, initial: who.salary } },
        do: [{ set: { offered: input.x, copied: who.salary, guess: 7 } }] }`,
    }),
  );
  let [ann, bob]: Client[] = [];

  beforeAll(async () => {
    [ann, bob] = [await app.person(['staff'], 'Ann'), await app.person(['staff'], 'Bob')];
    await app.admin.update('user', ann.id, { salary: 1000 });
    await app.admin.update('user', bob.id, { salary: 4321 });
    await app.admin.create('payslip', { who: bob.id, amount: 4321 });
  });

  const tryOut = async (who: Client, body: object) =>
    ok(await who.post('/records/request?dry_run=true', body), 201);

  it('is not in the answer of a dry run, nor is anything that follows from it', async () => {
    const withheld = { pay: null, again: null, yearly: null, slip: null, called: 'Bob' };
    expect(await tryOut(ann!, { who: bob!.id })).toMatchObject(withheld);
    const requests = [{ method: 'POST', path: '/records/request', body: { who: bob!.id } }];
    expect(ok(await ann!.post('/batch?dry_run=true', { requests })).responses[0].body).toMatchObject(
      withheld,
    );
  });

  it('is in it for those who may read it, and a given value always is', async () => {
    expect(await tryOut(ann!, { who: ann!.id })).toMatchObject({ pay: 1000, again: 1001, yearly: 12_000 });
    expect(await tryOut(app.admin, { who: bob!.id })).toMatchObject({ pay: 4321, slip: 4321 });
    expect(await tryOut(ann!, { who: bob!.id, pay: 5 })).toMatchObject({ pay: 5, again: 6, yearly: 60 });
  });

  it("is not in the dry run of an action, and is stored by a real write, as the app's author asked", async () => {
    const { id, pay } = await ann!.create('request', { who: bob!.id });
    expect(pay).toBe(4321);
    const tried = (input: object) => ann!.post(`/records/request/${id}/actions/act?dry_run=true`, input);
    expect(ok(await tried({}))).toMatchObject({ offered: null, copied: null, guess: 7 });
    expect(ok(await tried({ x: 3 }))).toMatchObject({ offered: 3, copied: null });
    expect(await ann!.run('request', id, 'act')).toMatchObject({ offered: 4321, copied: 4321 });
  });

  it("does not narrow a picker by a guess, though the write is still held to the ref's where", async () => {
    const offered = async (who: Client, guess: number) =>
      (await who.list('user', { for: 'request.peer', with: JSON.stringify({ who: ann!.id, guess }) })).map(
        ({ name }) => name,
      );
    expect([await offered(ann!, 4321), await offered(ann!, 1)]).toEqual([
      ['Admin', 'Bob'],
      ['Admin', 'Bob'],
    ]);
    expect([await offered(app.admin, 4321), await offered(app.admin, 1)]).toEqual([['Bob'], []]);
    const body = { who: ann!.id, guess: 1, peer: bob!.id };
    expect(outcome(await ann!.post('/records/request', body))).toBe('422 BAD_VALUE@peer');
  });
});
